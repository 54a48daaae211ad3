//! Applies the client's notifications to the state, and publishes the diagnostics that follow.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use benchname_grammar::Span;
use benchname_workspace::MANIFEST;
use benchname_workspace::editor::{DocumentKey, PerFolder, ScanProgress, Session};
use serde_json::Value;
use tower_lsp::lsp_types::*;

use crate::abilities::Abilities;
use crate::features::diagnostics;
use crate::log;
use crate::options::ServerOptions;
use crate::outbox::{Message, Outbox};
use crate::positions::{ClientText, Splice};
use crate::progress::ProgressBar;
use crate::project_files::{ProjectFiles, is_settings_file};
use crate::state::{OpenDocument, ServerState};
use crate::typing::{self, TrackedDiagnostic, Typing};
use crate::uris::{key_of, language_of, path_of};
use crate::worker::Settle;

pub(crate) struct Backend {
    pub(crate) state: ServerState,
    published: BTreeMap<DocumentKey, Published>,
    /// The documents whose text the session hasn't got yet.
    edited: BTreeSet<DocumentKey>,
    /// The documents in which typing has paused or ended since the last `settle`.
    released: BTreeSet<DocumentKey>,
    project_files: ProjectFiles,
    /// The documents that the editor is about to save by itself, as Auto Save does at each pause.
    auto_saving: BTreeSet<DocumentKey>,
    progress_bar: ProgressBar,
    initial_folders: Vec<PathBuf>,
    initial_settings: Value,
    /// The settings that the editor has sent since it started the server.
    settings: PerFolder<Value>,
}

/// What the client shows for a document.
#[derive(Default)]
struct Published {
    version: Option<i32>,
    list: Vec<TrackedDiagnostic>,
    /// What the log last said of the document.
    explanation: String,
}

impl Backend {
    pub(crate) fn new(outbox: Outbox, session: Session) -> Self {
        Self {
            state: ServerState::new(outbox, session),
            published: BTreeMap::new(),
            edited: BTreeSet::new(),
            released: BTreeSet::new(),
            project_files: ProjectFiles::default(),
            auto_saving: BTreeSet::new(),
            initial_folders: Vec::new(),
            initial_settings: Value::Null,
            settings: PerFolder::default(),
            progress_bar: ProgressBar::default(),
        }
    }

    pub(crate) fn initialize(&mut self, abilities: Abilities, settings: Value, folders: &[Url]) {
        (self.state.abilities, self.initial_settings) = (abilities, settings);
        self.initial_folders = folders.iter().filter_map(path_of).collect();
    }

    /// From now on the server may send requests.
    pub(crate) fn start(&mut self) {
        let folders = std::mem::take(&mut self.initial_folders);
        self.configure(|_| {});
        let (version, abilities) = (env!("CARGO_PKG_VERSION"), self.state.abilities);
        tracing::info!("benchname {version} has started in {folders:?}");
        tracing::debug!("the client has {abilities:?}");
        self.state.session.change_folders(folders, &[]);
    }

