use tower_lsp::lsp_types::*;

use super::markup;
use crate::state::ServerState;

pub(crate) fn hover(state: &ServerState, at: TextDocumentPositionParams) -> Option<Hover> {
    let (view, text, offset) = state.cursor(&at)?;
    let hover = benchname_ide::hover(view, offset)?;
    let contents = HoverContents::Markup(markup::render(state, &hover.paragraphs));
    Some(Hover { contents, range: Some(text.range(hover.span)) })
}
