//! Lists, reads and writes files. Nothing here knows of benchmark names or settings.

mod disk;
mod error;
mod paths;
mod repository;
mod retry;
pub(crate) mod store;
pub(crate) mod walk;
mod watched_disk;
mod write;

pub(crate) use disk::Disk;
pub use error::{FileError, guard};
pub(crate) use paths::{PathSet, without_case_variants};
pub use paths::{
    absolute, language_of_path, resolve_folders, resolve_links, with_slashes, working_directory,
};
pub(crate) use repository::{GIT, decode_path, git_error, run_git};
pub use repository::{Repository, repository_root};
pub use store::MANIFEST;
pub(crate) use store::{Depth, Store, is_listed};
pub(crate) use watched_disk::{IGNORE_FILE, WatchedDisk};
pub(crate) use write::{Replacement, write_all};
