use std::io::Write;

use crate::records::{cell as text, write_row};
use crate::{Cell, Relative, Table};

const COLUMNS: [&str; 14] = [
    "subject", "method", "row", "column", "repeats", "median", "min", "max", "spread", "ratio",
    "change", "noise", "failed", "skipped",
];

/// Writes one line for each cell that has repeats, so that all tables fit under one header.
/// Numbers are not rounded.
pub fn csv(out: &mut impl Write, tables: &[Table]) -> csv::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    out.write_record(COLUMNS)?;
    for table in tables {
        for row in &table.rows {
            let cells = table.columns.iter().zip(&row.cells);
            for (column, cell) in cells.filter(|(_, cell)| **cell != Cell::default()) {
                let place = [
                    table.subject.clone(),
                    text(table.method.as_ref()),
                    row.label(),
                    column.clone(),
                ];
                write_row(&mut out, &[&place[..], &numbers(cell)].concat())?;
            }
        }
    }
    Ok(out.flush()?)
}

fn numbers(&Cell { rates, relative, failed, skipped }: &Cell) -> [String; 10] {
    let (ratio, change, noise) = match relative {
        Some(Relative::Ratio(ratio)) => (Some(ratio), None, None),
        Some(Relative::Change { percent, is_noise }) => (None, Some(percent), Some(is_noise)),
        None => (None, None, None),
    };
    [
        rates.map_or(0, |it| it.count).to_string(),
        text(rates.map(|it| it.median)),
        text(rates.map(|it| it.min)),
        text(rates.map(|it| it.max)),
        text(rates.and_then(|it| it.spread())),
        text(ratio),
        text(change),
        text(noise),
        failed.to_string(),
        skipped.to_string(),
    ]
}
