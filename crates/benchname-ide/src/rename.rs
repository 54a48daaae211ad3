//! Renames a facet, a method or a parameter in a whole package, or not at all.

use benchname_workspace::Symbol;

use crate::view::{Edits, View};

/// The edits that give `symbol` the name `new` in every file, or the reason why there are none.
pub fn rename(view: View, symbol: &Symbol, new: &str) -> Result<Edits, String> {
    view.loaded.rename(symbol, new)
}
