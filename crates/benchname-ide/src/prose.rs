//! Text that an editor shows as Markdown or as plain text.

use std::path::PathBuf;

/// A part of a line.
#[derive(Clone, Debug)]
pub enum Inline {
    /// Our own words, which need no escaping.
    Words(String),
    /// Text from a user's file.
    Code(String),
    /// A link: its label, its file, and its line from 1.
    Link(String, PathBuf, usize),
}

/// A block of text.
#[derive(Clone, Debug)]
pub enum Paragraph {
    /// A name, as a code block.
    Name(String),
    /// A sentence or two.
    Line(Vec<Inline>),
    /// A list.
    List(Vec<Vec<Inline>>),
}

pub(crate) fn words(text: impl Into<String>) -> Inline {
    Inline::Words(text.into())
}

pub(crate) fn code(text: impl Into<String>) -> Inline {
    Inline::Code(text.into())
}

/// A list under a title, or nothing if it is empty. A long one is cut, and the rest is not built.
pub(crate) fn listing<T>(
    title: &str,
    items: &[T],
    line_of: impl Fn(&T) -> Vec<Inline>,
) -> Vec<Paragraph> {
    const MOST_LISTED: usize = 8;
    if items.is_empty() {
        return Vec::new();
    }
    let shown = if items.len() > MOST_LISTED + 1 { MOST_LISTED } else { items.len() };
    let mut lines: Vec<_> = items[..shown].iter().map(line_of).collect();
    if shown < items.len() {
        lines.push(vec![words(format!("and {} more", items.len() - shown))]);
    }
    vec![Paragraph::Line(vec![words(title)]), Paragraph::List(lines)]
}
