//! Splits the rows of a table into sweeps: rows that differ only in one numeric parameter.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

use crate::compare::pair;
use crate::text::number;
use crate::{Label, TableRow};

/// The rows of one panel of ratios.
pub(super) struct ChartSweep<'a> {
    /// What the rows have in common, beyond the label of their table.
    pub(super) common: Label,
    /// Each row, with the lines of its label.
    pub(super) rows: Vec<(&'a TableRow, Vec<String>)>,
    /// True if the rows are in the order of a numeric parameter, so that a line may join them.
    pub(super) is_ordered: bool,
}

/// The sweeps of `rows`. If they would average under two rows, all rows are one unordered group.
pub(super) fn split<'a>(rows: &[&'a TableRow]) -> Vec<ChartSweep<'a>> {
    let sweeps = swept_parameter(rows).map(|parameter| along(parameter, rows));
    sweeps.filter(|it| it.len() * 2 <= rows.len()).unwrap_or_else(|| {
        let rows = rows.iter().map(|&row| (row, row.label.parts())).collect();
        vec![ChartSweep { common: Label::default(), rows, is_ordered: false }]
    })
}

/// The parameter with the most numeric values.
fn swept_parameter<'a>(rows: &[&'a TableRow]) -> Option<&'a str> {
    let mut values: BTreeMap<&str, HashSet<&str>> = BTreeMap::new();
    let parameters = rows.iter().flat_map(|row| &row.label.parameters);
    for it in parameters.filter(|it| number(&it.value).is_some()) {
        values.entry(&it.name).or_default().insert(&it.value);
    }
    values.into_iter().max_by_key(|(_, values)| values.len()).map(|(name, _)| name)
}

fn along<'a>(parameter: &str, rows: &[&'a TableRow]) -> Vec<ChartSweep<'a>> {
    let mut sweeps: IndexMap<(Label, bool), Vec<_>> = IndexMap::new();
    // The rows of a table are sorted, so those of each sweep are in the parameter's order.
    for &row in rows {
        let mut common = row.label.clone();
        let mut parameters = common.parameters.iter();
        let swept = parameters.position(|it| it.name == parameter && number(&it.value).is_some());
        let lines = swept.map(|index| pair(&common.parameters.remove(index))).into_iter().collect();
        sweeps.entry((common, swept.is_some())).or_default().push((row, lines));
    }
    let sweeps = sweeps.into_iter();
    sweeps.map(|((common, is_ordered), rows)| ChartSweep { common, rows, is_ordered }).collect()
}
