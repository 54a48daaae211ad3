use std::io::{self, Write};

use super::conclusion;
use super::words::{self, Verbosity};
use crate::Comparison;
use crate::text::markdown_code;

/// Writes the tables, the conclusion and the environment in GitHub's Markdown, for a pull request.
pub fn markdown(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    for (index, table) in comparison.tables.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "### {}\n", markdown_code(&table.title()))?;
        let headings = table.columns.iter().map(|it| markdown_code(&it.heading));
        line(out, &words::measure(table), headings)?;
        line(out, ":--", table.columns.iter().map(|_| "--:".into()))?;
        for row in &table.rows {
            let label = words::row_label(row).map_or("-".into(), |label| markdown_code(&label));
            let cells = (0..row.cells.len()).map(|index| {
                let parts = words::cell(table, row, index, Verbosity::Full)
                    .into_iter()
                    .filter(|it| !it.is_empty());
                parts.collect::<Vec<_>>().join(" ")
            });
            line(out, &label, cells)?;
        }
    }
    let mut paragraphs = conclusion::lines(comparison, markdown_code);
    let environment = comparison.remarks.environment.iter();
    let environment: Vec<String> = environment
        .map(|(name, value)| format!("- {}: {}", markdown_code(name), markdown_code(value)))
        .collect();
    if !environment.is_empty() {
        paragraphs.push(environment.join("\n"));
    }
    paragraphs.iter().try_for_each(|paragraph| writeln!(out, "\n{paragraph}"))
}

fn line(out: &mut impl Write, first: &str, rest: impl Iterator<Item = String>) -> io::Result<()> {
    writeln!(out, "| {first} | {} |", rest.collect::<Vec<_>>().join(" | "))
}
