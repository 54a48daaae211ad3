use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use benchname_grammar::{HOLE, Language, package};

use super::placed::Placed;
use super::value::SortableValue;
use crate::text::{excerpt, number};

/// Keeps the benchmarks that have a component: `c::`, `::native`, `:ndarray`, `len=10`,
/// `len>=1000`, or a bare word in any role. `!` before one, or `len!=10`, keeps those that lack it.
/// Alternatives are separated by `|`.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    text: String,
    alternatives: Vec<Alternative>,
}

/// Why text is not a [`Filter`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` needs a parameter and a number, as in `len>=1000`", excerpt(.0))]
pub struct FilterError(String);

#[derive(Clone, Debug, PartialEq)]
struct Alternative {
    is_negated: bool,
    component: FilterCondition,
}

#[derive(Clone, Debug, PartialEq)]
enum FilterCondition {
    Language(String),
    Facet(String),
    Method(String),
    Parameter(String, SortableValue),
    /// A parameter whose value lies on this side of the bound, or on it if that is inclusive.
    Range {
        parameter: String,
        side: Ordering,
        bound: f64,
        is_inclusive: bool,
    },
    Word(String),
}

impl Filter {
    pub(super) fn keeps(&self, placed: &Placed<'_>) -> bool {
        self.alternatives.iter().any(|it| it.component.is_in(placed) != it.is_negated)
    }

    /// True if it keeps a name with holes, for some values of the holes.
    pub(super) fn may_keep(&self, placed: &Placed<'_>) -> bool {
        self.keeps(placed)
            || self
                .alternatives
                .iter()
                .any(|alternative| alternative.component.depends_on_hole(placed))
    }

    /// True if it negates a component that no benchmark has, which suggests a typing error.
    pub(super) fn negates_nothing(&self, placed: &[Placed<'_>]) -> bool {
        let mut negated = self.alternatives.iter().filter(|it| it.is_negated);
        negated.any(|negated| !placed.iter().any(|it| negated.component.is_in(it)))
    }
}

impl Alternative {
    fn parse(text: &str) -> Result<Self, FilterError> {
        let (mut is_negated, rest) = match text.strip_prefix('!') {
            Some(rest) => (true, rest.trim_start()),
            None => (false, text),
        };
        let Some(at) = rest.find(['=', '<', '>']) else {
            return Ok(Self { is_negated, component: FilterCondition::word(rest) });
        };
        let (parameter, operator, value) =
            (rest[..at].trim_start_matches(':'), &rest[at..=at], &rest[at + 1..]);
        let component = if operator == "=" {
            is_negated ^= parameter.ends_with('!');
            let parameter = parameter.trim_end_matches('!').trim();
            FilterCondition::Parameter(parameter.into(), SortableValue::new(value.trim()))
        } else {
            let bound = number(value.strip_prefix('=').unwrap_or(value).trim());
            let bound = bound.filter(|_| !parameter.is_empty());
            FilterCondition::Range {
                parameter: parameter.trim().into(),
                side: if operator == "<" { Ordering::Less } else { Ordering::Greater },
                bound: bound.ok_or_else(|| FilterError(text.into()))?,
                is_inclusive: value.starts_with('='),
            }
        };
        Ok(Self { is_negated, component })
    }
}

impl FilterCondition {
    fn word(text: &str) -> Self {
        if let Some(facet) = text.strip_prefix("::") {
            Self::Facet(facet.into())
        } else if let Some(method) = text.strip_prefix(':') {
            Self::Method(method.into())
        } else if let Some(language) = text.strip_suffix("::") {
            Self::Language(language.into())
        } else {
            Self::Word(text.into())
        }
    }

    fn depends_on_hole(&self, placed: &Placed<'_>) -> bool {
        let is_unknown = |text: &str| text.contains(HOLE);
        match self {
            Self::Language(_) => false,
            Self::Word(word) if Language::from_alias(word).is_some() => false,
            Self::Word(_) => placed.has_unknown_word() || is_unknown(placed.benchmark.name.base()),
            Self::Facet(_) | Self::Method(_) => placed.has_unknown_word(),
            Self::Parameter(parameter, _) | Self::Range { parameter, .. } => {
                placed.has_unknown_word() || placed.parameter(parameter).is_some_and(is_unknown)
            }
        }
    }

    fn is_in(&self, placed: &Placed<'_>) -> bool {
        let name = &placed.benchmark.name;
        let is_language = |word: &str| Language::from_alias(word) == Some(name.language());
        let is_facet = |word: &str| placed.has_facet(word);
        let is_method = |word: &str| name.method() == Some(word);
        match self {
            Self::Language(word) => is_language(word),
            Self::Facet(word) => is_facet(word),
            Self::Method(word) => is_method(word),
            Self::Parameter(parameter, value) => placed
                .parameter(parameter)
                .is_some_and(|actual| SortableValue::new(actual) == *value),
            Self::Range { parameter, side, bound, is_inclusive } => {
                let actual = placed.parameter(parameter).and_then(number);
                let order = actual.and_then(|actual| actual.partial_cmp(bound));
                order.is_some_and(|order| order == *side || (*is_inclusive && order.is_eq()))
            }
            Self::Word(word) => {
                is_language(word)
                    || is_facet(word)
                    || is_method(word)
                    || placed.parameter(word).is_some()
                    || name.base() == word
                    || package::is_called(&placed.subject, word)
            }
        }
    }
}

impl FromStr for Filter {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Self, FilterError> {
        let alternatives = text.split('|').map(|it| Alternative::parse(it.trim()));
        Ok(Self { text: text.to_owned(), alternatives: alternatives.collect::<Result<_, _>>()? })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
