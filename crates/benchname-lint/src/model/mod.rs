//! Plain data: files, rules, settings, findings and suppressions.

pub(crate) mod file;
mod finding;
mod rule;
mod settings;
pub(crate) mod suppression;

pub use file::File;
pub use finding::{Finding, ProposedFix, Related};
pub use rule::{Example, Group, Level, Rule, Severity};
pub use settings::Settings;
pub use suppression::suppress;
