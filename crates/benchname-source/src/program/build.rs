//! Builds a [`Program`] from the captures of a query: first its variables, then the rest.

use std::cell::OnceCell;

use benchname_grammar::Span;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::captures::{Captures, Home, Write};
use super::frontend::{Frontend, Lowering};
use super::model::{
    Call, Definition, Effect, FILE, Function, FunctionId, Loan, Program, Variable, VariableId,
};
use super::scopes::{ScopeId, Scopes};
use super::{calls, steps};
use crate::limits;
use crate::syntax::Node;

/// The program below `root`, and the timed bodies that it leaves out if `skips_timed_bodies`.
/// Fails with the offset at which blocks nest too deep.
pub(crate) fn build<'t>(
    front: &'static dyn Frontend,
    root: Node<'t>,
    [source, folded]: [&'t str; 2],
    skips_timed_bodies: bool,
) -> Result<(Program<'t>, Vec<Span>), usize> {
    let (mut found, mut bodies) = (Captures::default(), Vec::new());
    let is_skipped = |node: Node| {
        let is_timed = skips_timed_bodies && front.is_timed_body(source, node);
        is_timed.then(|| bodies.push(node.span())).is_some()
    };
    front.query().run(root, folded, is_skipped, |hit| found.take(hit, front.kinds(), source));
    let scopes = Scopes::new(std::mem::take(&mut found.scopes))?;
    found.identifiers.retain(|it| !found.foreign.contains(&it.start));
    found.identifiers.sort_unstable();
    let mut program = Program {
        root,
        source,
        folded,
        functions: scopes
            .functions()
            .map(|(span, _)| Function { span, ..Function::default() })
            .collect(),
        scopes,
        variables: Vec::with_capacity(found.declarations.len() + found.functions.len()),
        definitions: Vec::with_capacity(found.writes.len() + found.parameters.len()),
        calls: Vec::new(),
        meanings: vec![OnceCell::new(); found.identifiers.len()],
        identifiers: std::mem::take(&mut found.identifiers),
        reflections: std::mem::take(&mut found.reflections),
        has_hidden_output: false,
        getters: found.getters.iter().map(|&it| &source[it]).collect(),
        ignored: std::mem::take(&mut found.ignored),
        names: FxHashMap::default(),
        declared: FxHashMap::with_capacity_and_hasher(found.declarations.len(), FxBuildHasher),
    };
    for &offset in &found.suspensions {
        program.functions[program.scopes.function_at(offset)].suspends = true;
    }
    let function_names = program.declare(front, &mut found);
    program.define(front, &mut found);
    for &export in &found.exports {
        if let Some(variable) = program.resolve(export) {
            program.variables[variable].is_exported = true;
        }
    }
    let external = program.variables.iter().filter(|it| front.is_external(&program, it));
    let first_definitions = external.filter_map(|it| program.definitions_of(it).next());
    found.shared.extend(first_definitions.map(|it| it.identifier.span()));
    program.add_calls(&mut found, &function_names);
    let sinks = front.sinks(&Lowering::new(&program, front));
    program.calls.iter_mut().zip(sinks).for_each(|(call, sink)| call.sink = sink);
    let callbacks = steps::arrange(&mut program, &mut found)?;
    calls::connect(&mut program, &found, &function_names, &callbacks);
    Ok((program, bodies))
}

impl<'t> Program<'t> {
    /// Adds the variables that are declared, and gives the offsets at which functions are named.
    fn declare(&mut self, front: &dyn Frontend, found: &mut Captures<'t>) -> FxHashSet<usize> {
        for (parameter, default) in found.parameters.clone() {
            found.declare(front.kinds(), parameter, parameter, Home::Function);
            found.write(front.kinds(), Effect::Parameter, parameter, default, None);
        }
        let global =
            |&node: &Node<'t>| (self.word(node), self.scopes.function_at(node.start_byte()));
        let globals: FxHashSet<_> = found.globals.iter().map(global).collect();
        for &(declaration, home) in &found.declarations {
            let (name, at) =
                (self.word(declaration.identifier), declaration.identifier.start_byte());
            let scope = match home {
                Home::Block => self.scopes.at(at),
                Home::Function => self.scopes.outside_blocks(at),
                Home::File => self.scopes.of_function(FILE),
            };
            let is_global =
                home == Home::Function && globals.contains(&(name, self.scopes.function_of(scope)));
            if !found.foreign.contains(&at) && !is_global {
                let id = self.add(name, scope);
                self.variables[id].declarations.push(declaration);
                self.variables[id].is_hoisted |= home == Home::Function;
            }
        }
        let around: Vec<_> = self.scopes.functions().map(|it| it.1).collect();
        for (id, &scope) in around.iter().enumerate().skip(1) {
            self.functions[self.scopes.function_of(scope)].children.push(id);
        }
        let mut function_names = FxHashSet::default();
        for &(node, name) in &found.functions {
            let Some(id) = self.scopes.function_with(node.span()) else { continue };
            self.functions[id].node = Some(node);
            self.functions[id].is_entry |= found.entries.contains(&node.span());
            let Some(name) = name.filter(|it| function_names.insert(it.start_byte())) else {
                continue;
            };
            if !found.foreign.contains(&name.start_byte()) {
                self.name_function(id, self.word(name), around[id]);
            }
        }
        function_names
    }

