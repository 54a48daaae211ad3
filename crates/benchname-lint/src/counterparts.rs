//! What a name lines up with in the package's other files and languages.

use benchname_grammar::{HOLE, Language, Role, Span};
use benchname_source::Template;

use crate::package::{NameId, Package};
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

/// A facet, a method or the name of a parameter.
#[derive(Clone, Copy, Debug)]
pub struct Word<'p> {
    /// Its role.
    pub role: Role,
    /// Its text.
    pub text: &'p str,
    /// Where it stands in its name.
    pub range: Span,
}

/// Packages with more names than this are searched only that far.
const MOST_COMPARED: usize = 2000;

/// The words that say which case a name measures. Its base and its libraries do not.
pub(crate) fn words<'p>(name: &'p Template, settings: &Settings) -> Vec<Word<'p>> {
    let subject = name.parsed.library(&settings.libraries).map(|(_, subject)| subject);
    let parts = name.parsed.parts().iter().filter(|it| Some(it.span) != subject);
    let words =
        parts.map(|it| Word { role: it.role, text: &name.parsed.text()[it.span], range: it.span });
    let tells_case = |word: &Word| match word.role {
        Role::Facet => {
            word.text != "native" && !settings.libraries.iter().any(|it| it == word.text)
        }
        role => role == Role::Method || role == Role::Parameter,
    };
    words.filter(tells_case).collect()
}

impl Word<'_> {
    pub(crate) fn is(&self, other: &Word) -> bool {
        (self.role, self.text) == (other.role, other.text)
    }
}

impl<'p> Package<'p> {
    /// The other names that measure the same case as `id`, or would but for one slip.
    /// They are compared by their words. Values count only to tell what a parameter means.
    pub fn counterparts(&self, id: NameId, settings: &Settings) -> Vec<Counterpart<'p>> {
        let (name, own) = (self.name(id), words(self.name(id), settings));
        let is_readable = |(at, name): &(NameId, &Template)| {
            self.files[at.0].is_well_formed(name)
                && name.parsed.parts().iter().all(|it| !may_hide_words(name, it.role, it.span))
        };
        if !is_readable(&(id, name)) {
            return Vec::new();
        }
        let others = self.names().filter(|(at, _)| *at != id).take(MOST_COMPARED);
        let compared = others.filter_map(|(at, other)| {
            let theirs = words(other, settings);
            let only = |a: &[Word<'p>], b: &[Word]| -> Vec<Word<'p>> {
                a.iter().filter(|it| !b.iter().any(|other| it.is(other))).copied().collect()
            };
            let relation = match (&*only(&own, &theirs), &*only(&theirs, &own)) {
                ([], []) => Relation::Same,
                (&[own], &[theirs]) if is_slip((name, own), (other, theirs)) => {
                    Relation::Slip { own, other: theirs }
                }
                (own, theirs) if own.iter().chain(theirs).all(|it| it.role == Role::Facet) => {
                    Relation::OtherFacets
                }
                _ => return None,
            };
            is_readable(&(at, other)).then_some(Counterpart { id: at, relation })
        });
        compared.collect()
    }

    /// The role in which names of other languages than that of `id` have `word`, if they agree.
    pub(crate) fn role_elsewhere(
        &self,
        id: NameId,
        word: &str,
        settings: &Settings,
    ) -> Option<Role> {
        let language: Language = self.files[id.0].document.language();
        let others = self.names().take(MOST_COMPARED).filter(|(at, name)| {
            !self.files[at.0].is(language) && self.files[at.0].is_well_formed(name)
        });
        let mut roles = others
            .flat_map(|(_, name)| words(name, settings))
            .filter(|it| it.text == word)
            .map(|it| it.role);
        roles.next().filter(|&first| roles.all(|it| it == first))
    }
}

fn may_hide_words(name: &Template, role: Role, range: Span) -> bool {
    match role {
        Role::Value => false,
        Role::Language | Role::Base => name.is_computed(range),
        _ => name.parsed.text()[range].contains(HOLE),
    }
}

/// Whether two words that stand in each other's place are meant to be one.
fn is_slip((name, own): (&Template, Word), (other, theirs): (&Template, Word)) -> bool {
    match (own.role, theirs.role) {
        (Role::Parameter, Role::Parameter) => {
            let [a, b] =
                [(name, own), (other, theirs)].map(|(name, word)| name.values_of(word.text));
            let is_unknown = |values: &[String]| values.iter().all(|it| it.starts_with('{'));
            let is_number = |values: &[String]| values.iter().all(|it| it.parse::<u64>().is_ok());
            a.iter().any(|it| b.contains(it))
                || [&a, &b].iter().all(|it| is_unknown(it) || (is_number(it) && it.len() > 1))
        }
        (Role::Parameter, _) | (_, Role::Parameter) => false,
        (a, b) if a == b => is_typo(own.text, theirs.text),
        _ => own.text == theirs.text,
    }
}
