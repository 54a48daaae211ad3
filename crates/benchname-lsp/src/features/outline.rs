use benchname_grammar::Role;
use tower_lsp::lsp_types::*;

use super::markup::on_one_line;
use crate::state::State;

pub(crate) const TOKENS: [(Role, SemanticTokenType); 6] = [
    (Role::Language, SemanticTokenType::NAMESPACE),
    (Role::Base, SemanticTokenType::TYPE),
    (Role::Facet, SemanticTokenType::ENUM_MEMBER),
    (Role::Method, SemanticTokenType::METHOD),
    (Role::Parameter, SemanticTokenType::PARAMETER),
    (Role::Value, SemanticTokenType::NUMBER),
];

#[expect(deprecated, reason = "the struct has a deprecated field, which has to be given")]
pub(super) fn flat_symbol(name: &str, location: Location) -> SymbolInformation {
    let (name, kind) = (on_one_line(name), SymbolKind::FUNCTION);
    SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name: None }
}

#[expect(deprecated, reason = "the struct has a deprecated field, which has to be given")]
pub(crate) fn symbols(state: &State, uri: &Url) -> Option<DocumentSymbolResponse> {
    let (view, text) = state.view(uri)?;
    let benchmarks = Some(benchname_ide::benchmarks(view)).filter(|it| !it.is_empty())?.into_iter();
    if !state.abilities.nests_symbols {
        let flat = benchmarks
            .map(|it| flat_symbol(&it.name, Location::new(uri.clone(), text.range(it.span))));
        return Some(DocumentSymbolResponse::Flat(flat.collect()));
    }
    let nested = benchmarks.map(|benchmark| DocumentSymbol {
        name: on_one_line(&benchmark.name),
        detail: None,
        kind: SymbolKind::FUNCTION,
        tags: None,
        deprecated: None,
        range: text.range(benchmark.span),
        selection_range: text.range(benchmark.focus),
        children: None,
    });
    Some(DocumentSymbolResponse::Nested(nested.collect()))
}

pub(crate) fn hints(state: &State, params: InlayHintParams) -> Option<Vec<InlayHint>> {
    let (view, text) =
        state.view(&params.text_document.uri).filter(|_| !state.options.hides_hints)?;
    let span = text.span(params.range);
    let hints = benchname_ide::hints(view).into_iter().filter(|hint| span.touches(hint.0));
    let hints = hints.map(|(offset, label)| InlayHint {
        position: text.position(offset),
        label: on_one_line(&label).into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    });
    Some(hints.collect::<Vec<_>>()).filter(|hints| !hints.is_empty())
}

pub(crate) fn tokens(state: &State, uri: &Url) -> Option<SemanticTokensResult> {
    let (view, text) = state.view(uri)?;
    let mut last = Position::default();
    let data = benchname_ide::components(view).into_iter().filter_map(|(span, role)| {
        let Range { start, end } = text.range(span);
        let previous = std::mem::replace(&mut last, start);
        Some(SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character
                - if start.line == previous.line { previous.character } else { 0 },
            length: end.character - start.character,
            token_type: TOKENS.iter().position(|it| it.0 == role)? as u32,
            token_modifiers_bitset: 0,
        })
    });
    let data = Some(data.collect::<Vec<_>>()).filter(|data| !data.is_empty())?;
    Some(SemanticTokens { result_id: None, data }.into())
}
