//! Text that an editor shows as Markdown or as plain text.

use std::path::PathBuf;

/// A stretch of a line.
#[derive(Clone, Debug)]
pub enum Inline {
    /// Words of our own.
    Words(String),
    /// Text from a user's file.
    Code(String),
    /// A line of a file, from 1, with the text that stands for it.
    Link(String, PathBuf, usize),
}

/// A block of text.
#[derive(Clone, Debug)]
pub enum Paragraph {
    /// A name, set off.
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
