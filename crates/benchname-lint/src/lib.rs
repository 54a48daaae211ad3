//! The rules of benchname, over the facts of a file and its package.
//!
//! [`Package::check`] gives the [`Finding`]s of one file. Their fixes are only proposals until
//! [`fixes`] or [`fix`] has turned them into verified edits. This crate does no I/O.

mod context;
mod finding;
mod fix;
mod package;
mod reshape;
mod rule;
mod rules;
mod settings;
mod suppression;
#[cfg(test)]
mod testing;
pub mod vocabulary;

pub use finding::{Finding, Proposal, Related, Severity};
pub use fix::{Fix, fix, fixes};
pub use package::{File, Package, Surroundings};
pub use rule::{Example, Group, Rule, RuleName};
pub use rules::RULES;
pub use settings::{Layer, Level, Settings, SettingsError};
pub use suppression::suppress;
