//! Arranges the definitions, calls, exits, loops and branches of each function as a tree of steps.
//! One step holds another if its code does.

use std::cmp::Reverse;
use std::iter::Peekable;

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::capture::Capture;
use super::matches::{Captures, Construct};
use super::model::{
    Branching, Clause, Effect, FunctionId, Identifier, LazyExpr, Loop, Program, Step, StepKind,
    Test, VariableId,
};
use crate::limits;
use crate::syntax::Node;

/// A step whose nested steps are not attached yet.
struct Flat<'t> {
    function: FunctionId,
    span: Span,
    kind: StepKind<'t>,
    /// For a loop or a branching: the code that runs once in front of it.
    first: Option<Span>,
    /// The code that ends each iteration of a loop.
    update: Option<Span>,
}

/// The context of a step within its function.
#[derive(Clone, Copy, Default)]
struct Nesting {
    /// The innermost loop or branching.
    branch: Option<Span>,
    is_in_loop: bool,
    /// The number of loops and branchings.
    constructs: usize,
    /// The number of other steps.
    operations: usize,
}

/// Gives each function its steps and its callees. Fails with the offset at which loops and
/// branches nest too deep.
pub(super) fn arrange<'t>(
    program: &mut Program<'t>,
    found: &mut Captures<'t>,
) -> Result<(), usize> {
    // If several patterns match one exit, the one that captures a value wins.
    found.exits.sort_by_key(|&(_, span, value)| (span, value.is_none()));
    found.exits.dedup_by_key(|&mut (_, span, _)| span);
    let (mut all, references) = flat_steps(program, found);
    for (caller, callee, reference) in references {
        program.functions[caller].callees.push(callee);
        program.functions[callee].references.push(reference);
    }
    program.functions.iter_mut().for_each(|function| function.references.sort_unstable());
    // If steps have the same span, the one with the lower rank is the outer one.
    let rank = |kind: &StepKind| match kind {
        StepKind::Exit(..) => 0,
        StepKind::Write(_) | StepKind::Reset(_) => 1,
        StepKind::Escape(_) => 2,
        StepKind::Branching(_) | StepKind::Loop(_) => 3,
        StepKind::Call(_) | StepKind::Unknown(_) => 4,
    };
    all.sort_by_key(|step| {
        (step.function, step.span.start, Reverse(step.span.end), rank(&step.kind))
    });
    let mut nester =
        Nester { program, rest: all.into_iter().peekable(), written: Vec::new(), too_deep: None };
    while let Some(function) = nester.rest.peek().map(|step| step.function) {
        let steps = nester.steps_in(function, Span::new(0, usize::MAX), Nesting::default());
        nester.program.functions[function].steps = steps;
    }
    nester.too_deep.map_or(Ok(()), Err)
}

/// All steps, and for each that runs a function: the caller, the callee, and where it is named.
fn flat_steps<'t>(
    program: &Program<'t>,
    found: &Captures<'t>,
) -> (Vec<Flat<'t>>, Vec<(FunctionId, FunctionId, Span)>) {
    let flat = |span, kind| Flat {
        function: program.function_around(span),
        span,
        kind,
        first: None,
        update: None,
    };
    let (mut all, mut references) = (Vec::new(), Vec::new());
    // The calls that are modelled as a loop or a push, and so get no call step.
    let mut replaced = FxHashSet::default();
    let code = |node| Box::new(LazyExpr::new(node));
    let mut constructs: Vec<_> = found.constructs.values().collect();
    constructs.sort_by_key(|construct| Reverse(construct.node.id()));
    for construct in constructs {
        let span_of = |capture| construct.part(capture).map(Node::span);
        let kind = if span_of(Capture::Loop).or(span_of(Capture::LoopEndless)).is_some() {
            let Some(the_loop) = construct.as_loop(program) else { continue };
            if let Some((callee, span)) = the_loop.callback.zip(span_of(Capture::LoopCallback)) {
                references.push((program.function_around(construct.span()), callee, span));
                replaced.insert(construct.node.id());
            }
            let lists = construct.all(Capture::LoopItems).filter(|_| the_loop.items.is_none());
            all.extend(lists.map(|list| flat(list.span(), StepKind::Escape(code(list)))));
            StepKind::Loop(Box::new(the_loop))
        } else if span_of(Capture::Branch).or(span_of(Capture::Switch)).is_some() {
            StepKind::Branching(Box::new(construct.as_branching()))
        } else {
            continue;
        };
        let first = span_of(Capture::LoopItems).or(span_of(Capture::Subject));
        let update = span_of(Capture::LoopUpdate);
        all.push(Flat { first, update, ..flat(construct.span(), kind) });
    }
    for (index, definition) in program.definitions.iter().enumerate() {
        if definition.effect == Effect::Push {
            replaced
                .extend(definition.value.and_then(|value| Some(value.parent()?.parent()?.id())));
        }
        let is_step = !matches!(definition.effect, Effect::Parameter | Effect::Item);
        all.extend(is_step.then(|| flat(definition.span, StepKind::Write(index))));
    }
    for (index, call) in program.calls.iter().enumerate() {
        let reference = call.target.zip(call.callee);
        references.extend(reference.map(|(target, callee)| (call.function, target, callee.span())));
        let is_step = !replaced.contains(&call.node.id());
        all.extend(is_step.then(|| flat(call.node.span(), StepKind::Call(index))));
    }
    for span in found.marked(Capture::Reset).map(Node::span) {
        all.extend(program.resolve(span).map(|variable| flat(span, StepKind::Reset(variable))));
    }
    let exits = found.exits.iter();
    all.extend(exits.map(|&(exit, span, value)| flat(span, StepKind::Exit(exit, value.map(code)))));
    all.extend(found.escapes.iter().map(|&node| flat(node.span(), StepKind::Escape(code(node)))));
    for (id, region) in program.functions.iter().enumerate() {
        let step = || Flat { function: region.parent, ..flat(region.span, StepKind::Unknown(id)) };
        all.extend(region.is_unknown.then(step));
    }
    (all, references)
}

