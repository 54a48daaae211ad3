//! Stage 1: text and syntax trees. Nothing here knows what a program means.

pub(crate) mod edit;
pub mod formats;
pub(crate) mod line_index;
pub(crate) mod literal;
mod operands;
pub(crate) mod parse;
pub(crate) mod query;
pub(crate) mod revision;
pub(crate) mod source_map;
pub(crate) mod tap;
pub(crate) mod tree;
pub(crate) mod words;

pub(crate) use operands::{chain, has_gap, sides};
pub(crate) use tree::Node;
