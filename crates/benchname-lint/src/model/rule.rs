//! The description of a rule, and the levels that its findings can have.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

/// One kind of mistake: its name, its level and its documentation.
pub struct Rule {
    /// The name in settings, suppressions and output.
    pub name: &'static str,
    /// Its section of the reference.
    pub group: Group,
    /// Its level, unless settings give another.
    pub level: Level,
    /// What it reports, in one sentence.
    pub summary: &'static str,
    /// Why that matters, and what its fixes do. In Markdown.
    pub details: &'static str,
    /// A mistake and its fix, which a test checks.
    pub example: Example,
}

/// The sections of the rule reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The name breaks the grammar.
    Grammar,
    /// The name is legal, but badly written.
    Style,
    /// A name, or a part of one, is not checked.
    Coverage,
    /// The name is legal, but its code or its path shows that it is false. These rules skip broken
    /// names.
    Truth,
    /// The name does not line up with the package's other names. These rules skip broken names.
    Consistency,
}

/// Code that breaks a rule, and the same code after the fix.
pub struct Example {
    /// The path of the file in its package.
    pub file: &'static str,
    /// The code with the mistake.
    pub wrong: &'static str,
    /// The fixed code. Empty if there is no fix.
    pub right: &'static str,
}

/// How a rule's findings are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Not reported.
    Off,
    /// Shown in editors, and counted on the command line.
    Hint,
    /// Reported.
    Warning,
    /// Reported, and fails the check.
    Error,
}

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

impl Level {
    /// The word used in settings and output.
    pub const fn as_str(self) -> &'static str {
        match self.severity() {
            Some(severity) => severity.as_str(),
            None => "off",
        }
    }

    pub(crate) const fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Hint => Some(Severity::Hint),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

impl Severity {
    /// The word used in settings and output.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Rule {
    /// The rule's section of the reference, in Markdown, under a heading of the given depth.
    pub fn documentation(&self, depth: usize) -> String {
        let Self { name, level, summary, details, example: Example { file, wrong, right }, .. } =
            self;
        let language =
            file.rsplit('.').next().and_then(benchname_source::language_of).unwrap_or_default();
        let heading = "#".repeat(depth);
        let mut text =
            format!("{heading} {name}\n\n{summary} Level: {}.\n\n{details}\n\n", level.as_str());
        text += &format!("In `{file}`:\n\n```{language}\n{wrong}\n```\n");
        if !right.is_empty() {
            text += &format!("\nbecomes\n\n```{language}\n{right}\n```\n");
        }
        text
    }
}
