//! Finds a word in a source, without reading all of a long one for each word.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use benchname_grammar::Span;
use rustc_hash::FxBuildHasher;

/// Up to this length, searching a source for each of its words is quicker than indexing it.
const SHORT: usize = 32 << 10;

/// The hash and the start of each word of a long source, sorted, once that has been asked.
#[derive(Default)]
pub(crate) struct Words(OnceLock<Vec<(u64, usize)>>);

impl Words {
    /// Where `needle` stands in `source`, from the start of a word to the end of one.
    pub(crate) fn find(&self, source: &str, needle: &str) -> Vec<usize> {
        let first = words(needle).next().filter(|word| word.start == 0).map(|word| &needle[word]);
        let Some(first) = first else {
            return memchr::memmem::find_iter(source.as_bytes(), needle).collect();
        };
        let is_whole = |&at: &usize| {
            source[at..].starts_with(needle)
                && !source[..at].ends_with(is_of_word)
                && !source[at + first.len()..].starts_with(is_of_word)
        };
        if source.len() <= SHORT {
            return memchr::memmem::find_iter(source.as_bytes(), needle).filter(is_whole).collect();
        }
        let index = self.0.get_or_init(|| {
            let entry = |word: Span| (FxBuildHasher.hash_one(&source[word]), word.start);
            let mut index: Vec<_> = words(source).map(entry).collect();
            index.sort_unstable();
            index
        });
        let hash = FxBuildHasher.hash_one(first);
        let from = index[index.partition_point(|it| it.0 < hash)..].iter();
        from.take_while(|it| it.0 == hash).map(|it| it.1).filter(is_whole).collect()
    }
}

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
