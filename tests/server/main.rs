//! The language server, through the stdio of the built binary.

mod actions;
#[path = "../support/client.rs"]
mod client;
mod clients;
mod closed_files;
mod completion;
mod diagnostics;
mod editor;
mod hover;
mod lenses;
mod lifecycle;
mod navigation;
#[path = "../support/project.rs"]
mod project;
mod random_changes;
mod random_edits;
mod rename;
#[path = "../support/repository.rs"]
mod repository;
mod search;
mod settings;
mod troubles;
mod typing;
mod watching;
