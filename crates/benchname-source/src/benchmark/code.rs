//! Finds the code that belongs to a benchmark, by following the variables that it uses.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::origins::values_of;
use crate::program::{Call, Function, Lowering, VariableId};
use crate::syntax::Node;

/// All the code that a JavaScript benchmark uses, set-up included.
pub(super) struct Code<'t> {
    /// In the order in which they are found. One may hold another.
    nodes: Vec<Node<'t>>,
    /// The variables that it uses and does not declare.
    pub(super) variables: Vec<VariableId>,
}

impl<'t> Code<'t> {
    /// `root` and the definitions of all that it uses. `None` if that has more nodes than `budget`.
    pub(super) fn used_by(
        cx: &Lowering<'_, 't>,
        root: Node<'t>,
        made: Option<&Call<'t>>,
        budget: &mut usize,
    ) -> Option<Self> {
        let (mut code, mut seen) =
            (Self { nodes: vec![root], variables: Vec::new() }, FxHashSet::default());
        let mut next = 0;
        while let Some(&node) = code.nodes.get(next) {
            next += 1;
            *budget = budget.checked_sub(node.size())?;
            for id in cx.variables_in(node.span()) {
                let variable = &cx.variables[id];
                if node.span().covers(cx.functions[variable.owner].span) || !seen.insert(id) {
                    continue;
                }
                *budget =
                    budget.checked_sub(variable.definitions.len() + variable.reads.len() / 8)?;
                code.variables.push(id);
                code.nodes
                    .extend(variable.functions.iter().filter_map(|&id| cx.functions[id].node));
                let values =
                    cx.definitions_of(variable).flat_map(|write| values_of(cx, write, made));
                code.nodes.extend(values);
            }
        }
        Some(code)
    }

    pub(super) fn spans(&self) -> impl Iterator<Item = Span> {
        self.nodes.iter().map(|node| node.span())
    }

    /// Visits each node of the code.
    pub(super) fn walk(&self, mut visit: impl FnMut(Node<'t>)) {
        for node in &self.nodes {
            node.walk(|node| {
                visit(node);
                true
            });
        }
    }

    /// The first function in the code that has timed code.
    pub(super) fn timed_function<'c>(&self, cx: &'c Lowering<'_, 't>) -> Option<&'c Function<'t>> {
        self.spans().find_map(|span| {
            let first = cx.functions.partition_point(|function| function.span.start < span.start);
            let inside =
                cx.functions[first..].iter().take_while(|function| function.span.start < span.end);
            inside
                .filter(|function| span.covers(function.span))
                .find(|function| !function.timed.is_empty())
        })
    }

    /// The strings that are one word, and the identifiers that look like constructors.
    pub(super) fn words(&self, cx: &Lowering) -> Vec<Node<'t>> {
        let mut words = Vec::new();
        self.walk(|node| {
            let is_word = match node.kind() {
                "string_fragment" => !cx.text(node).contains([' ', '/']),
                "identifier" => {
                    cx.text(node).len() > 2 && cx.text(node).starts_with(char::is_uppercase)
                }
                _ => false,
            };
            words.extend(is_word.then_some(node));
        });
        words
    }
}

/// The `timed` spans, and then the functions of the file that they use. A function that is
/// declared within a span belongs to it only if it is used.
pub(super) fn with_helpers(cx: &Lowering, timed: &[Span]) -> Vec<Span> {
    let (mut pending, mut seen) =
        (Vec::from_iter(timed.iter().rev().copied()), FxHashSet::default());
    let mut spans = Vec::new();
    while let Some(mut span) = pending.pop() {
        let owner = &cx.functions[cx.scopes.function_at(span.start)];
        let declared = owner.children.iter().map(|&id| &cx.functions[id]);
        let declared =
            declared.filter(|function| function.name.is_some() && span.covers(function.span));
        let gaps: Vec<_> =
            declared.map(|function| function.span).chain([Span::at(span.end)]).collect();
        for gap in gaps {
            let part = Span::new(span.start, gap.start);
            let used = cx.variables_in(part).flat_map(|id| &cx.variables[id].functions);
            pending.extend(used.filter(|&&id| seen.insert(id)).map(|&id| cx.functions[id].span));
            spans.push(part);
            span.start = gap.end;
        }
    }
    spans
}
