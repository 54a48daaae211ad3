//! Compares words that may be misspellings of each other.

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

/// `word` in lower case, without `-` and `_`.
pub(crate) fn folded(word: &str) -> String {
    word.chars().filter(|c| !"-_".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// Whether two words differ only in case and separators, or by one wrong, missing or swapped letter
/// behind the first. Another digit, a plural, a leading `_` and a change in a short word make another word.
pub(crate) fn is_typo(a: &str, b: &str) -> bool {
    const LONGEST: usize = 64;
    let (x, y) = (folded(a), folded(b));
    let digits = |word: &str| word.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_plural = x.trim_end_matches('s') == y.trim_end_matches('s');
    let is_near = || {
        (5..LONGEST).contains(&x.len().max(y.len()))
            && x.chars().next() == y.chars().next()
            && digits(&x) == digits(&y)
            && !is_plural
            && strsim::osa_distance(&x, &y) == 1
    };
    a != b && a.starts_with('_') == b.starts_with('_') && (x == y || is_near())
}

/// The one distinct item, if there is exactly one.
pub(crate) fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}
