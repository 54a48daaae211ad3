//! TAP prints a name and a `b.comment()` alike. This tells which is the likelier name.

use benchname_grammar::Language;

/// How much a comment looks like a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Prose,
    Word,
    /// It is qualified, or has the base of the name before it, or opens its document.
    Sure,
}

/// A comment that may be the name of the next repeat.
pub(super) struct Comment {
    pub(super) text: String,
    pub(super) line: u64,
    pub(super) likeness: Likeness,
}

impl Likeness {
    pub(super) fn of(text: &str, previous_name: Option<&str>) -> Self {
        if is_qualified(text) || previous_name.is_some_and(|name| head(name) == head(text)) {
            Self::Sure
        } else if head(text).contains(char::is_whitespace) || text.contains(": ") {
            Self::Prose
        } else {
            Self::Word
        }
    }
}

/// Whether `text` starts with a scoped package or a language, as stdlib's own names do.
pub(super) fn is_qualified(text: &str) -> bool {
    let is_package = text.starts_with('@') && !head(text).contains(char::is_whitespace);
    is_package
        || text
            .split_once("::")
            .is_some_and(|(word, _)| Language::from_alias(word.trim()).is_some())
}

fn head(text: &str) -> &str {
    text.split_once(':').map_or(text, |(head, _)| head.trim_end())
}
