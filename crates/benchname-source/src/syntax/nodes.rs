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

/// The two operands of `node`, if it is a binary operation with `operator`.
pub(crate) fn sides<'t>(node: Node<'t>, operator: &str) -> Option<(Node<'t>, Node<'t>)> {
    node.field("operator").filter(|it| it.kind() == operator)?;
    Some((node.field("left")?, node.field("right")?))
}
