//! Compares words that may be misspellings of each other.

use benchname_grammar::package::squash;

/// The message for a `word` that is not one of the `known` ones, with the most similar of those.
pub(crate) fn unknown<'w>(what: &str, word: &str, known: impl Iterator<Item = &'w str>) -> String {
    let lower: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness =
        |known: &str| strsim::jaro_winkler(&lower, known) + strsim::sorensen_dice(&lower, known);
    match known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(known) => format!("unknown {what} `{word}`; the nearest is `{known}`"),
        None => format!("unknown {what} `{word}`"),
    }
}

/// How a word is misspelled, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Typo {
    /// In letter case or separators.
    Form,
    /// Two letters have changed places.
    Swap,
    /// One letter is wrong, missing or added. In a short word, that often gives another word.
    Letter,
}

/// How `word` misspells `right`, if it does. Another first letter, another digit, a plural and a
/// leading `_` make another word.
pub(crate) fn typo(word: &str, right: &str) -> Option<Typo> {
    const LONGEST: usize = 64;
    if word == right || word.len() > LONGEST || word.starts_with('_') != right.starts_with('_') {
        return None;
    }
    let (a, b) = (squash(word), squash(right));
    if a == b {
        return Some(Typo::Form);
    }
    let is_near = a.len().max(b.len()) > 2
        && a.len().abs_diff(b.len()) <= 1
        && a.chars().next() == b.chars().next()
        && a.matches(char::is_numeric).eq(b.matches(char::is_numeric))
        && a.trim_end_matches('s') != b.trim_end_matches('s')
        && strsim::osa_distance(&a, &b) == 1;
    if !is_near {
        return None;
    }
    Some(if strsim::levenshtein(&a, &b) == 1 { Typo::Letter } else { Typo::Swap })
}

/// True if `word` is a misspelling of `right`, and long enough not to be another word.
pub(crate) fn is_typo(word: &str, right: &str) -> bool {
    typo(word, right).is_some_and(|typo| typo == Typo::Form || word.len().max(right.len()) > 4)
}

/// The one distinct item, if there is exactly one.
pub(crate) fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}
