//! Splits text into words.

use benchname_grammar::Span;

fn is_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The runs of letters, digits and `_`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    text.split_inclusive(|c| !is_of_word(c)).filter_map(move |part| {
        let word = Span::new(start, start + part.trim_end_matches(|c| !is_of_word(c)).len());
        start += part.len();
        (!word.is_empty()).then_some(word)
    })
}
