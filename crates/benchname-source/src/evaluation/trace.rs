//! What reaches the timed code of one benchmark, as plain data.

use std::sync::Arc;

use benchname_grammar::Span;

/// A value that a benchmark is given, or that reaches its timed code.
#[derive(Clone, Debug, PartialEq)]
pub enum TracedValue {
    /// A number.
    Number(f64),
    /// A boolean.
    Boolean(bool),
    /// A string, and its source if one literal spells it.
    Text(Arc<str>, Option<Span>),
    /// A number, boolean or string whose value is not known, or `null`.
    Scalar,
    /// The elements of a list.
    List(Arc<[TracedValue]>),
    /// The members of an object.
    Object(Arc<[(String, TracedValue)]>),
    /// An array from a known maker.
    Array(Arc<TracedArray>),
    /// The function of this file that has this index.
    Function(usize),
    /// What the module at this path exports. The path is empty if it is not known.
    Module(Arc<str>),
    /// A name that the file does not define, such as `Math` or a function from a header.
    Global(Arc<str>),
    /// A member of a value.
    Member(Arc<TracedValue>, Arc<str>),
    /// The result of calling or constructing a value with these arguments.
    Returned(Arc<TracedValue>, Arc<[TracedValue]>),
    /// Anything.
    Unknown,
}

/// What the call that made an array says about it. A default is not known.
#[derive(Clone, Debug, PartialEq)]
pub struct TracedArray {
    /// The size of each dimension. Empty if they are not known.
    pub shape: Vec<f64>,
    /// Its data type.
    pub dtype: TracedValue,
    /// Its memory order. [`TracedValue::Scalar`] for an array that has none.
    pub order: TracedValue,
}

/// One call in timed code, or one use of a member.
#[derive(Clone, Debug)]
pub struct TimedUse {
    /// The callee, or the member.
    pub target: TracedValue,
    /// What is done with it.
    pub access: Access,
    /// The arguments of a call.
    pub arguments: Vec<TracedValue>,
    /// True if it is part of a condition, as the check of a result is.
    pub is_check: bool,
    /// The code of the callee or the member.
    pub span: Span,
    /// The timed code that leads to it, before macros are mapped back.
    pub(crate) region: Span,
}

/// What timed code does with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It calls it.
    Call,
    /// It reads the member.
    Read,
    /// It assigns to the member.
    Assign,
}

impl TracedValue {
    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The numbers, if it is a list of them.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        match self {
            Self::List(elements) => elements.iter().map(Self::number).collect(),
            _ => None,
        }
    }

    /// The source of the literal that spells it, if it is such a string.
    pub fn literal(&self) -> Option<Span> {
        match self {
            Self::Text(_, literal) => *literal,
            _ => None,
        }
    }

    /// The text that it prints as, if that is known. A list has commas, and no brackets.
    pub fn printed(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Boolean(truth) => Some(truth.to_string()),
            Self::Text(text, _) => Some(text.to_string()),
            Self::List(elements) => {
                Some(elements.iter().map(Self::printed).collect::<Option<Vec<_>>>()?.join(","))
            }
            _ => None,
        }
    }

    /// The member `key`, if it is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(members) = self else { return None };
        members.iter().rfind(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// This value, and then each one that it is a member or a result of.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |value| match value {
            Self::Member(owner, _) | Self::Returned(owner, _) => Some(&**owner),
            _ => None,
        })
    }
}
