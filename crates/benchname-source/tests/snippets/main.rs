//! Small sources, with the names that they print and what fixes make of them.

mod benchmarks;
mod callers;
mod concatenation;
mod flow;
mod formats;
mod forms;
mod half_typed;
mod lines;
mod macros;
mod moved_comments;
mod other_files;
mod reordering;
mod rewriting;
mod right_or_hole;
mod sites;
mod support;
mod timed;
mod unfollowed;
mod values;
