use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;

use super::edits::workspace_edit;
use crate::state::ServerState;

const REQUEST_FAILED: i64 = -32803;

pub(crate) fn prepare(
    state: &ServerState,
    at: TextDocumentPositionParams,
) -> Option<PrepareRenameResponse> {
    let (view, text, offset) = state.cursor(&at)?;
    let (symbol, span) = benchname_ide::symbol_at(view, offset)?;
    Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: text.range(span),
        placeholder: symbol.word.into(),
    })
}

pub(crate) fn rename(state: &ServerState, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
    let Some((view, _, offset)) = state.cursor(&params.text_document_position) else {
        return Ok(None);
    };
    let Some((symbol, _)) = benchname_ide::symbol_at(view, offset) else { return Ok(None) };
    let edits = benchname_ide::rename(view, &symbol, &params.new_name).map_err(|reason| Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: format!("Cannot rename `{}`: {reason}.", symbol.word).into(),
        data: None,
    })?;
    Ok(workspace_edit(state, view.loaded, &edits))
}
