use benchname_grammar::Role;
use tower_lsp::lsp_types::*;

use crate::state::{State, key_of};

pub(crate) fn complete(
    state: &mut State,
    at: TextDocumentPositionParams,
) -> Option<CompletionResponse> {
    let (view, _, offset) = state.cursor(&at)?;
    // The first name of a file is being typed, so its package has not been read yet.
    if view.file().document.facts().names.is_empty() {
        view.file().document.probe(offset)?;
        state.session.load_siblings(&key_of(&at.text_document.uri));
    }
    let (view, text, offset) = state.cursor(&at)?;
    let completions = benchname_ide::complete(view, offset, &state.indexer.index)?;
    let range = text.range(completions.span);
    let items = completions.candidates.into_iter().enumerate().map(|(rank, it)| CompletionItem {
        label: it.word,
        kind: Some(match it.role {
            Role::Language => CompletionItemKind::KEYWORD,
            Role::Base => CompletionItemKind::MODULE,
            Role::Facet => CompletionItemKind::ENUM_MEMBER,
            Role::Method => CompletionItemKind::METHOD,
            Role::Parameter => CompletionItemKind::PROPERTY,
            Role::Value => CompletionItemKind::VALUE,
        }),
        detail: Some(it.detail),
        sort_text: Some(format!("{rank:03}")),
        text_edit: Some(TextEdit::new(range, it.text).into()),
        ..Default::default()
    });
    Some(CompletionList { is_incomplete: completions.is_cut, items: items.collect() }.into())
}
