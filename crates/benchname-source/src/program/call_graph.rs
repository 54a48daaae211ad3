//! What follows from who calls whom: which functions are followed, escape, print or time.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::capture::Capture;
use super::expr::Target;
use super::frontend::Frontend;
use super::matches::Captures;
use super::model::{Effect, Exit, FILE, FunctionId, Program, Step, StepKind, VariableId};
use crate::syntax::Node;

/// The functions that each function leads to.
type Edges = Vec<Vec<FunctionId>>;

pub(super) fn connect(program: &mut Program, front: &Frontend, found: &Captures) {
    mark_timed_code(program, found);
    mark_jumps(program, found);
    let callees: Edges = program.functions.iter().map(|caller| caller.callees.clone()).collect();
    let mut callers = vec![Vec::new(); callees.len()];
    for (id, callees) in callees.iter().enumerate() {
        callees.iter().for_each(|&callee| callers[callee].push(id));
    }
    let is_recursive = on_cycles(&callees, &callers);
    for (id, function) in program.functions.iter_mut().enumerate() {
        function.is_called = !callers[id].is_empty();
        function.is_followed = !function.has_jump && !is_recursive[id];
        // What holds for a function holds for the one around it, which may return it.
        callers[id].push(function.parent);
    }

    let sinks =
        || program.calls.iter().filter_map(|call| Some((call.sink.as_ref()?, call.function)));
    let prints = reachable(sinks().map(|(_, id)| id), &callers);
    let prints_names =
        reachable(sinks().filter(|(sink, _)| !sink.is_message()).map(|(_, id)| id), &callers);
    let ids = || 0..program.functions.len();
    let times = reachable(ids().filter(|&id| !program.functions[id].timed.is_empty()), &callers);
    let is_stop = |step: &Step| matches!(step.kind, StepKind::Exit(Exit::Stop, _));
    let stops = |&id: &FunctionId| program.functions[id].steps.iter().any(is_stop);
    let has_outer_state = reachable(with_outer_state(program).chain(ids().filter(stops)), &callers);
    for (id, function) in program.functions.iter_mut().enumerate() {
        (function.prints, function.prints_names) = (prints[id], prints_names[id]);
        (function.times, function.has_outer_state) = (times[id], has_outer_state[id]);
    }

    mark_deferred(program, front, found);
    for id in 1..program.functions.len() {
        let function = &program.functions[id];
        // In unknown code a function may run without a call, as a destructor does.
        let is_implicit = !function.is_unknown && program.functions[function.parent].is_unknown;
        program.has_hidden_output |= is_implicit && function.prints;
        program.functions[id].escapes =
            is_implicit || (program.has_reflection && !function.is_entry) || escapes(program, id);
    }
    let escaping = (0..program.functions.len()).filter(|&id| program.functions[id].escapes);
    let runs_any_time = reachable(escaping, &callees);
    for (function, runs_any_time) in program.functions.iter_mut().zip(runs_any_time) {
        function.runs_any_time = runs_any_time;
    }
}

/// Timed code runs from one reading of a clock to the next in the same function, or to its end.
fn mark_timed_code(program: &mut Program, found: &Captures) {
    let mut started = FxHashSet::default();
    for clock in found.marked(Capture::Clock) {
        let id = program.scopes.function_of(program.scopes.of_hoisted(clock.start_byte()));
        let function = &mut program.functions[id];
        match function.timed.last_mut().filter(|_| started.remove(&id)) {
            Some(timed) => timed.end = clock.start_byte().max(timed.start),
            None => {
                function.timed.push(Span::new(clock.end_byte(), function.span.end));
                started.insert(id);
            }
        }
    }
}

/// An unknown region runs in an unknown order, and an exit in it may leave the code around it.
fn mark_jumps(program: &mut Program, found: &Captures) {
    let exits = found.exits.iter().filter(|(exit, ..)| *exit != Exit::Stop);
    let exits = exits.map(|&(_, span, _)| (span.start, false));
    for (offset, is_jump) in
        found.marked(Capture::Jump).map(|jump| (jump.start_byte(), true)).chain(exits)
    {
        let function = program.scopes.function_of(program.scopes.of_hoisted(offset));
        program.functions[function].has_jump |=
            is_jump || function != program.scopes.function_at(offset);
    }
    program.functions.iter_mut().for_each(|function| function.has_jump |= function.is_unknown);
}

/// The functions that use a variable which outlives their call, and which is not a constant.
fn with_outer_state(program: &Program) -> impl Iterator<Item = FunctionId> {
    program.identifiers.iter().filter_map(|identifier| {
        let variable = &program.variables[identifier.variable?];
        let can_change = !variable.is_constant && variable.functions.is_empty();
        let outlives = variable.owner != identifier.function || variable.is_static;
        (can_change && outlives && !variable.definitions.is_empty()).then_some(identifier.function)
    })
}

