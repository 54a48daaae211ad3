//! Faults in how a name is spelled, rather than in the name.

use benchname_grammar::Span;

use crate::{Change, Edit};

/// A fault in the code that prints a name.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// What kind of fault it is.
    pub kind: FlawKind,
    /// The source at fault.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// The ways to mend it, the likeliest first.
    pub repairs: Vec<Repair>,
}

/// The kinds of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// A format string and its arguments disagree.
    FormatArguments,
    /// The line is no TAP comment.
    TapLine,
    /// The language puts blanks into the name.
    Blank,
    /// A declared length cuts the name short.
    Truncated,
    /// A JavaScript name is built with `+`.
    Concatenation,
    /// The analysis stopped at one of its limits.
    Limit,
}

/// One way to mend a [`Flaw`].
#[derive(Clone, Debug)]
pub struct Repair {
    /// What it does, as a command.
    pub title: String,
    /// Whether it is the only plausible reading.
    pub safe: bool,
    /// The change.
    pub change: Change,
}

impl Flaw {
    pub(crate) fn new(kind: FlawKind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), repairs: Vec::new() }
    }

    pub(crate) fn repaired(mut self, title: impl Into<String>, safe: bool, change: Change) -> Self {
        self.repairs.push(Repair { title: title.into(), safe, change });
        self
    }

    /// Adds a safe repair that is one edit.
    pub(crate) fn fixed(self, title: impl Into<String>, edit: Edit) -> Self {
        self.repaired(title, true, Change::mending(vec![edit]))
    }

    /// Adds an unsafe repair that is one edit.
    pub(crate) fn guessed(self, title: impl Into<String>, edit: Edit) -> Self {
        self.repaired(title, false, Change::mending(vec![edit]))
    }
}
