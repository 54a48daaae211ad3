//! What the server offers a client.

use serde_json::json;
use tower_lsp::lsp_types::*;

use crate::abilities::{Abilities, Editor};
use crate::features::{actions, completion, tokens};

const TRIGGERS: [&str; 4] = [":", ",", "=", " "];

/// lsp-mode merges the capabilities of a buffer's servers key by key, so our `completionProvider`
/// would replace the main server's, triggers and all. It keeps registrations apart, and accepts
/// this one though it doesn't declare so.
pub(crate) fn offer_later(abilities: Abilities) -> Option<Registration> {
    (abilities.editor == Editor::LspMode).then(|| Registration {
        id: "benchname-completion".to_owned(),
        method: "textDocument/completion".to_owned(),
        register_options: Some(json!({ "documentSelector": null })),
    })
}

pub(crate) fn offer(abilities: Abilities, has_semantic_tokens: bool) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        will_save: Some(true),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(actions::KINDS.map(|(_, kind)| kind).into()),
        resolve_provider: abilities.resolves_actions.then_some(true),
        ..Default::default()
    };
    let semantic_tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: tokens::TYPES.map(|(_, kind)| kind).into(),
            token_modifiers: Vec::new(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let triggers = abilities.editor.keeps_triggers_apart().then_some(TRIGGERS);
    let completion = CompletionOptions {
        trigger_characters: triggers.map(|all| all.map(String::from).into()),
        ..Default::default()
    };
    let commands = ExecuteCommandOptions {
        commands: vec![completion::REMOVE_LEFTOVER.to_owned()],
        ..Default::default()
    };
    let rename = RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options: Default::default(),
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(actions.into()),
        completion_provider: (abilities.editor != Editor::LspMode).then_some(completion),
        execute_command_provider: (abilities.editor == Editor::Neovim).then_some(commands),
        rename_provider: Some(if abilities.prepares_rename {
            OneOf::Right(rename)
        } else {
            OneOf::Left(true)
        }),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Right(DocumentSymbolOptions {
            label: Some("Benchmarks".to_owned()),
            work_done_progress_options: Default::default(),
        })),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_lens_provider: abilities
            .runs_benchmarks
            .then_some(CodeLensOptions { resolve_provider: None }),
        semantic_tokens_provider: has_semantic_tokens.then(|| semantic_tokens.into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}
