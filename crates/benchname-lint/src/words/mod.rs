//! The kinds of stdlib's values, and how two spellings are compared.

mod kinds;
pub(crate) mod spelling;

pub(crate) use kinds::{ValueKind, number};
