//! The kinds of value that stdlib's parameters take, and how code spells those values.

use benchname_grammar::Span;
use benchname_source::Word;

use crate::spelling::folded;
use crate::vocabulary::{DTYPES, ORDERS};

/// A kind of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    /// A shape, or another list of numbers.
    List,
    DataType,
    Order,
    Boolean,
    /// Whether a matrix is transposed, written `true` or `false`.
    Transposed,
    /// The same, written as BLAS functions take it.
    Transposition,
    Triangle,
    Side,
}

impl Kind {
    /// The kind that a parameter takes, by its name: `xorder` and `order(A)` take an order.
    pub(crate) fn of_parameter(name: &str) -> Option<Self> {
        let stem = name.split('(').next()?;
        Some(match (stem, stem.get(1..)) {
            ("len" | "size" | "ndims", _) => Self::Number,
            ("shape" | "dims", _) => Self::List,
            ("order", _) | (_, Some("order")) if stem != "border" => Self::Order,
            (_, Some("type")) if stem.starts_with(['d', 'w', 'x', 'y', 'z']) => Self::DataType,
            ("trans", _) => Self::Transposed,
            ("uplo", _) => Self::Triangle,
            ("side", _) => Self::Side,
            _ => return None,
        })
    }

    /// The kind of a value that can have only one.
    pub(crate) fn of_value(value: &str) -> Option<Self> {
        let is_number = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
        };
        let mut kinds =
            [Self::DataType, Self::Order, Self::Boolean, Self::Transposition].into_iter();
        match value {
            _ if is_number(value) => Some(Self::Number),
            _ if value.split(',').all(is_number) => Some(Self::List),
            _ => kinds.find(|kind| kind.values().contains(&value)),
        }
    }

    /// All values of this kind, if they are few.
    pub(crate) fn values(self) -> &'static [&'static str] {
        match self {
            Self::Number | Self::List => &[],
            Self::DataType => DTYPES,
            Self::Order => ORDERS,
            Self::Boolean | Self::Transposed => &["true", "false"],
            Self::Transposition => &["no-transpose", "transpose", "conjugate-transpose"],
            Self::Triangle => &["upper", "lower"],
            Self::Side => &["left", "right"],
        }
    }

    /// The value of this kind that a word of code stands for, as `Int8Array` does for `int8`.
    fn value_in_code(self, word: &str) -> Option<&'static str> {
        let word = folded(word);
        let word = match (self, word.strip_prefix("cblas").unwrap_or(&word)) {
            (Self::Transposed, _) => {
                let transposition = Self::Transposition.value_in_code(&word)?;
                return Some(if transposition == "no-transpose" { "false" } else { "true" });
            }
            (Self::DataType, "uint8clampedarray") => "uint8c",
            (Self::DataType, "booleanarray") => "bool",
            (Self::DataType, word) => word.strip_suffix("array").unwrap_or(word),
            (_, "colmajor") => "columnmajor",
            (_, "notrans") => "notranspose",
            (_, "trans") => "transpose",
            (_, "conjtrans") => "conjugatetranspose",
            (_, word) => word,
        };
        self.values()
            .iter()
            .copied()
            .find(|value| value.bytes().filter(|&byte| byte != b'-').eq(word.bytes()))
    }

    /// The values of this kind that `words` stand for, each with its source.
    pub(crate) fn values_in(self, words: &[Word]) -> Vec<(&'static str, Span)> {
        words.iter().filter_map(|word| Some((self.value_in_code(&word.text)?, word.span))).collect()
    }

    /// The kind, for a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::List => "a list of numbers",
            Self::DataType => "a data type",
            Self::Order => "a memory order",
            Self::Boolean | Self::Transposed => "a boolean",
            Self::Transposition => "a transpose operation",
            Self::Triangle => "a triangle",
            Self::Side => "a side",
        }
    }
}
