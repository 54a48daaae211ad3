//! The handlers. Each queues its work before its first `await`, which keeps the client's order.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use benchname_workspace::editor::{Listener, PerFolder, ScanProgress, Session};
use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use crate::abilities::Abilities;
use crate::backend::Backend;
use crate::capabilities;
use crate::features::{
    actions, completion, hints, hover, lenses, navigation, rename, symbols, tokens,
};
use crate::options::{self, SECTION};
use crate::outbox::{Message, Outbox};
use crate::positions::locator;
use crate::state::ServerState;
use crate::uris::path_of;
use crate::worker::Worker;

/// How long a search waits for the index. Editors wait for every server's answer.
const LONGEST_WAIT_FOR_INDEX: Duration = Duration::from_secs(10);

pub(crate) struct Server {
    client: Client,
    abilities: OnceLock<Abilities>,
    outbox: Outbox,
    worker: Worker<Backend>,
}

impl Listener for Worker<Backend> {
    fn wake(&self) {
        self.tell(|_| {});
    }

    fn progress(&self, progress: ScanProgress) {
        self.tell(move |backend| backend.show_progress(progress));
    }

    fn fail(&self, message: String) {
        self.tell(|backend| backend.state.outbox.show(MessageType::ERROR, message));
    }
}

impl Server {
    pub(crate) fn new(client: Client) -> Self {
        let outbox = Outbox::new(client.clone());
        let worker = Worker::spawn(|worker| {
            Backend::new(outbox.clone(), Session::new(locator, Arc::new(worker)))
        });
        Self { client, abilities: OnceLock::new(), outbox, worker }
    }

    fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    /// Queues a request that needs only the state.
    fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut ServerState) -> T + Send + 'static,
    ) -> impl Future<Output = Result<T>> {
        self.worker.ask(|backend| question(&mut backend.state))
    }

    /// Waits until the index has what is on disk now.
    async fn refresh_index(&self) {
        let (sender, done) = oneshot::channel();
        self.worker.tell(|backend| {
            backend.state.session.refresh_index(|| sender.send(()).unwrap_or_default());
        });
        tokio::time::timeout(LONGEST_WAIT_FOR_INDEX, done).await.ok();
    }

    /// Asks for the settings of the window, and for those of each folder.
    fn pull_settings(&self) {
        let (client, worker) = (self.client.clone(), self.worker.clone());
        let (sender, folders) = oneshot::channel();
        worker.tell(|backend| drop(sender.send(backend.state.session.folders().clone())));
        tokio::spawn(async move {
            let folders = folders.await.unwrap_or_default();
            let scopes = folders.iter().map(|folder| Url::from_file_path(folder).ok());
            let item = |scope_uri| ConfigurationItem { scope_uri, section: Some(SECTION.into()) };
            let items = [None].into_iter().chain(scopes).map(item).collect();
            let mut answers = client.configuration(items).await.unwrap_or_default().into_iter();
            let Some(elsewhere) = answers.next() else { return };
            let own = folders.into_iter().zip(answers).filter(|(_, answer)| !answer.is_null());
            let pulled = PerFolder { elsewhere, folders: own.collect() };
            worker.tell(|backend| backend.configure(|settings| *settings = pulled));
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

    async fn will_save(&self, params: WillSaveTextDocumentParams) {
        self.worker.tell(move |backend| backend.will_save(&params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.worker.tell(move |backend| backend.save(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.worker.tell(move |backend| backend.close(&params.text_document.uri));
    }

    /// The server asks for no file events: Eglot and lsp-mode would watch every folder of the
    /// project for it. Our VS Code extension sends them anyway, since there they cost nothing.
    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let paths = params.changes.into_iter().filter_map(|change| path_of(&change.uri));
        self.worker.tell(|backend| paths.for_each(|path| backend.state.session.note_event(&path)));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.worker.tell(|backend| backend.change_folders(params.event));
        if self.abilities().answers_configuration {
            self.pull_settings();
        }
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let pushed = match options::section(&params.settings) {
            Some(settings) => settings.clone(),
            None if self.abilities().answers_configuration => return self.pull_settings(),
            None => options::known(&params.settings),
        };
        let pushed = PerFolder::uniform(pushed);
        self.worker.tell(|backend| backend.configure(|settings| *settings = pushed));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.ask(|state| hover::hover(state, params.text_document_position_params)).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let answer = move |backend: &mut Backend| {
            let uri = &params.text_document.uri;
            let mut found = actions::find(&backend.state, &params)?;
            let edits_others =
                !backend.state.abilities.resolves_actions && actions::reach_other_files(&found);
            if backend.catch_up(uri, edits_others) {
                found = actions::find(&backend.state, &params)?;
            }
            actions::convert(&backend.state, uri, found)
        };
        self.worker.ask(answer).await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Some(deferred) = actions::Deferred::of(&action) else { return Ok(action) };
        let answer = move |backend: &mut Backend| {
            backend.catch_up(&deferred.uri, deferred.edit.reaches_other_files());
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
                backend.catch_up(&at.text_document.uri, true);
            }
            rename::rename(&backend.state, params)
        };
        self.worker.ask(answer).await?
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = params.text_document_position;
        let again = at.clone();
        // Most searches are the main server's, and must not wait for the index.
        if self.ask(|state| rename::prepare(state, at)).await?.is_none() {
            return Ok(None);
        }
        self.refresh_index().await;
        self.ask(|state| navigation::references(state, again)).await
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
        self.refresh_index().await;
        self.ask(move |state| Some(symbols::of_workspace(state, &params.query))).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.ask(move |state| symbols::of_document(state, &params.text_document.uri)).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.ask(move |state| lenses::of_document(state, &params.text_document.uri)).await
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
