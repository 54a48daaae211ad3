//! Stage 1: text and syntax trees. Nothing here knows what a program means.

pub(crate) mod edit;
pub mod formats;
pub(crate) mod lexer;
pub(crate) mod line_index;
pub(crate) mod literal;
mod nodes;
pub(crate) mod parse;
pub(crate) mod query;
pub(crate) mod revision;
pub(crate) mod source_map;
pub(crate) mod tap;
pub(crate) mod words;

pub(crate) use nodes::{Syntax, chain, is_comment, sides, walk};
