//! A mistake that a rule found, and the fixes that it proposes.

use std::path::PathBuf;

use benchname_grammar::Span;
use benchname_source::{Change, Edit};

use super::rule::{Rule, Severity};

/// One mistake, where it is written.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The rule that found it.
    pub rule: &'static Rule,
    /// Its severity: that of its rule under the settings, unless the rule gave it a lower one.
    pub severity: Severity,
    /// The source that holds the mistake.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// The other places that are involved.
    pub related: Vec<Related>,
    /// The first name that it affects, by its index in the file's facts.
    pub name: Option<usize>,
    /// The ways to fix it, the likeliest first.
    pub fixes: Vec<ProposedFix>,
}

/// A place that a [`Finding`] points to.
#[derive(Clone, Debug)]
pub struct Related {
    /// The index of the file in its package.
    pub file: usize,
    /// The path of that file.
    pub path: PathBuf,
    /// The source there.
    pub span: Span,
    /// What is there.
    pub message: String,
}

/// A fix that is not verified yet.
#[derive(Clone, Debug)]
pub struct ProposedFix {
    /// What it does, as a command.
    pub title: String,
    /// True if the name has no other plausible reading.
    pub safe: bool,
    /// The change to each name that the mistake affects, by its index in the file's facts.
    pub changes: Vec<(usize, Change)>,
    /// Edits of comments, which change no name.
    pub(crate) comment_edits: Vec<Edit>,
}

impl ProposedFix {
    /// A fix that makes `changes`.
    pub fn new(title: impl Into<String>, safe: bool, changes: Vec<(usize, Change)>) -> Self {
        Self { title: title.into(), safe, changes, comment_edits: Vec::new() }
    }

    pub(crate) fn of_comment(title: impl Into<String>, safe: bool, edit: Edit) -> Self {
        Self { comment_edits: vec![edit], ..Self::new(title, safe, Vec::new()) }
    }
}

impl Finding {
    pub(crate) fn new(rule: &'static Rule, span: Span, message: String) -> Self {
        let (severity, related, fixes) = (Severity::Error, Vec::new(), Vec::new());
        Self { rule, severity, span, message, related, name: None, fixes }
    }

    /// Adds places that are involved.
    pub(crate) fn relate(&mut self, places: impl IntoIterator<Item = Related>) -> &mut Self {
        self.related.extend(places);
        self
    }

    /// Adds a fix that changes the finding's name.
    pub(crate) fn add_fix(&mut self, title: impl ToString, safe: bool, change: impl Into<Change>) {
        let changes = self.name.map(|name| (name, change.into())).into_iter().collect();
        self.fixes.push(ProposedFix::new(title.to_string(), safe, changes));
    }

    /// Adds the fix for a name that has only one plausible reading.
    pub(crate) fn safe_fix(&mut self, title: impl ToString, change: impl Into<Change>) {
        self.add_fix(title, true, change);
    }

    /// Adds a fix that the user must review.
    pub(crate) fn unsafe_fix(&mut self, title: impl ToString, change: impl Into<Change>) {
        self.add_fix(title, false, change);
    }

    /// Merges the finding that the same source gave for another name. Each fix then lists the
    /// changes to both names, and is safe only if it is safe for both.
    pub(crate) fn merge(&mut self, mut other: Self) {
        for fix in &mut self.fixes {
            if let Some(at) = other.fixes.iter().position(|theirs| theirs.title == fix.title) {
                let same = other.fixes.remove(at);
                fix.safe &= same.safe;
                fix.changes.extend(same.changes);
            }
        }
    }
}
