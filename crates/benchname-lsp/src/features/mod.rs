//! Each feature converts a request to offsets, calls `benchname-ide`, and converts the answer.

pub(crate) mod actions;
pub(crate) mod completion;
pub(crate) mod diagnostics;
mod edits;
pub(crate) mod hints;
pub(crate) mod hover;
pub(crate) mod lenses;
mod markup;
pub(crate) mod navigation;
pub(crate) mod rename;
pub(crate) mod symbols;
pub(crate) mod tokens;
