//! The warnings and errors of a comparison.

use crate::text::{excerpt, listing};

pub(super) const MAX_CELLS: usize = 1_000_000;

/// A doubt about a [`Comparison`](super::Comparison). It prints as a message that is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum Note {
    /// These benchmarks share a cell.
    #[error("one cell merges different benchmarks: {}", listing(.0))]
    Merged(Vec<String>),
    /// In the table with this title, rows differ only in which of these names a parameter has.
    #[error(
        "rows of `{}` do not line up, as one has `{}` where another has `{}`",
        excerpt(.0),
        excerpt(&.1[0]),
        excerpt(&.1[1])
    )]
    RenamedParameter(String, [String; 2]),
    /// The table with this title is not in elements a second, as was asked.
    #[error("`{}` stays in ops/s, as not all its benchmarks count their elements", excerpt(.0))]
    NoElementCount(String),
    /// The table with this title has no ratios, as it lacks the chosen baseline.
    #[error("`{}` has no ratios, as it lacks the baseline", excerpt(.0))]
    NoBaseline(String),
    /// This filter negates a component that no benchmark has.
    #[error("no benchmark has what the filter `{}` leaves out", excerpt(.0))]
    NothingNegated(String),
    /// These benchmarks fell by more than a limit, and their verdict is unclear.
    #[error("the fall of {} is past the limit, but may be chance; more runs would tell", listing(.0))]
    UnclearFall(Vec<String>),
    /// An operation fits each of these packages.
    #[error("`{}` gets a table of its own, as it could be any of {}", excerpt(.0), listing(.1))]
    Ambiguous(String, Vec<String>),
    /// An operation was put with a standalone package, whose last words may be part of a longer
    /// name, as `cos` is of `kernel-cos`.
    #[error("`{}` is taken to be `{}`, which ends in it", excerpt(.0), excerpt(.1))]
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
    #[error("the baseline `{}` is none of {}", excerpt(.0), listing(.1))]
    UnknownBaseline(String, Vec<String>),
    /// No table can be in elements a second, which are counted by one of these parameters.
    #[error(
        "no table has a count of elements in every benchmark; looked for {}, and `--elements` \
         names another parameter",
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
