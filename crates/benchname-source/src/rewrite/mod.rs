//! Stage 6: turns a change to a name into source edits, and proves what they do.

mod arguments;
mod comments;
mod concatenation;
mod draft;
mod plan;
mod reshape;
mod rewriter;
mod safety;
mod verify;

pub use plan::Plan;
pub use reshape::Reshape;
