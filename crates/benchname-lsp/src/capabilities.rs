//! What the client can do, as a few flags, and what the server offers it.

use tower_lsp::lsp_types::*;

use crate::features::{actions, outline};

#[derive(Clone, Copy, Default)]
pub(crate) struct Abilities {
    pub(crate) reads_markdown: bool,
    pub(crate) takes_document_changes: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) shows_progress: bool,
    pub(crate) answers_configuration: bool,
    pub(crate) watches_files: bool,
    pub(crate) refreshes_hints: bool,
    prepares_rename: bool,
}

impl Abilities {
    pub(crate) fn new(client: &ClientCapabilities) -> Self {
        let text = client.text_document.clone().unwrap_or_default();
        let workspace = client.workspace.clone().unwrap_or_default();
        let formats = text.hover.and_then(|it| it.content_format).unwrap_or_default();
        let has = |flag: Option<bool>| flag == Some(true);
        Self {
            reads_markdown: formats.first() == Some(&MarkupKind::Markdown),
            takes_document_changes: has(workspace
                .workspace_edit
                .and_then(|it| it.document_changes)),
            nests_symbols: has(text
                .document_symbol
                .and_then(|it| it.hierarchical_document_symbol_support)),
            shows_progress: has(client.window.as_ref().and_then(|it| it.work_done_progress)),
            answers_configuration: has(workspace.configuration),
            watches_files: has(workspace
                .did_change_watched_files
                .and_then(|it| it.dynamic_registration)),
            refreshes_hints: has(workspace.inlay_hint.and_then(|it| it.refresh_support)),
            prepares_rename: has(text.rename.and_then(|it| it.prepare_support)),
        }
    }
}

pub(crate) fn offer(abilities: Abilities, has_semantic_tokens: bool) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(actions::KINDS.map(|it| it.1).into()),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: outline::TOKENS.map(|it| it.1).into(),
            token_modifiers: Vec::new(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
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
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some([":", ",", "=", " "].map(String::from).into()),
            ..Default::default()
        }),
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
        semantic_tokens_provider: has_semantic_tokens.then(|| tokens.into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}
