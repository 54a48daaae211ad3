//! Holds our copy of a syntax tree to the tree of tree-sitter, in every language.

use benchname_grammar::{Language, Span};

use super::frontend;
use super::query_tests::sample;
use crate::syntax::Node;
use crate::syntax::parse::parse;

/// Compares two nodes and all their descendants.
fn assert_same(ours: Node, theirs: tree_sitter::Node) {
    let place = format!("{} at byte {}", theirs.kind(), theirs.start_byte());
    assert_eq!(ours.kind(), theirs.kind(), "{place}");
    assert_eq!(ours.span(), Span::from(theirs.byte_range()), "{place}");
    assert_eq!(ours.is_named(), theirs.is_named(), "{place}");
    assert_eq!(ours.has_error(), theirs.has_error(), "{place}");
    assert_eq!(ours.is_error(), theirs.is_error() || theirs.is_missing(), "{place}");
    assert_eq!(ours.children().count(), theirs.child_count() as usize, "{place}");

    let mut cursor = theirs.walk();
    let (mut previous, mut fields) = (None, Vec::new());
    for (index, (child, original)) in ours.children().zip(theirs.children(&mut cursor)).enumerate()
    {
        assert!(child.parent() == Some(ours), "{place}");
        assert!(child.previous_sibling() == previous.replace(child), "{place}");
        if let Some(field) = theirs.field_name_for_child(index as u32)
            && !fields.contains(&field)
        {
            assert!(ours.field(field) == Some(child), "{field} of {place}");
            fields.push(field);
        }
        assert_same(child, original);
    }
}

#[test]
fn a_copy_has_the_nodes_of_the_original_with_and_without_syntax_errors() {
    for language in Language::ALL {
        let text = sample(language);
        let broken = text.replace(')', "");
        for (text, has_error) in [(text, false), (&broken, true)] {
            let tree = parse(&frontend(language).loaded().grammar, text, None).unwrap();
            assert!(tree.root().has_error() || !has_error, "{language}");
            assert_same(tree.root(), tree.original.as_ref().unwrap().root_node());
        }
    }
}

#[test]
fn the_node_around_a_span_is_the_smallest_that_holds_it() {
    let text = "int x = f( 12, y );";
    let tree = parse(&frontend(Language::C).loaded().grammar, text, None).unwrap();
    let around = |part: &str| {
        let start = text.find(part).unwrap();
        &text[tree.root().around(Span::new(start, start + part.len())).span()]
    };
    assert_eq!(around("2"), "12");
    assert_eq!(around("12, y"), "( 12, y )");
    assert_eq!(around("f("), "f( 12, y )");
    assert_eq!(around(" = "), "x = f( 12, y )");
}
