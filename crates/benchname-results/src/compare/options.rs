use std::collections::BTreeMap;
use std::fmt;

use benchname_grammar::Name;

use super::Filter;

/// What to compare, and how.
#[derive(Clone, Debug)]
pub struct Options {
    /// A benchmark must match each of these.
    pub filters: Vec<Filter>,
    /// What the columns differ in: parameters, `method`, `package` or `language`. If empty,
    /// the language and the facets that name no case.
    pub columns: Vec<String>,
    /// What the rows differ in, in the same words. Whatever is in neither list then tells tables
    /// apart. If empty, every parameter that is not in `columns`.
    pub rows: Vec<String>,
    /// The input or the column that the others are compared with. If None, the first.
    pub baseline: Option<String>,
    /// Which repeat stands for a run.
    pub statistic: Statistic,
    /// The unit of the tables.
    pub unit: Unit,
    /// For [`Unit::Elements`], the parameters that may count the elements, in order of priority.
    pub element_counts: Vec<String>,
    /// The libraries that may stand in the place of the base, as in `c::cephes::sin`.
    pub libraries: Vec<String>,
    /// The words that were renamed.
    pub aliases: Aliases,
}

/// Old words, each with its replacement. Results line up by the replacement.
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    /// For the names of parameters.
    pub parameters: BTreeMap<String, String>,
    /// For facets.
    pub facets: BTreeMap<String, String>,
}

impl Aliases {
    pub(super) fn parameter<'a>(&'a self, name: &'a str) -> &'a str {
        latest(&self.parameters, name)
    }

    /// The same, unless `name` has both the old and the new word, and so means two things by them.
    pub(super) fn parameter_in<'a>(&'a self, name: &Name, parameter: &'a str) -> &'a str {
        let new = self.parameter(parameter);
        if name.parameter(new).is_some() { parameter } else { new }
    }

    pub(super) fn facet<'a>(&'a self, facet: &'a str) -> &'a str {
        latest(&self.facets, facet)
    }
}

/// Follows a word through repeated renames. The bound ends a cycle.
fn latest<'a>(aliases: &'a BTreeMap<String, String>, word: &'a str) -> &'a str {
    let renames = std::iter::successors(Some(word), |word| aliases.get(*word).map(String::as_str));
    renames.take(aliases.len() + 1).last().unwrap_or(word)
}

impl Default for Options {
    fn default() -> Self {
        Self {
            filters: Vec::new(),
            columns: Vec::new(),
            rows: Vec::new(),
            baseline: None,
            statistic: Statistic::default(),
            unit: Unit::default(),
            element_counts: ["len", "size"].map(String::from).into(),
            libraries: benchname_grammar::LIBRARIES.map(String::from).into(),
            aliases: Aliases::default(),
        }
    }
}

/// How the repeats of one run become one rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Statistic {
    /// Their median.
    #[default]
    Median,
    /// The highest.
    Fastest,
}

impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Median => "median",
            Self::Fastest => "fastest",
        })
    }
}

/// How a rate is shown. Ratios and changes are of speed in every unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// Operations a second.
    #[default]
    Operations,
    /// Seconds for one operation.
    Time,
    /// Elements a second.
    Elements,
}
