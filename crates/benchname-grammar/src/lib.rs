//! The grammar of [stdlib](https://github.com/stdlib-js/stdlib)'s benchmark names:
//!
//! ```text
//! [<language>::]<base>[::<facet>,...][:<method>][:<param>=<value>,...]
//! ```
//!
//! [`parse`] never fails. It gives the best [`Name`] that the text allows, where each part
//! stands, and a list of [`Fault`]s.
//!
//! ```
//! use benchname_grammar::{Language, parse};
//!
//! let parsed = parse("c::daxpy::native:ndarray:len=100");
//! assert!(parsed.faults().is_empty());
//!
//! let name = parsed.name();
//! assert_eq!(name.language(), Language::C);
//! assert_eq!(name.base(), "daxpy");
//! assert_eq!(name.facets(), ["native"]);
//! assert_eq!(name.method(), Some("ndarray"));
//! assert_eq!(name.parameter("len"), Some("100"));
//! ```
//!
//! A broken name is read as its author most likely meant it:
//!
//! ```
//! let parsed = benchname_grammar::parse("daxpy:len=100::native");
//! assert_eq!(parsed.faults()[0].kind.rule(), "component-order");
//! assert_eq!(parsed.name().to_string(), "daxpy::native:len=100");
//! ```
//!
//! Names are built with [`Name::new`] and printed with [`Display`](std::fmt::Display). Text that
//! is only partly known marks each unknown stretch with [`HOLE`]. With the `serde` feature,
//! [`Record`] is serializable.

mod case;
mod check;
mod fault;
mod language;
mod name;
pub mod package;
mod parsed;
mod path;
mod record;
mod section;
mod span;
pub mod vocabulary;

pub use case::CaseWord;
pub use fault::{Fault, FaultKind};
pub use language::Language;
pub use name::{BuildError, Name, Parameter, Subject, validate};
pub use parsed::{Parsed, Part, Role, parse};
pub use path::BenchmarkPath;
pub use record::{Record, RecordError};
pub use section::{Component, Item, Section};
pub use span::Span;
pub use vocabulary::LIBRARIES;

/// Stands for text that is not known, such as a value computed at run time.
///
/// A hole counts as one word, in the role that its position gives it. It causes no fault about
/// what it might contain.
///
/// ```
/// use benchname_grammar::{HOLE, parse};
///
/// let parsed = parse(&format!("{HOLE}:len={HOLE},{HOLE}"));
/// assert!(parsed.faults().is_empty());
/// ```
pub const HOLE: char = '\u{FFFC}';
