//! Decides whether one cell is faster than another.
//!
//! The samples are runs and not repeats, because the repeats of one process share its luck: its
//! memory layout, its compiled code and the load of the machine at the time.

use std::cmp::Ordering;
use std::fmt;

use super::cell::Measured;
use crate::statistics::{mann_whitney, median, ratio_interval, sign_test};

/// A difference counts when p is below this. Intervals have the matching confidence.
pub(crate) const SIGNIFICANCE: f64 = 0.05;

/// The runs that each side needs for a verdict. With three on each, p is never below 0.1.
pub const MIN_RUNS: usize = 4;

/// The pairs that the sign test needs. With fewer, the runs are compared as if they were unpaired.
pub const MIN_PAIRS: usize = 6;

/// The smallest change, in percent, that is worth telling from none.
pub(crate) const RESOLUTION: f64 = 2.0;

/// Two copies of the same code can differ steadily by this many percent, as by their paths.
pub(super) const BIAS: f64 = 1.0;

/// An interval that holds zero counts as no change, if it reaches no further than this.
const WIDEST_UNCHANGED: f64 = 5.0;

/// How a [`Cell`](super::Cell) compares with its baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relative {
    /// Its speed divided by the baseline's. For paired runs, the median of the pairs' ratios.
    pub ratio: f64,
    /// The same as a change, in percent.
    pub percent: f64,
    /// The 95% confidence interval of `percent`, or None if a side has under [`MIN_RUNS`] runs.
    pub interval: Option<Interval>,
    /// How many runs the baseline has.
    pub baseline_runs: usize,
    /// True if the runs were compared in pairs.
    pub is_paired: bool,
    /// The two-sided p of the sign test for pairs, and else of the Mann-Whitney U test.
    pub p: Option<f64>,
    /// What the runs show.
    pub verdict: SpeedVerdict,
}

/// A range of changes in speed, in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What the runs of two cells show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedVerdict {
    /// The cell is faster than its baseline.
    Faster,
    /// It is slower.
    Slower,
    /// It is another version of its baseline, and any change is small.
    Unchanged,
    /// The difference may be chance, or there are too few runs to tell.
    Unclear,
}

impl Relative {
    /// `is_change` is true if the cells are two versions of one benchmark.
    pub(super) fn of(cell: &Measured, baseline: &Measured, is_change: bool) -> Self {
        if !is_change {
            return Self::unpaired(cell, baseline);
        }
        let mut relative =
            Self::paired(cell, baseline).unwrap_or_else(|| Self::unpaired(cell, baseline));
        if relative.verdict == SpeedVerdict::Unclear
            && relative.interval.is_some_and(Interval::is_small)
        {
            relative.verdict = SpeedVerdict::Unchanged;
        }
        relative
    }

    /// A process now and then compiles its code another way, so this uses medians and no means.
    fn paired(cell: &Measured, baseline: &Measured) -> Option<Self> {
        let pairs = cell.pairs.iter();
        let ratios = pairs.filter_map(|(id, rates)| pair_ratio(rates, baseline.pairs.get(id)?));
        let mut ratios: Vec<f64> = ratios.collect();
        if ratios.len() < MIN_PAIRS {
            return None;
        }
        let ratio = median(&mut ratios)?;
        let (p, [low, high]) = sign_test(&ratios, SIGNIFICANCE);
        let interval = Interval { low: percent(low), high: percent(high) };
        let verdict = if interval.bound() <= RESOLUTION {
            SpeedVerdict::Unchanged
        } else if interval.high < -BIAS {
            SpeedVerdict::Slower
        } else if interval.low > BIAS {
            SpeedVerdict::Faster
        } else {
            SpeedVerdict::Unclear
        };
        Some(Self {
            ratio,
            percent: percent(ratio),
            interval: Some(interval),
            baseline_runs: baseline.runs.len(),
            is_paired: true,
            p: Some(p),
            verdict,
        })
    }

    fn unpaired(cell: &Measured, baseline: &Measured) -> Self {
        let (value, base) = (cell.rates.value, baseline.rates.value);
        let untested = Self {
            ratio: value / base,
            percent: (value - base) / base * 100.0,
            interval: None,
            baseline_runs: baseline.runs.len(),
            is_paired: false,
            p: None,
            verdict: SpeedVerdict::Unclear,
        };
        if cell.runs.len().min(baseline.runs.len()) < MIN_RUNS {
            return untested;
        }
        let test = mann_whitney(&cell.runs, &baseline.runs);
        // Ranks and medians can point in different directions. Neither is then trusted.
        let is_significant = test.p < SIGNIFICANCE && test.direction == value.total_cmp(&base);
        let verdict = match test.direction {
            Ordering::Greater if is_significant => SpeedVerdict::Faster,
            Ordering::Less if is_significant => SpeedVerdict::Slower,
            _ => SpeedVerdict::Unclear,
        };
        let [low, high] = ratio_interval(&cell.runs, &baseline.runs).map(percent);
        let interval =
            Interval { low: low.min(untested.percent), high: high.max(untested.percent) };
        Self { interval: Some(interval), p: Some(test.p), verdict, ..untested }
    }
}

impl Interval {
    /// The distance from zero to the farther end.
    pub fn bound(self) -> f64 {
        self.high.max(-self.low)
    }

    fn is_small(self) -> bool {
        self.low <= 0.0 && self.high >= 0.0 && self.bound() <= WIDEST_UNCHANGED
    }
}

/// Each repeat is set against the one that was measured next to it.
fn pair_ratio(rates: &[f64], baseline: &[f64]) -> Option<f64> {
    if rates.len() != baseline.len() {
        return Some(median(&mut rates.to_vec())? / median(&mut baseline.to_vec())?);
    }
    median(&mut Vec::from_iter(rates.iter().zip(baseline).map(|(own, other)| own / other)))
}

fn percent(ratio: f64) -> f64 {
    (ratio - 1.0) * 100.0
}

impl fmt::Display for SpeedVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Unchanged => "no change",
            Self::Unclear => "unclear",
        })
    }
}
