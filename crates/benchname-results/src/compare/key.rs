//! The components of a benchmark's name, in a form that sorts and compares.

use benchname_grammar::{Language, Parameter};

use super::Label;
use super::placed::Placed;
use super::value::SortableValue;

/// Some or all components of a name. The order of facets and of parameters has no meaning, so
/// both are sorted.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NameKey<'a> {
    pub(super) subject: Option<&'a str>,
    pub(super) method: Option<Option<&'a str>>,
    pub(super) variant: Option<LanguageVariant>,
    /// The facets that are not in the variant.
    pub(super) cases: Vec<SortableValue>,
    pub(super) parameters: Vec<(&'a str, SortableValue)>,
}

/// A language with its facets. Fewer facets sort first, so that `::square` and not
/// `::native,square` is the first column, and so the baseline.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LanguageVariant {
    language: Language,
    facet_count: usize,
    facets: Vec<SortableValue>,
}

impl<'a> NameKey<'a> {
    /// All components.
    pub(super) fn of(placed: &'a Placed<'_>) -> Self {
        let name = &placed.benchmark.name;
        let facets = placed.facets.iter().filter(|facet| !placed.cases.contains(facet));
        let (facets, cases) = (sorted(facets), sorted(placed.cases.iter()));
        let parameters =
            placed.parameters.iter().map(|&(name, value)| (name, SortableValue::new(value)));
        let mut parameters: Vec<_> = parameters.collect();
        parameters.sort();
        Self {
            subject: Some(&placed.subject),
            method: Some(placed.method),
            variant: Some(LanguageVariant {
                language: name.language(),
                facet_count: facets.len(),
                facets,
            }),
            cases,
            parameters,
        }
    }

    pub(super) fn label(&self) -> Label {
        let variant =
            self.variant.as_ref().map(|LanguageVariant { language, facets, .. }| match **facets {
                [] => language.to_string(),
                _ => format!(
                    "{language}::{}",
                    facets.iter().map(SortableValue::as_str).collect::<Vec<_>>().join(",")
                ),
            });
        let parameters = self.parameters.iter().map(|(name, value)| Parameter {
            name: (*name).to_owned(),
            value: value.as_str().to_owned(),
        });
        Label {
            subject: self.subject.map(str::to_owned),
            method: self.method.map(|method| method.map(str::to_owned)),
            variant,
            cases: self.cases.iter().map(|facet| facet.as_str().to_owned()).collect(),
            parameters: parameters.collect(),
        }
    }
}

fn sorted<'a>(facets: impl Iterator<Item = &'a &'a str>) -> Vec<SortableValue> {
    let mut facets: Vec<SortableValue> = facets.map(|facet| SortableValue::new(facet)).collect();
    facets.sort_unstable();
    facets
}
