//! Reads git's index and revisions as stores of files, and compares them with the present.

mod baseline;
mod failure;
mod history;
mod objects;
mod snapshot;
mod working_tree;

pub use baseline::Baseline;
pub(crate) use failure::{CheckedDisk, GitFailure};
pub(crate) use history::History;
pub(crate) use snapshot::Snapshot;
pub(crate) use working_tree::WorkingTree;
