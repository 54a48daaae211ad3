//! Groups the words that look like one word.

use std::cmp::Reverse;

use benchname_grammar::Role;
use rustc_hash::{FxHashMap, FxHashSet};

use super::counts::{Word, WordCounts};
use super::spelling::{is_plural, normal_form};

/// Words that look like one word, in several spellings or roles. The most used is first.
pub struct Group(pub Vec<Word>);

impl Group {
    /// The most used word.
    pub fn preferred(&self) -> &Word {
        &self.0[0]
    }

    /// The words that are not spelled like the preferred one.
    pub fn other_spellings(&self) -> impl Iterator<Item = &Word> {
        self.0.iter().filter(|word| word.text != self.preferred().text)
    }

    /// Whether the group has both a facet and a method.
    pub fn has_two_roles(&self) -> bool {
        self.0.iter().any(|word| word.role != self.preferred().role)
    }
}

/// `words` must be sorted as [`WordCounts::sorted_words`] has them.
pub(super) fn find(words: &[Word], counts: &WordCounts) -> Vec<Group> {
    let mut groups: Vec<Vec<&Word>> = Vec::new();
    let mut positions = FxHashMap::default();
    let meant_plurals = words.iter().filter(|it| counts.is_meant_as_plural(it));
    let meant_plurals: FxHashSet<_> =
        meant_plurals.map(|it| (it.role, normal_form(&it.text, it.role))).collect();
    let key = |text: &str, role: Role| {
        let form = (role, normal_form(text, role));
        (meant_plurals.contains(&form) && is_plural(text), form)
    };
    for word in words {
        match *positions.entry(key(&word.text, word.role)).or_insert(groups.len()) {
            new if new == groups.len() => groups.push(vec![word]),
            // Two spellings in one name, such as `dim=0,dims=[1,2]`, mean two things.
            known if counts.are_used_together(groups[known][0], word) => {}
            known => groups[known].push(word),
        }
    }
    // A facet and a method can trade places. A parameter cannot, since it has a value.
    for facet in words.iter().filter(|it| it.role == Role::Facet && counts.can_be_method(it)) {
        let [to, from] = [Role::Facet, Role::Method].map(|role| positions[&key(&facet.text, role)]);
        let methods = std::mem::take(&mut groups[from]);
        groups[to].extend(methods);
    }
    let groups = groups.into_iter().filter(|words| words.len() > 1).map(|mut words| {
        words.sort_by_key(|word| Reverse(word.count));
        Group(words.into_iter().cloned().collect())
    });
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_key(|group| Reverse(group.0.iter().map(|it| it.count.names).sum::<usize>()));
    groups
}
