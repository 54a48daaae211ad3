//! Marks the variables that code which is not followed may change. Their values are holes.

use rustc_hash::FxHashSet;

use super::capture::Capture;
use super::frontend::{Frontend, Lowering, Types, Use};
use super::matches::Captures;
use super::model::{Effect, FILE, Function, Identifier, Program, Variable, VariableId};

pub(super) fn mark(program: &mut Program, front: &'static Frontend, found: &Captures) {
    let ambiguous = ambiguous_names(program, front, found);
    let reaches_all = program.has_reflection;
    let reaches_undeclared = found.marked(Capture::ReflectionOnUndeclared).next().is_some();
    let with_open_parameters: FxHashSet<_> = found
        .marked(Capture::ReflectionOnParameters)
        .flat_map(|node| program.functions_around(program.scopes.function_at(node.start_byte())))
        .collect();
    let Program { variables, definitions, functions, identifiers, .. } = program;
    for variable in variables.iter_mut() {
        let mut writes = variable.definitions.iter().map(|&index| &definitions[index]);
        variable.is_settled = variable.definitions.len() == 1
            && writes.clone().all(|write| {
                // A jump may pass over an assignment, but not over a declaration.
                let is_declaration = || {
                    variable
                        .declarations
                        .iter()
                        .any(|declared| declared.identifier == write.identifier)
                };
                !write.is_in_loop
                    && write.effect != Effect::Item
                    && write.function == variable.owner
                    && (!functions[write.function].has_jump || is_declaration())
            });
        let is_exposed = writes.any(|write| {
            let writer = &functions[write.function];
            let outlives_call = write.function != variable.owner || variable.is_static;
            (outlives_call && writer.runs_any_time)
                || (writer.has_jump && !variable.is_settled)
                || (write.effect == Effect::Parameter
                    && with_open_parameters.contains(&write.function))
                || (reaches_undeclared && variable.declarations.is_empty())
        });
        variable.is_volatile = ambiguous.contains(variable.name)
            || (!variable.is_constant && (is_exposed || reaches_all));
    }
    for identifier in identifiers.iter() {
        let Some(variable) = identifier.variable.map(|id| &mut variables[id]) else { continue };
        let user = &functions[identifier.function];
        variable.is_captured |=
            user.has_jump || (user.runs_any_time && identifier.function != variable.owner);
    }
    if let Some(types) = front.types {
        for id in changed_by_reference(&Lowering::new(program, front), types) {
            program.variables[id].is_volatile = true;
        }
    }
}

/// The names that code may declare or assign to, where it is not known which variable that means.
fn ambiguous_names<'t>(
    program: &Program<'t>,
    front: &Frontend,
    found: &Captures,
) -> FxHashSet<&'t str> {
    // An understood step in an unknown node only does what that step does.
    let is_bare = |identifier: &&Identifier| {
        let Function { is_unknown, node, steps, .. } = &program.functions[identifier.function];
        let before =
            || &steps[..steps.partition_point(|step| step.span.start <= identifier.span.start)];
        *is_unknown
            && node.is_some_and(|node| !front.loaded().understands(node))
            && identifier.is_read
            && !before().last().is_some_and(|step| step.span.covers(identifier.span))
    };
    let bare = program.identifiers.iter().filter(is_bare).map(|identifier| identifier.span);
    // A declarator such as `*name` holds its identifier, and the name of a member is none.
    let marked = found.marked(Capture::Ambiguous).flat_map(|node| {
        program
            .identifiers_in(node.span())
            .iter()
            .map(|identifier| identifier.span)
            .chain([node.span()])
    });
    let mut names: FxHashSet<_> = bare.chain(marked).map(|span| &program.folded[span]).collect();
    for variable in &program.variables {
        let owner = &program.functions[variable.owner];
        // Unknown code may put a function in the place of another of its name.
        let may_replace = owner.is_unknown && !variable.functions.is_empty();
        let is_outer = || {
            let around = program.scopes.of_function(owner.parent);
            let outer = program.lookup_in(variable.name, around).map(|id| &program.variables[id]);
            outer.is_some_and(|outer| outer.owner != FILE) && !program.is_parameter(variable)
        };
        if may_replace || (front.semantics.assigns_to_outer_variables && is_outer()) {
            names.insert(variable.name);
        }
    }
    names
}

/// The variables that have a use other than a recognised read. An argument counts as read if the
/// callee's parameter has only such reads itself.
fn changed_by_reference(cx: &Lowering, types: &dyn Types) -> Vec<VariableId> {
    let (mut pending, mut arguments) = (Vec::new(), vec![Vec::new(); cx.variables.len()]);
    for (id, variable) in cx.variables.iter().enumerate() {
        if variable.is_constant || variable.definitions.is_empty() {
            continue;
        }
        for read in &variable.reads {
            let parameter = |call, position: usize| {
                let callee = &cx.functions[cx.call_at(call)?.target?];
                let parameter = cx.definitions[(*callee.parameters.get(position)?)?].variable;
                let Variable { definitions, is_volatile, .. } = &cx.variables[parameter];
                (definitions.len() == 1 && !is_volatile).then_some(parameter)
            };
            match types.use_of(cx, variable, read.node) {
                Use::Read => {}
                Use::Argument { call, position } => match parameter(call, position) {
                    Some(parameter) => arguments[parameter].push(id),
                    None => pending.push(id),
                },
                Use::Other => pending.push(id),
            }
        }
    }
    let mut changed = Vec::new();
    while let Some(id) = pending.pop() {
        pending.append(&mut arguments[id]);
        changed.push(id);
    }
    changed
}
