//! The handlers. Each queues its work before its first `await`, which keeps the client's order.

use std::sync::OnceLock;
use std::time::Duration;

use benchname_workspace::editor::Session;
use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use crate::abilities::Abilities;
use crate::backend::Backend;
use crate::capabilities;
use crate::features::{actions, completion, hints, hover, navigation, rename, symbols, tokens};
use crate::options::{self, SECTION};
use crate::outbox::{Message, Outbox};
use crate::state::State;
use crate::worker::Worker;

/// How long a search waits for the first index. Editors wait for every server's answer.
const LONGEST_WAIT_FOR_INDEX: Duration = Duration::from_secs(10);

pub(crate) struct Server {
    client: Client,
    abilities: OnceLock<Abilities>,
    outbox: Outbox,
    worker: Worker<Backend>,
}

impl Server {
    pub(crate) fn new(client: Client) -> Self {
        let outbox = Outbox::new(client.clone());
        let worker = Worker::spawn(|worker| {
            Backend::new(outbox.clone(), Session::new(move || worker.tell(|_| {})))
        });
        Self { client, abilities: OnceLock::new(), outbox, worker }
    }

    fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    /// Queues a request that needs only the state.
    fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> impl Future<Output = Result<T>> {
        self.worker.ask(|backend| question(&mut backend.state))
    }

    fn pull_settings(&self) {
        let (client, worker) = (self.client.clone(), self.worker.clone());
        tokio::spawn(async move {
            let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.to_owned()) };
            if let Ok(Some(settings)) =
                client.configuration(vec![item]).await.map(|mut it| it.pop())
            {
                worker.tell(|backend| backend.configure(settings));
            }
        });
    }
}

fn workspace_folders(params: &Value) -> Vec<Url> {
    let url = |value: &Value| Url::parse(value.as_str()?).ok();
    let folders = params["workspaceFolders"].as_array().into_iter().flatten();
    let folders: Vec<_> = folders.filter_map(|folder| url(&folder["uri"])).collect();
    if folders.is_empty() { Vec::from_iter(url(&params["rootUri"])) } else { folders }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, wrapper: InitializeParams) -> Result<InitializeResult> {
        // See `repair::request`.
        let params = wrapper.initialization_options.unwrap_or_default();
        let abilities = *self.abilities.get_or_init(|| Abilities::new(&params));
        let given = &params["initializationOptions"];
        let initial = options::section(given).unwrap_or(given).clone();
        let capabilities = capabilities::offer(abilities, options::wants_semantic_tokens(&initial));
        let folders = workspace_folders(&params);
        self.worker.tell(move |backend| backend.initialize(abilities, initial, &folders));
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        let server_info = Some(ServerInfo { name: "benchname".to_owned(), version });
        Ok(InitializeResult { capabilities, server_info })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.worker.tell(Backend::start);
        if let Some(registration) = capabilities::offer_later(self.abilities()) {
            self.outbox.send(Message::Register(registration));
        }
        if self.abilities().answers_configuration {
            self.pull_settings();
        }
    }

    async fn shutdown(&self) -> Result<()> {
        let (marker, sent) = oneshot::channel();
        self.ask(|state| state.outbox.send(Message::Marker(marker))).await?;
        sent.await.ok();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.worker.tell(|backend| backend.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.worker.tell(|backend| backend.change(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.worker.tell(move |backend| backend.save(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.worker.tell(move |backend| backend.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let uris: Vec<_> = params.changes.into_iter().map(|change| change.uri).collect();
        self.worker.tell(move |backend| backend.files_changed(&uris));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.worker.tell(|backend| backend.change_folders(params.event));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let settings = match options::section(&params.settings) {
            Some(settings) => settings.clone(),
            None if self.abilities().answers_configuration => return self.pull_settings(),
            None => options::known(&params.settings),
        };
        self.worker.tell(|backend| backend.configure(settings));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.ask(|state| hover::hover(state, params.text_document_position_params)).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let answer = move |backend: &mut Backend| {
            let uri = &params.text_document.uri;
            let mut found = actions::find(&backend.state, &params)?;
            if !backend.state.abilities.resolves_actions && actions::reach_other_files(&found) {
                backend.reload_package(uri);
                found = actions::find(&backend.state, &params)?;
            }
            actions::convert(&backend.state, uri, found)
        };
        self.worker.ask(answer).await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Some(deferred) = actions::Deferred::of(&action) else { return Ok(action) };
        let answer = move |backend: &mut Backend| {
            if deferred.edit.reaches_other_files() {
                backend.reload_package(&deferred.uri);
            }
            CodeAction { edit: deferred.resolve(&backend.state), ..action }
        };
        self.worker.ask(answer).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.ask(|state| completion::complete(state, params.text_document_position)).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.ask(|state| completion::remove_leftover(state, params)).await.map(|_| None)
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.ask(|state| rename::prepare(state, params)).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let answer = |backend: &mut Backend| {
            // Most renames are the main server's.
            let at = &params.text_document_position;
            if rename::prepare(&backend.state, at.clone()).is_some() {
                backend.reload_package(&at.text_document.uri);
            }
            rename::rename(&backend.state, params)
        };
        self.worker.ask(answer).await?
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.ask(|state| navigation::references(state, params.text_document_position)).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.ask(|state| navigation::highlights(state, params.text_document_position_params)).await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        let mut is_ready = self.ask(|state| state.indexer.start()).await?;
        tokio::time::timeout(LONGEST_WAIT_FOR_INDEX, is_ready.wait_for(|it| *it)).await.ok();
        self.ask(move |state| Some(symbols::of_workspace(state, &params.query))).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.ask(move |state| symbols::of_document(state, &params.text_document.uri)).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let again = params.clone();
        match self.ask(move |state| hints::answer(state, &params)).await? {
            hints::Answer::Now(hints) => Ok(hints),
            hints::Answer::After(typing) => {
                typing.await.ok();
                self.ask(move |state| hints::visible(state, &again).0).await
            }
        }
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.ask(move |state| tokens::of_document(state, &params.text_document.uri)).await
    }
}
