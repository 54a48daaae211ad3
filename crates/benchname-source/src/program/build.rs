//! Turns the matches of a language's query into a [`Program`].

use std::cell::{Cell, OnceCell};

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::regions::Kind;
use super::{Call, Declaration, Definition, Effect, Program, Regions};
use crate::languages::{self, Frontend};
use crate::query::{Match, Visit};
use crate::syntax::{self, Syntax};

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Block,
    Function,
}

#[derive(Default)]
struct Found<'t> {
    regions: Vec<(Span, Kind)>,
    declarations: Vec<(Binding, Declaration<'t>)>,
    tests: Vec<Span>,
    globals: Vec<Node<'t>>,
    definitions: Vec<Definition<'t>>,
    /// Each parameter with its default value.
    parameters: Vec<(Node<'t>, Option<Node<'t>>)>,
    /// The name of a function, and the function.
    functions: Vec<(Node<'t>, Node<'t>)>,
    /// A variable, the function that it is given to, and the code that does it.
    loans: Vec<(Node<'t>, Option<Node<'t>>, Span)>,
    /// Where members of classes are named.
    foreign: FxHashSet<usize>,
    calls: Vec<Call<'t>>,
}

impl<'t> Program<'t> {
    pub(crate) fn new(
        front: &'static dyn Frontend,
        root: Node<'t>,
        source: &'t str,
        folded: &'t str,
    ) -> Self {
        let mut found = Found::default();
        let is_inert = |node, kind| front.is_inert(source, node, kind);
        languages::query(front).run(root, folded, is_inert, |hit| found.take(hit));
        let regions = Regions::new(std::mem::take(&mut found.regions));
        let too_deep = regions.as_ref().err().copied();
        if too_deep.is_some() {
            found = Found::default();
        }
        found.forget_members();
        found.tests.sort_unstable();
        let mut program = Self {
            front,
            root,
            source,
            folded,
            regions: regions.unwrap_or_default(),
            calls: std::mem::take(&mut found.calls),
            depth: Cell::new(0),
            uses_other_library: OnceCell::new(),
            header: OnceCell::new(),
            too_deep,
            tests: std::mem::take(&mut found.tests),
            callers: OnceCell::new(),
            variables: FxHashMap::default(),
            function_names: FxHashMap::default(),
        };
        program.declare(&mut found);
        program.define(&mut found);
        program
    }

    fn declare(&mut self, found: &mut Found<'t>) {
        let mut names = FxHashSet::default();
        for &(name, function) in &found.functions {
            let id = self.regions.function(self.regions.at(function.start_byte()));
            self.function_names.insert(id, self.word(name));
            names.insert(name.start_byte());
        }
        // A signature looks like a call, and is none.
        self.calls.retain(|call| call.callee.is_none_or(|it| !names.contains(&it.start_byte())));
        self.calls.sort_by_key(|call| call.node.start_byte());

        let function_at = |node: Node| self.regions.function(self.regions.at(node.start_byte()));
        found.parameters.sort_by_key(|(node, _)| node.start_byte());
        let mut counts = FxHashMap::default();
        for &(node, default) in &std::mem::take(&mut found.parameters) {
            let count = counts.entry(function_at(node)).or_insert(0);
            found.declare(Binding::Function, node, node);
            found.define(Effect::Parameter(*count), node, default, None, node.span());
            *count += 1;
        }
        let globals: FxHashSet<_> =
            found.globals.iter().map(|&node| (self.word(node), function_at(node))).collect();
        for &(binding, declaration) in &found.declarations {
            let name = self.word(declaration.identifier);
            let region = self.regions.at(declaration.identifier.start_byte());
            let scope = match binding {
                Binding::Block => self.regions.scope(region),
                Binding::Function => self.regions.function(region),
            };
            if !globals.contains(&(name, scope)) {
                self.add(name, scope).declarations.push(declaration);
            }
        }
        for &(name, function) in &found.functions {
            let id = self.regions.function(self.regions.at(function.start_byte()));
            let around = self.regions.parent(id);
            let home = self.regions.function(around);
            // In `const f = () => {}` the name is a variable of its block already.
            let declared = self.lookup(self.word(name), around).map(|variable| variable.scope);
            let scope = declared.filter(|&it| self.regions.function(it) == home).unwrap_or(home);
            self.add(self.word(name), scope).functions.push(id);
        }
    }

