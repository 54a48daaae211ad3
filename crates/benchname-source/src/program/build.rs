//! Builds a [`Program`] from the captures of a query: first its variables, then the rest.

use std::cell::OnceCell;

use benchname_grammar::Span;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::capture::Capture;
use super::frontend::{Frontend, Lowering};
use super::matches::{Captures, Write};
use super::model::{
    Call, Definition, Effect, FILE, Function, FunctionId, Identifier, PackageNames, Program,
    Variable, VariableId,
};
use super::scopes::{ScopeId, ScopeKind, Scopes};
use super::{call_graph, steps, volatility};
use crate::syntax::Node;

/// The program below `root`. Fails with the offset at which blocks nest too deep.
pub(crate) fn build<'t>(
    front: &'static Frontend,
    root: Node<'t>,
    [source, folded]: [&'t str; 2],
    package_names: &'t PackageNames,
) -> Result<Program<'t>, usize> {
    let mut found = Captures::collect(front, root, folded);
    let scopes = Scopes::new(std::mem::take(&mut found.scopes))?;
    let functions = scopes.functions().map(|(span, kind, around)| Function {
        span,
        parent: scopes.function_of(around),
        is_unknown: kind == ScopeKind::Unknown,
        ..Function::default()
    });
    let mut program = Program {
        package_names,
        root,
        source,
        folded,
        functions: functions.collect(),
        scopes,
        variables: Vec::with_capacity(found.declarations.len() + found.functions.len()),
        definitions: Vec::with_capacity(found.writes.len() + found.parameters.len()),
        calls: Vec::new(),
        identifiers: Vec::with_capacity(found.identifiers.len()),
        has_hidden_output: false,
        has_reflection: found.marked(Capture::Reflection).next().is_some(),
        ignored: found.marked(Capture::Skip).map(Node::span).collect(),
        loads: found.marked(Capture::Load).collect(),
        names: FxHashMap::with_capacity_and_hasher(found.declarations.len(), FxBuildHasher),
        declared: FxHashMap::with_capacity_and_hasher(found.declarations.len(), FxBuildHasher),
    };
    program.declare(front, &mut found);
    let function_names = program.name_functions(&found);
    program.define(&mut found);
    program.add_identifiers(&mut found, &function_names);
    program.add_calls(&mut found, &function_names);
    let sinks = front.lower.sinks(&Lowering::new(&program, front));
    program.calls.iter_mut().zip(sinks).for_each(|(call, sink)| call.sink = sink);
    steps::arrange(&mut program, &mut found)?;
    call_graph::connect(&mut program, front, &found);
    volatility::mark(&mut program, front, &found);
    Ok(program)
}

impl<'t> Program<'t> {
    /// Adds the variables that are declared.
    fn declare(&mut self, front: &Frontend, found: &mut Captures<'t>) {
        for (parameter, default) in found.parameters.clone() {
            found.declare(&front.kinds, parameter, parameter, Capture::Hoist);
            found.write(&front.kinds, Effect::Parameter, parameter, default, None);
        }
        let place = |node: Node<'t>| (self.word(node), self.scopes.of_hoisted(node.start_byte()));
        let globals: FxHashSet<_> = found.marked(Capture::Global).map(place).collect();
        for &(declaration, capture) in &found.declarations {
            let (name, at) =
                (self.word(declaration.identifier), declaration.identifier.start_byte());
            let scope = match capture {
                Capture::Hoist => self.scopes.of_hoisted(at),
                Capture::DeclareFile => self.scopes.of_function(FILE),
                _ => self.scopes.at(at),
            };
            let is_global = capture == Capture::Hoist && globals.contains(&(name, scope));
            if !found.not_variables.contains(&at) && !is_global {
                let id = self.add(name, scope);
                self.variables[id].declarations.push(declaration);
                self.variables[id].is_hoisted |= capture == Capture::Hoist;
            }
        }
    }

    /// Gives the functions their nodes and names. Returns the offsets of the names.
    fn name_functions(&mut self, found: &Captures<'t>) -> FxHashSet<usize> {
        for id in 1..self.functions.len() {
            let parent = self.functions[id].parent;
            self.functions[parent].children.push(id);
        }
        let mut offsets = FxHashSet::default();
        for &(node, name) in &found.functions {
            let Some(id) = self.scopes.function_with(node.span()) else { continue };
            self.functions[id].node = Some(node);
            if let Some(name) = name.filter(|name| offsets.insert(name.start_byte())) {
                self.name_function(id, self.word(name));
            }
        }
        for entry in found.marked(Capture::Entry) {
            self.functions[self.scopes.function_at(entry.start_byte())].is_entry = true;
        }
        offsets
    }

