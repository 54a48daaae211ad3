use benchname_ide::{View, occurrences, symbol_at};
use tower_lsp::lsp_types::*;

use crate::positions::range_of;
use crate::state::ServerState;

/// The references in the package come first. They don't depend on the index.
pub(crate) fn references(
    state: &ServerState,
    at: TextDocumentPositionParams,
) -> Option<Vec<Location>> {
    let (view, _, offset) = state.cursor(&at)?;
    let (symbol, _) = symbol_at(view, offset)?;
    let mut places = Vec::new();
    for (index, file) in view.loaded.files.iter().enumerate() {
        let text = state.text_of(file);
        let spans = occurrences(View { index, ..view }, &symbol);
        places.extend(spans.into_iter().map(|span| (file.path.clone(), text.range(span))));
    }
    let elsewhere = state.session.index().references(&symbol).into_iter();
    let elsewhere = elsewhere.filter(|(path, _)| view.loaded.position(path).is_none());
    places.extend(elsewhere.map(|(path, place)| (path, range_of(place))));
    Some(
        places
            .into_iter()
            .filter_map(|(path, range)| Some(Location::new(state.uri_of(&path)?, range)))
            .collect(),
    )
}

pub(crate) fn highlights(
    state: &ServerState,
    at: TextDocumentPositionParams,
) -> Option<Vec<DocumentHighlight>> {
    let (view, text, offset) = state.cursor(&at)?;
    let spans = occurrences(view, &symbol_at(view, offset)?.0).into_iter();
    Some(spans.map(|span| DocumentHighlight { range: text.range(span), kind: None }).collect())
}
