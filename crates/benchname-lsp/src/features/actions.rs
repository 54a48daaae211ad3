use benchname_ide::{Action, ActionKind, BulkEdit, Work};
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::*;

use super::diagnostics::of_finding;
use super::edits::workspace_edit;
use crate::outbox::SOURCE;
use crate::state::ServerState;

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

pub(crate) fn find(state: &ServerState, params: &CodeActionParams) -> Option<Vec<Action>> {
    let (view, text) = state.view(&params.text_document.uri)?;
    let only = params.context.only.as_deref().unwrap_or_default();
    let wanted = KINDS.into_iter().filter(|(_, name)| is_asked_for(name, only));
    let wanted: Vec<_> = wanted.map(|(kind, _)| kind).collect();
    let ours =
        params.context.diagnostics.iter().filter(|found| found.source.as_deref() == Some(SOURCE));
    let marked: Vec<_> = ours.map(|found| text.span(found.range)).collect();
    let actions = benchname_ide::actions(view, text.span(params.range), &marked, &wanted);
    if actions.is_empty() { None } else { Some(actions) }
}

/// A kind such as `source.fixAll` covers those below it, and an empty `only` covers all.
fn is_asked_for(kind: &CodeActionKind, only: &[CodeActionKind]) -> bool {
    let kind = format!("{}.", kind.as_str());
    let mut asked = only.iter().map(CodeActionKind::as_str);
    only.is_empty() || asked.any(|asked| asked.is_empty() || kind.starts_with(&format!("{asked}.")))
}

pub(crate) fn reach_other_files(actions: &[Action]) -> bool {
    actions
        .iter()
        .any(|action| matches!(&action.work, Work::Bulk(edit) if edit.reaches_other_files()))
}

pub(crate) fn convert(
    state: &ServerState,
    uri: &Url,
    actions: Vec<Action>,
) -> Option<CodeActionResponse> {
    let converted = actions.into_iter().filter_map(|action| code_action(state, uri, action));
    Some(converted.map(CodeActionOrCommand::CodeAction).collect())
}

fn code_action(state: &ServerState, uri: &Url, action: Action) -> Option<CodeAction> {
    let (view, text) = state.view(uri)?;
    let mut converted = CodeAction {
        kind: KINDS.into_iter().find(|(kind, _)| *kind == action.kind).map(|(_, name)| name),
        diagnostics: action
            .finding
            .map(|finding| vec![of_finding(state, view.loaded, text, &finding)]),
        is_preferred: action.is_preferred.then_some(true),
        title: action.title,
        ..Default::default()
    };
    let edits = match action.work {
        Work::Edits(edits) => vec![(view.index, edits)],
        Work::Bulk(edit) if state.abilities.resolves_actions => {
            converted.data = serde_json::to_value(Deferred { uri: uri.clone(), edit }).ok();
            return Some(converted);
        }
        Work::Bulk(edit) => edit.compute(view).edits,
    };
    if edits.is_empty() {
        return None;
    }
    converted.edit = Some(workspace_edit(state, view.loaded, &edits)?);
    Some(converted)
}

impl Deferred {
    pub(crate) fn of(action: &CodeAction) -> Option<Self> {
        serde_json::from_value(action.data.clone()?).ok()
    }

    /// The edits for the present text, which may be newer than the one the action was offered for.
    pub(crate) fn resolve(&self, state: &ServerState) -> Option<WorkspaceEdit> {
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