    fn add(&mut self, name: &'t str, scope: usize) -> &mut super::Variable<'t> {
        let variable = self.variables.entry((name, scope)).or_default();
        variable.scope = scope;
        variable
    }

    fn define(&mut self, found: &mut Found<'t>) {
        // Of the patterns that match one place, the most telling counts.
        found.definitions.sort_by_key(|it| (it.identifier.start_byte(), it.effect));
        found.definitions.dedup_by_key(|it| it.identifier.start_byte());
        found.definitions.drain(..).for_each(|definition| self.attach(definition));

        // A function that hands its parameter to a library may have it changed there.
        let is_own = |it: Node| self.variable(it.span()).is_some_and(|it| !it.functions.is_empty());
        let (own, other): (Vec<_>, Vec<_>) =
            std::mem::take(&mut found.loans).into_iter().partition(|it| it.1.is_some_and(is_own));
        for loans in [other, own].into_iter().filter(|loans| !loans.is_empty()) {
            let readers = self.readers();
            for (identifier, callee, span) in loans {
                let variable = self.variable(identifier.span());
                let is_buffer = |it: &Declaration<'t>| self.front.is_buffer(self, it);
                if callee.is_none_or(|callee| !readers.contains(self.word(callee)))
                    && variable.is_some_and(|variable| variable.declarations.iter().any(is_buffer))
                {
                    found.define(Effect::Change, identifier, None, None, span);
                }
            }
            found.definitions.drain(..).for_each(|definition| self.attach(definition));
        }
        for variable in self.variables.values_mut() {
            variable.definitions.sort_by_key(|definition| definition.span.end);
            variable.is_constant =
                variable.definitions.iter().all(|it| it.effect == Effect::Constant);
        }
    }

    /// The functions of this file that change none of their parameters.
    fn readers(&self) -> FxHashSet<&'t str> {
        let mut readers = self.function_names.clone();
        for variable in self.variables.values() {
            if let [first, _, ..] = variable.definitions.as_slice()
                && matches!(first.effect, Effect::Parameter(_))
            {
                readers.remove(&variable.scope);
            }
        }
        readers.into_values().collect()
    }

    fn attach(&mut self, mut definition: Definition<'t>) {
        let name = self.word(definition.identifier);
        definition.region = self.regions.at(definition.identifier.start_byte());
        let scope = self.lookup(name, definition.region).map_or(Regions::FILE, |it| it.scope);
        let is_foreign = self.regions.function(definition.region) != self.regions.function(scope);
        let variable = self.add(name, scope);
        variable.is_shared |= is_foreign;
        variable.definitions.push(definition);
    }
}

impl<'t> Found<'t> {
    fn take(&mut self, hit: &Match<'_, 't>) -> Visit {
        let choice = Kind::Branch(hit.root.start_byte());
        for (capture, node) in hit.captures() {
            let mut define = |effect| {
                let value = hit.get("value");
                let span = value.map_or(node.span(), |value| node.span().hull(value.span()));
                self.define(effect, node, value, hit.get("member"), span);
            };
            match capture {
                "assign" => define(Effect::Assign),
                "constant" => define(Effect::Constant),
                "append" => define(Effect::Append),
                "change" => define(Effect::Change),
                "mutate" => define(Effect::Mutate),
                "declare" => self.declare(Binding::Block, node, hit.root),
                "hoist" => self.declare(Binding::Function, node, hit.root),
                "test" => self.tests.push(node.span()),
                "global" => self.globals.push(node),
                "parameter" => self.parameters.push((node, hit.get("value"))),
                "function" => self.regions.push((node.span(), Kind::Function)),
                "scope" => self.regions.push((node.span(), Kind::Scope)),
                "loop" => self.regions.push((node.span(), Kind::Loop)),
                "branch" => self.regions.push((node.span(), Kind::Branch(node.start_byte()))),
                "loop.start" => {
                    if let Some(span) = self.region(Kind::Loop) {
                        span.start = node.end_byte();
                    }
                }
                "branch.else" => {
                    if let Some(span) = self.region(choice) {
                        span.end = span.end.min(node.start_byte());
                    }
                    self.regions.push((node.span(), choice));
                }
                "function.name" => self.functions.extend(hit.get("function").map(|it| (node, it))),
                "signature" => self.signature(node, hit.root),
                "lend" => self.loans.push((node, hit.get("callee"), hit.root.span())),
                "foreign" => drop(self.foreign.insert(node.start_byte())),
                "call" => self.calls.push(Call { node, callee: hit.get("callee") }),
                "skip" => return Visit::Skip,
                _ => {}
            }
        }
        Visit::Children
    }

