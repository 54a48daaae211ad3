//! Decides whether one cell is faster than another.
//!
//! The samples are runs and not repeats, because the repeats of one process share its luck: its
//! memory layout, its compiled code and the load of the machine at the time.

use std::cmp::Ordering;
use std::fmt;

use super::cell::Measured;
use crate::statistics::mann_whitney;

/// A difference counts when p is below this.
pub(crate) const SIGNIFICANCE: f64 = 0.05;

/// The runs that each side needs for a verdict. With three on each, p is never below 0.1.
pub const MIN_RUNS: usize = 4;

/// How a [`Cell`](super::Cell) compares with its baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relative {
    /// Its speed divided by the baseline's.
    pub ratio: f64,
    /// The same as a change, in percent.
    pub percent: f64,
    /// How many runs the baseline has.
    pub baseline_runs: usize,
    /// The two-sided p of the Mann-Whitney U test, or None if a side has under [`MIN_RUNS`] runs.
    pub p: Option<f64>,
    /// What the runs show.
    pub verdict: Verdict,
}

/// What the runs of two cells show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The cell is faster than its baseline.
    Faster,
    /// It is slower.
    Slower,
    /// The difference may be chance, or there are too few runs to tell.
    Unclear,
}

impl Relative {
    pub(super) fn of(cell: &Measured, baseline: &Measured) -> Self {
        let (value, base) = (cell.rates.value, baseline.rates.value);
        let has_enough_runs = cell.runs.len().min(baseline.runs.len()) >= MIN_RUNS;
        let test = has_enough_runs.then(|| mann_whitney(&cell.runs, &baseline.runs));
        let direction = test.as_ref().filter(|it| it.p < SIGNIFICANCE).map(|it| it.direction);
        // Ranks and medians can point in different directions. Neither is then trusted.
        let verdict = match direction.filter(|&it| it == value.total_cmp(&base)) {
            Some(Ordering::Greater) => Verdict::Faster,
            Some(Ordering::Less) => Verdict::Slower,
            _ => Verdict::Unclear,
        };
        Self {
            ratio: value / base,
            percent: (value - base) / base * 100.0,
            baseline_runs: baseline.runs.len(),
            p: test.map(|it| it.p),
            verdict,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Unclear => "unclear",
        })
    }
}
