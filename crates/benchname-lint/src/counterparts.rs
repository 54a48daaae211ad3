//! What a name lines up with in the package's other files and languages.

use benchname_grammar::{Language, Role};
use benchname_source::Template;

use crate::cases::{NameId, Word};
use crate::package::Package;
use crate::settings::Settings;
use crate::spelling::is_typo;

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
        own: Word<'p>,
        /// The word in its counterpart.
        other: Word<'p>,
    },
}

/// A name is compared with at most this many names that differ from it in one word.
const MOST_COMPARED: usize = 500;

impl<'p> Package<'p> {
    /// The other names that measure the same case as `id`, or would but for one slip.
    /// They are compared by their words. Values count only to tell what a parameter means.
    pub fn counterparts(&self, id: NameId, settings: &Settings) -> Vec<Counterpart<'p>> {
        let cases = self.cases(settings);
        let Some(own) = cases.words(id) else { return Vec::new() };
        let slips = self.slips(id, settings, |_| true);
        let mut found = slips.clone();
        let is_no_facet = |word: &&Word| word.role != Role::Facet;
        for (other, _) in self.names().filter(|&(other, _)| other != id) {
            let relation = match cases.words(other) {
                Some(theirs) if own == theirs => Relation::Same,
                Some(theirs)
                    if own.iter().filter(is_no_facet).eq(theirs.iter().filter(is_no_facet))
                        && slips.binary_search_by_key(&other, |slip| slip.id).is_err() =>
                {
                    Relation::OtherFacets
                }
                _ => continue,
            };
            found.push(Counterpart { id: other, relation });
        }
        found.sort_by_key(|counterpart| counterpart.id);
        found
    }

    /// Of the counterparts of `id`, those with a slip whose file `is_wanted`.
    pub(crate) fn slips(
        &self,
        id: NameId,
        settings: &Settings,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<Counterpart<'p>> {
        let cases = self.cases(settings);
        let apart = cases.one_word_apart(id, is_wanted).take(MOST_COMPARED);
        let slips = apart.filter_map(|(at, own, other)| {
            is_slip((self.name(id), own), (self.name(at), other))
                .then_some(Counterpart { id: at, relation: Relation::Slip { own, other } })
        });
        let mut slips: Vec<_> = slips.collect();
        slips.sort_by_key(|slip| slip.id);
        slips
    }

    /// True if the names in the file `follower` are held to those in `model`.
    pub(crate) fn is_model(&self, model: usize, follower: usize) -> bool {
        let is_script = |file: usize| self.files[file].is(Language::JavaScript);
        is_script(model) && (!is_script(follower) || self.place(follower).twin == Some(model))
    }

    /// True if a name of one of these files is held to those of the other.
    pub(crate) fn are_related(&self, a: usize, b: usize) -> bool {
        self.is_model(a, b) || self.is_model(b, a)
    }

    /// The role in which names of other languages than that of `id` have `word`, if they agree.
    pub(crate) fn role_elsewhere(
        &self,
        id: NameId,
        word: &str,
        settings: &Settings,
    ) -> Option<Role> {
        let (cases, language) = (self.cases(settings), self.files[id.0].document.language());
        let mut roles = [Role::Facet, Role::Method, Role::Parameter].into_iter().filter(|&role| {
            cases.files_with(role, word).iter().any(|&file| !self.files[file].is(language))
        });
        roles.next().filter(|_| roles.next().is_none())
    }
}

/// Whether two words that stand in each other's place are meant to be one.
fn is_slip((name, own): (&Template, Word), (other, theirs): (&Template, Word)) -> bool {
    match (own.role, theirs.role) {
        (Role::Parameter, Role::Parameter) => {
            let [a, b] =
                [(name, own), (other, theirs)].map(|(name, word)| name.values_of(word.text));
            let is_unknown = |values: &[String]| values.is_empty();
            let is_number =
                |values: &[String]| values.iter().all(|value| value.parse::<u64>().is_ok());
            a.iter().any(|value| b.contains(value))
                || [&a, &b]
                    .iter()
                    .all(|values| is_unknown(values) || (is_number(values) && values.len() > 1))
        }
        (Role::Parameter, _) | (_, Role::Parameter) => false,
        (a, b) if a == b => is_typo(own.text, theirs.text),
        _ => own.text == theirs.text,
    }
}
