//! stdlib's words, and how two spellings are compared.

mod kinds;
pub(crate) mod spelling;
pub mod vocabulary;

pub(crate) use kinds::{ValueKind, number};
