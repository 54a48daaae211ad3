//! Groups the words that look like one word.

use std::cmp::Reverse;
use std::hash::Hash;

use benchname_grammar::Role;
use rustc_hash::FxHashMap;

use super::counts::{WordCounts, WordUsage};
use super::spelling::{is_plural, normal_form};

/// Words that look like one word, in several spellings or roles. The most used is first.
pub struct WordVariants(pub Vec<WordUsage>);

impl WordVariants {
    /// The most used word.
    pub fn preferred(&self) -> &WordUsage {
        &self.0[0]
    }

    /// The words that are not spelled like the preferred one.
    pub fn other_spellings(&self) -> impl Iterator<Item = &WordUsage> {
        self.0.iter().filter(|word| word.text != self.preferred().text)
    }

    /// Whether the group has both a facet and a method.
    pub fn has_two_roles(&self) -> bool {
        self.0.iter().any(|word| word.role != self.preferred().role)
    }
}

/// The groups of variants, and the groups that only may be variants because they differ in a plural,
/// or in whether they take a list.
/// `words` must be sorted as [`WordCounts::sorted_words`] has them.
pub(super) fn find(
    words: &[WordUsage],
    counts: &WordCounts,
) -> (Vec<WordVariants>, Vec<WordVariants>) {
    let key = |word: &WordUsage, role: Role| {
        let is_plural = role != Role::Method && is_plural(&word.text);
        (role, normal_form(&word.text, role), is_plural, word.is_list)
    };
    let (mut variants, positions) = grouped(words.iter(), counts, |word| key(word, word.role));
    let preferred = variants.iter().map(|group| group[0]);
    let (guesses, _) =
        grouped(preferred, counts, |word| (word.role, normal_form(&word.text, word.role)));
    // A facet and a method can trade places. A parameter cannot, since it has a value.
    for facet in words.iter().filter(|word| word.role == Role::Facet) {
        let [to, from] =
            [Role::Facet, Role::Method].map(|role| positions.get(&key(facet, role)).copied());
        let Some((to, from)) = to.zip(from) else { continue };
        let Some(method) = variants[from].iter().find(|method| method.text == facet.text) else {
            continue;
        };
        // The facet must be a member in most of its names, and the rarer role must be free to change.
        let is_open = |word: &WordUsage| 2 * word.movable > word.count.names;
        if is_open(facet) && (method.count > facet.count || is_open(method)) {
            let methods = std::mem::take(&mut variants[from]);
            variants[to].extend(methods);
        }
    }
    (sorted(variants), sorted(guesses))
}

/// The words that have the same `key`, and the position of each key among those groups.
fn grouped<'w, K: Hash + Eq>(
    words: impl Iterator<Item = &'w WordUsage>,
    counts: &WordCounts,
    key: impl Fn(&WordUsage) -> K,
) -> (Vec<Vec<&'w WordUsage>>, FxHashMap<K, usize>) {
    let (mut groups, mut positions): (Vec<Vec<&WordUsage>>, _) = (Vec::new(), FxHashMap::default());
    for word in words {
        match *positions.entry(key(word)).or_insert(groups.len()) {
            new if new == groups.len() => groups.push(vec![word]),
            // Two spellings in one name, such as `dim=0,dims=[1,2]`, mean two things.
            known if counts.are_used_together(groups[known][0], word) => {}
            known => groups[known].push(word),
        }
    }
    (groups, positions)
}

/// The groups of several words, the most used first.
fn sorted(groups: Vec<Vec<&WordUsage>>) -> Vec<WordVariants> {
    let groups = groups.into_iter().filter(|words| words.len() > 1).map(|mut words| {
        words.sort_by_key(|word| Reverse(word.count));
        WordVariants(words.into_iter().cloned().collect())
    });
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_key(|group| Reverse(group.0.iter().map(|word| word.count.names).sum::<usize>()));
    groups
}
