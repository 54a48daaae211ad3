//! Runs the rules over a file, and turns their proposed fixes into edits.

mod check;
mod fix;
mod vetting;

pub use fix::{Fix, verify};
