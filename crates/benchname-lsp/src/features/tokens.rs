use benchname_grammar::Role;
use tower_lsp::lsp_types::*;

use crate::state::ServerState;

pub(crate) const TYPES: [(Role, SemanticTokenType); 6] = [
    (Role::Language, SemanticTokenType::NAMESPACE),
    (Role::Base, SemanticTokenType::TYPE),
    (Role::Facet, SemanticTokenType::ENUM_MEMBER),
    (Role::Method, SemanticTokenType::METHOD),
    (Role::Parameter, SemanticTokenType::PARAMETER),
    (Role::Value, SemanticTokenType::NUMBER),
];

pub(crate) fn of_document(state: &ServerState, uri: &Url) -> Option<SemanticTokensResult> {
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
            token_type: TYPES.iter().position(|(known, _)| *known == role)? as u32,
            token_modifiers_bitset: 0,
        })
    });
    let data = Some(data.collect::<Vec<_>>()).filter(|data| !data.is_empty())?;
    Some(SemanticTokens { result_id: None, data }.into())
}
