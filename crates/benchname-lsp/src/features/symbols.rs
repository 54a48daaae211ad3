use benchname_workspace::editor::Matching;
use tower_lsp::lsp_types::*;

use super::markup::on_one_line;
use crate::abilities::Editor;
use crate::positions::range_of;
use crate::state::ServerState;

/// The most results for a client that sends its whole query. It asks again as the user types on.
const MOST_SYMBOLS: usize = 128;

/// A query that is shorter than this is part of nearly every name.
const SHORTEST_SELECTIVE_QUERY: usize = 3;

pub(crate) fn of_workspace(state: &ServerState, query: &str) -> Vec<SymbolInformation> {
    let search = |matching, limit| state.session.index().search(query, matching, limit);
    // VS Code sends only the first word and filters by the others itself, so it needs every match.
    let is_vscode = state.abilities.editor == Editor::VsCode;
    let mut found = match query.trim().len() {
        SHORTEST_SELECTIVE_QUERY.. if is_vscode => search(Matching::Substring, usize::MAX),
        1.. if is_vscode => search(Matching::WholeWord, usize::MAX),
        _ => Vec::new(),
    };
    if found.is_empty() {
        found = search(Matching::Substring, MOST_SYMBOLS);
    }
    let symbols = found.into_iter().filter_map(|symbol| {
        let location = Location::new(state.uri_of(&symbol.path)?, range_of(symbol.place));
        let label = benchname_ide::search_label(&symbol.name, query);
        let label = if is_vscode {
            benchname_ide::narrow_label(&label, query)
        } else {
            label.as_ref().into()
        };
        // VS Code matches the other words against the container, so that is the whole name.
        let container_name =
            (is_vscode || *label != *symbol.name).then(|| on_one_line(&symbol.name));
        Some(SymbolInformation { container_name, ..flat_symbol(&label, location) })
    });
    symbols.collect()
}

#[expect(deprecated, reason = "the struct has a deprecated field, which has to be given")]
fn flat_symbol(name: &str, location: Location) -> SymbolInformation {
    let (name, kind) = (on_one_line(name), SymbolKind::FUNCTION);
    SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name: None }
}

#[expect(deprecated, reason = "the struct has a deprecated field, which has to be given")]
pub(crate) fn of_document(state: &ServerState, uri: &Url) -> Option<DocumentSymbolResponse> {
    let (view, text) = state.view(uri)?;
    let benchmarks =
        Some(benchname_ide::benchmarks(view)).filter(|all| !all.is_empty())?.into_iter();
    if !state.abilities.nests_symbols {
        let flat = benchmarks.map(|found| {
            flat_symbol(&found.name, Location::new(uri.clone(), text.range(found.span)))
        });
        return Some(DocumentSymbolResponse::Flat(flat.collect()));
    }
    let nested = benchmarks.map(|benchmark| DocumentSymbol {
        name: on_one_line(&benchmark.name),
        detail: None,
        kind: SymbolKind::FUNCTION,
        tags: None,
        deprecated: None,
        range: text.range(benchmark.span),
        selection_range: text.range(benchmark.name_span),
        children: None,
    });
    Some(DocumentSymbolResponse::Nested(nested.collect()))
}
