//! Finds a package's names by the case that each measures: its facets, method and parameters.

use std::rc::Rc;

use benchname_grammar::{HOLE, Language, Role, Span, package};
use benchname_source::Template;

use super::Package;
use super::index::{Entry, Index, NameId, Overlay, hash};
use crate::model::{File, Settings};
use crate::words::vocabulary::NATIVE;

/// A facet, a method or the name of a parameter. Words with the same role and text are equal.
#[derive(Clone, Copy, Debug)]
pub struct CaseWord<'p> {
    /// Its role.
    pub role: Role,
    /// Its text.
    pub text: &'p str,
    /// Where it stands in its name.
    pub range: Span,
}

impl<'p> CaseWord<'p> {
    fn key(&self) -> (Role, &'p str) {
        (self.role, self.text)
    }
}

impl PartialEq for CaseWord<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// Where a search looks.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    File(usize),
    JavaScript,
    OtherLanguages,
}

/// A name is compared with at most this many others.
pub(crate) const MOST_COMPARED: usize = 500;

#[derive(Hash)]
enum Key<'a> {
    /// Whether the file is in JavaScript, and the hash of all words.
    Words(bool, u64),
    /// The same, for all words but one.
    OtherWords(bool, u64),
    /// The language, whether the file times the add-on from JavaScript, and one word.
    Word(Language, bool, Role, &'a str),
}

/// The well-formed names of a package, by their words.
pub(crate) struct Cases<'c, 'p> {
    package: &'c Package<'p>,
    libraries: &'c [String],
    index: Rc<Overlay>,
}

impl<'p> Package<'p> {
    pub(crate) fn cases<'c>(&'c self, settings: &'c Settings) -> Cases<'c, 'p> {
        let libraries = &settings.libraries;
        if let Some(index) = self.cases.borrow().get(libraries) {
            return Cases { package: self, libraries, index: index.clone() };
        }
        let add = |index: &mut Index, at, file: &File| self.add_cases(index, at, file, libraries);
        let mut shared = self.shared.cases.borrow_mut();
        let base = shared.entry(libraries.clone()).or_insert_with(|| self.index_of_all(add));
        let index = Rc::new(self.overlay(base.clone(), add));
        self.cases.borrow_mut().insert(libraries.clone(), index.clone());
        Cases { package: self, libraries, index }
    }

    fn add_cases(&self, index: &mut Index, at: usize, file: &File, libraries: &[String]) {
        let is_script = file.is(Language::JavaScript);
        let (language, is_addon) = (file.document.language(), is_script && file.is_native());
        for (position, name) in file.names().iter().enumerate() {
            if !file.is_well_formed(name) {
                continue;
            }
            let (id, words) = ((at, position), self.words_of(file, name, libraries));
            for word in &words {
                index.add(hash(Key::Word(language, is_addon, word.role, word.text)), id, 0);
            }
            if may_hide_words(name) {
                continue;
            }
            let all = hash_of(&words);
            index.add(hash(Key::Words(is_script, all)), id, 0);
            for (left_out, word) in words.iter().enumerate() {
                index.add(hash(Key::OtherWords(is_script, all ^ hash(word.key()))), id, left_out);
            }
        }
    }

    /// The words that say which case a name measures, sorted. Its base and its libraries do not.
    fn words_of<'n>(
        &self,
        file: &File,
        name: &'n Template,
        libraries: &[String],
    ) -> Vec<CaseWord<'n>> {
        let subject = name.parsed.library(libraries).map(|(_, subject)| subject);
        let mut words = Vec::new();
        for part in name.parsed.parts().iter().filter(|part| Some(part.span) != subject) {
            let text = &name.parsed.text()[part.span];
            let tells_case = match part.role {
                Role::Facet => text != NATIVE && !libraries.iter().any(|library| library == text),
                // In `python::beta:cdf`, of the package `…/beta/cdf`, `cdf` is no method.
                Role::Method if !file.is(Language::JavaScript) => {
                    let whole = name.parsed.name();
                    let base = whole.subject(libraries).base;
                    let own = self.surroundings.name().unwrap_or_default();
                    !package::is_spelled_by(&own, base, text)
                }
                role => role == Role::Method || role == Role::Parameter,
            };
            if tells_case {
                words.push(CaseWord { role: part.role, text, range: part.span });
            }
        }
        words.sort_by_key(CaseWord::key);
        words.dedup();
        words
    }
}

