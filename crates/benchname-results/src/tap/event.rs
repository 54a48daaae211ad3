//! What the reader yields.

use std::sync::Arc;

use crate::annotation::Annotation;
use crate::repeat::Repeat;
use crate::text::excerpt;

/// An item of a [`TapReader`](crate::TapReader).
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A repeat is complete.
    Repeat(Repeat),
    /// A line that `benchname run` added.
    Annotation(Annotation),
    /// The input has a problem. Reading goes on.
    Warning(Warning),
    /// The next read may block on a running benchmark, so the caller should flush its output.
    Waiting,
}

/// A problem in the input, with its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The line, counted from 1.
    pub line: u64,
    /// The file that `make` said it was running.
    pub source: Option<Arc<str>>,
    /// What is wrong.
    pub problem: Problem,
}

/// The kinds of [`Warning`]. Each prints as a message that is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A document ends before its plan, between two repeats.
    #[error("the output is cut off here, before its summary")]
    CutOff,
    /// A document ends in the middle of the named repeat.
    #[error("the output is cut off here; the unfinished repeat of `{}` is left out", excerpt(.0))]
    CutOffIn(String),
    /// `make` ran the file with this path, and no document followed.
    #[error("`{}` printed no TAP", excerpt(.0))]
    NoOutput(String),
    /// A repeat gave no measurement.
    #[error("`{}` failed: {}", excerpt(.name), excerpt(.reason))]
    Failed {
        /// The name of the benchmark.
        name: String,
        /// What went wrong.
        reason: String,
    },
    /// A result or a failure follows no name.
    #[error("this result has no `# name` line before it, and is left out")]
    Nameless,
    /// Two names stand before one result.
    #[error("`{}` looks like a name, but is read as a comment, because the name before it has no result yet", excerpt(.0))]
    SecondName(String),
    /// A name has bytes that are not text.
    #[error("the name `{}` is not valid UTF-8", excerpt(.0))]
    NotUtf8(String),
    /// The harness printed an error or a warning outside any repeat.
    #[error("the benchmark reports `{}`", excerpt(.0))]
    Reported(String),
    /// An annotation cannot be read.
    #[error("this `benchname:` line is damaged, or is from a later version of benchname")]
    UnknownAnnotation,
}

impl Problem {
    /// Why results may be missing, if this is a sign of that.
    pub fn loss(&self) -> Option<&'static str> {
        match self {
            Self::CutOff | Self::CutOffIn(_) => Some("its output is cut off"),
            Self::NoOutput(_) => Some("it printed no TAP"),
            Self::Nameless => Some("it has a result without a name"),
            Self::UnknownAnnotation => Some("it has a `benchname:` line that cannot be read"),
            _ => None,
        }
    }
}
