//! The command line, through the built binary.

mod check;
mod compatibility;
mod copies;
#[path = "../support/docs.rs"]
mod docs;
mod files;
mod fix;
mod formats;
mod git;
mod git_failure;
mod history;
mod hook;
#[cfg(unix)]
mod interrupt;
mod letter_case;
mod list;
#[path = "../support/project.rs"]
mod project;
mod rename;
#[path = "../support/repository.rs"]
mod repository;
mod review;
mod settings;
mod words;
