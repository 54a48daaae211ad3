//! The kinds of value that stdlib's parameters take.

use benchname_grammar::vocabulary::{
    BOOLEANS, CBLAS, DTYPES, ORDERS, SIDES, SIZES, TRANSPOSITIONS, TRIANGLES,
};

/// A kind of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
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

impl ValueKind {
    /// The kind that a parameter takes, by its name: `xorder` and `order(A)` take an order.
    pub(crate) fn of_parameter(name: &str) -> Option<Self> {
        let stem = name.split('(').next()?;
        Some(match (stem, stem.strip_prefix(['d', 'w', 'x', 'y', 'z'])) {
            _ if SIZES.contains(&name) || name == "ndims" => Self::Number,
            ("shape" | "dims", _) => Self::List,
            ("order", _) | (_, Some("order")) => Self::Order,
            (_, Some("type")) => Self::DataType,
            ("trans", _) => Self::Transposed,
            ("uplo", _) => Self::Triangle,
            ("side", _) => Self::Side,
            _ => return None,
        })
    }

    /// The kind of a value that can have only one.
    pub(crate) fn of_value(value: &str) -> Option<Self> {
        if value.split(',').all(|part| number(part).is_some()) {
            return Some(if value.contains(',') { Self::List } else { Self::Number });
        }
        let kinds = [Self::DataType, Self::Order, Self::Boolean, Self::Transposition];
        kinds.into_iter().find(|kind| kind.values().contains(&value))
    }

    /// The kind of `parameter=value`, if that kind has few values and `value` is one of them.
    pub(crate) fn of_pair(parameter: &str, value: &str) -> Option<Self> {
        let by_name = Self::of_parameter(parameter)?;
        let has_value = |kind: &Self| kind.values().contains(&value);
        match by_name {
            Self::Transposed => [by_name, Self::Transposition].into_iter().find(has_value),
            _ => Some(by_name).filter(has_value),
        }
    }

    /// All values of this kind, if they are few.
    pub(crate) fn values(self) -> &'static [&'static str] {
        match self {
            Self::Number | Self::List => &[],
            Self::DataType => DTYPES,
            Self::Order => ORDERS,
            Self::Boolean | Self::Transposed => BOOLEANS,
            Self::Transposition => TRANSPOSITIONS,
            Self::Triangle => TRIANGLES,
            Self::Side => SIDES,
        }
    }

    /// The value of this kind that a string or a constant of CBLAS stands for.
    pub(crate) fn value_in_code(self, word: &str) -> Option<&'static str> {
        let word = CBLAS.iter().find(|(name, _)| *name == word).map_or(word, |(_, word)| word);
        if self == Self::Transposed && TRANSPOSITIONS.contains(&word) {
            return Some(if word == "no-transpose" { "false" } else { "true" });
        }
        self.values().iter().copied().find(|value| *value == word)
    }

    /// True if an array of one data type may hold the data of one of the other, or be its result:
    /// floats for complex numbers, and bytes for booleans.
    pub(crate) fn may_back(a: &str, b: &str) -> bool {
        [(a, b), (b, a)].iter().any(|&(a, b)| {
            (a.starts_with("complex") && b.starts_with("float")) || (a, b) == ("bool", "uint8")
        })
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

/// The number that `text` spells in digits.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
