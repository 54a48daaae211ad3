//! Reads settings, and merges their layers.

mod layer;
mod rule_name;

pub use layer::{Layer, SettingsError};
pub use rule_name::RuleName;
