//! Reads git's index and revisions as stores of files, compares them with the present, and copies a
//! revision to disk.

mod baseline;
mod copy;
mod failure;
mod history;
mod objects;
mod snapshot;
mod working_tree;

pub use baseline::Baseline;
pub use copy::CopyScope;
pub(crate) use failure::{CheckedDisk, GitFailure};
pub(crate) use history::History;
pub(crate) use snapshot::Snapshot;
pub(crate) use working_tree::WorkingTree;
