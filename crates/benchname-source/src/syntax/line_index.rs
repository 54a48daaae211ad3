//! Lines and columns of byte offsets.

use std::sync::OnceLock;

use benchname_grammar::Span;

const BLOCK: usize = 1024;

/// The start of each line of a text. LF, CR and CRLF end a line, and a byte order mark is skipped.
#[derive(Clone, Debug)]
pub struct LineIndex<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// How many characters precede each block of bytes. Computed lazily, for long lines.
    counts: OnceLock<Vec<usize>>,
}

impl<'t> LineIndex<'t> {
    /// Indexes `text`.
    pub fn new(text: &'t str) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1);
        let first = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
        Self { text, starts: [first].into_iter().chain(ends).collect(), counts: OnceLock::new() }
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
        if before.len() <= BLOCK {
            return (line + 1, before.chars().count() + 1);
        }
        (line + 1, self.characters_before(offset) - self.characters_before(self.starts[line]) + 1)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        let counts = self.counts.get_or_init(|| {
            let sums = bytes.chunks(BLOCK).scan(0, |sum, block| {
                *sum += count(block);
                Some(*sum)
            });
            [0].into_iter().chain(sums).collect()
        });
        counts[offset / BLOCK] + count(&bytes[offset - offset % BLOCK..offset])
    }
}

#[cfg(test)]
mod tests {
    use super::LineIndex;

    #[test]
    fn columns_count_characters_on_a_line_of_any_length() {
        let text = format!("é\r\n{}", "aé😀".repeat(1000));
        let index = LineIndex::new(&text);
        for (column, (at, _)) in text[4..].char_indices().enumerate() {
            assert_eq!(index.position(4 + at), (2, column + 1));
        }
        assert_eq!(index.position(text.len()), (2, 3001));
    }
}
