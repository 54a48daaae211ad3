//! Sums up the benchmarks that share a row and a column.

use std::collections::{BTreeMap, HashSet};

use benchname_grammar::BenchmarkPath;

use super::placed::Placed;
use super::{Cell, Column, Note, Rates, Relative, Samples, Statistic};
use crate::statistics::median;

/// The rates of a cell, with the sample that a verdict is drawn from.
pub(super) struct Measured<'s> {
    pub(super) rates: Rates,
    /// The statistic of each run.
    pub(super) runs: Vec<f64>,
    /// By the id of each pair: the rates that count, in the order in which they were measured.
    pub(super) pairs: BTreeMap<&'s str, Vec<f64>>,
}

impl<'s> Measured<'s> {
    /// Each rate is multiplied by the `scale` of its benchmark. None if no repeat was measured.
    pub(super) fn of(
        members: &[&Placed<'_>],
        samples: &'s Samples,
        statistic: Statistic,
        scale: impl Fn(&Placed<'_>) -> f64,
    ) -> Option<Self> {
        let mut by_run: BTreeMap<(usize, u64), Vec<f64>> = BTreeMap::new();
        for it in members {
            let scale = scale(it);
            for &(run, rate) in &it.benchmark.rates {
                by_run
                    .entry((it.origin.input, run))
                    .or_default()
                    .push((rate * scale).min(f64::MAX));
            }
        }
        let mut pairs: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
        for (&(_, run), rates) in &by_run {
            let Some(pair) = samples.pair_of(run) else { continue };
            let paired = pairs.entry(pair).or_default();
            match statistic {
                Statistic::Median => paired.extend(rates),
                Statistic::Fastest => paired.extend(rates.iter().copied().reduce(f64::max)),
            }
        }
        let mut medians: Vec<f64> = by_run.values_mut().filter_map(|it| median(it)).collect();
        let mut runs = match statistic {
            Statistic::Median => medians.clone(),
            Statistic::Fastest => {
                by_run.values().filter_map(|it| it.iter().copied().reduce(f64::max)).collect()
            }
        };
        let repeats = by_run.values().flatten().copied();
        let rates = Rates {
            repeats: repeats.clone().count(),
            runs: runs.len(),
            value: median(&mut runs)?,
            median: median(&mut medians)?,
            min: repeats.clone().reduce(f64::min)?,
            max: repeats.reduce(f64::max)?,
        };
        Some(Self { rates, runs, pairs })
    }
}

/// The cells of one row, from the members of each.
pub(super) fn row<'s>(
    members: &[&[&Placed<'_>]],
    columns: &[Column],
    measure: impl Fn(&[&Placed<'_>]) -> Option<Measured<'s>>,
) -> Vec<Cell> {
    let measured: Vec<_> = members.iter().map(|it| measure(it)).collect();
    let cells = members.iter().zip(columns).enumerate().map(|(index, (members, column))| {
        let own = measured[index].as_ref();
        let baseline = column.baseline.filter(|&it| it != index);
        let baseline = baseline.and_then(|it| measured[it].as_ref());
        Cell {
            rates: own.map(|it| it.rates),
            relative: own
                .zip(baseline)
                .map(|(own, baseline)| Relative::of(own, baseline, column.input.is_some())),
            failed: members.iter().map(|it| it.benchmark.failed).sum(),
            skipped: members.iter().map(|it| it.benchmark.skipped).sum(),
        }
    });
    cells.collect()
}

/// Members of a cell agree in all but their base, their file and how they are written. The mere
/// order of facets or parameters makes no difference, but a fault may hide one.
pub(super) fn merged(members: &[&Placed<'_>]) -> Option<Note> {
    let measured = members.iter().filter(|it| it.is_measured());
    let spellings = measured.clone().map(|member| {
        let malformed = member.benchmark.is_malformed.then_some(&member.origin.text);
        (member.benchmark.name.base(), member.replaced_words(), malformed)
    });
    let sources = measured.clone().filter_map(|it| it.origin.source.as_deref());
    let has_two_sources = sources.collect::<HashSet<_>>().len() > 1;
    let described = measured.map(|it| match &it.origin.source {
        Some(source) if has_two_sources => {
            format!("{} in {}", it.origin.text, BenchmarkPath::new(&**source).within_benchmarks())
        }
        _ => it.origin.text.clone(),
    });
    let differ = has_two_sources || spellings.collect::<HashSet<_>>().len() > 1;
    differ.then(|| Note::Merged(described.collect()))
}
