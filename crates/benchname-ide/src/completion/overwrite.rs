//! Decides what becomes of the text directly after the cursor when a word is accepted.

use benchname_grammar::{Language, Role};

/// A prefix shorter than this may be a whole word, as `n` is.
const SHORTEST_PREFIX: usize = 3;

/// A word with the cursor in it, or directly before it.
pub(super) struct Split<'s> {
    pub(super) typed: &'s str,
    pub(super) rest: &'s str,
    /// Whether `=` follows the word.
    pub(super) has_value: bool,
    /// Whether a method may stand at the cursor.
    pub(super) allows_method: bool,
    /// Whether `rest` by itself is a word that is used elsewhere.
    pub(super) is_rest_known: bool,
    /// Whether both parts together are such a word, or a usual misspelling of one.
    pub(super) is_whole_known: bool,
    pub(super) libraries: &'s [String],
}

/// What accepting a word does to [`Split::rest`].
#[derive(PartialEq)]
pub(super) enum Rest {
    /// It is the end of the word that is being corrected.
    Replace,
    /// It is another word. The new one goes before it, with this separator.
    KeepAfter(&'static str),
    /// The new word can stand neither before it nor in its place.
    Conflict,
}

impl Split<'_> {
    /// Text is replaced only on evidence that it belongs to the same word, since the user may just
    /// as well have begun a new word in front of an old one.
    pub(super) fn decide(&self, role: Role, label: &str) -> Rest {
        let whole = format!("{}{}", self.typed, self.rest);
        let completes = whole.len() >= SHORTEST_PREFIX && label.starts_with(&whole);
        let corrects = !self.typed.is_empty() && self.is_whole_known;
        let is_library = |word: &str| self.libraries.iter().any(|library| library == word);
        let is_language = |word: &str| Language::from_alias(word).is_some();
        if self.rest.is_empty()
            || label == whole
            || (!self.is_rest_known && (completes || corrects))
        {
            return if role == Role::Method && self.has_value {
                Rest::Conflict
            } else {
                Rest::Replace
            };
        }
        match role {
            Role::Language if !is_language(self.rest) && !is_language(&whole) => {
                Rest::KeepAfter("::")
            }
            Role::Base if is_library(label) && !is_library(self.rest) => Rest::KeepAfter("::"),
            Role::Facet | Role::Method if self.has_value => Rest::KeepAfter(":"),
            Role::Parameter if self.allows_method && !self.has_value => Rest::Conflict,
            Role::Facet | Role::Parameter => Rest::KeepAfter(","),
            // A name has only one of each of these, so choosing another one replaces it.
            Role::Language | Role::Base | Role::Method | Role::Value => Rest::Replace,
        }
    }
}
