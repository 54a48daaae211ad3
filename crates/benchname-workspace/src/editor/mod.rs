//! What the language server needs: a [`Session`] of open buffers in their packages, which decides
//! when to read the disk again, and a [`NameIndex`] of the workspace's names.

// Each module imports only from those above it.

mod config;

mod index;

mod closed_files;
mod large_packages;
mod open_file;

mod open_package;
mod scan;

mod scanner;

mod session;

pub use closed_files::LocatedFinding;
pub use config::{DiagnosticScope, EditorSettings};
pub use index::{LineRange, Locator, Matching, NameIndex, SearchHit};
pub use open_file::DocumentKey;
pub use scan::ScanProgress;
pub use scanner::Listener;
pub use session::Session;

pub use crate::packages::PerFolder;
