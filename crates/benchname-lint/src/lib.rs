//! The rules of benchname, over the facts of a file and its package.
//!
//! [`Package::check`] gives the [`Finding`]s of one file. Each has [`ProposedFix`]es, which
//! [`Package::fixes`] vets and turns into edits. This crate does no I/O.

// Each module imports only from those above it.

mod words;

mod model;

mod package;

mod witnesses;

mod resolver;

mod rules;

mod engine;

mod config;

#[cfg(test)]
mod testing;

pub use config::{Layer, RuleName, SettingsError};
pub use engine::{Fix, verify};
pub use model::{
    Example, File, Finding, Group, Level, ProposedFix, Related, Rule, Settings, Severity, suppress,
};
pub use package::{Counterpart, NameId, Package, Relation, Surroundings};
pub use rules::RULES;
