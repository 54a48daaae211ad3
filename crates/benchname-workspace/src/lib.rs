//! Finds benchmark files, their packages and their settings, and runs the rules over them.
//!
//! The command line makes a [`Selection`] of [`Job`]s, and [loads](Workspace::load) each. The
//! server keeps a [`Session`], which loads the same way with open buffers in place of files.

mod baseline;
mod changes;
mod discover;
mod disk;
mod error;
mod folder;
mod history;
mod index;
mod listings;
mod loaded;
mod names;
mod no_files;
mod paths;
mod rename;
mod report;
mod repository;
mod scopes;
mod selection;
mod session;
mod snapshot;
mod store;
mod sync;
mod walk;
mod words;
mod working_tree;
mod write;

pub use baseline::Baseline;
pub use changes::{NameChange, Version, changes};
pub use discover::{Discovery, Job, Workspace};
pub use error::{FileError, guard};
pub use history::History;
pub use index::{Found, Index, Locator, Matching, Place, Symbol, symbols};
pub use loaded::Loaded;
pub use names::{Printed, Site};
pub use no_files::NoFiles;
pub use paths::{absolute, language_of_path, resolve_folders};
pub use rename::RenamedFile;
pub use report::{Diagnostic, Fixing, Report};
pub use repository::repository_root;
pub use scopes::SETTINGS_FILE;
pub use selection::{Request, Selection};
pub use session::{Key, Session};
pub use words::{Count, Group, OrderConflict, Vocabulary, Word, WordCounts};
