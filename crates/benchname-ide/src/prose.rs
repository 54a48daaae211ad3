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
