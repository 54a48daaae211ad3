use benchname_grammar::Language;
use tree_sitter::{QueryCursor, StreamingIterator};

use super::{Query, Visit};
use crate::{languages, parse};

/// Each sample uses every pattern of its query.
fn sample(language: Language) -> &'static str {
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

fn assert_same_as_tree_sitter(language: Language, sources: &[&'static str], text: &str) {
    let grammar = languages::frontend(language).grammar();
    let tree = parse::parse(language, text).unwrap();

    let mut ours = Vec::new();
    Query::new(&grammar, sources).unwrap().run(
        tree.root_node(),
        text,
        |_, _| false,
        |hit| {
            ours.extend(
                hit.captures().map(|(name, node)| (node.start_byte(), node.end_byte(), name)),
            );
            Visit::Children
        },
    );

    let query = tree_sitter::Query::new(&grammar, &sources.concat()).unwrap();
    let mut theirs = Vec::new();
    let mut unused: Vec<_> = (0..query.pattern_count()).collect();
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());
    while let Some(hit) = matches.next() {
        unused.retain(|&pattern| pattern != hit.pattern_index);
        theirs.extend(hit.captures().iter().map(|it| {
            (it.node.start_byte(), it.node.end_byte(), query.capture_names()[it.index as usize])
        }));
    }
    let whole = sources.concat();
    let unused: Vec<_> =
        unused.iter().map(|&it| whole[query.start_byte_for_pattern(it)..].lines().next()).collect();
    assert_eq!(unused, [], "patterns that the {language} sample never matches");
    let only = |a: &[(usize, usize, &str)], b: &[(usize, usize, &str)]| -> Vec<String> {
        a.iter()
            .filter(|it| !b.contains(it))
            .map(|it| format!("{} {}", it.2, &text[it.0..it.1]))
            .collect()
    };
    assert_eq!(only(&ours, &theirs), [""; 0], "{language}: captures of ours alone");
    assert_eq!(only(&theirs, &ours), [""; 0], "{language}: captures of tree-sitter's alone");
}

#[test]
fn every_query_captures_what_tree_sitter_does() {
    for language in Language::ALL {
        assert_same_as_tree_sitter(
            language,
            languages::frontend(language).queries(),
            sample(language),
        );
    }
}

#[test]
fn a_mistake_in_a_query_is_named() {
    let grammar = languages::frontend(Language::C).grammar();
    let error = |source| Query::new(&grammar, &[source]).err().unwrap();
    assert_eq!(error("(nonsense)"), "unknown node kind nonsense");
    assert_eq!(error("(declaration nonsense: (_))"), "unknown field nonsense");
    assert_eq!(error("(declaration"), "the query ends too early");
}
