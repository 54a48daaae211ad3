//! Small sources, with the names that they print and what fixes make of them.

mod callers;
mod concatenation;
mod flow;
mod formats;
mod forms;
mod half_typed;
mod lines;
mod outline;
mod rewriting;
mod sites;
mod support;
mod usage;
