//! What an editor shows and does, as plain functions over byte offsets.
//!
//! Each takes a [`View`]: one file in its package. Outside a name they give nothing, so that the
//! language's main server loses no feature.

mod actions;
mod completion;
mod hover;
mod outline;
mod prose;
mod references;
mod rename;
mod view;

pub use actions::{Action, ActionKind, actions};
pub use completion::{Candidate, Completions, complete};
pub use hover::{Hover, hover};
pub use outline::{Benchmark, benchmarks, components, hints};
pub use prose::{Inline, Paragraph};
pub use references::{occurrences, symbol_at};
pub use rename::rename;
pub use view::{Edits, View};
