//! Finds benchmark names in source code, works out what they print, and rewrites them.
//!
//! A [`Document`] holds a source and its syntax tree, and gives plain [`Facts`] about it: a
//! [`Template`] for each name. A [`Change`] to a name becomes a [`Plan`] of source edits, which
//! is used only after [`Document::verify`] has analysed the edited source.
//!
//! This crate does no I/O and knows no rules. `docs/architecture.md` has a map and a glossary.

// Each module imports only from those above it.

pub mod limits;

mod syntax;

mod program;

mod languages;

mod evaluation;

mod benchmark;

mod template;

mod document;

mod rewrite;

mod name_at_cursor;

pub use benchmark::{BenchmarkCode, Given, Load};
pub use document::{Document, Mode, SourceError};
pub use evaluation::flaw::{
    BlankCause, Change, Flaw, FlawKind, FormatFlaw, Insertion, Limit, LineFlaw, Truncation,
    ValueType,
};
pub use evaluation::text::{Hole, HoleKind};
pub use evaluation::trace::{Access, TimedUse, TracedArray, TracedValue};
pub use languages::javascript::exports::{Library, Method};
pub use languages::{comment_prefix, language_of};
pub use name_at_cursor::NameAtCursor;
pub use program::{OWN_PACKAGE, PackageNames};
pub use rewrite::{Plan, Reshape};
pub use syntax::edit::{Edit, apply, difference};
pub use syntax::formats;
pub use syntax::line_index::LineIndex;
pub use syntax::revision::{Chunk, Revision};
pub use template::{Expansion, Facts, Template};
