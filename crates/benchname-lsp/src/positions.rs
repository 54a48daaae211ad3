//! The one converter between byte offsets and the protocol's UTF-16 positions.

use benchname_grammar::Span;
use benchname_workspace::editor::LineRange;
use ropey::Rope;
use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent};

/// A text as the client has it.
#[derive(Clone)]
pub(crate) struct ClientText {
    rope: Rope,
    /// The length of the byte order mark of a file on disk, which the client doesn't count.
    bom_length: usize,
}

/// A change to a text, in bytes.
pub(crate) struct Splice {
    pub(crate) start: usize,
    pub(crate) removed: String,
    pub(crate) inserted: String,
}

impl Splice {
    /// Leaves out what both texts start and end with: a client may send more than has changed.
    fn minimal(start: usize, removed: &str, inserted: &str) -> Self {
        fn common(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
        }
        let prefix = common(removed.chars().zip(inserted.chars()));
        let (removed, inserted) = (&removed[prefix..], &inserted[prefix..]);
        let suffix = common(removed.chars().rev().zip(inserted.chars().rev()));
        let [removed, inserted] =
            [removed, inserted].map(|text| text[..text.len() - suffix].to_owned());
        Self { start: start + prefix, removed, inserted }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.inserted.is_empty()
    }

    /// Where an offset of the old text is in the new one.
    pub(crate) fn map(&self, offset: usize) -> usize {
        match offset.checked_sub(self.start + self.removed.len()) {
            Some(distance) => self.start + self.inserted.len() + distance,
            None => offset.min(self.start),
        }
    }
}

impl ClientText {
    pub(crate) fn of_buffer(text: &str) -> Self {
        Self { rope: Rope::from_str(text), bom_length: 0 }
    }

    pub(crate) fn of_file(text: &str) -> Self {
        let shown = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        Self { rope: Rope::from_str(shown), bom_length: text.len() - shown.len() }
    }

    pub(crate) fn contents(&self) -> String {
        String::from(&self.rope)
    }

    pub(crate) fn change(&mut self, change: &TextDocumentContentChangeEvent) -> Splice {
        let (start, end) =
            change.range.map_or((0, self.rope.len_chars()), |range| self.characters(range));
        let removed = String::from(self.rope.slice(start..end));
        let splice = Splice::minimal(self.rope.char_to_byte(start), &removed, &change.text);
        self.rope.remove(start..end);
        self.rope.insert(start, &change.text);
        splice
    }

    /// The line that `offset` is on, without its line end.
    pub(crate) fn line_around(&self, offset: usize) -> Span {
        let line = self.position(offset).line;
        self.span(Range::new(Position::new(line, 0), Position::new(line, u32::MAX)))
    }

    /// The index of the character at `position`, which is clamped to its line and to the text.
    fn character(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let ending =
            line.chars_at(line.len_chars()).reversed().take_while(|c| ['\r', '\n'].contains(c));
        let column = (position.character as usize).min(line.len_utf16_cu() - ending.count());
        self.rope.line_to_char(position.line as usize) + line.utf16_cu_to_char(column)
    }

    fn characters(&self, range: Range) -> (usize, usize) {
        let (start, end) = (self.character(range.start), self.character(range.end));
        (start.min(end), start.max(end))
    }

    pub(crate) fn offset(&self, position: Position) -> usize {
        self.bom_length + self.rope.char_to_byte(self.character(position))
    }

    pub(crate) fn span(&self, range: Range) -> Span {
        let (start, end) = self.characters(range);
        Span::new(self.rope.char_to_byte(start), self.rope.char_to_byte(end))
            .shifted(self.bom_length)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let rope = &self.rope;
        let character =
            rope.byte_to_char(offset.saturating_sub(self.bom_length).min(rope.len_bytes()));
        let line = rope.char_to_line(character);
        let column =
            rope.char_to_utf16_cu(character) - rope.char_to_utf16_cu(rope.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }
}

/// Converts the spans of `text` to the form that the index stores.
pub(crate) fn locator(text: &str) -> Box<dyn Fn(Span) -> LineRange> {
    let text = ClientText::of_file(text);
    Box::new(move |span| place_of(text.range(span)))
}

pub(crate) fn place_of(Range { start, end }: Range) -> LineRange {
    [start.line, start.character, end.line, end.character]
}

pub(crate) fn range_of([line, column, end_line, end_column]: LineRange) -> Range {
    Range::new(Position::new(line, column), Position::new(end_line, end_column))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lf_cr_and_crlf_end_a_line() {
        let source = "a\u{2028}\u{c}\u{85}b\rc\r\n😀d\ne";
        let text = ClientText::of_buffer(source);
        for (letter, line, column) in [('b', 0, 4), ('c', 1, 0), ('d', 2, 2), ('e', 3, 0)] {
            let (offset, position) = (source.find(letter).unwrap(), Position::new(line, column));
            assert_eq!((text.position(offset), text.offset(position)), (position, offset));
        }
    }

    #[test]
    fn positions_out_of_range_are_clamped() {
        let text = ClientText::of_buffer("😀\r\nb");
        let offsets = [(0, 1), (0, 9), (1, 9), (9, 0)]
            .map(|(line, column)| text.offset(Position::new(line, column)));
        assert_eq!(offsets, [0, 4, 7, 7]);
    }

    #[test]
    fn a_byte_order_mark_takes_no_column() {
        assert_eq!(ClientText::of_file("\u{FEFF}ab").position(4), Position::new(0, 1));
    }
}
