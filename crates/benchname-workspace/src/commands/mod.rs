//! What the command line needs. A command makes a [`Selection`] of jobs, one for each package,
//! and computes its results job by job.

mod diff;
mod empty_cause;
mod list;
mod report;
mod selection;
mod words;

pub use diff::{NameChange, NameChangeKind, NameDifference, Version};
pub use empty_cause::EmptyCause;
pub use list::{ListedName, Site};
pub use report::{Diagnostic, Fixing, Report};
pub use selection::{Request, Selection, Unread};
pub use words::{Count, OrderConflict, Vocabulary, WordCounts, WordUsage, WordVariants};

pub use crate::git::Baseline;
pub use crate::packages::RenamedFile;
