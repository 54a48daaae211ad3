use benchname_ide::{Action, ActionKind, BulkEdit, Work};
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::*;

use super::diagnostics::of_finding;
use super::edits::workspace_edit;
use crate::outbox::SOURCE;
use crate::state::State;

pub(crate) const KINDS: [(ActionKind, CodeActionKind); 3] = [
    (ActionKind::Fix, CodeActionKind::QUICKFIX),
    (ActionKind::Rewrite, CodeActionKind::REFACTOR_REWRITE),
    (ActionKind::FixAll, CodeActionKind::new("source.fixAll.benchname")),
];

/// The `data` of an action whose edits are computed when the user chooses it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Deferred {
    pub(crate) uri: Url,
    pub(crate) edit: BulkEdit,
}

pub(crate) fn find(state: &State, params: &CodeActionParams) -> Option<Vec<Action>> {
    let (view, text) = state.view(&params.text_document.uri)?;
    let is_asked_for = |kind: &CodeActionKind| {
        let mut only = params.context.only.iter().flatten().map(CodeActionKind::as_str).peekable();
        let covers = |asked: &str| {
            asked.is_empty() || format!("{}.", kind.as_str()).starts_with(&format!("{asked}."))
        };
        only.peek().is_none() || only.any(covers)
    };
    let wanted: Vec<_> =
        KINDS.iter().filter(|(_, name)| is_asked_for(name)).map(|(kind, _)| *kind).collect();
    let ours =
        params.context.diagnostics.iter().filter(|found| found.source.as_deref() == Some(SOURCE));
    let marked: Vec<_> = ours.map(|found| text.span(found.range)).collect();
    Some(benchname_ide::actions(view, text.span(params.range), &marked, &wanted))
        .filter(|actions| !actions.is_empty())
}

pub(crate) fn reach_other_files(actions: &[Action]) -> bool {
    actions
        .iter()
        .any(|action| matches!(&action.work, Work::Bulk(edit) if edit.reaches_other_files()))
}

pub(crate) fn convert(
    state: &State,
    uri: &Url,
    actions: Vec<Action>,
) -> Option<CodeActionResponse> {
    let (view, text) = state.view(uri)?;
    let converted = actions.into_iter().filter_map(|action| {
        let (edits, data) = match action.work {
            Work::Edits(edits) => (Some(vec![(view.index, edits)]), None),
            Work::Bulk(edit) if state.abilities.resolves_actions => {
                (None, serde_json::to_value(Deferred { uri: uri.clone(), edit }).ok())
            }
            Work::Bulk(edit) => {
                (Some(Some(edit.compute(view).edits).filter(|edits| !edits.is_empty())?), None)
            }
        };
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            kind: KINDS.into_iter().find(|(kind, _)| *kind == action.kind).map(|(_, name)| name),
            diagnostics: action
                .finding
                .map(|finding| vec![of_finding(state, view.loaded, text, &finding)]),
            edit: match edits {
                Some(edits) => Some(workspace_edit(state, view.loaded, &edits)?),
                None => None,
            },
            data,
            is_preferred: action.is_preferred.then_some(true),
            title: action.title,
            ..Default::default()
        }))
    });
    Some(converted.collect())
}

impl Deferred {
    pub(crate) fn of(action: &CodeAction) -> Option<Self> {
        serde_json::from_value(action.data.clone()?).ok()
    }

    /// The edits for the present text, which may be newer than the one the action was offered for.
    pub(crate) fn resolve(&self, state: &State) -> Option<WorkspaceEdit> {
        let (view, _) = state.view(&self.uri)?;
        let outcome = self.edit.compute(view);
        if let Some(first) = outcome.skipped.first() {
            let more = outcome.skipped.len() - 1;
            let more = if more == 0 { String::new() } else { format!(", and {more} more") };
            let message = format!("benchname cannot rewrite the name at {first}{more}");
            state.outbox.show(MessageType::WARNING, message);
        }
        workspace_edit(state, view.loaded, &outcome.edits)
    }
}
