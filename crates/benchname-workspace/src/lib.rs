//! Finds benchmark files, their packages and their settings, and runs the rules over them.
//!
//! The command line asks a [`Workspace`] for [`Job`]s, and [loads](Workspace::load) each. The
//! server keeps a [`Session`], which loads the same way with open buffers in place of files.

mod baseline;
mod changes;
mod discover;
mod disk;
mod folder;
mod git;
mod index;
mod loaded;
mod report;
mod scopes;
mod session;
mod store;
mod trouble;

pub use baseline::Baseline;
pub use changes::{NameChange, Printed, changes};
pub use discover::{Discovery, Job, Workspace, absolute, language_of_path};
pub use git::History;
pub use index::{Entry, Index, Locator, Place, Symbol, symbols};
pub use loaded::Loaded;
pub use report::{Diagnostic, Fixing, Report};
pub use scopes::SETTINGS_FILE;
pub use session::{Key, Session};
pub use trouble::{Trouble, guard};