impl<'p> Cases<'_, 'p> {
    /// The words of a name, sorted, if it is well formed and they are all known.
    pub(crate) fn words(&self, id: NameId) -> Option<Vec<CaseWord<'p>>> {
        let (file, name) = (self.package.file(id.0), self.package.name(id));
        let is_known = file.is_well_formed(name) && !may_hide_words(name);
        is_known.then(|| self.package.words_of(file, name, self.libraries))
    }

    /// The languages whose names have this word. JavaScript counts twice if its add-on has it too.
    pub(crate) fn languages_with(&self, role: Role, text: &str) -> Vec<Language> {
        let columns = Language::ALL.map(|language| (language, false));
        let mut languages = Vec::new();
        for (language, is_addon) in columns.into_iter().chain([(Language::JavaScript, true)]) {
            if self.index.get(hash(Key::Word(language, is_addon, role, text))).next().is_some() {
                languages.push(language);
            }
        }
        languages
    }

    /// True if some name has this word.
    pub(crate) fn has(&self, role: Role, text: &str) -> bool {
        !self.languages_with(role, text).is_empty()
    }

    /// The names within `scopes` that have exactly `words`.
    pub(crate) fn with_words(&self, words: &[CaseWord], scopes: &[Scope]) -> Vec<NameId> {
        let all = hash_of(words);
        let entries = self.find(scopes, |is_script| Key::Words(is_script, all));
        entries.iter().map(|entry| entry.id).collect()
    }

    /// The names within `scopes` that have one other word in the place of one of `own`. Each comes
    /// with the word of `own` and with its own.
    pub(crate) fn one_word_apart(
        &self,
        own: &[CaseWord<'p>],
        scopes: &[Scope],
    ) -> Vec<(NameId, CaseWord<'p>, CaseWord<'p>)> {
        let (all, mut apart) = (hash_of(own), Vec::new());
        for word in own {
            let rest = all ^ hash(word.key());
            for entry in self.find(scopes, |is_script| Key::OtherWords(is_script, rest)) {
                let theirs =
                    self.words(entry.id).and_then(|words| words.get(entry.detail).copied());
                apart.extend(theirs.filter(|theirs| theirs != word).map(|o| (entry.id, *word, o)));
            }
            if apart.len() > MOST_COMPARED {
                break;
            }
        }
        apart.sort_by_key(|&(id, ..)| id);
        apart
    }

    fn find(&self, scopes: &[Scope], key: impl Fn(bool) -> Key<'static>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for &scope in scopes {
            if let Scope::File(file) = scope {
                let key = hash(key(self.package.file(file).is(Language::JavaScript)));
                entries.extend(self.index.in_file(key, file).iter().take(MOST_COMPARED));
            } else {
                let key = hash(key(matches!(scope, Scope::JavaScript)));
                entries.extend(self.index.get(key).take(MOST_COMPARED));
            }
        }
        entries
    }
}

/// A hash from which that of one word can be taken out again with `^`.
fn hash_of(words: &[CaseWord]) -> u64 {
    words.iter().fold(0, |all, word| all ^ hash(word.key()))
}

fn may_hide_words(name: &Template) -> bool {
    name.parsed.parts().iter().any(|part| match part.role {
        Role::Value => false,
        Role::Language | Role::Base => name.is_computed(part.span),
        _ => name.parsed.text()[part.span].contains(HOLE),
    })
}
