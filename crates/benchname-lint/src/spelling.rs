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
