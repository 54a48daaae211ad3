//! String literals: from source to text, and back.

use benchname_grammar::{HOLE, Span};

use crate::limits;

/// How text is spelled inside one literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quoting {
    pub(crate) quote: char,
    pub(crate) escapes: Escapes,
    /// Characters that stand for themselves only when doubled, such as a format string's `%`.
    pub(crate) doubled: &'static str,
    /// Whether `$` starts an interpolation.
    pub(crate) interpolates: bool,
    /// Whether it holds just one character.
    pub(crate) is_character: bool,
    /// How many blanks are dropped after each line end.
    pub(crate) indent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escapes {
    /// A backslash starts an escape, and a number in it is the code of a character.
    Backslash,
    /// As `Backslash`, but `\x` and octal escapes give bytes.
    Bytes,
    /// As `Bytes`, but `\x` takes every hexadecimal digit that follows.
    C,
    /// As `Backslash`, but the backslash of an unknown escape stays.
    Python,
    /// The quote is doubled, and `&` continues a line.
    Fortran,
    Raw,
}

/// A string literal, decoded.
#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub(crate) string: String,
    /// Each range of the string with the source that spells it: byte for byte, or as one escape.
    pub(crate) pieces: Vec<(Span, Span)>,
    pub(crate) quoting: Quoting,
}

impl Escapes {
    fn has_backslashes(self) -> bool {
        !matches!(self, Self::Fortran | Self::Raw)
    }
}

impl Quoting {
    pub(crate) const CHARACTER: Self = Self { is_character: true, ..Self::new('\'', Escapes::C) };

    pub(crate) const fn new(quote: char, escapes: Escapes) -> Self {
        Self { quote, escapes, doubled: "", interpolates: false, is_character: false, indent: 0 }
    }

    /// How `text` is written inside the literal, if it can be.
    pub(crate) fn encode(self, text: &str) -> Option<String> {
        if self.is_character && text.chars().count() != 1 {
            return None;
        }
        let mut spelled = String::new();
        for c in text.chars() {
            let is_special = c == self.quote || c == '\\' || (c == '$' && self.interpolates);
            let has_backslashes = self.escapes.has_backslashes();
            match c {
                HOLE => return None,
                '\n' if has_backslashes => spelled.push_str("\\n"),
                '\t' if has_backslashes => spelled.push_str("\\t"),
                _ if c.is_control() => return None,
                _ if self.doubled.contains(c) => spelled.extend([c, c]),
                _ if has_backslashes && is_special => spelled.extend(['\\', c]),
                _ if self.escapes == Escapes::Fortran && c == self.quote => spelled.extend([c, c]),
                _ => spelled.push(c),
            }
        }
        Some(spelled)
    }

    /// As [`Self::encode`], for text that follows the source `before`. In C a `\x` takes every
    /// hexadecimal digit after it, so a new literal has to start there.
    pub(crate) fn encode_after(self, before: &str, text: &str) -> Option<String> {
        let is_digit = |c: char| c.is_ascii_hexdigit();
        let joins_escape = self.escapes == Escapes::C
            && text.starts_with(is_digit)
            && before.trim_end_matches(is_digit).ends_with("\\x");
        Some(if joins_escape { "\" \"" } else { "" }.to_owned() + &self.encode(text)?)
    }
}

/// Decodes the `content` of a literal. It stops shortly after the limit on a name's length.
pub(crate) fn decode(source: &str, content: Span, quoting: Quoting) -> Literal {
    let mut literal = Literal { string: String::new(), pieces: Vec::new(), quoting };
    let (mut plain, mut at) = (content.start, content.start);
    while let Some(c) = source[at..content.end].chars().next() {
        if literal.string.len() + at - plain > limits::NAME_LENGTH {
            break;
        }
        let Some((meaning, length)) = special(&source[at..content.end], c, quoting) else {
            at += c.len_utf8();
            continue;
        };
        if plain < at {
            literal.push(&source[plain..at], Span::new(plain, at));
        }
        if let Some(c) = meaning {
            let c = if c == HOLE { char::REPLACEMENT_CHARACTER } else { c };
            literal.push(c.encode_utf8(&mut [0; 4]), Span::new(at, at + length));
        }
        at += length;
        plain = at;
    }
    if plain < at || literal.pieces.is_empty() {
        literal.push(&source[plain..at], Span::new(plain, at));
    }
    literal
}

impl Literal {
    fn push(&mut self, text: &str, source: Span) {
        self.pieces.push((Span::new(0, text.len()).shifted(self.string.len()), source));
        self.string.push_str(text);
    }
}

