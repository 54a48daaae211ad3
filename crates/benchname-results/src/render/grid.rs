//! Writes columns of text within a width.

use std::io::{self, Write};

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

const WIDE_GAP: usize = 4;
const NARROW_GAP: usize = 2;

/// Columns that all have the same number of lines. The first has the labels of the rows.
pub(super) struct TextGrid(pub(super) Vec<Vec<String>>);

impl TextGrid {
    pub(super) fn fits(&self, width: usize) -> bool {
        total_width(&self.0, NARROW_GAP) <= width
    }

    /// If the grid is too wide, long labels get lines of their own, and then the columns that are
    /// left over continue below.
    pub(super) fn write(&self, out: &mut impl Write, width: usize) -> io::Result<()> {
        let Some((labels, mut columns)) = self.0.split_first() else { return Ok(()) };
        let gap = if total_width(&self.0, WIDE_GAP) <= width { WIDE_GAP } else { NARROW_GAP };
        let has_label_lines = !self.fits(width) && widest(labels) > width / 5;
        let indent = if has_label_lines { gap } else { widest(labels) + gap };
        while !columns.is_empty() {
            let fitting = (1..=columns.len())
                .take_while(|&count| indent + total_width(&columns[..count], gap) <= width);
            let block;
            (block, columns) = columns.split_at(fitting.count().max(1));
            let widths: Vec<usize> = block.iter().map(widest).collect();
            for (index, label) in labels.iter().enumerate() {
                if has_label_lines && !label.is_empty() {
                    write_wrapped(out, label, width)?;
                }
                let mut line = pad(if has_label_lines { "" } else { label }, indent);
                for (column, width) in block.iter().zip(&widths) {
                    line += &pad(&column[index], width + gap);
                }
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }
}

/// Breaks `text` between words. A word that is longer than the line is left to the terminal.
pub(super) fn write_wrapped(out: &mut impl Write, text: &str, width: usize) -> io::Result<()> {
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation).break_words(false);
    writeln!(out, "{}", textwrap::fill(text, options))
}

fn total_width(columns: &[Vec<String>], gap: usize) -> usize {
    columns.iter().map(|column| widest(column) + gap).sum::<usize>().saturating_sub(gap)
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.width()).max().unwrap_or(0)
}

pub(super) fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", padding(text, width))
}

pub(super) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
