use benchname_ide::{Action, ActionKind};
use tower_lsp::lsp_types::*;

use super::diagnostics::{SOURCE, diagnostic};
use super::edits::workspace_edit;
use crate::state::State;

pub(crate) const KINDS: [(ActionKind, CodeActionKind); 3] = [
    (ActionKind::Fix, CodeActionKind::QUICKFIX),
    (ActionKind::Rewrite, CodeActionKind::REFACTOR_REWRITE),
    (ActionKind::FixAll, CodeActionKind::new("source.fixAll.benchname")),
];

pub(crate) fn code_actions(
    state: &mut State,
    params: CodeActionParams,
) -> Option<CodeActionResponse> {
    let mut actions = find(state, &params)?;
    let own = state.view(&params.text_document.uri)?.0.index;
    if actions.iter().flat_map(|action| &action.edits).any(|(file, _)| *file != own) {
        state.refresh(&params.text_document.uri);
        actions = find(state, &params)?;
    }
    let (view, text) = state.view(&params.text_document.uri)?;
    let converted = actions.into_iter().filter_map(|action| {
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            kind: KINDS.into_iter().find(|it| it.0 == action.kind).map(|it| it.1),
            diagnostics: action.finding.map(|it| vec![diagnostic(state, view.loaded, text, &it)]),
            edit: Some(workspace_edit(state, view.loaded, &action.edits)?),
            is_preferred: action.is_preferred.then_some(true),
            title: action.title,
            ..Default::default()
        }))
    });
    Some(converted.collect())
}

fn find(state: &State, params: &CodeActionParams) -> Option<Vec<Action>> {
    let (view, text) = state.view(&params.text_document.uri)?;
    let is_asked_for = |kind: &CodeActionKind| {
        let mut only = params.context.only.iter().flatten().map(CodeActionKind::as_str).peekable();
        let covers = |asked: &str| {
            asked.is_empty() || format!("{}.", kind.as_str()).starts_with(&format!("{asked}."))
        };
        only.peek().is_none() || only.any(covers)
    };
    let wanted: Vec<_> = KINDS.iter().filter(|it| is_asked_for(&it.1)).map(|it| it.0).collect();
    let ours = params.context.diagnostics.iter().filter(|it| it.source.as_deref() == Some(SOURCE));
    let marked: Vec<_> = ours.map(|it| text.span(it.range)).collect();
    Some(benchname_ide::actions(view, text.span(params.range), &marked, &wanted))
        .filter(|it| !it.is_empty())
}
