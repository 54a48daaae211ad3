//! What follows from who calls whom: which functions escape, print, read a clock or only time, and
//! which variables may change at any time.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::captures::Captures;
use super::model::{Definition, Effect, Exit, FILE, FunctionId, Program, Step, StepKind, Variable};
use crate::syntax::Node;

/// `function_names` are the offsets at which functions are named, and `callbacks` the places at
/// which loops are given one.
pub(super) fn connect(
    program: &mut Program,
    found: &Captures,
    function_names: &FxHashSet<usize>,
    callbacks: &FxHashSet<Span>,
) {
    let count = program.functions.len();
    let (mut callees, mut callers) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    let mut in_loops = FxHashSet::default();
    for (id, function) in program.functions.iter().enumerate() {
        let mut loops_end = 0;
        let mut steps = Vec::new();
        function.steps.iter().for_each(|it| it.visit(&mut |step| steps.push(step)));
        steps.sort_by_key(|it| it.span.start);
        for step in steps {
            let callee = match &step.kind {
                StepKind::Call(index) => program.calls[*index].target,
                StepKind::Loop(it) => {
                    loops_end = loops_end.max(step.span.end);
                    it.callback
                }
                StepKind::Write(index) if step.span.start < loops_end => {
                    in_loops.insert(*index);
                    None
                }
                _ => None,
            };
            callees[id].extend(callee);
            callee.into_iter().for_each(|callee| callers[callee].push(id));
        }
    }
    let at = |offsets: &mut dyn Iterator<Item = usize>| -> Vec<_> {
        offsets.map(|offset| program.scopes.function_at(offset)).collect()
    };
    let reads_clock = reachable(at(&mut found.clocks.iter().copied()), &callers);
    let jumping = at(&mut found.jumps.iter().copied());
    let sinks =
        at(&mut program.calls.iter().filter(|it| it.sink.is_some()).map(|it| it.node.start_byte()));
    let implicit: Vec<_> =
        found.implicit.iter().filter_map(|&it| program.scopes.function_with(it)).collect();
    let mut escaping = escaping(program, function_names, callbacks);
    escaping.extend(&implicit);
    let runs_any_time = reachable(escaping.clone(), &callees);
    let is_called: Vec<_> = callers.iter().map(|it| !it.is_empty()).collect();
    for (id, function) in program.functions.iter().enumerate() {
        function.children.iter().for_each(|&child| callers[child].push(id));
    }
    let prints = reachable(sinks, &callers);
    program.has_hidden_output = implicit.iter().any(|&id| prints[id]);
    let may_only_time = !found.clocks.is_empty() && program.reflections.is_empty();
    let has_effects =
        may_only_time.then(|| reachable(with_effects(program, &reads_clock), &callers));
    for (id, (function, callees)) in program.functions.iter_mut().zip(callees).enumerate() {
        function.callees = callees;
        function.is_called = is_called[id];
        function.reads_clock = reads_clock[id] && id != FILE;
        function.only_times =
            function.reads_clock && has_effects.as_ref().is_some_and(|it| !it[id]);
        function.prints = prints[id];
    }
    escaping.into_iter().for_each(|id| program.functions[id].escapes = true);
    jumping.into_iter().for_each(|id| program.functions[id].has_jump = true);

    let shared: FxHashSet<_> = found.shared.iter().filter_map(|&it| program.resolve(it)).collect();
    let Program { variables, definitions, functions, scopes, .. } = program;
    for (id, variable) in variables.iter_mut().enumerate() {
        let is_static = is_static(variable, definitions);
        let writer = |index: usize| scopes.function_at(definitions[index].identifier.start_byte());
        variable.is_settled = matches!(*variable.definitions, [only]
            if !in_loops.contains(&only)
                && definitions[only].effect != Effect::Item
                && writer(only) == variable.owner);
        variable.is_volatile = !variable.is_constant
            && variable.definitions.iter().any(|&index| {
                let writer = writer(index);
                let is_shared = writer != variable.owner || is_static;
                (is_shared && runs_any_time[writer])
                    || (functions[writer].has_jump && !variable.is_settled)
            });
        variable.is_volatile |=
            shared.contains(&id) || (found.has_reflective_write && !variable.is_constant);
    }
}

