//! Builds and runs benchmarks, for `benchname run`. No other crate runs a project's code.
//!
//! A [`Plan`] finds the files to start, in the working tree and in a temporary copy of a revision.
//! [`Plan::run`] builds each with the project's own recipe, runs one program at a time, and reports
//! [`Event`]s. A file that cannot be built or run gives a warning, and the others go on.

mod addon;
mod checkout;
mod error;
mod failure;
mod makefile;
mod node;
mod plan;
mod process;
mod runner;
mod selection;

pub use error::Error;
pub use plan::{Plan, Request, Side};
pub use process::Interrupt;
pub use runner::{Event, Step};
pub use selection::Target;
