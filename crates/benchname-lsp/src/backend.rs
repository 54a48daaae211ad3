//! Applies the client's notifications to the state, and publishes the diagnostics that follow.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Instant;

use benchname_grammar::Span;
use benchname_workspace::editor::{Key, Session};
use serde_json::Value;
use tower_lsp::lsp_types::*;

use crate::abilities::Abilities;
use crate::features::diagnostics;
use crate::log;
use crate::options::Options;
use crate::outbox::{Message, Outbox};
use crate::positions::Text;
use crate::project_files::{ProjectFiles, is_settings_file};
use crate::state::{Document, State};
use crate::typing::{self, Placed, Typing};
use crate::uris::{key_of, language_of, path_of};
use crate::watchers::{self, Watchers};
use crate::worker::Settle;

pub(crate) struct Backend {
    pub(crate) state: State,
    published: BTreeMap<Key, Published>,
    /// The documents whose text the session hasn't got yet.
    edited: BTreeSet<Key>,
    /// The documents in which typing has ended since the last `settle`.
    released: BTreeSet<Key>,
    project_files: ProjectFiles,
    /// `None` until the client is initialized, and if it cannot watch files.
    watchers: Option<Watchers>,
    initial_settings: Value,
    /// The mistake in the editor's settings that the user was last told of.
    settings_error: Option<String>,
}

/// What the client shows for a document.
#[derive(Default)]
struct Published {
    version: Option<i32>,
    list: Vec<Placed>,
    /// What the log last said of the document.
    explanation: String,
}

impl Backend {
    pub(crate) fn new(outbox: Outbox, session: Session) -> Self {
        Self {
            state: State::new(outbox, session),
            published: BTreeMap::new(),
            edited: BTreeSet::new(),
            released: BTreeSet::new(),
            project_files: ProjectFiles::default(),
            watchers: None,
            initial_settings: Value::Null,
            settings_error: None,
        }
    }

    pub(crate) fn initialize(&mut self, abilities: Abilities, settings: Value, folders: &[Url]) {
        (self.state.abilities, self.initial_settings) = (abilities, settings);
        self.state.indexer.shows_progress = abilities.shows_progress;
        self.state.indexer.change_folders(folders.iter().filter_map(path_of).collect(), &[]);
    }

    /// From now on the server may send requests.
    pub(crate) fn start(&mut self) {
        self.configure(Value::Null);
        let (version, abilities) = (env!("CARGO_PKG_VERSION"), self.state.abilities);
        let folders: Vec<_> = self.state.indexer.folders().collect();
        tracing::info!("benchname {version} has started in {folders:?}");
        tracing::debug!("the client has {abilities:?}");
        self.watchers = abilities.watches_files.then(Watchers::default);
    }