    fn name_function(&mut self, id: FunctionId, name: &'t str, around: ScopeId) {
        let home = self.scopes.function_of(around);
        // In `const f = () => {}` the name is a variable of its block already.
        let mut blocks =
            self.scopes.outwards(around).take_while(|&it| self.scopes.function_of(it) == home);
        let number = self.names.get(name);
        let declared =
            number.and_then(|&it| blocks.find(|&scope| self.declared.contains_key(&(it, scope))));
        drop(blocks);
        let variable = self.add(name, declared.unwrap_or(self.scopes.of_function(home)));
        self.variables[variable].functions.push(id);
        self.functions[id].name = Some(variable);
    }

    fn add(&mut self, name: &'t str, scope: ScopeId) -> VariableId {
        let next = self.names.len();
        let number = *self.names.entry(name).or_insert(next);
        *self.declared.entry((number, scope)).or_insert_with(|| {
            let (id, owner) = (self.variables.len(), self.scopes.function_of(scope));
            // Other code reads the variable of a class as a member.
            let is_exported = self.scopes.is_class(scope);
            self.variables.push(Variable { name, owner, is_exported, ..Variable::default() });
            self.functions[owner].variables.push(id);
            id
        })
    }

    fn define(&mut self, front: &dyn Frontend, found: &mut Captures<'t>) {
        found.writes.retain(|it| !found.foreign.contains(&it.identifier.start_byte()));
        found.writes.sort_by_key(|it| (it.identifier.start_byte(), it.effect));
        found.writes.dedup_by_key(|it| it.identifier.start_byte());
        found.writes.drain(..).for_each(|write| self.attach(write));

        found.parameters.sort_by_key(|it| it.0.start_byte());
        found.parameters.dedup_by_key(|it| it.0.start_byte());
        for (parameter, _) in &found.parameters {
            let first = self
                .definitions
                .partition_point(|it| it.identifier.start_byte() < parameter.start_byte());
            let is_plain = |&it: &usize| {
                self.definitions.get(it).is_some_and(|it| {
                    it.effect == Effect::Parameter && parameter.span().covers(it.identifier.span())
                })
            };
            let plain = Some(first).filter(is_plain);
            self.functions[self.scopes.function_at(parameter.start_byte())].parameters.push(plain);
        }
        self.lend(front, found);
        for variable in &mut self.variables {
            variable.definitions.sort_by_key(|&it| self.definitions[it].span.end);
            let is_constant = |&it: &usize| self.definitions[it].effect == Effect::Constant;
            variable.is_constant =
                !variable.definitions.is_empty() && variable.definitions.iter().all(is_constant);
        }
    }

    /// A buffer that is given to a call may be changed there, unless the callee is a function of
    /// this file that changes none of its parameters, and lends none to one that does.
    fn lend(&mut self, front: &dyn Frontend, found: &mut Captures<'t>) {
        let mut loans = std::mem::take(&mut found.loans);
        loans.retain(|loan| {
            let declarations = self.variable(loan.identifier.span()).map(|it| &it.declarations);
            declarations
                .into_iter()
                .flatten()
                .take(limits::DEPTH)
                .any(|it| front.is_buffer(self, it, loan))
        });
        found
            .shared
            .extend(loans.iter().filter(|it| it.callee.is_none()).map(|it| it.identifier.span()));
        for round in 0..=limits::DEPTH {
            let only_reads = |loan: &Loan| {
                let function = loan.callee.and_then(|callee| self.function_at(callee.span()));
                function.is_some_and(|function| {
                    let is_unchanged = |it: usize| {
                        self.variables[self.definitions[it].variable].definitions.len() == 1
                    };
                    self.functions[function]
                        .parameters
                        .iter()
                        .all(|it| it.is_some_and(is_unchanged))
                })
            };
            let changes: Vec<_> =
                loans.extract_if(.., |it| round == limits::DEPTH || !only_reads(it)).collect();
            if changes.is_empty() {
                return;
            }
            for Loan { identifier, span, .. } in changes {
                self.attach(Write {
                    effect: Effect::Change,
                    identifier,
                    value: None,
                    given: None,
                    member: None,
                    span,
                });
            }
        }
    }

    fn attach(&mut self, Write { effect, identifier, value, given, member, span }: Write<'t>) {
        let known = self.resolve(identifier.span());
        // Setting a member declares nothing: `module.exports = …`.
        if known.is_none() && matches!(effect, Effect::Mutate | Effect::Push) {
            return;
        }
        let variable =
            known.unwrap_or_else(|| self.add(self.word(identifier), self.scopes.of_function(FILE)));
        self.variables[variable].definitions.push(self.definitions.len());
        let (branch, expr) = (None, OnceCell::new());
        self.definitions.push(Definition {
            effect,
            variable,
            identifier,
            value,
            given,
            member,
            span,
            branch,
            expr,
        });
    }

    fn add_calls(&mut self, found: &mut Captures<'t>, function_names: &FxHashSet<usize>) {
        // Julia's signatures look like calls.
        let is_signature = |callee: Node| function_names.contains(&callee.start_byte());
        found.calls.retain(|(_, callee)| !callee.is_some_and(is_signature));
        // Of two patterns for one call, that with the innermost callee wins.
        found.calls.sort_by_key(|(node, callee)| {
            (node.span(), callee.map_or(usize::MAX, |it| it.span().len()))
        });
        found.calls.dedup_by_key(|(node, _)| node.id());
        let call = |&(node, callee): &(Node<'t>, Option<Node<'t>>)| Call {
            node,
            callee,
            target: callee.and_then(|callee| self.function_at(callee.span())),
            sink: None,
            is_statement: found.statements.contains(&node.span()),
            arguments: OnceCell::new(),
            keeps_lists: OnceCell::new(),
        };
        self.calls = found.calls.iter().map(call).collect();
    }
}
