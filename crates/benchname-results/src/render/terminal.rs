//! Tables and bars as aligned text, within a width. Titles are bold; the writer strips styles
//! where they are unwanted.

use std::io::{self, Write};

use anstyle::Style;

use super::grid::{TextGrid, pad, padding, widest, write_wrapped};
use super::words::{self, PARTS, Verbosity};
use crate::text::visible;
use crate::{Comparison, Table, TableRow};

const TITLE: Style = Style::new().bold();
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Writes the tables, and then the conclusion.
pub fn terminal(out: &mut impl Write, comparison: &Comparison, width: usize) -> io::Result<()> {
    sections(out, comparison, width, table_grid)
}

/// Writes a line with a bar for each cell, and then the conclusion. Each row of a table has its
/// own linear scale, so that bars show ratios even where rates span many powers of ten.
pub fn bars(out: &mut impl Write, comparison: &Comparison, width: usize) -> io::Result<()> {
    sections(out, comparison, width, bar_grid)
}

/// Writes what the verdicts add up to, and which files failed or were skipped.
pub fn conclusion(out: &mut impl Write, comparison: &Comparison, width: usize) -> io::Result<()> {
    let lines = super::conclusion::lines(comparison, visible);
    lines.iter().try_for_each(|line| write_wrapped(out, line, width))
}

fn sections(
    out: &mut impl Write,
    comparison: &Comparison,
    width: usize,
    grid_of: fn(&Table, Verbosity) -> TextGrid,
) -> io::Result<()> {
    for (index, table) in comparison.tables.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write_wrapped(out, &format!("{TITLE}{}{TITLE:#}", visible(&table.title())), width)?;
        let mut grid = grid_of(table, Verbosity::Full);
        if !grid.fits(width) {
            grid = grid_of(table, Verbosity::Brief);
        }
        grid.write(out, width)?;
    }
    let mut text = Vec::new();
    conclusion(&mut text, comparison, width)?;
    if !text.is_empty() && !comparison.tables.is_empty() {
        writeln!(out)?;
    }
    out.write_all(&text)
}

fn table_grid(table: &Table, detail: Verbosity) -> TextGrid {
    let mut columns = vec![headed(words::measure(table), table.rows.iter().map(label))];
    for (index, column) in table.columns.iter().enumerate() {
        let cells = table.rows.iter().map(|row| words::cell(table, row, index, detail));
        columns.push(headed(visible(&column.heading), align_parts(cells.collect())));
    }
    TextGrid(columns)
}

fn bar_grid(table: &Table, detail: Verbosity) -> TextGrid {
    let length = if detail == Verbosity::Full { 30.0 } else { 12.0 };
    let (mut labels, mut headings, mut bars) = (Vec::new(), Vec::new(), Vec::new());
    let mut cells = Vec::new();
    for row in &table.rows {
        let values = row.cells.iter().map(|cell| Some(cell.rates?.shown_in(table.unit).value));
        let longest = values.clone().flatten().fold(0.0, f64::max);
        let mut label = Some(label(row));
        for (index, value) in values.enumerate() {
            if value.is_some() || row.cells[index].failed > 0 {
                labels.push(label.take().unwrap_or_default());
                headings.push(visible(&table.columns[index].heading));
                bars.push(value.map(|value| bar(value / longest * length)).unwrap_or_default());
                cells.push(words::cell(table, row, index, detail));
            }
        }
    }
    TextGrid(vec![
        headed(String::new(), labels),
        headed(String::new(), headings),
        headed(words::measure(table), bars),
        headed(String::new(), align_parts(cells)),
    ])
}

fn headed(heading: String, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    [heading].into_iter().chain(lines).collect()
}

fn label(row: &TableRow) -> String {
    words::row_label(row).map_or("-".into(), |label| visible(&label))
}

/// A bar of this many characters. Any measurement gets at least a sliver.
fn bar(length: f64) -> String {
    let eighths = ((length * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Each cell as one text, with its numbers lined up on the right and its words on the left.
fn align_parts(cells: Vec<[String; PARTS]>) -> Vec<String> {
    const NUMBERS: usize = 3;
    let widths: [usize; PARTS] =
        std::array::from_fn(|part| widest(cells.iter().map(|parts| &parts[part])));
    let mut lines = Vec::new();
    for parts in &cells {
        let mut aligned = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            match widths[index] {
                0 => {}
                width if index < NUMBERS => aligned.push(padding(part, width) + part),
                width => aligned.push(pad(part, width)),
            }
        }
        lines.push(aligned.join(" "));
    }
    lines
}
