//! The text of labels and cells, which all formats for people share.

use super::numbers;
use crate::compare::RESOLUTION;
use crate::{Rates, Relative, SpeedVerdict, Statistic, Table, TableRow, Unit};

/// How many parts [`cell`] gives.
pub(super) const PARTS: usize = 6;

/// Marks a change whose benchmark file differs between the sides.
pub(super) const EDITED: &str = "†";

/// How much a cell says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verbosity {
    Full,
    /// Without the spread and the evidence, for a narrow terminal.
    Brief,
}

/// What the numbers of a table are, as in `median ops/s`.
pub(crate) fn measure(table: &Table) -> String {
    let unit = match table.unit {
        Unit::Operations => "ops/s",
        Unit::Time => "time/op",
        Unit::Elements => "elements/s",
    };
    format!("{} {unit}", table.statistic)
}

pub(super) fn row_label(row: &TableRow) -> Option<String> {
    Some(row.label.to_string()).filter(|label| !label.is_empty())
}

/// The value, its spread, how it compares, the interval, the verdict, and remarks. Any of them may
/// be empty.
pub(super) fn cell(
    table: &Table,
    row: &TableRow,
    index: usize,
    detail: Verbosity,
) -> [String; PARTS] {
    let (column, cell) = (&table.columns[index], &row.cells[index]);
    let Some(rates) = cell.rates.map(|rates| rates.shown_in(table.unit)) else {
        let word = match (cell.failed, cell.skipped) {
            (0, 0) => "-",
            (0, _) => "skipped",
            _ => "failed",
        };
        return [word, "", "", "", "", ""].map(String::from);
    };
    let [mut spread, mut relative, mut interval, mut verdict] = [""; 4].map(String::from);
    let mut remarks = Vec::new();
    if column.input.is_none() {
        if detail == Verbosity::Full {
            spread = spread_of(&rates, table.statistic);
        }
        if let Some(own) = cell.relative {
            relative = numbers::ratio(own.ratio);
            remarks.extend(own.p.map(|_| own.verdict.to_string()));
        } else if column.baseline == Some(index) && row.cells.len() > 1 {
            relative = numbers::ratio(1.0);
        }
    } else if let Some(change) = cell.relative {
        relative = numbers::change(change.percent);
        interval = change.interval.map(numbers::interval).unwrap_or_default();
        verdict = verdict_of(&change);
        if !row.edited_files.is_empty() {
            verdict = format!("{verdict} {EDITED}");
        }
        if detail == Verbosity::Full && !change.is_paired {
            remarks.push(evidence(&change, rates.runs));
        }
    }
    remarks.extend((cell.failed > 0).then(|| format!("{} failed", cell.failed)));
    let remarks = if remarks.is_empty() { "".into() } else { format!("({})", remarks.join(", ")) };
    [numbers::quantity(rates.value, table.unit), spread, relative, interval, verdict, remarks]
}

fn spread_of(rates: &Rates, statistic: Statistic) -> String {
    match (rates.spread(), statistic) {
        (None, _) => "n=1".into(),
        (Some(spread), Statistic::Median) => format!("±{spread:.1}%"),
        (Some(_), Statistic::Fastest) => String::new(),
    }
}

fn verdict_of(change: &Relative) -> String {
    match (change.verdict, change.interval) {
        (SpeedVerdict::Unchanged, Some(interval)) => {
            format!("{}, within ±{}%", change.verdict, interval.bound().ceil().max(RESOLUTION))
        }
        (verdict, _) => verdict.to_string(),
    }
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
