//! The bodies of timed functions. The harness runs them after it is given every name, so they
//! are no part of the program that makes the names.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::imports;
use crate::program::{Effect, Exit, FunctionId, Lowering, Step, StepKind, VariableId};
use crate::syntax::Node;
use crate::syntax::words::find_word;

/// How far into a body its `tic` may be.
const SEARCHED: usize = 4096;

/// Takes the word off the end of `text`.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_end();
    text.split_at(
        text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_$".contains(c)).len(),
    )
}

/// The one parameter of the function whose body starts at `open`.
fn parameter(source: &str, open: usize) -> Option<&str> {
    let head = source[..open].trim_ascii_end();
    let arrow = head.strip_suffix("=>").map(str::trim_ascii_end);
    let (before, parameter) = last_word(arrow.unwrap_or(head).strip_suffix(')')?);
    let (before, word) = last_word(before.trim_ascii_end().strip_suffix('(')?);
    let is_function = arrow.is_some() || word == "function" || last_word(before).1 == "function";
    (is_function && !parameter.is_empty()).then_some(parameter)
}

/// Whether `block` is the body of a function that has one parameter and calls its `tic`.
pub(super) fn looks_timed(source: &str, block: Span) -> bool {
    let start =
        &source[block.start..source.floor_char_boundary(block.end.min(block.start + SEARCHED))];
    parameter(source, block.start).is_some_and(|timer| {
        memchr::memmem::find_iter(start.as_bytes(), ".tic(")
            .any(|at| last_word(&start[..at]).1 == timer)
    })
}

/// Where a value goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Destination {
    Harness,
    Variable(VariableId),
    /// The callers of this function.
    Result(FunctionId),
}

/// Whether each of `bodies` is run by the harness alone, and can't reach the harness itself.
pub(super) fn are_timed(cx: &Lowering, bodies: &[Span]) -> bool {
    let harnesses = cx.definitions.iter().filter(|it| imports::defined(cx, it).is_from_harness());
    let printing = cx.functions.iter().filter(|it| it.prints).filter_map(|it| it.name);
    let variables = harnesses.map(|it| it.variable).chain(printing).map(|it| cx.variables[it].name);
    let words: FxHashSet<_> = variables.chain(["bench", "eval"]).collect();
    let is_closed =
        |body: &Span| words.iter().all(|word| find_word(&cx.source[*body], word).next().is_none());
    cx.reflections.is_empty()
        && bodies.iter().all(is_closed)
        && go_to_harness_only(cx, bodies).is_some()
}

/// Follows the functions with these `bodies` through variables and results.
fn go_to_harness_only(cx: &Lowering, bodies: &[Span]) -> Option<()> {
    let destinations = destinations(cx);
    let calls: FxHashMap<_, _> =
        cx.calls.iter().filter_map(|it| Some((it.callee?.span(), it.node.span()))).collect();
    let mut uses: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
    cx.identifiers.iter().for_each(|&it| uses.entry(&cx.source[it]).or_default().push(it));
    // The places where a variable is read.
    let reads = |id: VariableId| {
        let variable = Some(&cx.variables[id]).filter(|it| !it.is_exported)?;
        let written = variable
            .declarations
            .iter()
            .map(|it| it.identifier)
            .chain(cx.definitions_of(variable).map(|it| it.identifier));
        let names =
            variable.functions.iter().filter_map(|&it| cx.functions[it].node?.field("name"));
        let written: FxHashSet<_> = written.chain(names).map(Node::span).collect();
        let all = uses.get(variable.name).into_iter().flatten().copied();
        Some(all.filter(move |it| !written.contains(it) && cx.resolve(*it) == Some(id)))
    };
    let mut pending = Vec::new();
    for body in bodies {
        let function = &cx.functions[cx.scopes.function_at(body.start)];
        (function.span.end == body.end).then_some(())?;
        pending.push(
            function
                .name
                .map(Destination::Variable)
                .or_else(|| destinations.get(&function.span).copied())?,
        );
    }
    let mut seen = FxHashSet::default();
    while let Some(destination) = pending.pop() {
        let places: Vec<_> = match destination {
            _ if !seen.insert(destination) => continue,
            Destination::Harness => continue,
            Destination::Variable(variable) => reads(variable)?.collect(),
            Destination::Result(function) => reads(cx.functions[function].name?)?
                .map(|it| calls.get(&it).copied())
                .collect::<Option<_>>()?,
        };
        for place in places {
            pending.push(*destinations.get(&place)?);
        }
    }
    Some(())
}

/// Where the value of each expression goes that is a callback, assigned, or returned.
fn destinations(cx: &Lowering) -> FxHashMap<Span, Destination> {
    let mut all = FxHashMap::default();
    for call in cx.calls.iter().filter(|it| it.sink.is_some()) {
        all.extend(
            cx.arguments(call.node).iter().skip(1).map(|it| (it.place, Destination::Harness)),
        );
    }
    for (id, function) in cx.functions.iter().enumerate() {
        let body = function.node.and_then(|it| it.field("body"));
        all.extend(body.map(|it| (it.span(), Destination::Result(id))));
        let mut inner = FxHashSet::default();
        let mut visit = |step: &Step| {
            inner.extend(step.inner.iter().map(|it| it.span));
            match &step.kind {
                StepKind::Exit(Exit::Return, Some(value)) => {
                    all.insert(value.node.span(), Destination::Result(id));
                }
                // An assignment inside an expression gives its value to that too.
                StepKind::Write(index) if !inner.contains(&step.span) => {
                    let definition = &cx.definitions[*index];
                    let value = definition.value.filter(|_| {
                        definition.effect == Effect::Assign && definition.member.is_none()
                    });
                    all.extend(
                        value.map(|it| (it.span(), Destination::Variable(definition.variable))),
                    );
                }
                _ => {}
            }
        };
        function.steps.iter().for_each(|step| step.visit(&mut visit));
    }
    all
}
