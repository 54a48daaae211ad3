//! Lines and columns of byte offsets.

use benchname_grammar::Span;

/// Where the lines of a text start. LF, CR and CRLF end a line; a byte order mark is in none.
#[derive(Clone, Debug)]
pub struct LineIndex<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> LineIndex<'t> {
    /// Indexes `text`.
    pub fn new(text: &'t str) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1);
        let first = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
        Self { text, starts: [first].into_iter().chain(ends).collect() }
    }

    /// The line of `offset`, from 0.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// A line with its end.
    pub fn span(&self, line: usize) -> Span {
        let start = |line| self.starts.get(line).copied().unwrap_or(self.text.len());
        Span::new(start(line), start(line + 1))
    }

    /// The line and the column of `offset`, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line(offset);
        let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
        (line + 1, before.chars().count() + 1)
    }
}
