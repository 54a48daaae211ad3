//! Decides whether a comparison of inputs passes a limit on slowdowns.

use super::{Comparison, MIN_RUNS, Note, Row, Table, Verdict};
use crate::text::{excerpt, listing};

/// Keeps a change that equals the limit from passing it by a rounding error.
const TOLERANCE: f64 = 1e-9;

/// The result of [`Comparison::gate`].
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    /// Empty if the comparison passes.
    pub failures: Vec<GateFailure>,
    /// Names the benchmarks that fell past the limit, and pass because the fall may be chance.
    pub note: Option<Note>,
}

/// Why a comparison does not pass. Each prints as a message that is safe for a terminal.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GateFailure {
    /// This benchmark is slower by more than the limit.
    #[error("`{}` is slower by {percent:.1}%, and the limit is {limit}%", excerpt(.benchmark))]
    Slower {
        /// Its table, row and column.
        benchmark: String,
        /// How far its speed fell.
        percent: f64,
        /// How far it may fall.
        limit: f64,
    },
    /// These benchmarks have too few runs for a verdict.
    #[error("cannot check for slowdowns: a verdict needs {MIN_RUNS} runs on each side, and these have fewer: {}", listing(.0))]
    TooFewRuns(Vec<String>),
    /// These benchmarks are measured in the baseline only.
    #[error(
        "cannot check for slowdowns: there is no measurement of {}; if that is intended, leave \
         it out with `--filter '!…'`",
        listing(.0)
    )]
    Missing(Vec<String>),
    /// No benchmark is measured in the baseline and in this input, or in any two inputs.
    #[error("cannot check for slowdowns: {}", no_pair(.0.as_deref()))]
    NothingCompared(Option<String>),
}

fn no_pair(input: Option<&str>) -> String {
    match input {
        Some(input) => format!("no benchmark of `{}` is measured in the baseline", excerpt(input)),
        None => "that needs two files with the same benchmarks".into(),
    }
}

impl Comparison {
    /// Checks that no benchmark is slower by more than `limit` percent. It passes only if every
    /// benchmark of the baseline could be tested in every other input.
    pub fn gate(&self, limit: f64) -> Gate {
        if !self.summaries.iter().any(|it| it.is_change) {
            return Gate { failures: vec![GateFailure::NothingCompared(None)], note: None };
        }
        let mut failures = Vec::new();
        let (mut untested, mut missing, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
        for table in &self.tables {
            for (index, baseline) in table.compared_columns() {
                for row in table.rows.iter().filter(|row| row.cells[baseline].rates.is_some()) {
                    let benchmark = || describe(table, row, index);
                    match row.cells[index].relative {
                        None => missing.push(benchmark()),
                        Some(it) if it.p.is_none() => untested.push(benchmark()),
                        Some(it) if -it.percent <= limit + TOLERANCE => {}
                        Some(it) if it.verdict == Verdict::Slower => {
                            let (benchmark, percent) = (benchmark(), -it.percent);
                            failures.push(GateFailure::Slower { benchmark, percent, limit });
                        }
                        Some(_) => unclear.push(benchmark()),
                    }
                }
            }
        }
        failures.extend((!untested.is_empty()).then_some(GateFailure::TooFewRuns(untested)));
        failures.extend((!missing.is_empty()).then_some(GateFailure::Missing(missing)));
        let unpaired = self.summaries.iter().filter(|it| it.compared() == 0);
        failures.extend(unpaired.map(|it| GateFailure::NothingCompared(Some(it.name.clone()))));
        Gate { failures, note: (!unclear.is_empty()).then_some(Note::UnclearFall(unclear)) }
    }
}

fn describe(table: &Table, row: &Row, column: usize) -> String {
    let parts = [table.label.function(), row.label.function(), Some(row.case.clone())];
    let parts: Vec<String> = parts.into_iter().flatten().filter(|it| !it.is_empty()).collect();
    format!("{} in {}", parts.join(" "), table.columns[column].heading)
}
