//! An index of a package's names by the case that each measures.

use std::cell::LazyCell;
use std::hash::BuildHasher;

use benchname_grammar::{HOLE, Language, Role, Span, package};
use benchname_source::Template;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::file::File;

/// A name in a package: the index of its file, and its index in that file's facts.
pub type NameId = (usize, usize);

/// A facet, a method or the name of a parameter. Words with the same role and text are equal.
#[derive(Clone, Copy, Debug)]
pub struct Word<'p> {
    /// Its role.
    pub role: Role,
    /// Its text.
    pub text: &'p str,
    /// Where it stands in its name.
    pub range: Span,
}

impl<'p> Word<'p> {
    fn key(&self) -> (u8, &'p str) {
        (self.role as u8, self.text)
    }
}

impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// The names in one file that have the same words.
struct Group<'p> {
    file: usize,
    names: Vec<usize>,
    words: Vec<Word<'p>>,
}

/// The index of a group, and that of one of its words.
type GroupWord = (usize, usize);

/// The well-formed names of a package whose words are all known.
#[derive(Default)]
pub(crate) struct Cases<'p> {
    /// The sorted words of each name.
    words: FxHashMap<NameId, Vec<Word<'p>>>,
    groups: Vec<Group<'p>>,
    /// The groups with these words, by the hash of all of them.
    by_words: FxHashMap<u64, Vec<usize>>,
    /// By the hash of all words but one, then by file.
    by_other_words: FxHashMap<u64, Vec<(usize, Vec<GroupWord>)>>,
    files_by_word: FxHashMap<(u8, &'p str), Vec<usize>>,
}

impl<'p> Cases<'p> {
    pub(crate) fn new(
        files: &'p [File],
        libraries: &[String],
        package_name: impl Fn() -> Option<String>,
    ) -> Self {
        let package_name = LazyCell::new(package_name);
        let mut cases = Self::default();
        for (at, file) in files.iter().enumerate() {
            let names =
                file.names().iter().enumerate().filter(|(_, name)| file.is_well_formed(name));
            for (index, name) in names {
                let mut words = words(name, libraries);
                // In `python::beta:cdf`, of the package `…/beta/cdf`, `cdf` is no method.
                words.retain(|word| {
                    word.role != Role::Method
                        || file.is(Language::JavaScript)
                        || !package_name.as_deref().is_some_and(|package_name| {
                            let name = name.parsed.name();
                            package::is_spelled_by(
                                package_name,
                                name.subject(libraries).base,
                                word.text,
                            )
                        })
                });
                for word in &words {
                    let having = cases.files_by_word.entry(word.key()).or_default();
                    having.extend((having.last() != Some(&at)).then_some(at));
                }
                if name
                    .parsed
                    .parts()
                    .iter()
                    .all(|part| !may_hide_words(name, part.role, part.span))
                {
                    cases.add((at, index), words);
                }
            }
        }
        cases
    }

    fn add(&mut self, (file, index): NameId, words: Vec<Word<'p>>) {
        let (all, next) = (hash(&words), self.groups.len());
        let same = self.by_words.entry(all).or_default();
        let is_own =
            |&&group: &&usize| self.groups[group].file == file && self.groups[group].words == words;
        if let Some(&group) = same.last().filter(is_own) {
            self.groups[group].names.push(index);
        } else {
            same.push(next);
            for at in 0..words.len() {
                let by_file = self.by_other_words.entry(all ^ hash(&words[at..=at])).or_default();
                match by_file.last_mut().filter(|entry| entry.0 == file) {
                    Some((_, groups)) => groups.push((next, at)),
                    None => by_file.push((file, vec![(next, at)])),
                }
            }
            self.groups.push(Group { file, names: vec![index], words: words.clone() });
        }
        self.words.insert((file, index), words);
    }

    /// The words of a name, sorted.
    pub(crate) fn words(&self, id: NameId) -> Option<&[Word<'p>]> {
        self.words.get(&id).map(Vec::as_slice)
    }

    /// The files in which a well-formed name has this word.
    pub(crate) fn files_with<'s>(&'s self, role: Role, text: &'s str) -> &'s [usize] {
        let by_word: &FxHashMap<(u8, &str), _> = &self.files_by_word;
        by_word.get(&(role as u8, text)).map_or(&[], Vec::as_slice)
    }

    /// The names that have the same words as `id`: the first of each file.
    pub(crate) fn with_same_words(&self, id: NameId) -> impl Iterator<Item = NameId> {
        let words = self.words(id);
        let groups = words.and_then(|all| self.by_words.get(&hash(all))).into_iter().flatten();
        let groups = groups.map(|&group| &self.groups[group]);
        groups
            .filter(move |group| Some(&*group.words) == words)
            .map(|group| (group.file, group.names[0]))
    }

    /// The names that have one word in the place of one of `id`, if their file `is_wanted`. Each
    /// comes with the word of `id` and with its own.
    pub(crate) fn one_word_apart(
        &self,
        id: NameId,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (NameId, Word<'p>, Word<'p>)> {
        let own = self.words(id).unwrap_or_default();
        let all = hash(own);
        let by_file = (0..own.len()).flat_map(move |at| {
            self.by_other_words[&(all ^ hash(&own[at..=at]))].iter().map(move |entry| (at, entry))
        });
        let wanted = by_file.filter(move |(_, (file, _))| is_wanted(*file));
        let groups =
            wanted.flat_map(|(at, entry)| entry.1.iter().map(move |entry| (at, entry.0, entry.1)));
        let apart = groups.filter(move |&(at, group, their_at)| {
            let theirs = &self.groups[group].words;
            own[at] != theirs[their_at] && without(own, at).eq(without(theirs, their_at))
        });
        apart.flat_map(move |(at, group, their_at)| {
            let Group { file, names, .. } = &self.groups[group];
            names
                .iter()
                .map(move |&index| ((*file, index), own[at], self.words[&(*file, index)][their_at]))
        })
    }
}

/// A hash from which that of one word can be taken out again with `^`.
fn hash(words: &[Word]) -> u64 {
    words.iter().fold(0, |all, word| all ^ FxBuildHasher.hash_one(word.key()))
}

fn without<'w, 'p>(words: &'w [Word<'p>], at: usize) -> impl Iterator<Item = &'w Word<'p>> {
    words[..at].iter().chain(&words[at + 1..])
}

/// The words that say which case a name measures, sorted. Its base and its libraries do not.
fn words<'p>(name: &'p Template, libraries: &[String]) -> Vec<Word<'p>> {
    let subject = name.parsed.library(libraries).map(|(_, subject)| subject);
    let parts = name.parsed.parts().iter().filter(|part| Some(part.span) != subject);
    let words = parts.map(|part| Word {
        role: part.role,
        text: &name.parsed.text()[part.span],
        range: part.span,
    });
    let tells_case = |word: &Word| match word.role {
        Role::Facet => {
            word.text != "native" && !libraries.iter().any(|library| library == word.text)
        }
        role => role == Role::Method || role == Role::Parameter,
    };
    let mut words: Vec<_> = words.filter(tells_case).collect();
    words.sort_by_key(Word::key);
    words.dedup();
    words
}

fn may_hide_words(name: &Template, role: Role, range: Span) -> bool {
    match role {
        Role::Value => false,
        Role::Language | Role::Base => name.is_computed(range),
        _ => name.parsed.text()[range].contains(HOLE),
    }
}
