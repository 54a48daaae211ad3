//! Finds benchmark files, their packages and their settings, and runs the rules over them.
//!
//! | Module | Job | Imports |
//! |---|---|---|
//! | `files` | Lists, reads and writes files | |
//! | `packages` | Finds a file's package and settings, and loads the package | `files` |
//! | `git` | Reads git's index and revisions, and compares them | `files`, `packages` |
//! | [`commands`] | Selects the files of a command, and computes its results | all of the above |
//! | [`editor`] | Keeps open buffers and the index of names up to date | `files`, `packages` |

pub mod commands;
pub mod editor;
mod files;
mod git;
mod packages;
mod sync;

pub use files::{
    FileError, MANIFEST, Repository, absolute, guard, language_of_path, repository_root,
    resolve_folders, resolve_links, with_slashes, working_directory,
};
pub use git::CopyScope;
pub use packages::{Job, LoadedPackage, SETTINGS_FILE, Symbol, Workspace, symbols};
