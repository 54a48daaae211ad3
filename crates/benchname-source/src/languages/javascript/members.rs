//! The ways in which JavaScript uses a method or a property.

use super::imports::unquoted;
use crate::program::Lowering;
use crate::syntax::Node;

/// See [`Harness::member_used_by`](crate::program::Harness::member_used_by).
pub(super) fn used_by<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<&'t str> {
    match node.kind() {
        "member_expression" => Some(cx.text(node.field("property")?)),
        "subscript_expression" => subscript(cx, node),
        "for_in_statement" if node.field("operator")?.kind() == "of" => Some("iterator"),
        "spread_element" | "array_pattern" => Some("iterator"),
        "template_substitution" => Some("toString"),
        "shorthand_property_identifier_pattern" => Some(cx.text(node)),
        "pair_pattern" => Some(cx.text(node.field("key")?)),
        "call_expression" => match cx.text(node.field("function")?) {
            "JSON.stringify" => Some("toJSON"),
            "String" => Some("toString"),
            _ => None,
        },
        _ => None,
    }
}

fn subscript<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<&'t str> {
    let index = node.field("index")?;
    let text = cx.text(index);
    if index.kind() == "string" {
        return Some(unquoted(text));
    }
    if text == "Symbol.iterator" || text.eq_ignore_ascii_case("iterator_symbol") {
        return Some("iterator");
    }
    (node.field_name() == "function").then_some("")
}

/// The whole element or member that starts with `identifier`, on the left of an assignment.
pub(super) fn assigned(identifier: Node) -> Node {
    let mut node = identifier;
    while let Some(parent) = node.parent().filter(|_| node.field_name() == "object") {
        node = parent;
    }
    node
}
