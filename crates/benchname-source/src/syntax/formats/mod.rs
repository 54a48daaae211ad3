//! Readers of format strings. They work on text alone, and never fail.

pub(crate) mod braces;
pub mod fortran;
mod printf;

use benchname_grammar::Span;

/// A family of format strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `@stdlib/string/format`.
    Stdlib,
    /// Node's `util.format`.
    Node,
    /// `printf` in C and C++.
    C,
    /// Python's `%` operator.
    Python,
    /// Python's `str.format`.
    Braces,
    /// Julia's `@printf`.
    Julia,
    /// R's `sprintf`.
    R,
    /// Fortran's edit descriptors, which [`fortran::read`] reads.
    Fortran,
}

/// A part of a format string that is more than plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A doubled character that prints once, such as `%%`.
    Escape(Span),
    /// A place for an argument.
    Specifier(Specifier),
}

/// A place for an argument, such as `%5d`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Specifier {
    /// All of it.
    pub span: Span,
    /// Which argument it takes.
    pub argument: Selector,
    /// The arguments that give its width and its precision: `*`, `*2$`, or a nested `{}`.
    pub extras: Vec<Selector>,
    /// What it expects.
    pub conversion: Conversion,
    /// The minimum width, if the value is padded with blanks, and where that is written.
    pub width: Option<(usize, Span)>,
    /// Whether those blanks follow the value.
    pub pads_right: bool,
    /// True if it changes how the value prints, other than by padding.
    pub alters: bool,
    /// Where a flag asks for a blank in front of a number that is not negative.
    pub sign_blank: Option<Span>,
    /// How it prints a number, if that notation is supported.
    pub notation: Option<Notation>,
}

/// How a [`Specifier`] prints a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A whole number.
    Integer {
        /// The base.
        radix: u32,
        /// The minimum number of digits, padded with zeros.
        digits: usize,
        /// Whether a negative number gets a minus sign, and does not wrap around.
        is_signed: bool,
    },
    /// This many digits after the point.
    Fixed(usize),
}

/// Which argument a [`Specifier`] takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selector {
    /// The argument after the one that was taken last.
    #[default]
    Next,
    /// The one at this index, from 0.
    Index(usize),
    /// The one with the keyword at this span.
    Keyword(Span),
}

/// What a [`Specifier`] expects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Conversion {
    /// Any value, or in C a string.
    #[default]
    Text,
    /// A number.
    Number,
    /// A character.
    Character,
    /// No argument: C's `%m` prints the message for the last error.
    Nothing,
    /// The dialect has no such specifier.
    Invalid,
}

impl Dialect {
    /// The specifiers and escapes of `format`, in order.
    pub fn read(self, format: &str) -> Vec<Token> {
        match self {
            Self::Braces => braces::read(format),
            Self::Fortran => Vec::new(),
            _ => printf::read(format, self),
        }
    }

    /// Whether the arguments for a width and a precision come after the value's.
    pub(crate) fn takes_value_first(self) -> bool {
        self == Self::Braces
    }

    /// The characters that are doubled to print as themselves.
    pub(crate) fn doubled(self) -> &'static str {
        match self {
            Self::Braces => "{}",
            Self::Fortran => "",
            _ => "%",
        }
    }
}

/// A position in a format string.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.next().is_some()
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// A number and its span. One that overflows is the largest there is.
    fn number(&mut self) -> Option<(usize, Span)> {
        let start = self.at;
        let digits = self.take(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), self.since(start)))
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }
}
