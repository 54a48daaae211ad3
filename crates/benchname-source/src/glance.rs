//! Splits JavaScript or C into tokens, many times faster than a parser, to see what needs no parsing.

use benchname_grammar::Span;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Comment,
    /// With its quotes.
    String,
    /// An identifier, a keyword, or a part of a number.
    Word,
    /// Any other character, alone.
    Sign(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

/// The tokens of a source. They end early at what only a parser can read: a template, a regular
/// expression, a continued line, an open string or comment, or code that is not ASCII.
pub(crate) struct Tokens<'s> {
    source: &'s str,
    at: usize,
}

impl<'s> Tokens<'s> {
    /// Reads from `start`, which is in no token.
    pub(crate) fn new(source: &'s str, start: usize) -> Self {
        Self { source, at: start }
    }

    /// Whether all of the source was read.
    pub(crate) fn is_done(&self) -> bool {
        self.at == self.source.len()
    }

    /// Whether a `/` here divides.
    fn follows_value(&self) -> bool {
        const KEYWORDS: [&str; 12] = [
            "await", "case", "delete", "do", "else", "in", "of", "return", "throw", "typeof",
            "void", "yield",
        ];
        let before = self.source[..self.at].trim_ascii_end();
        let length = before.bytes().rev().take_while(|&it| is_of_word(it)).count();
        before.ends_with([')', ']'])
            || (length > 0 && !KEYWORDS.contains(&&before[before.len() - length..]))
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.source.as_bytes()[self.at..].trim_ascii_start();
        self.at = self.source.len() - rest.len();
        let (kind, length) = match *rest {
            [first, ..] if is_of_word(first) => {
                (Kind::Word, rest.iter().take_while(|&&it| is_of_word(it)).count())
            }
            [] | [b'`' | b'\\' | 128.., ..] => return None,
            [b'/', b'/', ..] => {
                let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                (Kind::Comment, (rest[length - 1] != b'\\').then_some(length)?)
            }
            [b'/', b'*', ..] => {
                let end =
                    memchr::memchr_iter(b'/', rest).find(|&at| at > 2 && rest[at - 1] == b'*');
                (Kind::Comment, end? + 1)
            }
            [b'/', ..] if !self.follows_value() => return None,
            [b'\'' | b'"', ..] => (Kind::String, string_length(rest)?),
            [sign, ..] => (Kind::Sign(sign), 1),
        };
        self.at += length;
        Some(Token { kind, span: Span::new(self.at - length, self.at) })
    }
}

fn is_of_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

fn string_length(rest: &[u8]) -> Option<usize> {
    let mut length = 1;
    while *rest.get(length).filter(|it| !b"\r\n".contains(it))? != rest[0] {
        length += if rest[length] == b'\\' { 2 } else { 1 };
    }
    Some(length + 1)
}

/// The comments that a source starts with. A licence is a quarter of a typical benchmark.
pub(crate) fn leading_comments(source: &str) -> Vec<Span> {
    Tokens::new(source, 0).take_while(|it| it.kind == Kind::Comment).map(|it| it.span).collect()
}