    fn forget_members(&mut self) {
        if !self.foreign.is_empty() {
            let is_own = |node: Node| !self.foreign.contains(&node.start_byte());
            self.declarations.retain(|(_, it)| is_own(it.identifier));
            self.definitions.retain(|it| is_own(it.identifier));
            self.functions.retain(|it| is_own(it.0));
        }
    }

    /// The region of this kind that the previous patterns made, which matched the same node.
    fn region(&mut self, kind: Kind) -> Option<&mut Span> {
        self.regions.iter_mut().rev().find(|it| it.1 == kind).map(|it| &mut it.0)
    }

    fn signature(&mut self, signature: Node<'t>, function: Node<'t>) {
        self.functions.extend(signature.first().map(|name| (name, function)));
        for node in signature.part("argument_list").map(Node::parts).unwrap_or_default() {
            self.parameters.push(match node.kind() {
                "named_argument" => (node.first().unwrap_or(node), node.parts().pop()),
                _ => (node, None),
            });
        }
    }

    fn declare(&mut self, binding: Binding, declarator: Node<'t>, statement: Node<'t>) {
        targets(declarator, |identifier, target| {
            if target != Target::Owner {
                self.declarations
                    .push((binding, Declaration { identifier, declarator, statement }));
            }
        });
    }

    fn define(
        &mut self,
        effect: Effect,
        node: Node<'t>,
        value: Option<Node<'t>>,
        member: Option<Node<'t>>,
        span: Span,
    ) {
        targets(node, |identifier, target| {
            let (effect, value) = match target {
                Target::Whole => (effect, value),
                Target::Part => (Effect::Change, None),
                Target::Owner => (Effect::Mutate, None),
            };
            self.definitions.push(Definition {
                effect,
                identifier,
                value,
                member,
                span,
                region: 0,
            });
        });
    }
}

/// How an identifier takes part in the left side of an assignment.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    /// `x = …`
    Whole,
    /// `[x, y] = …`
    Part,
    /// `x[0] = …`
    Owner,
}

fn targets<'t>(mut node: Node<'t>, mut visit: impl FnMut(Node<'t>, Target)) {
    const ACCESSES: [&str; 9] = [
        "attribute",
        "call",
        "extract",
        "field",
        "index",
        "member",
        "pointer_expression",
        "subscript",
        "subset",
    ];
    let is_identifier = |node: Node| {
        matches!(
            node.kind(),
            "identifier" | "shorthand_property_identifier_pattern" | "statement_label"
        )
    };
    let mut target = Target::Whole;
    while !is_identifier(node) {
        let kind = node.kind();
        if ACCESSES.iter().any(|access| kind.contains(access)) {
            target = Target::Owner;
        } else if !kind.ends_with("declarator") && kind != "typed_expression" {
            return syntax::walk(node, |inner| {
                if is_identifier(inner) {
                    visit(inner, if target == Target::Owner { target } else { Target::Part });
                }
                true
            });
        }
        let Some(inner) = node.field("declarator").or_else(|| node.first()) else { return };
        node = inner;
    }
    visit(node, target);
}
