//! What an editor shows and does, as plain functions over byte offsets.
//!
//! Each takes a [`View`]: one file in its package. Outside a name they return nothing, so that the
//! language's main server loses no feature.

mod actions;
mod bulk_edit;
mod completion;
mod continuation;
mod hints;
mod hover;
mod hover_peers;
mod overview;
mod parameter_move;
mod prose;
mod references;
mod rename;
mod search_label;
mod typed_names;
mod values;
mod view;

pub use actions::{Action, ActionKind, Work, actions};
pub use bulk_edit::{BulkEdit, BulkResult, Reach};
pub use completion::{Completions, SuggestedEdit, Suggestion, complete};
pub use hints::hints;
pub use hover::{Hover, hover};
pub use overview::{BenchmarkSymbol, benchmarks, components};
pub use parameter_move::ParameterMove;
pub use prose::{Inline, Paragraph};
pub use references::{occurrences, symbol_at};
pub use rename::rename;
pub use search_label::{narrow_label, search_label};
pub use typed_names::TypedNames;
pub use view::{Edits, View};
