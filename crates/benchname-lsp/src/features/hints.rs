use tokio::sync::oneshot;
use tower_lsp::lsp_types::*;

use super::markup::on_one_line;
use crate::state::ServerState;
use crate::uris::key_of;

pub(crate) enum Answer {
    Now(Option<Vec<InlayHint>>),
    /// Ask [`visible`] once this resolves: the user has paused then, or a newer request has come.
    After(oneshot::Receiver<()>),
}

/// A name that is being typed has no hint. At the next pause, the client is told to ask again. If
/// it cannot be told, the answer waits until then.
pub(crate) fn answer(state: &mut ServerState, params: &InlayHintParams) -> Answer {
    let (hints, has_withheld) = visible(state, params);
    if let Some((_, typing)) = state.typing.as_mut().filter(|_| has_withheld) {
        typing.has_withheld_hint = true;
        if state.abilities.shows_hints && !state.abilities.refreshes_hints {
            let (sender, receiver) = oneshot::channel();
            typing.waiting_request = Some(sender);
            return Answer::After(receiver);
        }
    }
    Answer::Now(hints)
}

/// The hints to show now, and whether one was left out because its name is being typed.
pub(crate) fn visible(
    state: &ServerState,
    params: &InlayHintParams,
) -> (Option<Vec<InlayHint>>, bool) {
    let key = key_of(&params.text_document.uri);
    let Some((view, text)) = state.view_of(&key).filter(|_| state.options.at(&key).shows_hints)
    else {
        return (None, false);
    };
    let (span, typed) = (text.span(params.range), state.typed_names(&key));
    let (withheld, shown): (Vec<_>, Vec<_>) = benchname_ide::hints(view)
        .into_iter()
        .filter(|hint| span.touches(hint.0))
        .partition(|hint| typed.as_ref().is_some_and(|typed| typed.holds_back_hint(hint.0)));
    let hints = shown.into_iter().map(|(offset, label)| InlayHint {
        position: text.position(offset),
        label: on_one_line(&label).into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    });
    (Some(hints.collect::<Vec<_>>()).filter(|hints| !hints.is_empty()), !withheld.is_empty())
}
