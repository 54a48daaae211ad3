//! What the command line needs. A command makes a [`Selection`] of jobs, one for each package,
//! and computes its results job by job.

mod diff;
mod empty_cause;
mod list;
mod report;
mod selection;
mod words;

pub use diff::{ChangeKind, Difference, NameChange, Version};
pub use empty_cause::EmptyCause;
pub use list::{Printed, Site};
pub use report::{Diagnostic, Fixing, Report};
pub use selection::{Request, Selection, Unread};
pub use words::{Count, Group, OrderConflict, Vocabulary, Word, WordCounts};

pub use crate::git::Baseline;
pub use crate::packages::RenamedFile;
