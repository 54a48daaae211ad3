//! Decides from its name alone whether a benchmark is wanted, before it runs. Parts of the name may
//! be holes.

use benchname_grammar::{CaseWord, HOLE, Role, parse};

use super::placed::Placed;
use super::samples::{BenchmarkId, BenchmarkRates};
use super::value::SortableValue;
use super::{Options, subject};

/// Answers for the benchmarks of one file.
pub struct NameSelector<'o> {
    /// The filters, libraries and aliases.
    pub options: &'o Options,
    /// The name of the package.
    pub package: Option<String>,
    /// The path of the file.
    pub source: Option<&'o str>,
}

/// What a benchmark measures, whatever its language and library. Counterparts have equal cases.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its words after the aliases, sorted. A parameter comes with its value.
    words: Vec<(Role, String, Option<SortableValue>)>,
}

impl NameSelector<'_> {
    /// False if a filter drops this name, whatever its holes stand for.
    pub fn may_keep(&self, name: &str) -> bool {
        self.options.filters.is_empty()
            || self.with_placed(name, |placed| {
                self.options.filters.iter().all(|filter| filter.may_keep(placed))
            })
    }

    /// None if a facet, the method or a parameter's name is a hole.
    pub fn case(&self, name: &str) -> Option<Case> {
        let (parsed, Options { libraries, aliases, .. }) = (parse(name), self.options);
        let (name, mut words) = (parsed.name(), Vec::new());
        for CaseWord { role, text, .. } in parsed.case_words(libraries, || self.package.clone()) {
            if text.contains(HOLE) {
                return None;
            }
            let (word, value) = match role {
                Role::Facet => (aliases.facet(text), None),
                Role::Parameter => (aliases.parameter_in(&name, text), name.parameter(text)),
                _ => (text, None),
            };
            words.push((role, word.to_owned(), value.map(SortableValue::new)));
        }
        words.sort();
        Some(Case { words })
    }

    fn with_placed<T>(&self, text: &str, answer: impl FnOnce(&Placed<'_>) -> T) -> T {
        let origin =
            BenchmarkId { input: 0, text: text.to_owned(), source: self.source.map(Into::into) };
        let benchmark = BenchmarkRates { name: parse(text).name(), ..BenchmarkRates::default() };
        answer(&subject::place_in(self.package.clone(), &origin, &benchmark, self.options))
    }
}

impl Case {
    /// True if the two are equal, for some values of their holes.
    pub fn may_equal(&self, other: &Self) -> bool {
        self.words.len() == other.words.len()
            && self.words.iter().zip(&other.words).all(|((role, word, value), theirs)| {
                let has_hole = value.iter().chain(&theirs.2).any(|v| v.as_str().contains(HOLE));
                (role, word) == (&theirs.0, &theirs.1) && (has_hole || *value == theirs.2)
            })
    }
}
