//! What a name lines up with in the package's other files and languages.

use benchname_grammar::{CaseWord, Role};
use benchname_source::Template;

use super::Package;
use super::cases::SearchArea;
use super::index::NameId;
use crate::model::Settings;
use crate::words::spelling::is_typo;

/// Another name of the package that lines up with a name, or would but for one slip.
#[derive(Clone, Copy, Debug)]
pub struct Counterpart<'p> {
    /// The other name.
    pub id: NameId,
    /// How the two differ.
    pub relation: Relation<'p>,
}

/// How a name differs from its counterpart.
#[derive(Clone, Copy, Debug)]
pub enum Relation<'p> {
    /// They have the same words.
    Same,
    /// They have other facets, and so are variants to compare side by side.
    OtherFacets,
    /// They differ in one word that is most likely meant to be the same.
    Slip {
        /// The word in the name that was asked about.
        own: CaseWord<'p>,
        /// The word in its counterpart.
        other: CaseWord<'p>,
    },
}

impl<'p> Package<'p> {
    /// The other names that measure the same case as `id`, or would but for one slip.
    /// They are compared by their words. Values count only to tell what a parameter means.
    pub fn counterparts(&self, id: NameId, settings: &Settings) -> Vec<Counterpart<'p>> {
        let cases = self.cases(settings);
        let Some(own) = cases.words(id) else { return Vec::new() };
        let slips = self.slips(id, settings, &[SearchArea::JavaScript, SearchArea::OtherLanguages]);
        let mut found = slips.clone();
        let is_no_facet = |word: &&CaseWord| word.role != Role::Facet;
        for (other, _) in self.names().filter(|&(other, _)| other != id) {
            let Some(theirs) = cases.words(other) else { continue };
            if own == theirs {
                found.push(Counterpart { id: other, relation: Relation::Same });
            } else if own.iter().filter(is_no_facet).eq(theirs.iter().filter(is_no_facet))
                && slips.binary_search_by_key(&other, |slip| slip.id).is_err()
            {
                found.push(Counterpart { id: other, relation: Relation::OtherFacets });
            }
        }
        found.sort_by_key(|counterpart| counterpart.id);
        found
    }

    /// The counterparts of `id` within `scopes` that have a slip, in order.
    pub(crate) fn slips(
        &self,
        id: NameId,
        settings: &Settings,
        scopes: &[SearchArea],
    ) -> Vec<Counterpart<'p>> {
        let cases = self.cases(settings);
        let mut slips = Vec::new();
        for (at, own, other) in cases.one_word_apart(&cases.words(id).unwrap_or_default(), scopes) {
            if is_slip((self.name(id), own), (self.name(at), other)) {
                slips.push(Counterpart { id: at, relation: Relation::Slip { own, other } });
            }
        }
        slips
    }
}

/// Whether two words that stand in each other's place are meant to be one.
fn is_slip((name, own): (&Template, CaseWord), (other, theirs): (&Template, CaseWord)) -> bool {
    match (own.role, theirs.role) {
        (Role::Parameter, Role::Parameter) => {
            let (a, b) = (name.values_of(own.text), other.values_of(theirs.text));
            a.iter().any(|value| b.contains(value)) || (may_be_sweep(&a) && may_be_sweep(&b))
        }
        (Role::Parameter, _) | (_, Role::Parameter) => false,
        (a, b) if a == b => is_typo(own.text, theirs.text),
        _ => own.text == theirs.text,
    }
}

fn may_be_sweep(values: &[String]) -> bool {
    values.len() != 1 && values.iter().all(|value| value.parse::<u64>().is_ok())
}
