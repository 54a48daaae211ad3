use benchname_grammar::{Language, Span};
use tree_sitter::{QueryCursor, StreamingIterator};

use super::frontend;
use crate::syntax::parse;
use crate::syntax::query::{Query, Visit};

/// Each sample uses every pattern of its query.
pub(super) fn sample(language: Language) -> &'static str {
    match language {
        Language::JavaScript => include_str!("../../queries/samples/sample.js"),
        Language::C => include_str!("../../queries/samples/sample.c"),
        Language::Cpp => concat!(
            include_str!("../../queries/samples/sample.c"),
            include_str!("../../queries/samples/sample.cpp")
        ),
        Language::Fortran => include_str!("../../queries/samples/sample.f90"),
        Language::Julia => include_str!("../../queries/samples/sample.jl"),
        Language::Python => include_str!("../../queries/samples/sample.py"),
        Language::R => include_str!("../../queries/samples/sample.R"),
    }
}

/// The index of a pattern, and its captures in order: each with its name, start and end.
type Found = (usize, Vec<(String, usize, usize)>);

fn assert_same_as_tree_sitter(language: Language) {
    let (front, text) = (frontend(language), sample(language));
    let tree = parse::whole(front.grammar(), text).unwrap();
    let capture = |name: &str, span: Span| (name.to_owned(), span.start, span.end);

    let mut ours: Vec<Found> = Vec::new();
    front.query().run(
        tree.root(),
        text,
        |_| false,
        |hit| {
            ours.push((
                hit.pattern,
                hit.captures().map(|(name, node)| capture(name, node.span())).collect(),
            ));
            Visit::Children
        },
    );

    let source = front.query_sources().concat();
    let query = tree_sitter::Query::new(front.grammar().language, &source).unwrap();
    let mut theirs: Vec<Found> = Vec::new();
    let mut cursor = QueryCursor::new();
    let mut matches =
        cursor.matches(&query, tree.original.as_ref().unwrap().root_node(), text.as_bytes());
    while let Some(hit) = matches.next() {
        let captures = hit.captures().iter().map(|it| {
            capture(query.capture_names()[it.index as usize], it.node.byte_range().into())
        });
        theirs.push((hit.pattern_index, captures.collect()));
    }

    let unused =
        (0..query.pattern_count()).filter(|&pattern| theirs.iter().all(|it| it.0 != pattern));
    let unused: Vec<_> = unused
        .map(|it| &source[query.start_byte_for_pattern(it)..query.end_byte_for_pattern(it)])
        .collect();
    assert!(unused.is_empty(), "the {language} sample never matches:\n{}", unused.concat());
    // Tree-sitter reports a match when it ends, and this runner when it starts.
    ours.sort();
    theirs.sort();
    let difference = ours.iter().zip(&theirs).find(|(a, b)| a != b);
    assert_eq!(difference, None, "in the {language} sample");
    assert_eq!(ours.len(), theirs.len(), "in the {language} sample");
}

macro_rules! matches_as_tree_sitter {
    ($($test:ident: $language:ident,)*) => {$(
        #[test]
        fn $test() {
            assert_same_as_tree_sitter(Language::$language);
        }
    )*};
}

matches_as_tree_sitter! {
    javascript: JavaScript,
    c: C,
    cpp: Cpp,
    fortran: Fortran,
    julia: Julia,
    python: Python,
    r: R,
}

#[test]
fn matches_come_parents_first_and_then_in_the_order_of_the_source() {
    let (front, text) = (frontend(Language::C), "int x = f( g( 1 ), h( 2 ) );");
    let tree = parse::whole(front.grammar(), text).unwrap();
    let query = Query::new(front.grammar(), &["(call_expression function: (_) @callee)"]).unwrap();
    let mut callees = Vec::new();
    query.run(
        tree.root(),
        text,
        |_| false,
        |hit| {
            callees.extend(hit.get("callee").map(|it| &text[it.span()]));
            Visit::Children
        },
    );
    assert_eq!(callees, ["f", "g", "h"]);
}

#[test]
fn a_mistake_in_a_query_is_named() {
    let error = |source| Query::new(frontend(Language::C).grammar(), &[source]).err().unwrap();
    assert_eq!(error("(nonsense)"), "unknown node kind nonsense");
    assert_eq!(error("(declaration nonsense: (_))"), "unknown field nonsense");
    assert_eq!(error("(declaration"), "the query ends too early");
}

#[test]
fn syntax_that_is_not_implemented_is_refused() {
    let grammar = frontend(Language::C).grammar();
    for source in [
        "(declaration (identifier)*)",
        "(declaration (identifier)+ @all)",
        "(declaration (identifier)?)",
        "((comment) (declaration))",
        "(expression) @supertype",
        "(expression/identifier) @subtype",
        "(declaration _ @any)",
        "(argument_list (_) @last .)",
        "(declaration (identifier) @name (#match? @name \"^a\"))",
        "(declaration (identifier) @name (#eq? @name \"a\"))",
    ] {
        assert!(tree_sitter::Query::new(grammar.language, source).is_ok(), "{source} is no query");
        assert!(Query::new(grammar, &[source]).is_err(), "{source} is accepted");
    }
}
