use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use benchname_grammar::Language;

use super::package;
use super::subject::Placed;
use super::value::Value;

/// Keeps the benchmarks that have a component: `c::`, `::native`, `:ndarray`, `len=10`, or a bare
/// word in any role. Alternatives are separated by `|`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter(String);

impl Filter {
    pub(super) fn keeps(&self, placed: &Placed<'_>) -> bool {
        self.0.split('|').any(|component| has(placed, component.trim()))
    }
}

fn has(placed: &Placed<'_>, component: &str) -> bool {
    let name = &placed.benchmark.name;
    let is_language = |word| Language::from_alias(word) == Some(name.language());
    let is_facet = |word| placed.facets.contains(&word);
    let is_method = |word| name.method() == Some(word);
    if let Some((parameter, value)) = component.trim_start_matches(':').split_once('=') {
        let actual = name.parameter(parameter.trim());
        actual.is_some_and(|actual| Value::new(actual) == Value::new(value.trim()))
    } else if let Some(facet) = component.strip_prefix("::") {
        is_facet(facet)
    } else if let Some(method) = component.strip_prefix(':') {
        is_method(method)
    } else if let Some(language) = component.strip_suffix("::") {
        is_language(language)
    } else {
        is_language(component)
            || is_facet(component)
            || is_method(component)
            || name.parameter(component).is_some()
            || name.base() == component
            || package::is_called(&placed.subject, component)
    }
}

impl FromStr for Filter {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
