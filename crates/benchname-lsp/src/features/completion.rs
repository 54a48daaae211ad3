use benchname_grammar::{Role, Span};
use benchname_ide::{SuggestedEdit, Suggestion};
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::*;

use crate::abilities::Editor;
use crate::outbox::Message;
use crate::positions::ClientText;
use crate::state::ServerState;
use crate::uris::key_of;

/// Neovim's own completion replaces text only up to the cursor, whatever range an item gives. So
/// there an item that replaces more carries this command, which deletes the rest if it was left.
pub(crate) const REMOVE_LEFTOVER: &str = "benchname.removeLeftover";

/// The argument of [`REMOVE_LEFTOVER`].
#[derive(Serialize, Deserialize)]
struct Leftover {
    uri: Url,
    /// Where the item starts once it is inserted.
    start: Position,
    inserted: String,
    leftover: String,
}

pub(crate) fn complete(
    state: &mut ServerState,
    at: TextDocumentPositionParams,
) -> Option<CompletionResponse> {
    state.completions.clear();
    let complete = |state: &ServerState| {
        let (view, _, offset) = state.cursor(&at)?;
        benchname_ide::complete(view, offset, state.session.index())
    };
    let mut completions = complete(state)?;
    if state.session.prepare_completion(&key_of(&at.text_document.uri)) {
        completions = complete(state)?;
    }
    let (view, text, offset) = state.cursor(&at)?;
    let mut texts = Vec::new();
    let mut items = Vec::new();
    for (rank, suggestion) in completions.suggestions.into_iter().enumerate() {
        let insertion = &suggestion.insertion;
        texts.push(insertion.text.clone());
        texts.extend(insertion.other_edits.iter().map(|edit| edit.text.clone()));
        let leftover = &view.file().document.text()[offset..insertion.span.end];
        let command = match state.abilities.editor {
            Editor::Neovim if !leftover.is_empty() => {
                Some(command(&at.text_document.uri, text, insertion, leftover))
            }
            // No trigger character is typed after a language, since its `::` comes with it.
            Editor::VsCode if insertion.text.ends_with("::") => {
                Some(Command::new("Suggest".into(), "editor.action.triggerSuggest".into(), None))
            }
            _ => None,
        };
        items.push(CompletionItem {
            sort_text: Some(format!("{rank:03}")),
            command,
            ..item(suggestion, text, state.abilities.takes_snippets)
        });
    }
    state.completions = texts;
    Some(CompletionList { is_incomplete: completions.is_truncated, items }.into())
}

fn item(suggestion: Suggestion, text: &ClientText, takes_snippets: bool) -> CompletionItem {
    let Suggestion { label, role, detail, advice, insertion } = suggestion;
    let snippet = snippet(&insertion).filter(|_| takes_snippets);
    let other_edits = insertion.other_edits.into_iter();
    let other_edits: Vec<_> =
        other_edits.map(|edit| TextEdit::new(text.range(edit.span), edit.text)).collect();
    let is_whole_name = role.is_none();
    CompletionItem {
        // Without this, Neovim 0.11 does not filter items that have an edit.
        filter_text: Some(label.clone()),
        label,
        // Helix ignores `sort_text` between servers, and would list it below all of JavaScript's globals.
        preselect: (is_whole_name && insertion.span.is_empty()).then_some(true),
        kind: Some(match role {
            None => CompletionItemKind::SNIPPET,
            Some(Role::Language) => CompletionItemKind::KEYWORD,
            Some(Role::Base) => CompletionItemKind::MODULE,
            Some(Role::Facet) => CompletionItemKind::ENUM_MEMBER,
            Some(Role::Method) => CompletionItemKind::METHOD,
            Some(Role::Parameter) => CompletionItemKind::PROPERTY,
            Some(Role::Value) => CompletionItemKind::VALUE,
        }),
        // VS Code shows the detail at once, and the documentation only on request.
        documentation: advice.map(|advice| Documentation::String(format!("{advice} ({detail})"))),
        detail: Some(advice.map_or(detail, str::to_owned)),
        insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(
            TextEdit::new(text.range(insertion.span), snippet.unwrap_or(insertion.text)).into(),
        ),
        additional_text_edits: Some(other_edits).filter(|edits| !edits.is_empty()),
        ..Default::default()
    }
}

/// The text in snippet syntax, if it has a placeholder or leaves the cursor before its end.
fn snippet(insertion: &SuggestedEdit) -> Option<String> {
    let text = &insertion.text;
    let escaped =
        |start: usize, end: usize| text[start..end].replace('\\', "\\\\").replace('$', "\\$");
    let end = insertion.placeholder.map_or(text.len(), |placeholder| placeholder.start);
    let before = match insertion.final_cursor {
        Some(at) => format!("{}$0{}", escaped(0, at), escaped(at, end)),
        None => escaped(0, insertion.placeholder?.start),
    };
    let Some(placeholder) = insertion.placeholder else { return Some(before) };
    let inside = escaped(placeholder.start, placeholder.end).replace('}', "\\}");
    Some(format!("{before}${{1:{inside}}}{}", escaped(placeholder.end, text.len())))
}

fn command(uri: &Url, text: &ClientText, insertion: &SuggestedEdit, leftover: &str) -> Command {
    let mut start = text.position(insertion.span.start);
    let above = insertion.other_edits.iter().filter(|edit| edit.span.end <= insertion.span.start);
    start.line += above.map(|edit| edit.text.matches('\n').count() as u32).sum::<u32>();
    let (inserted, leftover) = (insertion.text.clone(), leftover.to_owned());
    let argument = Leftover { uri: uri.clone(), start, inserted, leftover };
    let arguments = serde_json::to_value(argument).ok().map(|argument| vec![argument]);
    Command::new("Finish the completion".to_owned(), REMOVE_LEFTOVER.to_owned(), arguments)
}

pub(crate) fn remove_leftover(state: &ServerState, mut params: ExecuteCommandParams) -> Option<()> {
    let argument = params.arguments.pop().filter(|_| params.command == REMOVE_LEFTOVER)?;
    let Leftover { uri, start, inserted, leftover } = serde_json::from_value(argument).ok()?;
    let (view, text) = state.view(&uri)?;
    let start = text.offset(start);
    view.file().document.text().get(start..)?.strip_prefix(&inserted)?.strip_prefix(&leftover)?;
    let range = text.range(Span::new(0, leftover.len()).shifted(start + inserted.len()));
    // With its version, the edit is refused if the user has typed on.
    let version = state.documents.get(&key_of(&uri)).map(|document| document.version);
    let edit = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: vec![OneOf::Left(TextEdit::new(range, String::new()))],
    };
    let document_changes = Some(DocumentChanges::Edits(vec![edit]));
    state.outbox.send(Message::Edit(WorkspaceEdit { document_changes, ..Default::default() }));
    Some(())
}