/// Whether `variable` gets a value before the program starts, and so outlives each call.
fn is_static(variable: &Variable, definitions: &[Definition]) -> bool {
    variable.definitions.iter().any(|&it| definitions[it].effect == Effect::Constant)
}

/// The functions whose own code may change the names: by what it prints, by ending the program,
/// or through a variable that outlives the call.
fn with_effects(program: &Program, reads_clock: &[bool]) -> Vec<FunctionId> {
    let sinks = program.calls.iter().filter_map(|it| it.sink.as_ref());
    let sinks = sinks.map(|sink| (sink, program.scopes.function_at(sink.span.start)));
    let printing = sinks.filter(|&(sink, id)| !reads_clock[id] || !sink.is_fixed_message());
    let mut found: Vec<_> = printing.map(|it| it.1).collect();
    let stops = |step: &Step| matches!(step.kind, StepKind::Exit(Exit::Stop, _));
    found.extend(
        (0..program.functions.len()).filter(|&id| program.functions[id].steps.iter().any(stops)),
    );
    let mut outer_names = FxHashSet::default();
    let can_change = |it: &Variable| !it.is_constant && !it.definitions.is_empty();
    for variable in program.variables.iter().filter(|it| can_change(it)) {
        if is_static(variable, &program.definitions) {
            found.push(variable.owner);
        }
        if !program.functions[variable.owner].children.is_empty() {
            outer_names.insert(variable.name);
        }
    }
    for &identifier in &program.identifiers {
        if outer_names.contains(&program.folded[identifier]) {
            let user = program.scopes.function_at(identifier.start);
            let is_outer = |it: &Variable| can_change(it) && it.owner != user;
            found.extend(program.variable(identifier).is_some_and(is_outer).then_some(user));
        }
    }
    found
}

/// The functions that are used in another way than by a call or a loop that is followed.
fn escaping(
    program: &Program,
    function_names: &FxHashSet<usize>,
    callbacks: &FxHashSet<Span>,
) -> Vec<FunctionId> {
    let followed = program.calls.iter().filter(|call| call.target.is_some());
    let followed: FxHashSet<_> = followed.filter_map(|it| it.callee).map(Node::span).collect();
    let is_followed = |span: &Span| followed.contains(span) || callbacks.contains(span);
    let mut names = FxHashSet::default();
    let mut escaping = Vec::new();
    for (id, function) in program.functions.iter().enumerate().skip(1) {
        match function.name {
            Some(name) if program.variables[name].is_exported => escaping.push(id),
            Some(name) => drop(names.insert(program.variables[name].name)),
            None if function.is_entry || is_followed(&function.span) => {}
            None => escaping.push(id),
        }
    }
    for identifier in program.identifiers.iter().filter(|it| names.contains(&program.folded[**it]))
    {
        let Some(variable) = program.variable(*identifier) else { continue };
        let mut declarations = variable.declarations.iter().take(crate::limits::DEPTH);
        if !is_followed(identifier)
            && !function_names.contains(&identifier.start)
            && !declarations.any(|it| it.identifier.span() == *identifier)
        {
            escaping.extend(&variable.functions);
        }
    }
    if !program.reflections.is_empty() {
        escaping.extend((1..program.functions.len()).filter(|&id| !program.functions[id].is_entry));
    }
    escaping
}

/// For each function: whether `edges` lead to it from one of `pending`.
fn reachable(mut pending: Vec<FunctionId>, edges: &[Vec<FunctionId>]) -> Vec<bool> {
    let mut is_reached = vec![false; edges.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            pending.extend(&edges[id]);
        }
    }
    is_reached
}
