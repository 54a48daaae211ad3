//! Adds up the comparisons of each column over all tables.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Cell, SpeedVerdict, Table};

/// How one input, or one column, compares with its baseline over all tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnSummary {
    /// The input, or the heading of the column.
    pub name: String,
    /// The same for the baseline.
    pub baseline: String,
    /// True if the two are inputs.
    pub is_change: bool,
    /// How many benchmarks are faster.
    pub faster: usize,
    /// How many are slower.
    pub slower: usize,
    /// How many are known not to have changed.
    pub unchanged: usize,
    /// How many have enough runs, and still no verdict.
    pub unclear: usize,
    /// How many have too few runs for a verdict.
    pub untested: usize,
    /// How many are measured only in the baseline.
    pub missing: usize,
    /// How many are measured, and do not exist in the baseline.
    pub added: usize,
    /// Where inputs are compared: the verdicts for each language with its facets.
    pub(crate) by_variant: IndexMap<String, Vec<SpeedVerdict>>,
    /// The verdicts for each package or operation.
    pub(crate) by_subject: IndexMap<String, Vec<SpeedVerdict>>,
    /// Keyed by the baseline's cell: the indices of its table, row and column.
    log_ratios: BTreeMap<[usize; 3], f64>,
}

impl ColumnSummary {
    /// How many benchmarks are measured on both sides.
    pub fn compared(&self) -> usize {
        self.faster + self.slower + self.unchanged + self.unclear + self.untested
    }

    /// The geometric mean of their ratios, if they are all of one package. A mean over unrelated
    /// packages would depend on which of them happened to run.
    pub fn geometric_mean(&self) -> Option<f64> {
        (self.by_subject.len() == 1)
            .then(|| (self.log_ratios.values().sum::<f64>() / self.compared() as f64).exp())
    }

    /// True if both means are over the same benchmarks.
    pub(crate) fn has_same_benchmarks(&self, other: &Self) -> bool {
        self.log_ratios.keys().eq(other.log_ratios.keys())
    }

    /// How many benchmarks all of `summaries` have, and the mean of each summary over those.
    pub(crate) fn common_means(summaries: &[&Self]) -> Option<(usize, Vec<f64>)> {
        let is_common =
            |cell: &_| summaries.iter().all(|summary| summary.log_ratios.contains_key(cell));
        let cells: Vec<_> =
            summaries.first()?.log_ratios.keys().copied().filter(is_common).collect();
        let mean = |summary: &&Self| {
            let sum: f64 = cells.iter().map(|cell| summary.log_ratios[cell]).sum();
            (sum / cells.len() as f64).exp()
        };
        (!cells.is_empty()).then(|| (cells.len(), summaries.iter().map(mean).collect()))
    }
}

pub(super) fn summaries(tables: &[Table]) -> Vec<ColumnSummary> {
    let mut summaries: IndexMap<(&str, &str), ColumnSummary> = IndexMap::new();
    for (table_index, table) in tables.iter().enumerate() {
        for (index, baseline) in table.compared_columns() {
            let column = &table.columns[index];
            let names = (column.name(), table.columns[baseline].name());
            let summary = summaries.entry(names).or_insert_with(|| ColumnSummary {
                name: names.0.to_owned(),
                baseline: names.1.to_owned(),
                is_change: column.input.is_some(),
                ..ColumnSummary::default()
            });
            for (row_index, row) in table.rows.iter().enumerate() {
                let Some(relative) = row.cells[index].relative else {
                    summary.missing += usize::from(row.cells[baseline].rates.is_some());
                    let is_new = row.cells[baseline] == Cell::default();
                    summary.added += usize::from(is_new && row.cells[index].rates.is_some());
                    continue;
                };
                summary.log_ratios.insert([table_index, row_index, baseline], relative.ratio.ln());
                let subject = table.label.subject.clone().or(row.label.subject.clone());
                summary
                    .by_subject
                    .entry(subject.unwrap_or_default())
                    .or_default()
                    .push(relative.verdict);
                if summary.is_change {
                    let labels = [&table.label, &row.label, &column.label];
                    let variant = labels.iter().find_map(|label| label.variant.clone());
                    summary
                        .by_variant
                        .entry(variant.unwrap_or_default())
                        .or_default()
                        .push(relative.verdict);
                }
                match relative.verdict {
                    SpeedVerdict::Faster => summary.faster += 1,
                    SpeedVerdict::Slower => summary.slower += 1,
                    SpeedVerdict::Unchanged => summary.unchanged += 1,
                    SpeedVerdict::Unclear if relative.p.is_some() => summary.unclear += 1,
                    SpeedVerdict::Unclear => summary.untested += 1,
                }
            }
        }
    }
    // The mean of a single ratio would only repeat its cell.
    summaries.into_values().filter(|it| it.is_change || it.compared() > 1).collect()
}
