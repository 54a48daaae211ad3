//! Decides whether a comparison of inputs passes a limit on slowdowns, and which rows need more runs.

use super::verdict::{BIAS, RESOLUTION};
use super::{Cell, Comparison, MIN_PAIRS, MIN_RUNS, Relative, SpeedVerdict, Table, TableRow};
use crate::text::{excerpt, listing};

/// Keeps a change that equals the limit from passing it by a rounding error.
const TOLERANCE: f64 = 1e-9;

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
    /// These benchmarks may or may not have fallen past the limit.
    #[error("cannot rule out a slowdown over the limit in {}; add runs, or use a quieter machine", listing(.0))]
    Undecided(Vec<String>),
    /// These benchmarks have too few runs for a verdict.
    #[error("cannot check for slowdowns: a verdict needs {MIN_RUNS} runs on each side, and these have fewer: {}", listing(.0))]
    TooFewRuns(Vec<String>),
    /// These benchmarks failed, were skipped, or exist only in the baseline.
    #[error(
        "cannot check for slowdowns: there is no sound measurement of {}; if that is intended, \
         leave it out with `--filter '!…'`",
        listing(.0)
    )]
    Missing(Vec<String>),
    /// These files could not be read, built or run to their end.
    #[error("cannot check for slowdowns: {} failed", listing(.0))]
    FailedFiles(Vec<String>),
    /// The inputs are not versions of the same benchmarks.
    #[error("cannot check for slowdowns: that needs two files with the same benchmarks")]
    NothingCompared,
}

/// What further runs of a row would give, from the least to the most important.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A narrower interval, and perhaps a verdict.
    Precision,
    /// An answer to whether it fell past the limit.
    Decision,
    /// Enough pairs for a test.
    Pairs,
}

impl Comparison {
    /// Checks that no benchmark is slower by more than `limit` percent. Nothing is returned only if
    /// each benchmark is shown to be within the limit, or is new and ran.
    pub fn gate(&self, limit: f64) -> Vec<GateFailure> {
        let mut failures = Vec::new();
        let (mut undecided, mut untested, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for (table, row, [column, baseline]) in self.changes() {
            let (cell, base) = (&row.cells[column], &row.cells[baseline]);
            if is_unsound(base) {
                missing.push(describe(table, row, baseline));
            }
            if is_unsound(cell) || (cell.rates.is_none() && base.rates.is_some()) {
                missing.push(describe(table, row, column));
            }
            let Some(change) = cell.relative else { continue };
            if change.interval.is_none() {
                untested.push(describe(table, row, column));
            } else if change.verdict == SpeedVerdict::Slower && -change.percent > limit + TOLERANCE
            {
                let benchmark = describe(table, row, column);
                failures.push(GateFailure::Slower { benchmark, percent: -change.percent, limit });
            } else if !is_within(&change, limit) {
                undecided.push(describe(table, row, column));
            }
        }
        // Beside a slowdown that is certain, those that are not would only be noise.
        if failures.is_empty() && !undecided.is_empty() {
            failures.push(GateFailure::Undecided(undecided));
        }
        if !self.remarks.failures.is_empty() {
            failures
                .push(GateFailure::FailedFiles(self.remarks.failures.keys().cloned().collect()));
        } else if self.changes().next().is_none() {
            failures.push(GateFailure::NothingCompared);
        }
        failures.extend((!missing.is_empty()).then_some(GateFailure::Missing(missing)));
        failures.extend((!untested.is_empty()).then_some(GateFailure::TooFewRuns(untested)));
        failures
    }

    /// The printed names of the benchmarks that further runs would tell more about.
    pub fn undecided(&self, limit: Option<f64>) -> Vec<(&str, Need)> {
        // One certain slowdown decides the gate, whatever the other rows would show.
        let mut changes = self.changes().filter_map(|(_, row, [at, _])| row.cells[at].relative);
        let limit = limit.filter(|&limit| !changes.any(|change| is_past(&change, limit)));
        let mut undecided = Vec::new();
        for (_, row, [column, _]) in self.changes() {
            if let Some(need) = need(&row.cells[column], limit) {
                undecided.extend(row.names.iter().map(|name| (name.as_str(), need)));
            }
        }
        undecided
    }

    /// Each row, with the indices of two columns that are an input and its baseline.
    fn changes(&self) -> impl Iterator<Item = (&Table, &TableRow, [usize; 2])> {
        self.tables.iter().flat_map(|table| {
            let columns = table.compared_columns();
            let inputs = columns.filter(|&(column, _)| table.columns[column].input.is_some());
            inputs.flat_map(move |columns| {
                table.rows.iter().map(move |row| (table, row, columns.into()))
            })
        })
    }
}

fn need(cell: &Cell, limit: Option<f64>) -> Option<Need> {
    let change = cell.relative?;
    if cell.rates?.runs.min(change.baseline_runs) < MIN_PAIRS {
        return Some(Need::Pairs);
    }
    let interval = change.interval?;
    if limit.is_some_and(|limit| !is_within(&change, limit)) {
        return Some(Need::Decision);
    }
    let may_hide_change = interval.bound() > RESOLUTION && change.percent.abs() > BIAS;
    match change.verdict {
        SpeedVerdict::Unclear => Some(Need::Precision),
        SpeedVerdict::Unchanged if may_hide_change => Some(Need::Precision),
        SpeedVerdict::Unchanged | SpeedVerdict::Faster | SpeedVerdict::Slower => None,
    }
}

fn is_past(change: &Relative, limit: f64) -> bool {
    change.verdict == SpeedVerdict::Slower
        && change.interval.is_some_and(|interval| -interval.high > limit)
}

/// True if the interval rules out a fall past the limit. No interval of unchanged code could rule
/// out a fall of 0%, so a limit counts as at least the resolution.
fn is_within(change: &Relative, limit: f64) -> bool {
    change.interval.is_some_and(|interval| -interval.low <= limit.max(RESOLUTION) + TOLERANCE)
}

fn is_unsound(cell: &Cell) -> bool {
    cell.failed > 0 || (cell.skipped > 0 && cell.rates.is_none())
}

fn describe(table: &Table, row: &TableRow, column: usize) -> String {
    let parts = [table.label.function(), row.label.function(), Some(row.case.clone())];
    let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    format!("{} in {}", parts.join(" "), table.columns[column].heading)
}
