//! Stage 3: runs a program on what can be known of its values, and collects what it prints.
//!
//! The evaluator goes through the steps of the file in order, and follows calls. A value that it
//! can't work out is unknown, and prints as a hole. If a condition is unknown, it runs every
//! branch and keeps only what they agree on.

// A program may compute with any number. `clippy.toml` exempts offsets and counts.
#![deny(clippy::arithmetic_side_effects)]

mod branches;
mod calls;
mod descriptors;
mod evaluator;
mod expressions;
pub(crate) mod flaw;
mod foreign;
mod format;
mod invalidation;
mod line_assembly;
mod lists;
mod loops;
mod padding;
pub(crate) mod printed;
mod run;
mod state;
mod steps;
pub(crate) mod text;
pub(crate) mod trace;
mod tracing;
mod value;
mod variables;

pub(crate) use evaluator::{Input, Observed};
pub(crate) use run::{Evaluated, run, run_exhaustively};
