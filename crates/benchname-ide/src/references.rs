//! Where a facet, a method or a parameter is written.

use benchname_grammar::{Role, Span};
use benchname_workspace::{Symbol, symbols};

use crate::view::View;

/// The facet, method or parameter name that is spelled at `offset`, and its span. An argument
/// that only supplies one belongs to the language's main server.
pub fn symbol_at(view: View, offset: usize) -> Option<(Symbol, Span)> {
    view.names_at(offset).find_map(|(_, name)| {
        let words = symbols(name, &view.settings().libraries)
            .into_iter()
            .filter(|it| it.0.role != Role::Value);
        words
            .filter_map(|(symbol, range)| Some((symbol, name.spelling(range)?)))
            .find(|it| it.1.touches(offset))
    })
}

/// Where the file of `view` spells `symbol`.
pub fn occurrences(view: View, symbol: &Symbol) -> Vec<Span> {
    let found = view.names().iter().flat_map(|name| {
        let words = symbols(name, &view.settings().libraries).into_iter();
        words.filter(|it| it.0 == *symbol).filter_map(|(_, range)| name.spelling(range))
    });
    let mut spans: Vec<_> = found.collect();
    spans.sort_unstable();
    spans.dedup();
    spans
}
