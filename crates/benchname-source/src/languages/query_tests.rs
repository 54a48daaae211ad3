//! Holds our query runner to that of tree-sitter, and each front end to its grammar.

use std::collections::BTreeSet;

use benchname_grammar::{Language, Span};
use tree_sitter::{QueryCursor, StreamingIterator};

use super::frontend;
use crate::program::Capture;
use crate::program::frontend::kind_names;
use crate::syntax::parse::parse;
use crate::syntax::query::Query;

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

/// The captures of one match, in order: each with its name and its span.
type Found = Vec<(String, Span)>;

fn matches(language: Language, sources: &[&'static str], text: &str) -> Vec<Found> {
    let grammar = &frontend(language).loaded().grammar;
    let (query, tree) =
        (Query::<String>::new(grammar, sources).unwrap(), parse(grammar, text, None).unwrap());
    let mut all = Vec::new();
    tree.root().walk(|node| {
        query.matches_at(node, text, &mut Vec::new(), |found| {
            all.push(found.captures().map(|(name, node)| (name, node.span())).collect());
        });
        true
    });
    all
}

fn assert_same_as_tree_sitter(language: Language) {
    let (front, text) = (frontend(language), sample(language));
    let mut ours = matches(language, front.queries, text);

    let (source, grammar) = (front.queries.concat(), &front.loaded().grammar);
    let query = tree_sitter::Query::new(grammar.language, &source).unwrap();
    let tree = parse(grammar, text, None).unwrap().original.unwrap();
    let (mut theirs, mut patterns) = (Vec::<Found>::new(), BTreeSet::new());
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());
    while let Some(found) = matches.next() {
        let captures = found.captures().iter().map(|capture| {
            (
                query.capture_names()[capture.index as usize].to_owned(),
                capture.node.byte_range().into(),
            )
        });
        theirs.push(captures.filter(|(name, _)| !name.starts_with('_')).collect());
        patterns.insert(found.pattern_index);
    }

    let unused = (0..query.pattern_count()).filter(|&pattern| !patterns.contains(&pattern));
    let unused: Vec<_> = unused
        .map(|pattern| {
            &source[query.start_byte_for_pattern(pattern)..query.end_byte_for_pattern(pattern)]
        })
        .collect();
    assert!(unused.is_empty(), "the {language} sample never matches:\n{}", unused.concat());
    // Tree-sitter reports a match when it ends, and this runner when it starts.
    for found in [&mut ours, &mut theirs] {
        found.sort();
        found.dedup();
    }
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
fn every_kind_of_node_is_classified_once() {
    for language in Language::ALL {
        let front = frontend(language);
        let grammar = front.loaded().grammar.language;
        let ids = (0..grammar.node_kind_count() as u16)
            .filter(|&id| grammar.node_kind_is_named(id) && grammar.node_kind_is_visible(id));
        let kinds: BTreeSet<_> = ids.filter_map(|id| grammar.node_kind_for_id(id)).collect();
        let listed: Vec<_> =
            front.classifications.iter().flat_map(|text| kind_names(text)).collect();
        for kind in &kinds {
            assert_eq!(
                listed.iter().filter(|&other| other == kind).count(),
                1,
                "{kind} in {language}"
            );
        }
        // C++ takes over the lists of C, whose grammar has a few kinds of its own.
        let own = kind_names(front.classifications.last().unwrap());
        let stale: Vec<_> =
            own.filter(|kind| !kinds.contains(kind) && !["---", "ERROR"].contains(kind)).collect();
        assert_eq!(stale, [""; 0], "in {language}");
    }
}

#[test]
fn a_mistake_in_a_query_is_named() {
    let grammar = &frontend(Language::C).loaded().grammar;
    let error = |source| Query::<Capture>::new(grammar, &[source]).err().unwrap();
    assert_eq!(error("(nonsense)"), "unknown node kind nonsense");
    assert_eq!(error("(declaration nonsense: (_))"), "unknown field nonsense");
    assert_eq!(error("(while_statement) @lop"), "unknown capture @lop");
    assert_eq!(error("(declaration"), "the query ends too early");
}

#[test]
fn syntax_that_is_not_implemented_is_refused() {
    let grammar = &frontend(Language::C).loaded().grammar;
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
        assert!(Query::<String>::new(grammar, &[source]).is_err(), "{source} is accepted");
    }
}
