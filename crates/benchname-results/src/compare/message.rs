//! The warnings and errors of a comparison.

use crate::text::{excerpt, listing};

pub(super) const MAX_CELLS: usize = 1_000_000;

/// A warning about a [`Comparison`](super::Comparison). It prints as a message that is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum Note {
    /// These benchmarks share a cell.
    #[error("one cell merges different benchmarks: {}", listing(.0))]
    Merged(Vec<String>),
    /// In the table with this title, rows differ only in which of these names a parameter has.
    #[error(
        "rows of `{}` do not line up: one has the parameter `{}`, and another `{}`. \
         If they mean the same, add one to `parameters.aliases` in benchname.toml",
        excerpt(.0),
        excerpt(&.1[0]),
        excerpt(&.1[1])
    )]
    RenamedParameter(String, [String; 2]),
    /// The table with this title is not in elements a second, as was asked.
    #[error("`{}` is shown in ops/s, because some of its benchmarks have no element count", excerpt(.0))]
    NoElementCount(String),
    /// The table with this title has no ratios, as it lacks the chosen baseline.
    #[error("`{}` has no ratios, because it has no baseline column", excerpt(.0))]
    NoBaseline(String),
    /// This filter negates a component that no benchmark has.
    #[error("the filter `{}` excludes a component that no benchmark has", excerpt(.0))]
    NothingNegated(String),
    /// An operation fits each of these packages.
    #[error("`{}` gets its own table, because it matches several packages: {}", excerpt(.0), listing(.1))]
    Ambiguous(String, Vec<String>),
    /// An operation was put with a standalone package, whose last words may be part of a longer
    /// name, as `cos` is of `kernel-cos`.
    #[error("`{}` is assumed to be the package `{}`, whose name ends with it", excerpt(.0), excerpt(.1))]
    Assumed(String, String),
}

/// Why there is no [`Comparison`](super::Comparison).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The filters leave nothing.
    #[error("no benchmark matches the filter {}", listing(.0))]
    NoMatch(Vec<String>),
    /// Every benchmark failed or was skipped.
    #[error("no results to compare: every benchmark failed or was skipped")]
    NothingMeasured,
    /// A parameter that should make the rows or the columns does not occur. These do.
    #[error("no benchmark has the parameter `{}`; {}", excerpt(.0), known(.1))]
    UnknownParameter(String, Vec<String>),
    /// This was chosen for both the rows and the columns.
    #[error("`{}` cannot be both the rows and the columns", excerpt(.0))]
    RowAndColumn(String),
    /// The chosen baseline is none of these inputs or columns.
    #[error("unknown baseline `{}`; expected one of {}", excerpt(.0), listing(.1))]
    UnknownBaseline(String, Vec<String>),
    /// No table can be in elements a second, which are counted by one of these parameters.
    #[error(
        "no table has an element count ({}) in every benchmark; name another parameter with \
         `--elements`",
        listing(.0)
    )]
    NoElementCount(Vec<String>),
    /// The tables would be too large to hold.
    #[error("the tables would have over {} cells; narrow them with `--filter`", MAX_CELLS)]
    TooLarge,
}

fn known(parameters: &[String]) -> String {
    match parameters {
        [] => "they have no parameters".into(),
        _ => format!("they have {}", listing(parameters)),
    }
}
