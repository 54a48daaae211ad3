//! The command line, through the built binary.

mod check;
mod files;
mod fix;
mod formats;
mod history;
mod list;
#[path = "../support/project.rs"]
mod project;
mod settings;
