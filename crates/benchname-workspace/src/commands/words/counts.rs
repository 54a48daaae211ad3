//! Counts the words in the names of a package.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::AddAssign;

use benchname_grammar::Role;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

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
pub struct Word {
    /// Which of those it is.
    pub role: Role,
    /// How it is spelled.
    pub text: String,
    /// How widely it is used.
    pub count: Count,
}

type Key = (Role, Box<str>);

/// The words of one or more packages.
#[derive(Default)]
pub struct WordCounts {
    pub(super) names: usize,
    words: FxHashMap<Key, Count>,
    /// Two words of one name, in the order in which it has them.
    pub(super) pairs: FxHashMap<(Key, Key), Count>,
    /// For a method, and for a facet in names without one: how many names have it beside each set
    /// of other facets. The key is a hash of that set, in which libraries don't count.
    contexts: FxHashMap<Key, FxHashMap<u64, usize>>,
    /// For a word that ends in `s`: in how many names it is a facet that repeats an option or a
    /// variable of its benchmark, or a parameter whose value is a list.
    meant_plurals: FxHashMap<Key, usize>,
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
        for (index, file) in self.files.iter().enumerate() {
            for name in file.document.facts().distinct() {
                let libraries = &self.settings(index).libraries;
                let symbols = symbols(name, libraries);
                let mut seen = FxHashSet::default();
                let words = symbols.iter().map(|it| &it.0);
                let words = words.filter(|&it| it.role != Role::Value && seen.insert(it));
                let words: Vec<Key> = words.map(|it| (it.role, it.word.clone())).collect();
                let paired = &words[..words.len().min(MOST_PAIRED)];
                for (at, second) in paired.iter().enumerate() {
                    for first in &paired[..at] {
                        let pair = (first.clone(), second.clone());
                        counts.pairs.entry(pair).or_insert(in_one_package).names += 1;
                    }
                }
                // With `{ returns: 'keys' }`, the facet `keys` is an option and not the method.
                let is_option = |word: &str| {
                    name.benchmark.as_ref().is_some_and(|code| {
                        code.words.iter().any(|used| used.text == word)
                            && !code.reached.iter().any(|member| member == word)
                    })
                };
                counts.add_contexts(&words, libraries, is_option);
                let is_list = |word: &str| name.parsed.text().contains(&format!("{word}=["));
                for word in words.iter().filter(|it| it.1.ends_with('s')) {
                    let is_meant = match word.0 {
                        Role::Facet => is_option(&word.1),
                        role => role == Role::Parameter && is_list(&word.1),
                    };
                    *counts.meant_plurals.entry(word.clone()).or_default() += usize::from(is_meant);
                }
                for word in words {
                    counts.words.entry(word).or_insert(in_one_package).names += 1;
                }
                counts.names += 1;
            }
        }
        counts
    }
}

impl WordCounts {
    /// Records the contexts of the words of one name, except for a facet that its benchmark uses
    /// as something else than a member.
    fn add_contexts(
        &mut self,
        words: &[Key],
        libraries: &[String],
        is_option: impl Fn(&str) -> bool,
    ) {
        let share = |(role, text): &Key| match role {
            Role::Facet if libraries.iter().all(|it| **it != **text) => {
                FxBuildHasher.hash_one(text)
            }
            _ => 0,
        };
        let all = words.iter().fold(0, |all, word| all ^ share(word));
        let has_method = words.iter().any(|word| word.0 == Role::Method);
        let role = if has_method { Role::Method } else { Role::Facet };
        let words = words.iter().filter(|word| word.0 == role);
        for word in words.filter(|word| has_method || !is_option(&word.1)) {
            *self
                .contexts
                .entry(word.clone())
                .or_default()
                .entry(all ^ share(word))
                .or_default() += 1;
        }
    }

    /// Whether `facet` is used as the method of the same spelling is: at least half of its names
    /// have no method, and have other facets that the method occurs with too. That holds for
    /// `::factory` and `:factory`, but not for `::get:length` and `:get`.
    pub(super) fn can_be_method(&self, facet: &Word) -> bool {
        let contexts = |role| self.contexts.get(&(role, facet.text.as_str().into()));
        contexts(Role::Facet).zip(contexts(Role::Method)).is_some_and(|(as_facet, as_method)| {
            let shared = as_facet.iter().filter(|it| as_method.contains_key(it.0));
            2 * shared.map(|it| it.1).sum::<usize>() >= facet.count.names
        })
    }

    /// Whether `word` is a plural for a reason, in most of its names. That holds for `dims=[0,1]`
    /// and for `::indices` with `{ returns: 'indices' }`, which don't mean `dim` and `::index`.
    pub(super) fn is_meant_as_plural(&self, word: &Word) -> bool {
        let names = self.meant_plurals.get(&(word.role, word.text.as_str().into()));
        names.is_some_and(|names| 2 * names > word.count.names)
    }

    pub(super) fn add(mut self, other: Self) -> Self {
        self.names += other.names;
        for (word, count) in other.words {
            *self.words.entry(word).or_default() += count;
        }
        for (pair, count) in other.pairs {
            *self.pairs.entry(pair).or_default() += count;
        }
        for (word, names) in other.meant_plurals {
            *self.meant_plurals.entry(word).or_default() += names;
        }
        for (word, contexts) in other.contexts {
            let own = self.contexts.entry(word).or_default();
            contexts
                .into_iter()
                .for_each(|(context, names)| *own.entry(context).or_default() += names);
        }
        self
    }

    pub(super) fn sorted_words(&self) -> Vec<Word> {
        let words = self.words.iter();
        let words =
            words.map(|((role, text), &count)| Word { role: *role, text: text.to_string(), count });
        let mut words: Vec<_> = words.collect();
        words.sort_by_cached_key(|word| (word.role, Reverse(word.count), word.text.clone()));
        words
    }

    /// Whether some name has both words.
    pub(super) fn are_used_together(&self, a: &Word, b: &Word) -> bool {
        let key = |word: &Word| (word.role, word.text.as_str().into());
        self.pairs.contains_key(&(key(a), key(b))) || self.pairs.contains_key(&(key(b), key(a)))
    }
}
