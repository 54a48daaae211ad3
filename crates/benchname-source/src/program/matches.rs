//! Collects the matches of a language's query.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::capture::Capture;
use super::frontend::{Frontend, NodeKinds};
use super::model::{Declaration, Effect, Exit};
use super::scopes::ScopeKind;
use crate::syntax::query::Match;
use crate::syntax::words::words;
use crate::syntax::{Node, has_gap};

/// A definition whose variable is not resolved yet.
#[derive(Clone, Copy)]
pub(super) struct Write<'t> {
    pub(super) effect: Effect,
    pub(super) identifier: Node<'t>,
    pub(super) value: Option<Node<'t>>,
    pub(super) member: Option<Node<'t>>,
    pub(super) span: Span,
}

/// A loop or a branching, with the captures of its parts.
pub(super) struct Construct<'t> {
    pub(super) node: Node<'t>,
    pub(super) parts: Vec<(Capture, Node<'t>)>,
}

#[derive(Default)]
pub(super) struct Captures<'t> {
    pub(super) scopes: Vec<(Span, ScopeKind)>,
    /// Each function or unknown region, with its name.
    pub(super) functions: Vec<(Node<'t>, Option<Node<'t>>)>,
    /// Each parameter with its default value.
    pub(super) parameters: Vec<(Node<'t>, Option<Node<'t>>)>,
    /// Each with the capture that says which scope it belongs to.
    pub(super) declarations: Vec<(Declaration<'t>, Capture)>,
    pub(super) writes: Vec<Write<'t>>,
    /// The values that are stored in a way that is not followed.
    pub(super) escapes: Vec<Node<'t>>,
    /// Offsets of the identifiers that are not variables.
    pub(super) not_variables: FxHashSet<usize>,
    /// Each with the node that is or holds it.
    pub(super) identifiers: Vec<(Span, Node<'t>)>,
    /// Each call with its callee.
    pub(super) calls: Vec<(Node<'t>, Option<Node<'t>>)>,
    pub(super) statements: FxHashSet<Span>,
    /// Keyed by the id of their node.
    pub(super) constructs: FxHashMap<usize, Construct<'t>>,
    pub(super) exits: Vec<(Exit, Span, Option<Node<'t>>)>,
    /// The captures that only mark a node.
    marks: Vec<(Capture, Node<'t>)>,
}

impl<'t> Captures<'t> {
    /// Runs the query of `front` below `root`, and marks the nodes that are not understood.
    pub(super) fn collect(front: &Frontend, root: Node<'t>, source: &str) -> Self {
        let (loaded, mut this, mut scratch) = (front.loaded(), Self::default(), Vec::new());
        root.walk(|node| {
            if !loaded.understands(node) {
                this.add_unknown(node);
            }
            let marks = this.marks.len();
            let take = |found: &Match<'_, 't, _>| this.take(found, &front.kinds, source);
            loaded.query.matches_at(node, source, &mut scratch, take);
            this.marks[marks..].iter().all(|(capture, _)| *capture != Capture::Skip)
        });
        this
    }

    /// The nodes that have the capture `wanted`, parents first.
    pub(super) fn marked(&self, wanted: Capture) -> impl Iterator<Item = Node<'t>> {
        self.marks.iter().filter(move |(capture, _)| *capture == wanted).map(|&(_, node)| node)
    }

    fn add_unknown(&mut self, node: Node<'t>) {
        self.scopes.push((node.span(), ScopeKind::Unknown));
        self.functions.push((node, None));
    }

    fn take(&mut self, found: &Match<'_, 't, Capture>, kinds: &NodeKinds, source: &str) {
        use Capture as C;
        for (capture, node) in found.captures() {
            let (span, value) = (node.span(), || found.get(C::Value));
            let mut write = |effect| self.write(kinds, effect, node, value(), found.get(C::Member));
            match capture {
                C::Use => self.identifiers.push((span, node)),
                C::UseWords => {
                    let spans = words(&source[span]).map(|word| word.shifted(span.start));
                    self.identifiers.extend(spans.map(|word| (word, node)));
                }
                C::NotVariable => drop(self.not_variables.insert(span.start)),
                C::Function => {
                    self.scopes.push((span, ScopeKind::Function));
                    self.functions.push((node, found.get(C::FunctionName)));
                }
                C::Parameter => self.parameters.push((node, value())),
                C::Scope => self.scopes.push((span, ScopeKind::Block)),
                C::Declare | C::Hoist | C::DeclareFile => {
                    self.declare(kinds, node, found.root, capture);
                }
                C::Constant => write(Effect::Constant),
                C::Assign => write(Effect::Assign),
                C::Append => write(Effect::Append),
                C::Update => write(Effect::Update),
                C::Push => write(Effect::Push),
                C::Change => write(Effect::Change),
                C::Mutate => write(Effect::Mutate),
                C::Call => self.calls.push((node, found.get(C::Callee))),
                C::Statement => drop(self.statements.insert(span)),
                C::Break => self.exits.push((Exit::Break, span, None)),
                C::Continue => self.exits.push((Exit::Continue, span, None)),
                C::Return => self.exits.push((Exit::Return, span, value())),
                C::Stop => self.exits.push((Exit::Stop, span, None)),
                C::Unknown => self.add_unknown(node),
                C::Callee | C::FunctionName | C::Member | C::Value => {}
                C::Ambiguous | C::Clock | C::Entry | C::Export | C::Global | C::Jump => {
                    self.marks.push((capture, node));
                }
                C::Reflection | C::ReflectionOnParameters | C::ReflectionOnUndeclared => {
                    self.marks.push((capture, node));
                }
                C::Load | C::Reset | C::Skip => self.marks.push((capture, node)),
                C::Branch | C::Switch | C::Clause | C::Else | C::Test | C::TestNot => {
                    self.add_part(found.root, capture, node);
                }
                C::Subject | C::Case | C::Before | C::Loop | C::LoopEndless | C::LoopTest => {
                    self.add_part(found.root, capture, node);
                }
                C::LoopTestLast | C::LoopUpdate | C::LoopItems | C::LoopCallback => {
                    self.add_part(found.root, capture, node);
                }
                C::LoopItem => {
                    write(Effect::Item);
                    self.add_part(found.root, capture, node);
                }
            }
        }
    }

    fn add_part(&mut self, node: Node<'t>, capture: Capture, part: Node<'t>) {
        let new = || Construct { node, parts: Vec::new() };
        self.constructs.entry(node.id()).or_insert_with(new).parts.push((capture, part));
    }

    pub(super) fn declare(
        &mut self,
        kinds: &NodeKinds,
        declarator: Node<'t>,
        statement: Node<'t>,
        capture: Capture,
    ) {
        let (root, is_access) = root_of(kinds, declarator);
        each_identifier(kinds, root, |identifier| {
            let declaration = Declaration { identifier, declarator, statement };
            self.declarations.extend((!is_access).then_some((declaration, capture)));
        });
    }

    pub(super) fn write(
        &mut self,
        kinds: &NodeKinds,
        effect: Effect,
        left: Node<'t>,
        value: Option<Node<'t>>,
        member: Option<Node<'t>>,
    ) {
        // Only a call that adds one element is a push. Any other is an unknown call.
        let is_last = |value: Node<'t>| value.parent().and_then(|list| list.parts().pop());
        let is_one =
            |value| is_last(value) == Some(value) && !kinds.spreads.contains(&value.kind());
        if effect == Effect::Push && !value.is_some_and(is_one) {
            return;
        }
        let span = value.map_or(left.span(), |value| left.span().hull(value.span()));
        let (root, is_access) = root_of(kinds, left);
        let is_identifier = |node: Node| kinds.identifiers.contains(&node.kind());
        let (effect, kept) = match (is_access, is_identifier(root)) {
            (false, true) => (effect, value),
            (true, _) => (Effect::Mutate, None),
            _ if effect == Effect::Item
                && left.named_children().all(is_identifier)
                && !has_gap(left) =>
            {
                (effect, None)
            }
            _ => (Effect::Change, None),
        };
        if matches!(effect, Effect::Mutate | Effect::Change) {
            self.escapes.extend(value.into_iter().chain((!is_identifier(root)).then_some(root)));
        }
        each_identifier(kinds, root, |identifier| {
            self.writes.push(Write { effect, identifier, value: kept, member, span });
        });
    }
}

/// The left side of an assignment without its types, indices and members, and whether it had an
/// index or a member.
fn root_of<'t>(kinds: &NodeKinds, mut node: Node<'t>) -> (Node<'t>, bool) {
    let mut is_access = false;
    while kinds.accesses.contains(&node.kind()) || kinds.declarators.contains(&node.kind()) {
        let Some(inner) = node.field("declarator").or_else(|| node.first()) else { break };
        is_access |= kinds.accesses.contains(&node.kind());
        node = inner;
    }
    (node, is_access)
}

fn each_identifier<'t>(kinds: &NodeKinds, root: Node<'t>, mut visit: impl FnMut(Node<'t>)) {
    root.walk(|node| {
        let is_identifier = kinds.identifiers.contains(&node.kind());
        is_identifier.then(|| visit(node)).is_none()
    });
}
