//! Tells which variables exist at a place, by reading the source with them written there.

use benchname_source::{Edit, HoleKind};

use crate::view::View;

pub(super) fn is_in_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_$".contains(c)
}

/// The variables that `code` starts from: `x` and `n` in `x.length * n`.
pub(super) fn variables_in(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split(|c| !is_in_identifier(c) && c != '.');
    let roots = paths.filter_map(|path| path.split('.').next());
    roots.filter(|root| root.starts_with(|c: char| !c.is_ascii_digit()))
}

/// The undeclared variables of the name that is at `offset` after `edits`. `None` if no name is.
pub(super) fn undeclared(view: View, edits: &[Edit], offset: usize) -> Option<Vec<String>> {
    let file = view.edited(edits)?;
    let name = file.document.facts().names.iter().find(|name| name.expression.touches(offset))?;
    let holes = name.holes(name.whole()).map(|(_, hole)| hole);
    let undeclared = holes
        .filter(|hole| matches!(hole.kind, HoleKind::Undeclared | HoleKind::UndeclaredPackage));
    Some(undeclared.map(|hole| hole.label.to_string()).collect())
}
