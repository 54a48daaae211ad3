//! Decides from its name alone whether a benchmark is wanted, before it runs. Parts of the name may
//! be holes.

use benchname_grammar::{HOLE, parse};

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
    method: Option<String>,
    facets: Vec<String>,
    parameters: Vec<(String, SortableValue)>,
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
        self.with_placed(name, |placed| {
            let facets =
                placed.facets.iter().filter(|facet| !placed.implementation.contains(facet));
            let parameters = placed
                .parameters
                .iter()
                .map(|&(name, value)| (name.to_owned(), SortableValue::new(value)));
            let mut case = Case {
                method: placed.method.map(str::to_owned),
                facets: facets.map(|&facet| facet.to_owned()).collect(),
                parameters: parameters.collect(),
            };
            case.facets.sort();
            case.parameters.sort();
            (!placed.has_unknown_word()).then_some(case)
        })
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
        let is_hole = |value: &SortableValue| value.as_str().contains(HOLE);
        let mut pairs = self.parameters.iter().zip(&other.parameters);
        (&self.method, &self.facets, self.parameters.len())
            == (&other.method, &other.facets, other.parameters.len())
            && pairs.all(|((name, value), (other_name, other_value))| {
                name == other_name
                    && (value == other_value || is_hole(value) || is_hole(other_value))
            })
    }
}
