use std::io::Write;

use crate::records::{cell as text, write_row};
use crate::{Cell, Comparison, SpeedVerdict, Table, TableRow};

const COLUMNS: [&str; 20] = [
    "subject", "method", "row", "column", "repeats", "median", "min", "max", "spread", "ratio",
    "change", "noise", "failed", "skipped", "runs", "p", "verdict", "low", "high", "edited",
];

/// Writes one line for each cell that has repeats, so that all tables fit under one header.
/// Numbers are not rounded.
pub fn csv(out: &mut impl Write, comparison: &Comparison) -> csv::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    out.write_record(COLUMNS)?;
    for table in &comparison.tables {
        for row in &table.rows {
            for index in (0..row.cells.len()).filter(|&it| row.cells[it] != Cell::default()) {
                write_row(&mut out, &fields(table, row, index))?;
            }
        }
    }
    Ok(out.flush()?)
}

fn fields(table: &Table, row: &TableRow, index: usize) -> [String; COLUMNS.len()] {
    let (column, Cell { rates, relative, failed, skipped }) =
        (&table.columns[index], row.cells[index]);
    let labels = [&table.label, &row.label, &column.label];
    let rates = rates.map(|it| it.shown_in(table.unit));
    let own_ratio = rates.filter(|_| column.baseline == Some(index)).map(|_| 1.0);
    let (ratio, change) = match column.input {
        Some(_) => (None, relative),
        None => (relative.map(|it| it.ratio).or(own_ratio), None),
    };
    // The interval tells no change from an unclear one.
    let verdict = relative.map(|relative| match relative.verdict {
        SpeedVerdict::Unchanged => SpeedVerdict::Unclear,
        verdict => verdict,
    });
    let interval = change.and_then(|change| change.interval);
    [
        text(labels.iter().find_map(|it| it.subject.as_ref())),
        text(labels.iter().find_map(|it| it.method.as_ref()?.as_ref())),
        row.case.clone(),
        column.heading.clone(),
        rates.map_or(0, |it| it.repeats).to_string(),
        text(rates.map(|it| it.median)),
        text(rates.map(|it| it.min)),
        text(rates.map(|it| it.max)),
        text(rates.and_then(|it| it.spread())),
        text(ratio),
        text(change.map(|it| it.percent)),
        text(change.map(|_| verdict == Some(SpeedVerdict::Unclear))),
        failed.to_string(),
        skipped.to_string(),
        rates.map_or(0, |it| it.runs).to_string(),
        text(relative.and_then(|it| it.p)),
        text(verdict),
        text(interval.map(|interval| interval.low)),
        text(interval.map(|interval| interval.high)),
        text(change.map(|_| !row.edited_files.is_empty())),
    ]
}
