use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::words;
use crate::Table;
use crate::text::visible;

const TITLE: Style = Style::new().bold();
const GAP: &str = "    ";

/// Writes aligned text, with titles in bold. The writer strips the styles where they are unwanted.
pub fn terminal(out: &mut impl Write, tables: &[Table]) -> io::Result<()> {
    for (index, table) in tables.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{TITLE}{}{TITLE:#}", visible(&table.title()))?;
        let mut columns = vec![labels(table)];
        columns.extend((0..table.columns.len()).map(|index| column(table, index)));
        let widths: Vec<usize> = columns.iter().map(widest).collect();
        for line in 0..=table.rows.len() {
            let cells = columns.iter().zip(&widths);
            let cells = cells.map(|(it, &width)| it[line].clone() + &padding(&it[line], width));
            writeln!(out, "{}", cells.collect::<Vec<_>>().join(GAP).trim_end())?;
        }
    }
    Ok(())
}

fn labels(table: &Table) -> Vec<String> {
    let labels = table.rows.iter().map(words::row_label);
    let labels = labels.map(|label| label.map_or("-".into(), |label| visible(&label)));
    [words::CORNER.into()].into_iter().chain(labels).collect()
}

/// The heading and the cells, with each of their parts lined up on the right.
fn column(table: &Table, index: usize) -> Vec<String> {
    let cells: Vec<_> = table.rows.iter().map(|row| words::cell(&row.cells[index])).collect();
    let widths: [usize; 4] = std::array::from_fn(|part| widest(cells.iter().map(|it| &it[part])));
    let lines = cells.iter().map(|parts| {
        let used = parts.iter().zip(widths).filter(|&(_, width)| width > 0);
        used.map(|(part, width)| padding(part, width) + part).collect::<Vec<_>>().join(" ")
    });
    [visible(&table.columns[index])].into_iter().chain(lines).collect()
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.width()).max().unwrap_or(0)
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width - text.width())
}
