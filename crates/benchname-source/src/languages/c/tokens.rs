//! Splits C or C++ into the tokens that its preprocessor sees.

use benchname_grammar::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    /// Blanks, a comment, or a line end that a backslash continues.
    Space,
    LineEnd,
    Word,
    Number,
    /// A string or a character, with its quotes.
    Literal,
    /// Punctuation: `##`, `...`, or any other single character.
    Sign,
}

/// The tokens of `text` from `start` on. Together they cover it.
pub(super) fn tokens(text: &str, mut start: usize) -> impl Iterator<Item = (TokenKind, Span)> {
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let bytes = rest.as_bytes();
        let run =
            |wanted: &dyn Fn(u8) -> bool| bytes.iter().take_while(|&&byte| wanted(byte)).count();
        let until = |end: &str, from: usize| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let (kind, length) = match *bytes {
            [] => return None,
            [b'\r' | b'\n', ..] => (TokenKind::LineEnd, 1),
            [b' ' | b'\t', ..] => (TokenKind::Space, run(&|byte| b" \t".contains(&byte))),
            [b'\\', b'\r', b'\n', ..] | [0xEF, 0xBB, 0xBF, ..] => (TokenKind::Space, 3),
            [b'\\', b'\r' | b'\n', ..] => (TokenKind::Space, 2),
            [b'/', b'/', ..] => (TokenKind::Space, run(&|byte| !b"\r\n".contains(&byte))),
            [b'/', b'*', ..] => (TokenKind::Space, until("*/", 2)),
            [b'R', b'"', ..] => {
                let delimiter = rest[2..].split('(').next().unwrap_or_default();
                (TokenKind::Literal, until(&format!("){delimiter}\""), 2))
            }
            [b'"' | b'\'', ..] => string_length(bytes)
                .map_or((TokenKind::Sign, 1), |length| (TokenKind::Literal, length)),
            [b'0'..=b'9', ..] => {
                (TokenKind::Number, run(&|byte| is_of_word(byte) || b".'".contains(&byte)))
            }
            [first, ..] if is_of_word(first) || !first.is_ascii() => {
                (TokenKind::Word, run(&|byte| is_of_word(byte) || !byte.is_ascii()))
            }
            [b'#', b'#', ..] => (TokenKind::Sign, 2),
            [b'.', b'.', b'.', ..] => (TokenKind::Sign, 3),
            _ => (TokenKind::Sign, 1),
        };
        start += length;
        Some((kind, Span::new(start - length, start)))
    })
}

/// The tokens from `start` to the end of the line, without spaces.
pub(super) fn rest_of_line(text: &str, start: usize) -> impl Iterator<Item = (TokenKind, Span)> {
    tokens(text, start)
        .take_while(|&(kind, _)| kind != TokenKind::LineEnd)
        .filter(|&(kind, _)| kind != TokenKind::Space)
}

/// Whether `word` is written as macros are by convention.
pub(super) fn looks_like_macro(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.bytes().all(|byte| is_of_word(byte) && !byte.is_ascii_lowercase())
}

fn is_of_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

/// The length of the string that `rest` starts with, if it ends on its line.
fn string_length(rest: &[u8]) -> Option<usize> {
    let mut length = 1;
    loop {
        match *rest.get(length)? {
            b'\r' | b'\n' => return None,
            b'\\' => length += 2,
            byte if byte == rest[0] => return Some(length + 1),
            _ => length += 1,
        }
    }
}
