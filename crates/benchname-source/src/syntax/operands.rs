//! Takes lists and chains of one binary operator apart.

use super::tree::Node;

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
    node.field("operator").filter(|token| token.kind() == operator)?;
    Some((node.field("left")?, node.field("right")?))
}

/// True if a comma in `list` has no item before it, as in `[ 1, , 3 ]`.
pub(crate) fn has_gap(list: Node) -> bool {
    let kinds = list.children().filter(|child| !child.is_comment()).map(Node::kind);
    kinds.clone().zip(kinds.skip(1)).any(|pair| matches!(pair, ("[" | ",", ",")))
}
