//! Lines benchmarks up in tables.

mod cell;
mod filter;
mod layout;
mod package;
mod samples;
mod subject;
mod table;
mod value;

use std::collections::BTreeSet;

pub use self::filter::Filter;
pub use self::samples::Samples;
use self::subject::Placed;
pub use self::table::{Cell, Rates, Relative, Row, Table};
use crate::text::{excerpt, listing};

/// What to compare, and how.
#[derive(Clone, Debug)]
pub struct Options {
    /// A benchmark must match each of these.
    pub filters: Vec<Filter>,
    /// The parameters whose values are the columns, in place of language and facets.
    pub columns: Vec<String>,
    /// The libraries that may stand in the place of the base, as in `c::cephes::sin`.
    pub libraries: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        let libraries = benchname_grammar::LIBRARIES.map(String::from).into();
        Self { filters: Vec::new(), columns: Vec::new(), libraries }
    }
}

/// Benchmarks, lined up.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// A table for each subject and method, in alphabetical order.
    pub tables: Vec<Table>,
    /// What a reader of the tables should be told.
    pub notes: Vec<Note>,
}

/// A doubt about a [`Comparison`]. It prints as a message that is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum Note {
    /// These benchmarks share a cell.
    #[error("one cell merges different benchmarks: {}", listing(.0))]
    Merged(Vec<String>),
    /// This name was measured in several TAP documents, and nothing tells which files printed them.
    #[error(
        "one cell pools `{}` from {} TAP documents, which may be different benchmarks",
        excerpt(.0),
        .1
    )]
    Pooled(String, usize),
    /// An operation fits each of these packages.
    #[error("`{}` gets a table of its own, as it could be any of {}", excerpt(.0), listing(.1))]
    Ambiguous(String, Vec<String>),
    /// An operation was put with a standalone package, whose last words may be part of a longer
    /// name, as `cos` is of `kernel-cos`.
    #[error("`{}` is taken to be `{}`, which ends in it", excerpt(.0), excerpt(.1))]
    Assumed(String, String),
}

/// Why there is no [`Comparison`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The filters leave nothing.
    #[error("no benchmark matches the filter {}", listing(.0))]
    NoMatch(Vec<String>),
    /// Every benchmark failed or was skipped.
    #[error("no results to compare: every benchmark failed or was skipped")]
    NothingMeasured,
    /// A parameter that should make the columns does not occur. These do.
    #[error("no benchmark has the parameter `{}`; {}", excerpt(.0), known(.1))]
    UnknownParameter(String, Vec<String>),
    /// The tables would be too large to hold.
    #[error("the tables would have over {} cells; narrow them with `--filter`", layout::MAX_CELLS)]
    TooLarge,
}

fn known(parameters: &[String]) -> String {
    match parameters {
        [] => "they have no parameters".into(),
        _ => format!("they have {}", listing(parameters)),
    }
}

impl Samples {
    /// Lays the benchmarks out. With several inputs, these are the columns.
    pub fn compare(&self, options: &Options) -> Result<Comparison, CompareError> {
        // Placing comes first, lest a filter hide the package that makes a name ambiguous.
        let mut placed = subject::place(self, &options.libraries);
        placed.retain(|it| options.filters.iter().all(|filter| filter.keeps(it)));
        check(&placed, options)?;
        let mut notes: BTreeSet<Note> = placed.iter().filter_map(|it| it.note.clone()).collect();
        notes.extend(placed.iter().filter_map(cell::pooled));
        let tables = layout::tables(&placed, self.inputs(), &options.columns, &mut notes)?;
        Ok(Comparison { tables, notes: notes.into_iter().collect() })
    }
}

fn check(placed: &[Placed<'_>], options: &Options) -> Result<(), CompareError> {
    if placed.is_empty() && !options.filters.is_empty() {
        return Err(CompareError::NoMatch(options.filters.iter().map(Filter::to_string).collect()));
    }
    if placed.iter().all(|it| it.benchmark.rates.is_empty()) {
        return Err(CompareError::NothingMeasured);
    }
    let parameters = placed.iter().flat_map(|it| it.benchmark.name.parameters());
    let known: BTreeSet<&String> = parameters.map(|it| &it.name).collect();
    match options.columns.iter().find(|name| !known.contains(name)) {
        Some(name) => {
            Err(CompareError::UnknownParameter(name.clone(), known.into_iter().cloned().collect()))
        }
        None => Ok(()),
    }
}