    pub(crate) fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) {
        let [added, removed]: [Vec<_>; 2] = [event.added, event.removed]
            .map(|folders| folders.iter().filter_map(|folder| path_of(&folder.uri)).collect());
        self.state.indexer.change_folders(added, &removed);
    }

    pub(crate) fn configure(&mut self, settings: Value) {
        let state = &mut self.state;
        let options = Options::new(&self.initial_settings, &settings);
        let error = options.as_ref().err().cloned();
        if let Some(error) = error.as_ref().filter(|_| error != self.settings_error) {
            let consequence =
                "Until the editor's settings are corrected, benchname keeps the last valid ones";
            state.outbox.show(MessageType::ERROR, format!("{error}. {consequence}"));
        }
        self.settings_error = error;
        let Ok(options) = options else { return };
        log::set_level(options.log_level);
        if options.shows_hints != state.options.shows_hints && state.abilities.refreshes_hints {
            state.outbox.send(Message::RefreshHints);
        }
        if options.layer != state.options.layer {
            tracing::info!("the editor's settings have changed");
            state.session.configure(options.layer.clone());
            state.indexer.request_full_scan();
        }
        let has_new_delay = options.typing_delay != state.options.typing_delay;
        state.options = options;
        if has_new_delay {
            self.end_typing();
        }
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        let (key, text) = (key_of(&item.uri), Text::of_buffer(&item.text));
        if is_settings_file(&key) {
            self.project_files.buffers.insert(key, (item.uri, text));
        } else if let Some(language) = language_of(&item.uri, &item.language_id) {
            self.end_typing_in(&key);
            self.state.session.open(&key, language, &item.text);
            self.state.indexer.request_scan(&key);
            self.published.remove(&key);
            self.state
                .documents
                .insert(key, Document { uri: item.uri, version: item.version, text });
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
            changes.iter().for_each(|change| drop(text.change(change)));
        }
        let Some(document) = self.state.documents.get(&key) else { return };
        let mut text = document.text.clone();
        let splices: Vec<_> = changes.iter().map(|change| text.change(change)).collect();

        let delay = self.state.options.typing_delay;
        let is_typing = !delay.is_zero()
            && splices.iter().any(|it| !it.is_empty())
            && splices.iter().all(|it| typing::is_keystroke(it, &self.state.completions));
        let continues =
            self.is_typing_in(&key) && (is_typing || splices.iter().all(|it| it.is_empty()));
        if !continues {
            self.end_typing();
        }
        if is_typing && !continues {
            // What came before this key, such as a paste, is not held back with it.
            self.settle();
        }
        if is_typing || continues {
            let earlier = self.state.typing.take().map(|it| it.1);
            let typing = Typing::after(earlier, &splices, Instant::now(), delay);
            self.state.typing = Some((key.clone(), typing));
        }

        for placed in self.published.get_mut(&key).into_iter().flat_map(|it| &mut it.list) {
            for splice in &splices {
                placed.span = Span::new(splice.map(placed.span.start), splice.map(placed.span.end));
            }
        }
        if let Some(document) = self.state.documents.get_mut(&key) {
            (document.text, document.version) = (text, params.text_document.version);
        }
        self.edited.insert(key);
    }

    pub(crate) fn save(&mut self, uri: &Url) {
        self.end_typing_in(&key_of(uri));
        self.files_changed(std::slice::from_ref(uri));
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        let key = key_of(uri);
        self.end_typing_in(&key);
        self.project_files.buffers.remove(&key);
        self.published.remove(&key);
        if let Some(document) = self.state.documents.remove(&key) {
            self.state.session.close(&key);
            self.state.indexer.close(&key);
            self.state.outbox.send(Message::Diagnostics(document.uri, Vec::new(), None));
        }
    }

    /// Files were saved, created, changed or deleted.
    pub(crate) fn files_changed(&mut self, uris: &[Url]) {
        for path in uris.iter().filter_map(path_of) {
            if watchers::may_matter(&path) || self.state.documents.contains_key(&path) {
                tracing::debug!("{}: changed on disk", path.display());
                self.state.session.refresh(&path);
                self.state.indexer.request_scan(&path);
            }
        }
    }

    /// Reads a document's package again, since edits of closed files must fit what is on disk.
    pub(crate) fn reload_package(&mut self, uri: &Url) {
        self.state.session.refresh_fully(&key_of(uri));
        self.settle();
    }

    fn is_typing_in(&self, key: &Path) -> bool {
        self.state.typing.as_ref().is_some_and(|it| it.0 == key)
    }

    fn end_typing_in(&mut self, key: &Path) {
        if self.is_typing_in(key) {
            self.end_typing();
        }
    }

    fn end_typing(&mut self) {
        let Some((key, typing)) = self.state.typing.take() else { return };
        if typing.has_withheld_hint && self.state.abilities.refreshes_hints {
            self.state.outbox.send(Message::RefreshHints);
        }
        self.released.insert(key);
    }

    fn publish(&mut self, key: &Path) {
        let is_typing = self.is_typing_in(key);
        let Some(document) = self.state.documents.get(key) else { return };
        let published = self.published.entry(key.to_owned()).or_default();
        let list = diagnostics::of_document(&self.state, key, &published.list);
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
        let diagnostics = list.iter().map(|it| it.diagnostic.clone()).collect();
        self.state.outbox.send(Message::Diagnostics(
            document.uri.clone(),
            diagnostics,
            Some(version),
        ));
        *published = Published { version: Some(version), list, explanation };
    }
}

impl Settle for Backend {
    fn settle(&mut self) {
        if self.deadline().is_some_and(|it| it <= Instant::now()) {
            self.end_typing();
        }
        let state = &mut self.state;
        for key in std::mem::take(&mut self.edited) {
            if let Some(document) = state.documents.get(&key) {
                state.session.edit(&key, &document.text.contents());
            }
        }
        let keys = state.session.settle();
        let released = std::mem::take(&mut self.released);
        keys.union(&released).for_each(|key| self.publish(key));

        let state = &mut self.state;
        if let Some(watchers) = &mut self.watchers {
            watchers.update(state.session.include_globs(state.indexer.folders()), &state.outbox);
        }
        self.project_files.report(state.session.project_errors(), &state.outbox);
        state.indexer.settle(&state.session, &keys);
    }

    fn deadline(&self) -> Option<Instant> {
        self.state.typing.as_ref().map(|it| it.1.ends_at)
    }
}
