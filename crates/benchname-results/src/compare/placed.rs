use benchname_grammar::HOLE;

use super::samples::{BenchmarkId, BenchmarkRates};
use super::{Aliases, Note};

/// A benchmark, with its components as they line up: after the aliases, and with its package.
pub(super) struct Placed<'a> {
    pub(super) origin: &'a BenchmarkId,
    pub(super) benchmark: &'a BenchmarkRates,
    pub(super) aliases: &'a Aliases,
    /// The title of its table: a package where one is known, else an operation.
    pub(super) subject: String,
    /// None also where the method is part of the package's name, as in `python::beta:cdf`.
    pub(super) method: Option<&'a str>,
    pub(super) facets: Vec<&'a str>,
    /// The facets that name an implementation for certain: libraries, and a language's own name for
    /// the operation.
    pub(super) implementation: Vec<&'a str>,
    /// The facets that label its row, and not its column.
    pub(super) cases: Vec<&'a str>,
    /// The name and the value of each parameter.
    pub(super) parameters: Vec<(&'a str, &'a str)>,
    pub(super) note: Option<Note>,
}

impl<'a> Placed<'a> {
    pub(super) fn is_measured(&self) -> bool {
        !self.benchmark.rates.is_empty()
    }

    /// The value of a parameter, by its old or its new name.
    pub(super) fn parameter(&self, name: &str) -> Option<&'a str> {
        let find = |wanted| self.parameters.iter().find(|(name, _)| *name == wanted);
        find(name).or_else(|| find(self.aliases.parameter(name))).map(|(_, value)| *value)
    }

    /// True if it has a facet, by its old or its new name.
    pub(super) fn has_facet(&self, facet: &str) -> bool {
        self.facets.contains(&facet) || self.facets.contains(&self.aliases.facet(facet))
    }

    /// True if a facet, the method or a parameter's name is a hole.
    pub(super) fn has_unknown_word(&self) -> bool {
        let name = &self.benchmark.name;
        let parameters = self.parameters.iter().map(|(name, _)| *name);
        let mut words =
            name.facets().iter().map(String::as_str).chain(name.method()).chain(parameters);
        words.any(|word| word.contains(HOLE))
    }

    /// The words of the printed name that an alias replaced, sorted.
    pub(super) fn replaced_words(&self) -> Vec<&'a str> {
        let name = &self.benchmark.name;
        let facets = name.facets().iter().filter(|&facet| self.aliases.facet(facet) != facet);
        let parameters = name.parameters().iter().map(|parameter| &parameter.name);
        let parameters = parameters.filter(|&name| self.aliases.parameter(name) != name);
        let mut words: Vec<_> = facets.chain(parameters).map(String::as_str).collect();
        words.sort_unstable();
        words
    }
}
