use std::path::PathBuf;

use benchname_grammar::Span;
use benchname_source::{Change, Edit};

use crate::Rule;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Shown in editors. The command line shows it only when asked.
    Hint,
    /// Most likely a mistake.
    Warning,
    /// The name breaks the grammar.
    Error,
}

/// One mistake, where it is written.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The rule that found it.
    pub rule: &'static Rule,
    /// How much it matters under the settings.
    pub severity: Severity,
    /// The source at fault.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// Another place that has a part in it.
    pub related: Option<Related>,
    /// The first name that it spoils, by its index in the file's facts.
    pub name: Option<usize>,
    /// The ways to fix it, the likeliest first.
    pub proposals: Vec<Proposal>,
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
pub struct Proposal {
    /// What it does, as a command.
    pub title: String,
    /// Whether the name has no other plausible reading.
    pub safe: bool,
    /// What happens to each name that the fault spoils, by its index in the file's facts.
    pub changes: Vec<(usize, Change)>,
    /// Edits of comments, which change no name.
    pub(crate) comment_edits: Vec<Edit>,
}

impl Severity {
    /// The word for it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Proposal {
    /// A proposal to make `changes`.
    pub fn new(title: impl Into<String>, safe: bool, changes: Vec<(usize, Change)>) -> Self {
        Self { title: title.into(), safe, changes, comment_edits: Vec::new() }
    }

    pub(crate) fn of_comment(title: impl Into<String>, safe: bool, edit: Edit) -> Self {
        Self { comment_edits: vec![edit], ..Self::new(title, safe, Vec::new()) }
    }
}

impl Finding {
    pub(crate) fn new(
        rule: &'static Rule,
        span: Span,
        message: String,
        name: Option<usize>,
    ) -> Self {
        Self {
            rule,
            severity: Severity::Hint,
            span,
            message,
            related: None,
            name,
            proposals: Vec::new(),
        }
    }

    /// Proposes a change to the finding's name.
    pub(crate) fn propose(
        &mut self,
        title: impl Into<String>,
        safe: bool,
        change: impl Into<Change>,
    ) -> &mut Self {
        let changes = self.name.map(|name| (name, change.into())).into_iter().collect();
        self.proposals.push(Proposal::new(title, safe, changes));
        self
    }

    /// Proposes the only plausible reading.
    pub(crate) fn fix(&mut self, title: impl Into<String>, change: impl Into<Change>) -> &mut Self {
        self.propose(title, true, change)
    }

    /// Proposes one reading among several.
    pub(crate) fn guess(
        &mut self,
        title: impl Into<String>,
        change: impl Into<Change>,
    ) -> &mut Self {
        self.propose(title, false, change)
    }

    /// Takes in the same fault as another name shows it, so that a fix announces both.
    pub(crate) fn absorb(&mut self, other: Self) {
        for (proposal, more) in self.proposals.iter_mut().zip(other.proposals) {
            proposal.safe &= more.safe;
            proposal.changes.extend(more.changes);
        }
    }
}