    fn name_function(&mut self, id: FunctionId, name: &'t str) {
        let home = self.functions[id].parent;
        // In `const f = () => {}`, the name is already declared in its block.
        let around = self.scopes.outwards(self.scopes.of_function(id)).skip(1);
        let mut blocks = around.take_while(|&scope| self.scopes.function_of(scope) == home);
        let declared = self
            .names
            .get(name)
            .and_then(|&number| blocks.find(|&scope| self.declared.contains_key(&(number, scope))));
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
            self.variables.push(Variable { name, owner, ..Variable::default() });
            self.functions[owner].variables.push(id);
            id
        })
    }

    fn define(&mut self, found: &mut Captures<'t>) {
        found.writes.retain(|write| !found.not_variables.contains(&write.identifier.start_byte()));
        found.writes.sort_by_key(|write| (write.identifier.start_byte(), write.effect));
        found.writes.dedup_by_key(|write| write.identifier.start_byte());
        found.writes.drain(..).for_each(|write| self.attach(write));

        found.parameters.sort_by_key(|(parameter, _)| parameter.start_byte());
        found.parameters.dedup_by_key(|(parameter, _)| parameter.start_byte());
        for (parameter, _) in &found.parameters {
            let span = parameter.span();
            let is_before = |other: &Definition| other.identifier.start_byte() < span.start;
            let first = self.definitions.partition_point(is_before);
            let is_plain = self.definitions.get(first).is_some_and(|definition| {
                definition.effect == Effect::Parameter && span.covers(definition.identifier.span())
            });
            let function = self.scopes.function_of(self.scopes.of_hoisted(span.start));
            self.functions[function].parameters.push(is_plain.then_some(first));
        }
        for variable in &mut self.variables {
            variable.definitions.sort_by_key(|&index| self.definitions[index].span.end);
            let is_constant = |&index: &usize| self.definitions[index].effect == Effect::Constant;
            variable.is_static = variable.definitions.iter().any(is_constant);
            variable.is_constant =
                variable.is_static && variable.definitions.iter().all(is_constant);
        }
        for export in found.marked(Capture::Export) {
            if let Some(variable) = self.resolve(export.span()) {
                self.variables[variable].is_exported = true;
            }
        }
    }

    fn attach(&mut self, Write { effect, identifier, value, member, span }: Write<'t>) {
        let known = self.resolve(identifier.span());
        // Setting a member declares nothing: `module.exports = …`.
        if known.is_none() && matches!(effect, Effect::Mutate | Effect::Push) {
            return;
        }
        let variable =
            known.unwrap_or_else(|| self.add(self.word(identifier), self.scopes.of_function(FILE)));
        self.variables[variable].definitions.push(self.definitions.len());
        self.definitions.push(Definition {
            effect,
            variable,
            identifier,
            value,
            member,
            span,
            function: self.scopes.function_at(identifier.start_byte()),
            branch: None,
            is_in_loop: false,
            is_operand: false,
            expr: OnceCell::new(),
        });
    }

    /// Resolves every identifier, and gives each variable the places where it is read.
    fn add_identifiers(&mut self, found: &mut Captures<'t>, function_names: &FxHashSet<usize>) {
        let declared = found.declarations.iter().map(|(declaration, _)| declaration.identifier);
        let defined = self.definitions.iter().map(|definition| definition.identifier);
        let mut is_target = vec![false; self.root.size()];
        declared.chain(defined).for_each(|identifier| is_target[identifier.id()] = true);
        found.identifiers.sort_unstable_by_key(|&(span, _)| span);
        for &(span, node) in &found.identifiers {
            if found.not_variables.contains(&span.start) {
                continue;
            }
            let scope = self.scopes.at(span.start);
            let variable = self.lookup_in(&self.folded[span], scope);
            let function = self.scopes.function_of(scope);
            let is_read = !is_target[node.id()] && !function_names.contains(&span.start);
            let identifier = Identifier { span, node, variable, function, is_read };
            if let Some(variable) = variable.filter(|_| is_read) {
                self.variables[variable].reads.push(identifier);
            }
            self.identifiers.push(identifier);
        }
    }

    fn add_calls(&mut self, found: &mut Captures<'t>, function_names: &FxHashSet<usize>) {
        // Julia's signatures look like calls.
        let is_signature = |callee: Node| function_names.contains(&callee.start_byte());
        found.calls.retain(|(_, callee)| !callee.is_some_and(is_signature));
        // Of two patterns for one call, that with the innermost callee wins.
        found.calls.sort_by_key(|(node, callee)| {
            (node.span(), callee.map_or(usize::MAX, |callee| callee.span().len()))
        });
        found.calls.dedup_by_key(|(node, _)| node.id());
        let call = |&(node, callee): &(Node<'t>, Option<Node<'t>>)| Call {
            node,
            callee,
            function: self.function_around(node.span()),
            target: callee.and_then(|callee| self.function_at(callee.span())),
            sink: None,
            is_statement: found.statements.contains(&node.span()),
            arguments: OnceCell::new(),
            only_reads: OnceCell::new(),
            callee_expr: OnceCell::new(),
            is_opaque: OnceCell::new(),
            maker: OnceCell::new(),
        };
        self.calls = found.calls.iter().map(call).collect();
    }

    /// The innermost function that holds all of `span`.
    pub(super) fn function_around(&self, span: Span) -> FunctionId {
        let mut around = self.functions_around(self.scopes.function_at(span.start));
        around.find(|&id| self.functions[id].span.covers(span)).unwrap_or(FILE)
    }
}
