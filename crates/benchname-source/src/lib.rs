//! Finds benchmark names in source code, works out what they print, and rewrites them.
//!
//! A [`Document`] holds a source and its syntax tree, and gives plain [`Facts`] about it: a
//! [`Template`] for each name. A [`Change`] to a name becomes a [`Plan`] of source edits, which
//! counts only once [`Document::verify`] has read the edited source back.
//!
//! This crate does no I/O and knows no rules.

mod document;
mod eval;
mod expr;
mod extract;
mod flaw;
pub mod formats;
mod glance;
mod languages;
pub mod limits;
mod line_index;
mod lines;
mod literal;
mod output;
mod parse;
mod probe;
mod program;
mod query;
mod rewrite;
mod syntax;
mod template;
mod text;
mod usage;
mod words;

pub use document::{Document, Facts, PackageNames, SourceError, exported_methods};
pub use flaw::{Flaw, FlawKind, Repair};
pub use languages::{comment_prefix, language_of};
pub use line_index::LineIndex;
pub use probe::Probe;
pub use rewrite::{Change, Chunk, Edit, Plan, Revision, apply, difference};
pub use template::Template;
pub use text::{Hole, Provenance};
pub use usage::{Access, MemberUse, Method, Owner, Timed, Usage};
