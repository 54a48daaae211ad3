//! What a run reports while it works.

use std::path::Path;
use std::time::Duration;

use benchname_results::Repeat;

/// Which version of the code a benchmark measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// The revision of `--against`.
    Revision,
    /// The files as they are on disk.
    WorkingTree,
}

impl Side {
    /// The heading of its column, given the revision as the user spelled it.
    pub fn label(self, revision: Option<&str>) -> &str {
        match (self, revision) {
            (Self::Revision, Some(revision)) => revision,
            _ => "working tree",
        }
    }
}

/// How far a run has got. A step is one round of one file.
#[derive(Clone, Copy, Debug)]
pub struct RunPosition {
    /// The number of this step, from 1.
    pub step: usize,
    /// How many steps are planned so far.
    pub steps: usize,
    /// An estimate, once a step has ended.
    pub time_left: Option<Duration>,
}

/// One thing that happens. A benchmark file is given by its path in the working tree.
#[derive(Debug)]
pub enum RunEvent<'e> {
    /// Another run is using this folder.
    Waiting(&'e Path),
    /// The revision is being copied to this folder.
    Copying(&'e Path),
    /// It is being decided which files the change can reach.
    Tracing,
    /// The file, or its package's add-on, is being built.
    Building(&'e Path, Side, RunPosition),
    /// A round of the file has started.
    Running(&'e Path, RunPosition),
    /// The file failed, or its output has a problem. The text is one or more lines that are safe
    /// for a terminal.
    Warning(&'e Path, Side, String),
    /// The next part of a side's results file, and the repeats of the wanted benchmarks in it.
    Output(Side, &'e [u8], &'e [Repeat]),
}

pub(crate) type OnEvent<'f> = &'f dyn Fn(RunEvent);
