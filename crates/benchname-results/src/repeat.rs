use std::sync::Arc;

use benchname_grammar::Parsed;

/// One run of one benchmark. stdlib runs each three times by default.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The name, which may be malformed.
    pub name: Arc<Parsed>,
    /// The file that `make` said it was running.
    pub source: Option<Arc<str>>,
    /// The same for all repeats of one TAP document, and greater for each later one.
    pub document: u64,
    /// What came of the run.
    pub outcome: Outcome,
}

/// What came of a [`Repeat`]. Only a sound run has numbers, so no other can pass for one.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// It ran and nothing went wrong.
    Measured(Measurement),
    /// It reported a failure or gave no usable numbers. This is the reason.
    Failed(String),
    /// It is marked `SKIP` or `TODO`.
    Skipped,
}

/// The numbers of a sound run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// How often the operation ran.
    pub iterations: u64,
    /// The time that took, in seconds.
    pub elapsed: f64,
    /// Operations a second: finite, and above zero.
    pub rate: f64,
}

impl Outcome {
    /// `measured`, `failed` or `skipped`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Measured(_) => "measured",
            Self::Failed(_) => "failed",
            Self::Skipped => "skipped",
        }
    }
}
