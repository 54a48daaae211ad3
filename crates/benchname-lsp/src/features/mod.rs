//! Each feature converts in, calls `benchname-ide`, and converts out.

pub(crate) mod actions;
pub(crate) mod completion;
pub(crate) mod diagnostics;
mod edits;
pub(crate) mod hover;
mod markup;
pub(crate) mod navigation;
pub(crate) mod outline;
pub(crate) mod rename;
