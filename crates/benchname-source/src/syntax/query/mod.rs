//! Runs the tree-sitter queries in `queries/`.
//!
//! Tree-sitter's own engine analyses a grammar's whole parse table before it runs any query, which
//! for C++, Fortran and Julia alone takes longer than a check of one file may. This runner starts
//! at once. It takes a subset of the syntax and refuses the rest: quantifiers, sequences, supertypes,
//! a bare `_`, an anchor at the end, and predicates other than `#any-of?` and `#not-any-of?`.
//! A test compares its matches with those of tree-sitter's engine.

mod matcher;
mod reader;

use std::str::FromStr;

use super::tree::Grammar;

pub(crate) use matcher::Match;

/// The patterns of a query, ready to run. `C` is the type of its captures.
pub(crate) struct Query<C> {
    patterns: Vec<QueryPattern>,
    /// For each kind of node, the patterns that may start there.
    by_kind: Vec<Vec<usize>>,
    /// `None` for a capture that starts with `_`, which only predicates use.
    captures: Vec<Option<C>>,
}

struct QueryPattern {
    root: PatternNode,
    conditions: Vec<Condition>,
}

#[derive(Default)]
struct PatternNode {
    test: NodeTest,
    field: Option<u16>,
    /// No named node may stand between this one and the previous step's, or the parent's start.
    anchored: bool,
    children: Vec<PatternNode>,
    absent_fields: Vec<u16>,
    captures: Vec<usize>,
}

#[derive(Default)]
enum NodeTest {
    #[default]
    Named,
    Kind(u16),
    OneOf(Vec<PatternNode>),
}

/// `#any-of?` or `#not-any-of?`.
struct Condition {
    capture: usize,
    words: Vec<&'static str>,
    wanted: bool,
}

impl<C: FromStr> Query<C> {
    /// Reads the queries that ship with this crate. An error is a mistake in one of them.
    pub(crate) fn new(grammar: &Grammar, sources: &[&'static str]) -> Result<Self, String> {
        let (patterns, captures) = reader::read(grammar, sources)?;
        let captures = captures.into_iter().map(|name| match name.starts_with('_') {
            true => Ok(None),
            false => name.parse().map(Some).map_err(|_| format!("unknown capture @{name}")),
        });
        let captures = captures.collect::<Result<_, _>>()?;
        let kinds = grammar.kinds().len();
        let mut by_kind = vec![Vec::new(); kinds];
        for (index, pattern) in patterns.iter().enumerate() {
            pattern.root.each_kind(kinds, &mut |kind| by_kind[kind].push(index));
        }
        Ok(Self { patterns, by_kind, captures })
    }
}

impl PatternNode {
    fn each_kind(&self, kinds: usize, visit: &mut dyn FnMut(usize)) {
        match &self.test {
            NodeTest::Named => (0..kinds).for_each(visit),
            NodeTest::Kind(kind) => visit(usize::from(*kind)),
            NodeTest::OneOf(steps) => steps.iter().for_each(|step| step.each_kind(kinds, visit)),
        }
    }
}