/// True if the function `id` may be called in a way that is not followed, before the last name.
fn escapes(program: &Program, id: FunctionId) -> bool {
    let function = &program.functions[id];
    let is_followed = |span: Span| function.references.binary_search(&span).is_ok();
    // The harness runs deferred code after it is given every name.
    let counts = |user: FunctionId| function.prints || !program.functions[user].is_deferred;
    if function.is_deferred {
        return false;
    }
    let Some(variable) = function.name.map(|name| &program.variables[name]) else {
        return !function.is_followed || !(function.is_entry || is_followed(function.span));
    };
    variable.is_exported
        || (function.is_entry && !function.is_followed)
        || variable
            .reads
            .iter()
            .any(|read| counts(read.function) && !(function.is_followed && is_followed(read.span)))
}

/// Where the value of an expression goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Destination {
    Harness,
    Variable(VariableId),
    /// The callers of this function.
    Result(FunctionId),
}

/// Marks the timed functions that nothing but the harness can call, and the functions in them.
fn mark_deferred(program: &mut Program, front: &Frontend, found: &Captures) {
    if front.harness.is_none() || program.has_reflection {
        return;
    }
    let mut destinations = FxHashMap::default();
    for sink in program.calls.iter().filter_map(|call| call.sink.as_ref()) {
        if let Target::Harness { callback: Some(callback), .. } = &sink.target {
            destinations.insert(callback.span, Destination::Harness);
        }
    }
    for definition in &program.definitions {
        let is_plain = definition.effect == Effect::Assign && definition.member.is_none();
        let value = definition.value.filter(|_| is_plain && !definition.is_operand);
        let variable = Destination::Variable(definition.variable);
        destinations.extend(value.map(|value| (value.span(), variable)));
    }
    let returned = found.exits.iter().filter_map(|&(_, _, value)| value);
    let bodies = program.functions.iter().filter_map(|function| front.lower.result(function.node?));
    for value in returned.chain(bodies) {
        let function = value.parent().map_or(FILE, |parent| program.function_around(parent.span()));
        destinations.insert(value.span(), Destination::Result(function));
    }
    let mut verdicts = FxHashMap::default();
    for id in 1..program.functions.len() {
        let function = &program.functions[id];
        let first = function.name.map(Destination::Variable);
        let first = first.or_else(|| destinations.get(&function.span).copied());
        let is_for_harness = |first| {
            let follow = || ends_at_harness(program, &destinations, first).is_some();
            *verdicts.entry(first).or_insert_with(follow)
        };
        program.functions[id].is_deferred = program.functions[function.parent].is_deferred
            || (function.times && !function.prints && first.is_some_and(is_for_harness));
    }
}

/// Follows a value through variables and results. `None` if it goes anywhere but to the harness.
fn ends_at_harness(
    program: &Program,
    destinations: &FxHashMap<Span, Destination>,
    first: Destination,
) -> Option<()> {
    let (mut pending, mut seen) = (vec![first], FxHashSet::default());
    while let Some(destination) = pending.pop() {
        let (variable, is_result) = match destination {
            Destination::Variable(variable) if seen.insert(destination) => (variable, false),
            Destination::Result(id) if seen.insert(destination) => {
                (program.functions[id].name?, true)
            }
            _ => continue,
        };
        for read in
            &Some(&program.variables[variable]).filter(|variable| !variable.is_exported)?.reads
        {
            let call = || read.node.parent().map(Node::span).and_then(|span| program.call_at(span));
            let place = if is_result { call()?.node.span() } else { read.span };
            pending.push(*destinations.get(&place)?);
        }
    }
    Some(())
}

/// For each function: whether it lies on a cycle of calls, or between two.
fn on_cycles(callees: &Edges, callers: &Edges) -> Vec<bool> {
    // Removes the functions that have no edges left, until none is found.
    let remaining = |edges: &Edges, reverse: &Edges| {
        let mut counts: Vec<_> = edges.iter().map(Vec::len).collect();
        let mut pending: Vec<_> = (0..counts.len()).filter(|&id| counts[id] == 0).collect();
        while let Some(id) = pending.pop() {
            for &other in &reverse[id] {
                counts[other] -= 1;
                pending.extend((counts[other] == 0).then_some(other));
            }
        }
        counts
    };
    let both = remaining(callees, callers).into_iter().zip(remaining(callers, callees));
    both.map(|(to_cycle, from_cycle)| to_cycle > 0 && from_cycle > 0).collect()
}

/// For each function: whether `edges` lead to it from one of `starts`.
fn reachable(starts: impl Iterator<Item = FunctionId>, edges: &Edges) -> Vec<bool> {
    let (mut pending, mut is_reached) = (Vec::from_iter(starts), vec![false; edges.len()]);
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            pending.extend(&edges[id]);
        }
    }
    is_reached
}
