//! Tables and bars as aligned text. Titles are bold; the writer strips styles where they are
//! unwanted.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::words::{self, PARTS};
use crate::text::visible;
use crate::{Comparison, Row, Table};

const TITLE: Style = Style::new().bold();
const GAP: &str = "    ";

/// The length of the longest bar, in characters.
const BAR_LENGTH: usize = 30;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Writes the tables, and then the conclusion.
pub fn terminal(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    sections(out, comparison, |table| {
        let labels = [words::measure(table)].into_iter().chain(table.rows.iter().map(label));
        let columns = table.columns.iter().enumerate().map(|(index, column)| {
            let cells = align_parts(table.rows.iter().map(|row| words::cell(table, row, index)));
            [visible(&column.heading)].into_iter().chain(cells).collect()
        });
        [labels.collect()].into_iter().chain(columns).collect()
    })
}

/// Writes a line with a bar for each cell, and then the conclusion. Each row of a table has its
/// own linear scale, so that bars show ratios even where rates span many powers of ten.
pub fn bars(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    sections(out, comparison, |table| {
        let (mut labels, mut headings, mut bars) = (Vec::new(), Vec::new(), Vec::new());
        let mut cells = Vec::new();
        for row in &table.rows {
            let value = |index: usize| Some(row.cells[index].rates?.shown_in(table.unit).value);
            let longest = (0..row.cells.len()).filter_map(value).fold(0.0, f64::max);
            let mut label = Some(label(row));
            for (index, column) in table.columns.iter().enumerate() {
                if value(index).is_some() || row.cells[index].failed > 0 {
                    labels.push(label.take().unwrap_or_default());
                    headings.push(visible(&column.heading));
                    bars.push(value(index).map(|it| bar(it / longest)).unwrap_or_default());
                    cells.push(words::cell(table, row, index));
                }
            }
        }
        let headed = |heading: String, lines| [vec![heading], lines].concat();
        vec![
            headed(String::new(), labels),
            headed(String::new(), headings),
            headed(words::measure(table), bars),
            headed(String::new(), align_parts(cells.into_iter())),
        ]
    })
}

/// Writes the geometric mean of each comparison, and what its verdicts add up to.
pub fn conclusion(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    let lines = super::conclusion::lines(&comparison.summaries, visible);
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Writes each table's title and its `columns` of text, which all have the same number of lines.
fn sections(
    out: &mut impl Write,
    comparison: &Comparison,
    columns: impl Fn(&Table) -> Vec<Vec<String>>,
) -> io::Result<()> {
    for (index, table) in comparison.tables.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{TITLE}{}{TITLE:#}", visible(&table.title()))?;
        let columns = columns(table);
        let widths: Vec<usize> = columns.iter().map(widest).collect();
        for line in 0..columns.first().map_or(0, Vec::len) {
            let cells = columns.iter().zip(&widths);
            let cells = cells.map(|(it, &width)| it[line].clone() + &padding(&it[line], width));
            writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())?;
        }
    }
    if !comparison.summaries.is_empty() {
        writeln!(out)?;
    }
    conclusion(out, comparison)
}

fn label(row: &Row) -> String {
    words::row_label(row).map_or("-".into(), |label| visible(&label))
}

/// A bar of this share of the full length. Any measurement gets at least a sliver.
fn bar(share: f64) -> String {
    let eighths = ((share * (BAR_LENGTH * 8) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Each cell as one text, with its numbers lined up on the right and its words on the left.
fn align_parts(cells: impl Iterator<Item = [String; PARTS]>) -> Vec<String> {
    const NUMBERS: usize = 3;
    let cells: Vec<_> = cells.collect();
    let widths: [usize; PARTS] =
        std::array::from_fn(|part| widest(cells.iter().map(|it| &it[part])));
    let lines = cells.iter().map(|parts| {
        let used = parts.iter().zip(widths).enumerate().filter(|&(_, (_, width))| width > 0);
        let padded = used.map(|(index, (part, width))| match index < NUMBERS {
            true => padding(part, width) + part,
            false => part.clone() + &padding(part, width),
        });
        padded.collect::<Vec<_>>().join(" ")
    });
    lines.collect()
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.width()).max().unwrap_or(0)
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width - text.width())
}
