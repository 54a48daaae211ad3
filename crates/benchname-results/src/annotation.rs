//! The lines that `benchname run` adds to TAP, so that a results file holds all that its verdicts
//! depend on. Each is `benchname: ` and a JSON object, which other readers of TAP pass over.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::visible_json;

pub(crate) const PREFIX: &str = "benchname: ";

/// The version of the results format. Version 1 is plain TAP, with no annotations.
pub const RESULTS_VERSION: u32 = 2;

/// One line of annotation. It prints as that line, without a line end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Annotation {
    /// Opens a results file.
    Results(ResultsHeader),
    /// The next run was made together with the run that has this id in the other file.
    Pair(String),
    /// A file could not be read, built or run to its end.
    Failed(FailedFile),
    /// The benchmark file with this path differs between the two sides.
    Edited(String),
    /// The files with these paths were not run, because the change cannot reach them.
    Skipped(Vec<String>),
}

/// What was measured, and on what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultsHeader {
    /// See [`RESULTS_VERSION`].
    pub version: u32,
    /// The same in the two files of one `run --against`.
    pub session: String,
    /// The commit, with a remark if the files differ from it.
    pub commit: Option<String>,
    /// The tools, the CPU and the build variables, by name.
    pub environment: BTreeMap<String, String>,
}

/// A benchmark file that gave no results, or only some.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedFile {
    /// Its path, if that is known.
    pub path: Option<String>,
    /// What went wrong, on one line.
    pub reason: String,
    /// The names that it may print, with holes. Empty if they are not known.
    pub names: Vec<String>,
}

impl Annotation {
    /// Reads the text after [`PREFIX`]. None if it is damaged, or from a later version.
    pub(crate) fn parse(json: &str) -> Option<Self> {
        match serde_json::from_str(json).ok()? {
            Self::Results(header) if header.version > RESULTS_VERSION => None,
            annotation => Some(annotation),
        }
    }
}

impl fmt::Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_string(self).map_err(|_| fmt::Error)?;
        write!(f, "{PREFIX}{}", visible_json(&json))
    }
}
