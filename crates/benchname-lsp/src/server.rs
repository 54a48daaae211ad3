//! The handlers. Each queues its work before its first `await`, which keeps the client's order.

use std::sync::OnceLock;

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use crate::capabilities::{self, Abilities};
use crate::features::{actions, completion, hover, navigation, outline, rename};
use crate::options::{self, SECTION};
use crate::outbox::{Message, Outbox};
use crate::state::State;
use crate::worker::Worker;

pub(crate) struct Server {
    client: Client,
    abilities: OnceLock<Abilities>,
    worker: Worker<State>,
}

impl Server {
    pub(crate) fn new(client: Client) -> Self {
        let worker = Worker::spawn(State::new(Outbox::new(client.clone())));
        Self { client, abilities: OnceLock::new(), worker }
    }

    fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    fn pull_settings(&self) {
        let (client, worker) = (self.client.clone(), self.worker.clone());
        tokio::spawn(async move {
            let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.to_owned()) };
            if let Ok(Some(settings)) =
                client.configuration(vec![item]).await.map(|mut it| it.pop())
            {
                worker.tell(|state| state.configure(settings));
            }
        });
    }

    fn watch_files(&self) {
        let watchers = ["**/benchmark/**", "**/benchmarks/**", "**/bench*", "**/package.json"]
            .map(|glob| json!({ "globPattern": glob }));
        let registration = Registration {
            id: "benchname-files".to_owned(),
            method: "workspace/didChangeWatchedFiles".to_owned(),
            register_options: Some(json!({ "watchers": watchers })),
        };
        let client = self.client.clone();
        tokio::spawn(async move { client.register_capability(vec![registration]).await });
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = *self.abilities.get_or_init(|| Abilities::new(&params.capabilities));
        let given = params.initialization_options.unwrap_or_default();
        let initial = options::section(&given).unwrap_or(&given).clone();
        let capabilities = capabilities::offer(abilities, options::wants_semantic_tokens(&initial));
        let folders = params.workspace_folders.filter(|folders| !folders.is_empty());
        let folders = folders.map(|folders| folders.into_iter().map(|it| it.uri).collect());
        let folders: Vec<_> = folders.unwrap_or_else(|| params.root_uri.into_iter().collect());
        self.worker.tell(move |state| state.initialize(abilities, initial, &folders));
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        let server_info = Some(ServerInfo { name: "benchname".to_owned(), version });
        Ok(InitializeResult { capabilities, server_info })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.worker.tell(|state| state.configure(Value::Null));
        if self.abilities().answers_configuration {
            self.pull_settings();
        }
        if self.abilities().watches_files {
            self.watch_files();
        }
    }

    async fn shutdown(&self) -> Result<()> {
        let (marker, sent) = oneshot::channel();
        self.worker.ask(|state| state.outbox.send(Message::Marker(marker))).await?;
        sent.await.ok();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.worker.tell(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.worker.tell(|state| state.change(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.worker.tell(|state| state.look_again(&[params.text_document.uri]));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.worker.tell(move |state| state.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let uris: Vec<_> = params.changes.into_iter().map(|change| change.uri).collect();
        self.worker.tell(move |state| state.look_again(&uris));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.worker.tell(|state| state.change_folders(params.event));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        match options::section(&params.settings).cloned() {
            Some(settings) => self.worker.tell(|state| state.configure(settings)),
            None if self.abilities().answers_configuration => self.pull_settings(),
            None => {
                self.worker.tell(move |state| state.configure(options::known(&params.settings)))
            }
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.worker.ask(|state| hover::hover(state, params.text_document_position_params)).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.worker.ask(|state| actions::code_actions(state, params)).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.worker.ask(|state| completion::complete(state, params.text_document_position)).await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.worker.ask(|state| rename::prepare(state, params)).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        self.worker.ask(|state| rename::rename(state, params)).await?
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.worker.ask(|state| navigation::references(state, params.text_document_position)).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.worker
            .ask(|state| navigation::highlights(state, params.text_document_position_params))
            .await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        self.worker.ask(move |state| navigation::workspace_symbols(state, &params.query)).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.worker.ask(move |state| outline::symbols(state, &params.text_document.uri)).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.worker.ask(|state| outline::hints(state, params)).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.worker.ask(move |state| outline::tokens(state, &params.text_document.uri)).await
    }
}
