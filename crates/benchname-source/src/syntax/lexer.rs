//! Splits JavaScript or C into tokens, many times faster than a parser.

use benchname_grammar::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Comment,
    /// With its quotes.
    String,
    /// An identifier, a keyword, or a part of a number.
    Word,
    /// Any other character, alone.
    Sign(u8),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

/// The tokens of a source. They end early at what only a parser can read: a template, what may be
/// a regular expression or markup, a continued line, an open string or comment, or code that is
/// not ASCII.
pub(crate) struct Tokens<'s> {
    source: &'s str,
    at: usize,
    /// True if the last token surely ends a value, so that `/` divides and `<` compares.
    follows_value: bool,
    /// The last token, if it is a word. Otherwise empty.
    word: Span,
    /// For each open parenthesis: whether it follows a keyword such as `if`.
    parentheses: Vec<bool>,
}

/// Words after which an expression or a statement starts.
const KEYWORDS: [&str; 17] = [
    "await",
    "break",
    "case",
    "continue",
    "default",
    "delete",
    "do",
    "else",
    "extends",
    "in",
    "instanceof",
    "of",
    "return",
    "throw",
    "typeof",
    "void",
    "yield",
];

impl<'s> Tokens<'s> {
    /// Reads from `start`, which is in no token.
    pub(crate) fn new(source: &'s str, start: usize) -> Self {
        Self {
            source,
            at: start,
            follows_value: false,
            word: Span::default(),
            parentheses: Vec::new(),
        }
    }

    /// Whether all of the source was read.
    pub(crate) fn is_done(&self) -> bool {
        self.at == self.source.len()
    }

    fn note(&mut self, Token { kind, span }: Token) {
        match kind {
            Kind::Comment => return,
            Kind::Sign(b'(') => {
                self.parentheses.push(matches!(
                    &self.source[self.word],
                    "if" | "for" | "while" | "with" | "await"
                ));
                self.follows_value = false;
            }
            Kind::Sign(b')') => self.follows_value = self.parentheses.pop() == Some(false),
            // The second sign of `<<` is no markup.
            Kind::Sign(b'<') => self.follows_value = self.source[span.end..].starts_with('<'),
            Kind::Sign(sign) => self.follows_value = sign == b']',
            Kind::String | Kind::Word => self.follows_value = true,
        }
        self.word = if kind == Kind::Word { span } else { Span::default() };
    }

    fn follows_value(&self) -> bool {
        self.follows_value && !KEYWORDS.contains(&&self.source[self.word])
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let rest = self.source.as_bytes()[self.at..].trim_ascii_start();
        self.at = self.source.len() - rest.len();
        let (kind, length) = match *rest {
            [first, ..] if is_of_word(first) => {
                (Kind::Word, rest.iter().take_while(|&&it| is_of_word(it)).count())
            }
            [] | [b'`' | b'\\' | 128.., ..] | [b'<', b'!', ..] | [b'-', b'-', b'>', ..] => {
                return None;
            }
            [b'#', b'!', ..] => return None,
            [b'/', b'/', ..] => {
                let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                // U+2028 and U+2029 end a line of JavaScript.
                let has_end = memchr::memchr(0xE2, &rest[..length]).is_some()
                    && self.source[self.at..][..length].contains(['\u{2028}', '\u{2029}']);
                (Kind::Comment, (rest[length - 1] != b'\\' && !has_end).then_some(length)?)
            }
            [b'/', b'*', ..] => {
                let end =
                    memchr::memchr_iter(b'/', rest).find(|&at| at > 2 && rest[at - 1] == b'*');
                (Kind::Comment, end? + 1)
            }
            [b'/' | b'<', ..] if !self.follows_value() => return None,
            [b'\'' | b'"', ..] => (Kind::String, string_length(rest)?),
            [sign, ..] => (Kind::Sign(sign), 1),
        };
        self.at += length;
        let token = Token { kind, span: Span::new(self.at - length, self.at) };
        self.note(token);
        Some(token)
    }
}

pub(crate) fn is_of_word(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The length of the string that `rest` starts with, if it ends on its line.
pub(crate) fn string_length(rest: &[u8]) -> Option<usize> {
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

/// The comments that a source starts with. A licence is a quarter of a typical benchmark.
pub(crate) fn leading_comments(source: &str) -> Vec<Span> {
    Tokens::new(source, 0).take_while(|it| it.kind == Kind::Comment).map(|it| it.span).collect()
}
