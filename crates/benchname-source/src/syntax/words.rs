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

/// Where `word` stands in `text` as a whole word.
pub(crate) fn find_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Span> + 'a {
    let found = memchr::memmem::find_iter(text.as_bytes(), word);
    found.map(|at| Span::new(at, at + word.len())).filter(|span| {
        !text[..span.start].ends_with(is_of_word) && !text[span.end..].starts_with(is_of_word)
    })
}
