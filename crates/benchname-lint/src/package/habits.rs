//! How the names of one package write their parameters.

use std::cmp::Reverse;

use benchname_grammar::vocabulary::{NO_TYPOS, PARAMETERS};
use benchname_grammar::{HOLE, Role};
use benchname_source::Template;
use rustc_hash::FxHashMap;

use super::Package;
use crate::model::Settings;
use crate::words::spelling::{Typo, typo};

/// The names of the parameters of `name`, in order, unless one of them is unknown.
pub(crate) fn parameter_names(name: &Template) -> Option<Vec<&str>> {
    let words = name.parsed.words(Role::Parameter);
    words.map(|(word, _)| (!word.contains(HOLE)).then_some(word)).collect()
}

/// A word is compared with at most this many of the package's parameters.
const MOST_COMMON: usize = 64;

#[derive(Default)]
pub(crate) struct Habits {
    /// For each parameter: the positions of the names that have it, in order.
    having: FxHashMap<String, Vec<usize>>,
    /// The parameters that most names have, the commonest first.
    common: Vec<String>,
    /// For each set of parameters: how many names have it in each order. Both are joined by commas.
    orders: FxHashMap<String, FxHashMap<String, usize>>,
}

impl Habits {
    pub(super) fn new<'p>(names: impl Iterator<Item = &'p Template>) -> Self {
        let mut habits = Self::default();
        let names = names.filter(|name| name.parsed.faults().is_empty());
        for (at, order) in names.filter_map(parameter_names).enumerate() {
            for word in &order {
                habits.having.entry((*word).to_owned()).or_default().push(at);
            }
            let orders = habits.orders.entry(as_set(&order)).or_default();
            *orders.entry(order.join(",")).or_default() += 1;
        }
        let mut common: Vec<_> = habits.having.keys().cloned().collect();
        common.sort_by_cached_key(|word| Reverse((habits.count(word), word.clone())));
        common.truncate(MOST_COMMON);
        Self { common, ..habits }
    }

    /// How many names have the parameter `word`.
    pub(crate) fn count(&self, word: &str) -> usize {
        self.having.get(word).map_or(0, Vec::len)
    }

    /// Whether some name has both parameters, which so mean different things.
    pub(crate) fn uses_together(&self, a: &str, b: &str) -> bool {
        let (Some(a), Some(b)) = (self.having.get(a), self.having.get(b)) else { return false };
        let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
        fewer.iter().any(|position| more.binary_search(position).is_ok())
    }

    /// The order in which most names write these parameters. `None` for a tie.
    pub(crate) fn commonest_order(&self, parameters: &[&str]) -> Option<Vec<&str>> {
        let orders = self.orders.get(&as_set(parameters))?;
        let (order, most) = orders.iter().max_by_key(|&(_, count)| count)?;
        let is_tie = orders.values().filter(|&count| count == most).count() > 1;
        (!is_tie).then(|| order.split(',').collect())
    }

    /// The parameter that more names have than `word`, and that `word` misspells. In a short word
    /// one letter is no proof: LAPACK has both `lwork` and `ldwork`.
    fn commoner_spelling(&self, word: &str) -> Option<&str> {
        let count = self.count(word);
        let commoner = self.common.iter().take_while(|other| self.count(other) > count);
        commoner.map(String::as_str).find(|other| {
            misspells(word, other).is_some_and(|typo| typo < Typo::Letter || other.len() > 6)
        })
    }
}

impl Package<'_> {
    /// Whether `word` is an alias or a misspelling of another parameter, and is reported as that.
    pub fn is_misnomer(&self, word: &str, settings: &Settings) -> bool {
        settings.shows("inconsistent-parameter-name")
            && (settings.parameter_aliases.contains_key(word)
                || self.right_spelling(word, settings).is_some())
    }

    /// The parameter that `word` is a misspelling of: one of stdlib's, or one of this package's.
    pub(crate) fn right_spelling(&self, word: &str, settings: &Settings) -> Option<&str> {
        let mut usual = PARAMETERS.iter().map(|&(name, _)| name);
        let mut chosen = settings.parameter_aliases.values().chain(&settings.order);
        if usual.clone().chain(NO_TYPOS).any(|known| known == word) || chosen.any(|c| c == word) {
            return None;
        }
        let right = usual.find(|name| misspells(word, name).is_some());
        let right = right.or_else(|| self.habits().commoner_spelling(word))?;
        (!settings.parameter_aliases.contains_key(right)).then_some(right)
    }
}

/// Like [`typo`], for parameters: `N` and `n` are two of them, and so are `len`, `lenx` and `lenA`.
fn misspells(word: &str, right: &str) -> Option<Typo> {
    let end = |name: &str| name.find(['(', '[']).unwrap_or(name.len());
    let ((word, inside), (right, right_inside)) =
        (word.split_at(end(word)), right.split_at(end(right)));
    let typo = typo(word, right).filter(|_| inside == right_inside)?;
    if typo == Typo::Form {
        return (word.len() > 1).then_some(typo);
    }
    let is_mark = |c: char| c.is_ascii_uppercase() || "xyz<>!".contains(c);
    let is_variant = word.trim_end_matches(is_mark) == right.trim_end_matches(is_mark);
    (word.chars().count() >= 4 && !is_variant).then_some(typo)
}

fn as_set(words: &[&str]) -> String {
    let mut words = words.to_vec();
    words.sort_unstable();
    words.join(",")
}
