use benchname_ide::Edits;
use benchname_workspace::LoadedPackage;
use tower_lsp::lsp_types::*;

use crate::state::ServerState;

/// With versions where the client takes them, so that it refuses edits for an older text.
pub(super) fn workspace_edit(
    state: &ServerState,
    loaded: &LoadedPackage,
    edits: &Edits,
) -> Option<WorkspaceEdit> {
    let files = edits.iter().map(|(index, edits)| {
        let file = &loaded.files[*index];
        let text = state.text_of(file);
        let edits =
            edits.iter().map(|edit| TextEdit::new(text.range(edit.span), edit.text.clone()));
        let version = state.documents.get(&file.path).map(|document| document.version);
        Some((state.uri_of(&file.path)?, version, edits.collect::<Vec<_>>()))
    });
    let files = files.collect::<Option<Vec<_>>>()?.into_iter();
    if !state.abilities.takes_document_changes {
        return Some(WorkspaceEdit::new(files.map(|(uri, _, edits)| (uri, edits)).collect()));
    }
    let changes = files.map(|(uri, version, edits)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    let document_changes = Some(DocumentChanges::Edits(changes.collect()));
    Some(WorkspaceEdit { document_changes, ..Default::default() })
}
