use std::io::{self, Write};

use super::words;
use crate::Table;
use crate::text::markdown_code;

/// Writes GitHub's Markdown, for a pull request.
pub fn markdown(out: &mut impl Write, tables: &[Table]) -> io::Result<()> {
    for (index, table) in tables.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "### {}\n", markdown_code(&table.title()))?;
        line(out, words::CORNER, table.columns.iter().map(|heading| markdown_code(heading)))?;
        line(out, ":--", table.columns.iter().map(|_| "--:".into()))?;
        for row in &table.rows {
            let label = words::row_label(row).map_or("-".into(), |label| markdown_code(&label));
            let cells = row.cells.iter().map(|cell| {
                let parts = words::cell(cell).into_iter().filter(|part| !part.is_empty());
                parts.collect::<Vec<_>>().join(" ")
            });
            line(out, &label, cells)?;
        }
    }
    Ok(())
}

fn line(out: &mut impl Write, first: &str, rest: impl Iterator<Item = String>) -> io::Result<()> {
    writeln!(out, "| {first} | {} |", rest.collect::<Vec<_>>().join(" | "))
}
