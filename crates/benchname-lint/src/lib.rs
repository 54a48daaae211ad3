//! The rules of benchname, over the facts of a file and its package.
//!
//! [`Package::check`] gives the [`Finding`]s of one file. Each has [`ProposedFix`]es, which
//! [`Package::fixes`] vets and turns into edits. This crate does no I/O.

// Each group of modules imports only from itself and the groups above it.

// Plain data and helpers.
mod file;
mod reshape;
mod rule;
mod settings;
mod spelling;
pub mod vocabulary;

// Findings and their fixes.
mod finding;
mod fix;
mod suppression;

// What rules can ask about.
mod cases;
mod context;
mod counterparts;
mod description;
mod package;

// The rules.
mod rules;

// What needs the list of all rules.
mod check;
mod layer;
mod rule_name;
#[cfg(test)]
mod testing;
mod vetting;

pub use cases::{NameId, Word};
pub use counterparts::{Counterpart, Relation};
pub use file::File;
pub use finding::{Finding, ProposedFix, Related};
pub use fix::{Fix, verify};
pub use layer::{Layer, SettingsError};
pub use package::{Package, Surroundings};
pub use rule::{Example, Group, Level, Rule, Severity};
pub use rule_name::RuleName;
pub use rules::RULES;
pub use settings::Settings;
pub use suppression::suppress;