struct Nester<'p, 't> {
    program: &'p mut Program<'t>,
    rest: Peekable<std::vec::IntoIter<Flat<'t>>>,
    /// The variable of each write so far.
    written: Vec<VariableId>,
    too_deep: Option<usize>,
}

impl<'t> Nester<'_, 't> {
    /// The next steps that lie within `span`.
    fn steps_in(&mut self, function: FunctionId, span: Span, around: Nesting) -> Vec<Step<'t>> {
        let mut steps = Vec::new();
        while let Some(Flat { span, mut kind, first, update, .. }) =
            self.rest.next_if(|step| step.function == function && span.covers(step.span))
        {
            let is_construct = matches!(kind, StepKind::Branching(_) | StepKind::Loop(_));
            let inside = Nesting {
                branch: if is_construct { Some(span) } else { around.branch },
                is_in_loop: around.is_in_loop || matches!(kind, StepKind::Loop(_)),
                constructs: around.constructs + usize::from(is_construct),
                operations: around.operations + usize::from(!is_construct),
            };
            if inside.constructs > limits::NESTING {
                self.too_deep.get_or_insert(span.start);
                continue;
            }
            if let StepKind::Write(index) = kind {
                let definition = &mut self.program.definitions[index];
                (definition.branch, definition.is_in_loop) = (around.branch, around.is_in_loop);
                definition.is_operand = around.operations > 0;
                self.written
                    .extend((definition.effect != Effect::Constant).then_some(definition.variable));
            }
            let earlier_writes = self.written.len();
            // No expression is lowered this deep, so the order of the steps in it doesn't matter.
            let mut inner = match inside.operations > limits::DEPTH && !is_construct {
                true => Vec::new(),
                false => limits::with_stack(|| self.steps_in(function, span, inside)),
            };
            if let StepKind::Loop(the_loop) = &mut kind {
                the_loop.written = self.written.split_off(earlier_writes);
                the_loop.written.sort_unstable();
                the_loop.written.dedup();
                self.written.extend(&the_loop.written);
            }
            if is_construct {
                let is_own = |step: &mut Step| !first.is_some_and(|first| first.covers(step.span));
                self.distribute(&mut kind, inner.extract_if(.., is_own).collect(), span, update);
            }
            // Most branchings are conditional expressions without any steps, and are dropped.
            let is_idle = |clause: &Clause| clause.steps.is_empty() && clause.test_steps.is_empty();
            match &kind {
                StepKind::Branching(branching) if branching.clauses.iter().all(is_idle) => {
                    steps.extend(inner)
                }
                _ => steps.push(Step { span, inner, kind }),
            }
        }
        steps
    }

    /// Puts each of `steps` into the part of a loop or a branching that holds its code.
    fn distribute(
        &mut self,
        kind: &mut StepKind<'t>,
        steps: Vec<Step<'t>>,
        whole: Span,
        update: Option<Span>,
    ) {
        let holds = |code: Option<&LazyExpr>, step: &Step| {
            code.is_some_and(|code| code.node.span().covers(step.span))
        };
        for step in steps {
            match kind {
                StepKind::Loop(the_loop) if holds(the_loop.test.as_ref(), &step) => {
                    the_loop.test_steps.push(step)
                }
                StepKind::Loop(the_loop)
                    if update.is_some_and(|update| update.covers(step.span)) =>
                {
                    the_loop.update_steps.push(step)
                }
                StepKind::Loop(the_loop) => the_loop.body.push(step),
                StepKind::Branching(branching) => {
                    let clauses = &mut branching.clauses;
                    let index = clauses
                        .partition_point(|clause| clause.start <= step.span.start)
                        .saturating_sub(1);
                    let end = clauses.get(index + 1).map_or(whole.end, |clause| clause.start);
                    let Some(clause) = clauses.get_mut(index) else { continue };
                    if let StepKind::Write(index) = step.kind {
                        self.program.definitions[index].branch = Some(Span::new(clause.start, end));
                    }
                    let is_test = holds(clause.test.code(), &step);
                    if is_test { &mut clause.test_steps } else { &mut clause.steps }.push(step);
                }
                _ => {}
            }
        }
    }
}

