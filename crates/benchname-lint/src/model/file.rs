//! A benchmark file.

use std::path::PathBuf;

use benchname_grammar::{BenchmarkPath, Language, Parsed, Role, Span};
use benchname_source::{Document, FlawKind, Template};

/// A benchmark file.
#[derive(Clone)]
pub struct File {
    /// Its path. The file name and the folders say what kind of benchmark it holds.
    pub path: PathBuf,
    /// Its content.
    pub document: Document,
}

impl File {
    /// The file name, in lower case.
    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    pub(crate) fn names(&self) -> &[Template] {
        &self.document.facts().names
    }

    pub(crate) fn is(&self, language: Language) -> bool {
        self.document.language() == language
    }

    /// True if it measures the native add-on: `*.native.js`, or a C file in `c/native`.
    pub fn is_native(&self) -> bool {
        BenchmarkPath::new(&self.path).is_native()
    }

    /// True if `name`, a name of this file, has no grammar error, so that each word has the role
    /// that was meant.
    pub(crate) fn is_well_formed(&self, name: &Template) -> bool {
        let written =
            name.parsed.word(Role::Language).and_then(|(word, _)| Language::from_canonical(word));
        let mut flaws = name.flaws.iter().map(|flaw| &flaw.kind);
        name.parsed.faults().is_empty()
            && !flaws.any(|kind| matches!(kind, FlawKind::Format(_) | FlawKind::Limit(_)))
            && self.is(written.unwrap_or_default())
            && language_alias(&name.parsed).is_none()
    }
}

/// The `py` of `py::sin`, which parses as a base, and the language that it means.
pub(crate) fn language_alias(parsed: &Parsed) -> Option<(Span, Language)> {
    let has_facets = parsed.sections().get(1).is_some_and(|next| next.lead.len() >= 2);
    if !has_facets || parsed.word(Role::Language).is_some() {
        return None;
    }
    let (word, range) = parsed.word(Role::Base)?;
    Some((range, Language::from_alias(word)?))
}
