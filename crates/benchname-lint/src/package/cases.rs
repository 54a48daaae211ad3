//! Finds a package's names by the case that each measures: its facets, method and parameters.

use std::rc::Rc;

use benchname_grammar::{CaseWord, HOLE, Language, Role};
use benchname_source::Template;

use super::Package;
use super::index::{Entry, Index, NameId, Overlay, hash};
use crate::model::{File, Settings};

/// Where a search looks.
#[derive(Clone, Copy)]
pub(crate) enum SearchArea {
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
            let id = (at, position);
            let words = name.parsed.case_words(libraries, || self.surroundings.name());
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
}

impl<'p> Cases<'_, 'p> {
    /// The words of a name, sorted, if it is well formed and they are all known.
    pub(crate) fn words(&self, id: NameId) -> Option<Vec<CaseWord<'p>>> {
        let (file, name) = (self.package.file(id.0), self.package.name(id));
        let is_known = file.is_well_formed(name) && !may_hide_words(name);
        is_known
            .then(|| name.parsed.case_words(self.libraries, || self.package.surroundings.name()))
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

    /// The names within `scopes` that have exactly the words of `id`.
    pub(crate) fn alike(&self, id: NameId, scopes: &[SearchArea]) -> Vec<NameId> {
        let Some(all) = self.words(id).as_deref().map(hash_of) else { return Vec::new() };
        let entries = self.find(scopes, |is_script| Key::Words(is_script, all));
        entries.iter().map(|entry| entry.id).collect()
    }

    /// The names within `scopes` that have one other word in the place of one of `own`. Each comes
    /// with the word of `own` and with its own.
    pub(crate) fn one_word_apart(
        &self,
        own: &[CaseWord<'p>],
        scopes: &[SearchArea],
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

    fn find(&self, scopes: &[SearchArea], key: impl Fn(bool) -> Key<'static>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for &scope in scopes {
            if let SearchArea::File(file) = scope {
                let key = hash(key(self.package.file(file).is(Language::JavaScript)));
                entries.extend(self.index.in_file(key, file).iter().take(MOST_COMPARED));
            } else {
                let key = hash(key(matches!(scope, SearchArea::JavaScript)));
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
