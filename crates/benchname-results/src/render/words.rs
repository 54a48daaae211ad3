//! The text of labels and cells, which all formats for people share.

use super::numbers;
use crate::{Relative, Row, Statistic, Table, Unit};

/// How many parts [`cell`] gives.
pub(super) const PARTS: usize = 5;

/// What the numbers of a table are, as in `median ops/s`.
pub(crate) fn measure(table: &Table) -> String {
    let unit = match table.unit {
        Unit::Operations => "ops/s",
        Unit::Time => "time/op",
        Unit::Elements => "elements/s",
    };
    format!("{} {unit}", table.statistic)
}

pub(super) fn row_label(row: &Row) -> Option<String> {
    Some(row.label.to_string()).filter(|label| !label.is_empty())
}

/// The value, its spread, how it compares, the verdict, and remarks. Any of them may be empty.
pub(super) fn cell(table: &Table, row: &Row, index: usize) -> [String; PARTS] {
    let (column, cell) = (&table.columns[index], &row.cells[index]);
    let Some(rates) = cell.rates.map(|it| it.shown_in(table.unit)) else {
        let word = match (cell.failed, cell.skipped) {
            (0, 0) => "-",
            (0, _) => "skipped",
            _ => "failed",
        };
        return [word, "", "", "", ""].map(String::from);
    };
    let spread = match (rates.spread(), table.statistic) {
        (None, _) => "n=1".into(),
        (Some(spread), Statistic::Median) => format!("±{spread:.1}%"),
        (Some(_), Statistic::Fastest) => String::new(),
    };
    let mut remarks = Vec::new();
    let (relative, verdict) = match cell.relative {
        Some(it) if column.input.is_some() => {
            remarks.push(evidence(&it, rates.runs));
            (numbers::change(it.percent), it.verdict.to_string())
        }
        Some(it) => {
            remarks.extend(it.p.map(|_| it.verdict.to_string()));
            (numbers::ratio(it.ratio), String::new())
        }
        None if column.input.is_none() && column.baseline == Some(index) && row.cells.len() > 1 => {
            (numbers::ratio(1.0), String::new())
        }
        None => Default::default(),
    };
    remarks.extend((cell.failed > 0).then(|| format!("{} failed", cell.failed)));
    let remarks = if remarks.is_empty() { "".into() } else { format!("({})", remarks.join(", ")) };
    [numbers::quantity(rates.value, table.unit), spread, relative, verdict, remarks]
}

/// p, and the runs of the baseline and of the cell.
fn evidence(relative: &Relative, runs: usize) -> String {
    let runs = format!("{} vs {runs}", relative.baseline_runs);
    match relative.p {
        None => format!("too few runs: {runs}"),
        Some(p) if p < 0.001 => format!("p<0.001, {runs} runs"),
        Some(p) => format!("p={p:.3}, {runs} runs"),
    }
}