/// If the first character `c` of `rest` starts an escape: the character that it prints, and its length.
fn special(rest: &str, c: char, quoting: Quoting) -> Option<(Option<char>, usize)> {
    let after = &rest[c.len_utf8()..];
    let is_doubled = || quoting.doubled.contains(c) || c == quoting.quote;
    match (c, quoting.escapes) {
        ('a'..='z', _) => None,
        (HOLE, _) => Some((Some(c), c.len_utf8())),
        ('\r' | '\n', _) if c == '\r' || quoting.indent > 0 => {
            let end = 1 + usize::from(rest.starts_with("\r\n"));
            let blanks = rest[end..].bytes().take(quoting.indent.into());
            Some((Some('\n'), end + blanks.take_while(|byte| b" \t".contains(byte)).count()))
        }
        ('\\', Escapes::Bytes | Escapes::C) if byte(rest, quoting.escapes).is_some() => {
            Some(bytes(rest, quoting.escapes))
        }
        ('\\', escapes) if escapes.has_backslashes() => {
            escape(after, quoting.escapes).map(|(meaning, length)| (meaning, length + 1))
        }
        ('&', Escapes::Fortran) => {
            let next = after.trim_start_matches([' ', '\t']).strip_prefix(['\r', '\n'])?;
            let next = next.trim_start();
            Some((None, rest.len() - next.strip_prefix('&').unwrap_or(next).len()))
        }
        _ if c == quoting.quote && quoting.escapes != Escapes::Fortran => None,
        _ if after.starts_with(c) && is_doubled() => Some((Some(c), 2)),
        _ => None,
    }
}

/// The byte that an escape at the start of `rest` gives, and the length of the escape.
fn byte(rest: &str, escapes: Escapes) -> Option<(u8, usize)> {
    let (digits, radix, most) = match rest.strip_prefix("\\x") {
        Some(digits) => (digits, 16, if escapes == Escapes::C { usize::MAX } else { 2 }),
        None => (rest.strip_prefix('\\')?, 8, 3),
    };
    let values = digits.chars().take(most).map_while(|c| c.to_digit(radix));
    let (value, count) =
        values.fold((0, 0), |(sum, n), digit| ((sum * radix + digit) & 0xFF, n + 1));
    (count > 0).then_some((u8::try_from(value).ok()?, rest.len() - digits.len() + count))
}

/// The character that the byte escapes at the start of `rest` encode in UTF-8, and their length.
fn bytes(rest: &str, escapes: Escapes) -> (Option<char>, usize) {
    let (mut bytes, mut length) = (Vec::new(), 0);
    while let Some((value, more)) = byte(&rest[length..], escapes) {
        bytes.push(value);
        length += more;
        match str::from_utf8(&bytes) {
            Ok(text) => return (text.chars().next(), length),
            Err(error) if error.error_len().is_some() => break,
            Err(_) => {}
        }
    }
    (Some(char::REPLACEMENT_CHARACTER), length)
}

/// The meaning and the length of what follows a backslash.
fn escape(rest: &str, escapes: Escapes) -> Option<(Option<char>, usize)> {
    let first = rest.chars().next()?;
    let code = |skip: usize, radix: u32, most: usize| {
        let digits = rest[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let code = u32::from_str_radix(&rest[skip..skip + digits], radix).ok()?;
        Some((code, skip + digits))
    };
    let (code, length) = match first {
        '\r' if rest.starts_with("\r\n") => return Some((None, 2)),
        '\r' | '\n' => return Some((None, 1)),
        'n' => (0x0A, 1),
        'r' => (0x0D, 1),
        't' => (0x09, 1),
        'a' if escapes != Escapes::Backslash => (0x07, 1),
        'b' => (0x08, 1),
        'f' => (0x0C, 1),
        'v' => (0x0B, 1),
        '0'..='7' => code(0, 8, 3)?,
        'x' => code(1, 16, 2)?,
        'U' => code(1, 16, 8)?,
        'u' if rest[1..].starts_with('{') => code(2, 16, 6)
            .filter(|&(_, end)| rest[end..].starts_with('}'))
            .map(|(character, end)| (character, end + 1))?,
        'u' => {
            let (high, length) = code(1, 16, 4)?;
            let low = rest[length..].starts_with("\\u").then(|| code(length + 2, 16, 4)).flatten();
            match (high, low) {
                (0xD800..0xDC00, Some((low @ 0xDC00..0xE000, length))) => {
                    (0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00), length)
                }
                _ => (high, length),
            }
        }
        _ if escapes == Escapes::Python && !"\\'\"".contains(first) => return None,
        _ => (u32::from(first), first.len_utf8()),
    };
    Some((Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)), length))
}
