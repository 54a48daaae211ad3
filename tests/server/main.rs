//! The language server, through the stdio of the built binary.

mod actions;
#[path = "../support/client.rs"]
mod client;
mod clients;
mod completion;
mod diagnostics;
mod editor;
mod hover;
mod lifecycle;
mod navigation;
#[path = "../support/project.rs"]
#[expect(dead_code, reason = "the command line's tests use the rest")]
mod project;
mod random_edits;
mod rename;
mod search;
mod settings;
mod troubles;
mod typing;
mod watching;
