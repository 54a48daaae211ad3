use std::sync::Arc;

use benchname_grammar::Parsed;

/// One timing of one benchmark. By default, stdlib makes three in a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The name, which may be malformed.
    pub name: Arc<Parsed>,
    /// The file that `make` said it was running.
    pub source: Option<Arc<str>>,
    /// The index of the TAP document, that is, of the run.
    pub document: u64,
    /// The id that the run shares with a run of another version, if they were made together.
    pub pair: Option<Arc<str>>,
    /// The measurement, or why there is none.
    pub outcome: RepeatOutcome,
}

/// How a [`Repeat`] ended. A failed repeat has no numbers, so it cannot be used by mistake.
#[derive(Clone, Debug, PartialEq)]
pub enum RepeatOutcome {
    /// It ran and nothing went wrong.
    Measured(Measurement),
    /// It reported a failure or gave no usable numbers. This is the reason.
    Failed(String),
    /// It is marked `SKIP` or `TODO`.
    Skipped,
}

/// The numbers of a repeat that succeeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// How often the operation ran.
    pub iterations: u64,
    /// The time that took, in seconds.
    pub elapsed: f64,
    /// Operations a second: finite, and above zero.
    pub rate: f64,
}

impl RepeatOutcome {
    /// `measured`, `failed` or `skipped`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Measured(_) => "measured",
            Self::Failed(_) => "failed",
            Self::Skipped => "skipped",
        }
    }
}
