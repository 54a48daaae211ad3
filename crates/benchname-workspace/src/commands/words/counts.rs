//! Counts the words in the names of a package.

use std::cmp::Reverse;
use std::ops::AddAssign;
use std::path::PathBuf;

use benchname_grammar::Role;
use benchname_source::LineIndex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::packages::{LoadedPackage, symbols};

/// Only this many words of a name are paired with each other, since pairs grow quadratically.
const MOST_PAIRED: usize = 32;

/// How widely something is used. The order is by names, and then by packages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    /// In how many names.
    pub names: usize,
    /// In how many packages.
    pub packages: usize,
}

/// A facet, a method or a parameter name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordUsage {
    /// Which of those it is.
    pub role: Role,
    /// How it is spelled.
    pub text: String,
    /// How widely it is used.
    pub count: Count,
    /// The first file that has it, and the line there.
    pub place: (PathBuf, usize),
    /// In how many names it could move from facet to method, or the other way round.
    pub(super) movable: usize,
    /// True for a parameter that has a list as its value somewhere.
    pub(super) is_list: bool,
}

type WordKey = (Role, Box<str>);

/// The words of one or more packages.
#[derive(Default)]
pub struct WordCounts {
    pub(super) names: usize,
    words: FxHashMap<WordKey, WordUsage>,
    /// Two words of one name, in the order in which it has them.
    pub(super) pairs: FxHashMap<(WordKey, WordKey), Count>,
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.names += other.names;
        self.packages += other.packages;
    }
}

impl LoadedPackage {
    /// Counts the words of the loaded files, as one package.
    pub fn count_words(&self) -> WordCounts {
        let mut counts = WordCounts::default();
        let in_one_package = Count { names: 0, packages: 1 };
        let package = self.package();
        for (index, file) in self.files.iter().enumerate() {
            let (facts, lines) = (file.document.facts(), LineIndex::new(file.document.text()));
            for name in facts.distinct() {
                let symbols = symbols(name, &self.settings(index).libraries);
                let mut seen = FxHashSet::default();
                let words = symbols.iter().map(|(symbol, _)| symbol);
                let words =
                    words.filter(|&symbol| symbol.role != Role::Value && seen.insert(symbol));
                let words: Vec<WordKey> =
                    words.map(|symbol| (symbol.role, symbol.word.clone())).collect();
                let paired = &words[..words.len().min(MOST_PAIRED)];
                for (at, second) in paired.iter().enumerate() {
                    for first in &paired[..at] {
                        let pair = (first.clone(), second.clone());
                        counts.pairs.entry(pair).or_insert(in_one_package).names += 1;
                    }
                }
                let libraries = &self.settings(index).libraries;
                let is_library = |text: &str| libraries.iter().any(|library| library == text);
                let facets = words
                    .iter()
                    .filter(|(role, text)| *role == Role::Facet && !is_library(text))
                    .count();
                let id = (
                    index,
                    facts.names.partition_point(|other| other.site.start < name.site.start),
                );
                for (role, text) in words {
                    // Beside other facets, only the code can show that one may be the method.
                    let has_code =
                        package.name(id).expansions.iter().any(|it| it.timed().is_some());
                    let is_plausible =
                        role == Role::Method || (role == Role::Facet && (has_code || facets == 1));
                    let is_movable = is_plausible && package.may_change_role(id, role, &text);
                    let word = counts.words.entry((role, text)).or_insert_with_key(|(_, text)| {
                        WordUsage {
                            role,
                            text: text.to_string(),
                            count: in_one_package,
                            place: (file.path.clone(), lines.line(name.site.start) + 1),
                            movable: 0,
                            is_list: false,
                        }
                    });
                    word.count.names += 1;
                    word.is_list |= name.parsed.text().contains(&format!("{}=[", word.text));
                    word.movable += usize::from(is_movable);
                }
                counts.names += 1;
            }
        }
        counts
    }
}

impl WordCounts {
    pub(super) fn add(mut self, other: Self) -> Self {
        self.names += other.names;
        for (key, word) in other.words {
            let known = self.words.entry(key).and_modify(|known| {
                known.count += word.count;
                known.movable += word.movable;
                known.is_list |= word.is_list;
                known.place = known.place.clone().min(word.place.clone());
            });
            known.or_insert(word);
        }
        for (pair, count) in other.pairs {
            *self.pairs.entry(pair).or_default() += count;
        }
        self
    }

    pub(super) fn sorted_words(&self) -> Vec<WordUsage> {
        let mut words: Vec<_> = self.words.values().cloned().collect();
        words.sort_by_cached_key(|word| (word.role, Reverse(word.count), word.text.clone()));
        words
    }

    /// Whether some name has both words.
    pub(super) fn are_used_together(&self, a: &WordUsage, b: &WordUsage) -> bool {
        let key = |word: &WordUsage| (word.role, word.text.as_str().into());
        self.pairs.contains_key(&(key(a), key(b))) || self.pairs.contains_key(&(key(b), key(a)))
    }
}