    pub(crate) fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) {
        let [added, removed]: [Vec<_>; 2] = [event.added, event.removed]
            .map(|folders| folders.iter().filter_map(|folder| path_of(&folder.uri)).collect());
        self.state.session.change_folders(added, &removed);
        self.configure(|settings| settings.folders.retain(|folder, _| !removed.contains(folder)));
    }

    /// Applies `change` to the editor's settings.
    pub(crate) fn configure(&mut self, change: impl FnOnce(&mut PerFolder<Value>)) {
        change(&mut self.settings);
        let mut new = self.settings.map(|later| ServerOptions::new(&self.initial_settings, later));
        let (state, inherited) = (&mut self.state, &new.elsewhere);
        if new.folders.values().all(|own| own == inherited) {
            new.folders.clear();
        }
        if new == state.options {
            return;
        }
        for mistake in mistakes(&new).difference(&mistakes(&state.options)) {
            state.outbox.show(MessageType::ERROR, mistake.clone());
        }
        log::set_level(new.elsewhere.log_level);
        tracing::info!("the editor's settings have changed");
        state.session.configure(new.map(|options| options.session.clone()));
        let has_new_delay = delays(&new) != delays(&state.options);
        state.options = new;
        let Abilities { runs_benchmarks, refreshes_lenses, .. } = state.abilities;
        if runs_benchmarks && refreshes_lenses && !state.documents.is_empty() {
            state.outbox.send(Message::RefreshLenses);
        }
        self.refresh_hints();
        if has_new_delay {
            self.end_typing();
        }
    }

    pub(crate) fn show_progress(&mut self, progress: ScanProgress) {
        if let ScanProgress::Finished = progress {
            // The scan's findings come before its end.
            self.settle();
        }
        if self.state.abilities.shows_progress {
            self.progress_bar.show(progress, &self.state.outbox);
        }
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        let (key, text) = (key_of(&item.uri), ClientText::of_buffer(&item.text));
        if is_settings_file(&key) {
            self.project_files.buffers.insert(key, (item.uri, text));
        } else if key.ends_with(MANIFEST) {
            self.state.session.set_manifest_open(&key, true);
        } else if let Some(language) = language_of(&item.uri, &item.language_id) {
            self.end_typing_in(&key);
            // A client may not know that our URI for the closed file is the same as its own.
            if self.state.session.has_closed_findings(&key)
                && let Some(ours) = self.state.uri_of(&key).filter(|ours| *ours != item.uri)
            {
                self.state.outbox.send(Message::Diagnostics(ours, Vec::new(), None));
            }
            self.state.session.open(&key, language, &item.text);
            self.published.remove(&key);
            self.state
                .documents
                .insert(key, OpenDocument { uri: item.uri, version: item.version, text });
        } else {
            let (path, id) = (key.display(), item.language_id);
            tracing::info!(
                "{path}: not checked: neither its extension nor `{id}` is a known language"
            );
        }
    }

    pub(crate) fn change(&mut self, params: DidChangeTextDocumentParams) {
        let (key, changes) = (key_of(&params.text_document.uri), params.content_changes);
        if let Some((_, text)) = self.project_files.buffers.get_mut(&key) {
            for change in &changes {
                text.change(change);
            }
        }
        let Some(document) = self.state.documents.get(&key) else { return };
        let mut text = document.text.clone();
        let splices: Vec<_> = changes.iter().map(|change| text.change(change)).collect();
        self.track_typing(&key, &splices);

        if let Some(published) = self.published.get_mut(&key) {
            for tracked in &mut published.list {
                tracked.follow(&splices);
            }
        }
        if let Some(document) = self.state.documents.get_mut(&key) {
            (document.text, document.version) = (text, params.text_document.version);
        }
        self.edited.insert(key);
    }

    /// Starts, extends or ends the run of keystrokes, for a change that is about to be applied.
    fn track_typing(&mut self, key: &Path, splices: &[Splice]) {
        let was_typing = self.is_typing_in(key);
        if splices.iter().all(Splice::is_empty) {
            // Typing over a closing bracket changes no text.
            if !was_typing {
                self.end_typing();
            }
            return;
        }
        let delay = self.state.options.at(key).typing_delay;
        if delay.is_zero() || !splices.iter().all(|splice| self.may_be_typed(splice)) {
            return self.end_typing();
        }
        if !was_typing {
            self.end_typing();
            // What came before this key, such as a paste, is not held back with it.
            self.settle();
        }
        let earlier = self.state.typing.take().map(|(_, typing)| typing);
        let typing = Typing::after(earlier, splices, Instant::now(), delay);
        self.state.typing = Some((key.to_owned(), typing));
    }

    fn may_be_typed(&self, splice: &Splice) -> bool {
        typing::is_keystroke(splice, &self.state.completions)
            || (self.state.abilities.editor.merges_keys() && typing::is_within_line(splice))
    }

    pub(crate) fn will_save(&mut self, params: &WillSaveTextDocumentParams) {
        let key = key_of(&params.text_document.uri);
        if params.reason == TextDocumentSaveReason::MANUAL {
            self.auto_saving.remove(&key);
            self.end_typing_in(&key);
        } else {
            self.auto_saving.insert(key);
        }
    }

    pub(crate) fn save(&mut self, uri: &Url) {
        let key = key_of(uri);
        if !self.auto_saving.remove(&key) {
            self.end_typing_in(&key);
        }
        self.pass_on_edits();
        self.state.session.save(&key);
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        let key = key_of(uri);
        self.end_typing_in(&key);
        self.project_files.buffers.remove(&key);
        self.published.remove(&key);
        if key.ends_with(MANIFEST) {
            self.state.session.set_manifest_open(&key, false);
        }
        if let Some(document) = self.state.documents.remove(&key) {
            self.state.session.close(&key);
            self.state.outbox.send(Message::Diagnostics(document.uri, Vec::new(), None));
        }
    }

    /// Takes in any change on disk to a document's package or settings, before edits are computed.
    /// Returns whether there was one.
    pub(crate) fn catch_up(&mut self, uri: &Url, edits_others: bool) -> bool {
        let has_changed = self.state.session.poll_package(&key_of(uri), edits_others);
        if has_changed {
            self.settle();
        }
        has_changed
    }

    fn pass_on_edits(&mut self) {
        for key in std::mem::take(&mut self.edited) {
            if let Some(document) = self.state.documents.get(&key) {
                self.state.session.edit(&key, &document.text.contents());
            }
        }
    }

    fn refresh_hints(&self) {
        if self.state.abilities.refreshes_hints && !self.state.documents.is_empty() {
            self.state.outbox.send(Message::RefreshHints);
        }
    }

    fn is_typing_in(&self, key: &Path) -> bool {
        self.state.typing.as_ref().is_some_and(|(typed, _)| typed == key)
    }

    fn end_typing_in(&mut self, key: &Path) {
        if self.is_typing_in(key) {
            self.end_typing();
        }
    }

    fn end_typing(&mut self) {
        self.pause_typing();
        self.state.typing = None;
    }

    /// Releases what was held back, apart from the findings that more typing could still mend.
    fn pause_typing(&mut self) {
        let Some((key, typing)) = &mut self.state.typing else { return };
        self.released.insert(key.clone());
        (typing.pause_at, typing.waiting_request) = (None, None);
        if std::mem::take(&mut typing.has_withheld_hint) {
            self.refresh_hints();
        }
    }

    /// The document in which keys are being pressed, and when the user will have paused.
    fn active_typing(&self) -> Option<(&DocumentKey, Instant)> {
        let (key, typing) = self.state.typing.as_ref()?;
        Some((key, typing.pause_at?))
    }

    fn publish_closed(&mut self) {
        let typed = self.active_typing().map(|(key, _)| key.clone());
        for (path, problems) in self.state.session.closed_changes(typed.as_deref()) {
            let Some(uri) = self.state.uri_of(&path) else { continue };
            tracing::debug!(
                "{}: diagnostics while it is closed: {}",
                path.display(),
                problems.len()
            );
            let convert = |problem| diagnostics::of_problem(&self.state, problem);
            let list = problems.into_iter().map(convert).collect();
            self.state.outbox.send(Message::Diagnostics(uri, list, None));
        }
    }

    fn publish(&mut self, key: &Path) {
        let is_typing = self.active_typing().is_some_and(|(typed, _)| typed == key);
        let Some(document) = self.state.documents.get(key) else { return };
        let published = self.published.entry(key.to_owned()).or_default();
        let mut list = diagnostics::of_document(&self.state, key, &published.list);
        if let Some(diagnostic) = self.project_files.of_open_module(key) {
            list.push(TrackedDiagnostic { span: Span::at(0), diagnostic });
        }
        let is_due = if is_typing {
            typing::has_news(&list, &published.list)
        } else {
            published.version != Some(document.version) || list != published.list
        };
        if !is_due {
            return;
        }
        let (path, version) = (key.display(), document.version);
        let explanation = self.state.session.explain(key);
        if explanation != published.explanation {
            tracing::info!("{path}: {explanation}");
        }
        tracing::debug!("{path}: diagnostics for version {version}: {}", list.len());
        let diagnostics = list.iter().map(|placed| placed.diagnostic.clone()).collect();
        self.state.outbox.send(Message::Diagnostics(
            document.uri.clone(),
            diagnostics,
            Some(version),
        ));
        *published = Published { version: Some(version), list, explanation };
    }
}

fn mistakes(options: &PerFolder<ServerOptions>) -> BTreeSet<String> {
    let all = options.folders.values().chain([&options.elsewhere]);
    all.flat_map(|options| options.mistakes.clone()).collect()
}

fn delays(options: &PerFolder<ServerOptions>) -> PerFolder<Duration> {
    options.map(|options| options.typing_delay)
}

impl Settle for Backend {
    fn settle(&mut self) {
        if self.active_typing().is_some_and(|(_, pause_at)| pause_at <= Instant::now()) {
            self.pause_typing();
        }
        self.pass_on_edits();
        let keys = self.state.session.settle();
        let released = std::mem::take(&mut self.released);
        for key in keys.union(&released) {
            self.publish(key);
        }
        self.publish_closed();
        for path in self.project_files.report(&self.state) {
            self.publish(&path);
        }
    }

    fn deadline(&self) -> Instant {
        let poll_at = self.state.session.deadline();
        self.active_typing().map_or(poll_at, |(_, pause_at)| pause_at.min(poll_at))
    }
}