impl<'t> Test<'t> {
    fn code(&self) -> Option<&LazyExpr<'t>> {
        match self {
            Self::Is(code) | Self::IsNot(code) | Self::Equals(code) => Some(code),
            _ => None,
        }
    }
}

impl<'t> Construct<'t> {
    fn all(&self, wanted: Capture) -> impl Iterator<Item = Node<'t>> {
        self.parts.iter().filter(move |(capture, _)| *capture == wanted).map(|&(_, node)| node)
    }

    fn part(&self, wanted: Capture) -> Option<Node<'t>> {
        self.all(wanted).next()
    }

    fn span(&self) -> Span {
        let start = self
            .all(Capture::Before)
            .map(|before| before.end_byte())
            .max()
            .unwrap_or(self.node.start_byte());
        Span::new(start, self.node.end_byte())
    }

    /// `None` for a call whose callback is not a function of this file, or not its only argument.
    fn as_loop(&self, program: &Program<'t>) -> Option<Loop<'t>> {
        let callback = match self.part(Capture::LoopCallback) {
            Some(callback) if callback.parent()?.parts().len() > 1 => return None,
            Some(callback) => Some(program.function_at(callback.span())?),
            None => None,
        };
        let takes_item = |identifier: &Identifier| {
            let mut definitions =
                program.variables[identifier.variable?].definitions.iter().copied();
            definitions.find(|&index| program.definitions[index].identifier == identifier.node)
        };
        let identifiers =
            self.all(Capture::LoopItem).flat_map(|item| program.identifiers_in(item.span()));
        let last_test = self.part(Capture::LoopTestLast);
        let test = self.part(Capture::LoopTest).or(last_test);
        // Two lists, as in Julia's `for a in x, b in y`, are not followed, and so they escape.
        let items =
            self.part(Capture::LoopItems).filter(|_| self.all(Capture::LoopItems).count() == 1);
        Some(Loop {
            test: test.map(LazyExpr::new),
            tests_last: last_test.is_some(),
            items: items.map(LazyExpr::new),
            item: identifiers.filter_map(takes_item).collect(),
            callback,
            is_endless: self.part(Capture::LoopEndless).is_some() && test.is_none(),
            ..Loop::default()
        })
    }

    fn as_branching(&self) -> Branching<'t> {
        let clause =
            |start, test| Clause { start, test, test_steps: Vec::new(), steps: Vec::new() };
        let mut clauses = Vec::new();
        if self.part(Capture::Subject).is_none() {
            clauses.push(clause(self.span().start, Test::Unknown));
        }
        for &(capture, node) in &self.parts {
            clauses.extend(match capture {
                Capture::Else => Some(clause(node.start_byte(), Test::Otherwise)),
                Capture::Clause => Some(clause(node.start_byte(), Test::Unknown)),
                _ => None,
            });
        }
        // If two patterns match one clause, the one with a known test wins.
        clauses.sort_by_key(|clause| (clause.start, matches!(clause.test, Test::Unknown)));
        clauses.dedup_by_key(|clause| clause.start);
        let mut tested = FxHashSet::default();
        for &(capture, node) in &self.parts {
            let test = match capture {
                Capture::Test => Test::Is(LazyExpr::new(node)),
                Capture::TestNot => Test::IsNot(LazyExpr::new(node)),
                Capture::Case => Test::Equals(LazyExpr::new(node)),
                _ => continue,
            };
            let index = clauses
                .partition_point(|clause| clause.start <= node.start_byte())
                .saturating_sub(1);
            if let Some(clause) = clauses.get_mut(index) {
                // A case with several values is not followed.
                clause.test = if tested.insert(index) { test } else { Test::Unknown };
            }
        }
        let subject = self.part(Capture::Subject).map(LazyExpr::new);
        Branching { subject, clauses, falls_through: self.part(Capture::Switch).is_some() }
    }
}
