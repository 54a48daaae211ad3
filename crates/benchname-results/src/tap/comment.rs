//! A name and a `b.comment()` are both printed as `# text`. This module rates how likely a
//! comment is to be a name.

use benchname_grammar::Language;

/// How likely a comment is to be a name, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    /// It has spaces where a name has none.
    Low,
    /// It is a single word.
    Medium,
    /// It is qualified, or has the base of the name before it, or opens its document.
    High,
}

/// A comment that may be the name of the next repeat.
pub(super) struct Comment {
    pub(super) text: String,
    pub(super) line: u64,
    pub(super) confidence: Confidence,
}

impl Confidence {
    pub(super) fn of(text: &str, previous_name: Option<&str>) -> Self {
        if is_qualified(text) || previous_name.is_some_and(|name| head(name) == head(text)) {
            Self::High
        } else if head(text).contains(char::is_whitespace) || text.contains(": ") {
            Self::Low
        } else {
            Self::Medium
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
