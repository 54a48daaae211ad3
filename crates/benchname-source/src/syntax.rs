//! Small conveniences over tree-sitter's nodes.

use benchname_grammar::Span;
use tree_sitter::Node;

pub(crate) trait Syntax<'t>: Copy {
    fn span(self) -> Span;
    fn field(self, name: &str) -> Option<Node<'t>>;
    /// The named children, without comments.
    fn parts(self) -> Vec<Node<'t>>;
    /// The first named child of a kind.
    fn part(self, kind: &str) -> Option<Node<'t>>;
    /// The first named child that is no comment.
    fn first(self) -> Option<Node<'t>>;
}

impl<'t> Syntax<'t> for Node<'t> {
    fn span(self) -> Span {
        self.byte_range().into()
    }

    fn field(self, name: &str) -> Option<Node<'t>> {
        self.child_by_field_name(name)
    }

    fn parts(self) -> Vec<Node<'t>> {
        self.named_children(&mut self.walk()).filter(|&child| !is_comment(child)).collect()
    }

    fn part(self, kind: &str) -> Option<Node<'t>> {
        self.named_children(&mut self.walk()).find(|child| child.kind() == kind)
    }

    fn first(self) -> Option<Node<'t>> {
        self.named_children(&mut self.walk()).find(|&child| !is_comment(child))
    }
}

pub(crate) fn is_comment(node: Node) -> bool {
    node.kind().ends_with("comment")
}

/// Visits `root` and the nodes below it, and the children of a node only if `visit` says so.
pub(crate) fn walk<'t>(root: Node<'t>, mut visit: impl FnMut(Node<'t>) -> bool) {
    let mut cursor = root.walk();
    loop {
        if visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

/// One argument of a call.
pub(crate) struct Argument<'t> {
    /// The whole argument, with its keyword.
    pub(crate) place: Span,
    pub(crate) keyword: Option<Span>,
    pub(crate) value: Node<'t>,
    /// `...rest` and the like, which stand for any number of arguments.
    pub(crate) is_spread: bool,
}

/// The arguments of a call in any of the languages.
pub(crate) fn arguments(call: Node) -> Vec<Argument> {
    let list = call.field("arguments").or_else(|| call.part("argument_list"));
    list.or_else(|| call.part("macro_argument_list")).map(items).unwrap_or_default()
}

/// The children of `list` as arguments.
pub(crate) fn items(list: Node) -> Vec<Argument> {
    let read = |node| {
        let node: Node = node;
        let (keyword, value) = match node.kind() {
            "comma" => return None,
            "argument" | "keyword_argument" => (node.field("name"), node.field("value")?),
            "named_argument" => (node.first(), node.parts().pop()?),
            _ => (None, node),
        };
        let is_spread = ["spread", "splat", "dots"].iter().any(|it| value.kind().contains(it));
        Some(Argument { place: node.span(), keyword: keyword.map(Node::span), value, is_spread })
    };
    list.parts().into_iter().filter_map(read).collect()
}

/// The operands of `a + b + c`, where `split` takes one such operation apart.
pub(crate) fn chain<'t>(
    mut node: Node<'t>,
    split: impl Fn(Node<'t>) -> Option<(Node<'t>, Node<'t>)>,
) -> Vec<Node<'t>> {
    let mut operands = Vec::new();
    while let Some((left, right)) = split(node) {
        operands.push(right);
        node = left;
    }
    operands.push(node);
    operands.reverse();
    operands
}

/// The two sides of `node`, if it is a binary operation with `operator`.
pub(crate) fn sides<'t>(node: Node<'t>, operator: &str) -> Option<(Node<'t>, Node<'t>)> {
    let is_binary = node.kind().starts_with("binary") || node.kind().starts_with("concatenation");
    if !is_binary || node.field("operator")?.kind() != operator {
        return None;
    }
    Some((node.field("left")?, node.field("right")?))
}
