//! One entry of the completion menu.

use benchname_grammar::{Role, Span};
use benchname_source::Edit;

/// A word, a specifier or a whole name that may be written at the cursor.
pub struct Suggestion {
    /// What the menu shows.
    pub label: String,
    /// The role of the word. `None` for a whole name.
    pub role: Option<Role>,
    /// Where it is from.
    pub detail: String,
    /// When to use it, for a common word.
    pub advice: Option<&'static str>,
    /// What accepting it does.
    pub insertion: SuggestedEdit,
}

/// The edit that a [`Suggestion`] makes.
pub struct SuggestedEdit {
    /// The source to replace. It is on the cursor's line, and touches the cursor.
    pub span: Span,
    /// What replaces it.
    pub text: String,
    /// The part of `text` to select, for the user to type over.
    pub placeholder: Option<Span>,
    /// The offset in `text` to go on from, after any placeholder, if that is not the end.
    pub final_cursor: Option<usize>,
    /// Edits on other lines.
    pub other_edits: Vec<Edit>,
}

impl SuggestedEdit {
    pub(super) fn plain(span: Span, text: String) -> Self {
        Self { span, text, placeholder: None, final_cursor: None, other_edits: Vec::new() }
    }

    /// All of its edits.
    pub(super) fn edits(self) -> Vec<Edit> {
        [vec![Edit::new(self.span, self.text)], self.other_edits].concat()
    }
}
