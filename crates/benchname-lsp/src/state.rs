//! The open documents, and what follows when they, the disk or the settings change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use benchname_grammar::Language;
use benchname_ide::View;
use benchname_lint::File;
use benchname_workspace::{Key, SETTINGS_FILE, Session, Trouble, absolute, language_of_path};
use serde_json::Value;
use tower_lsp::lsp_types::*;

use crate::capabilities::Abilities;
use crate::features::diagnostics;
use crate::indexer::Indexer;
use crate::options::Options;
use crate::outbox::{Message, Outbox};
use crate::positions::Text;
use crate::worker::Settle;

pub(crate) struct State {
    pub(crate) abilities: Abilities,
    pub(crate) options: Options,
    pub(crate) outbox: Outbox,
    pub(crate) session: Session,
    pub(crate) indexer: Indexer,
    documents: BTreeMap<Key, Document>,
    /// The documents whose text the session hasn't got yet.
    edited: BTreeSet<Key>,
    initial_settings: Value,
    /// What the user has been told of already.
    settings_error: Option<String>,
    settings_troubles: Vec<Trouble>,
}

pub(crate) struct Document {
    /// As the client spells it.
    pub(crate) uri: Url,
    pub(crate) version: i32,
    pub(crate) text: Text,
    published: Option<(i32, Vec<Diagnostic>)>,
}

fn path_of(uri: &Url) -> Option<PathBuf> {
    let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?;
    Some(absolute(&path))
}

/// A document with no file gets a relative path of one component.
pub(crate) fn key_of(uri: &Url) -> Key {
    path_of(uri).unwrap_or_else(|| uri.as_str().replace('|', "||").replace(['/', '\\'], "|").into())
}

fn language_of_id(id: &str) -> Option<Language> {
    match id {
        "ess-r" => Some(Language::R),
        "javascriptreact" | "js2" => Some(Language::JavaScript),
        _ if id.to_ascii_lowercase().starts_with("fortran") => Some(Language::Fortran),
        _ => Language::from_alias(id),
    }
}

impl State {
    pub(crate) fn new(outbox: Outbox) -> Self {
        Self {
            abilities: Abilities::default(),
            options: Options::default(),
            indexer: Indexer::new(outbox.clone()),
            outbox,
            session: Session::default(),
            documents: BTreeMap::new(),
            edited: BTreeSet::new(),
            initial_settings: Value::Null,
            settings_error: None,
            settings_troubles: Vec::new(),
        }
    }

    pub(crate) fn initialize(&mut self, abilities: Abilities, settings: Value, folders: &[Url]) {
        (self.abilities, self.initial_settings) = (abilities, settings);
        self.indexer.shows_progress = abilities.shows_progress;
        self.indexer.change_folders(folders.iter().filter_map(path_of).collect(), &[]);
    }

    pub(crate) fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) {
        let [added, removed]: [Vec<_>; 2] = [event.added, event.removed]
            .map(|folders| folders.iter().filter_map(|folder| path_of(&folder.uri)).collect());
        self.indexer.change_folders(added, &removed);
    }

    pub(crate) fn configure(&mut self, settings: Value) {
        let options = Options::new(&self.initial_settings, &settings);
        let error = options.as_ref().err().cloned();
        if let Some(error) = error.as_ref().filter(|_| error != self.settings_error) {
            self.complain(format!("in the editor's settings: {error}"));
        }
        self.settings_error = error;
        let Some(options) = options.ok().filter(|it| *it != self.options) else { return };
        if options.hides_hints != self.options.hides_hints && self.abilities.refreshes_hints {
            self.outbox.send(Message::RefreshHints);
        }
        self.session.configure(options.layer.clone());
        self.indexer.want_everything();
        self.options = options;
    }

    fn complain(&self, cause: String) {
        self.outbox
            .send(Message::Error(format!("benchname keeps the last good settings: {cause}")));
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        let by_extension = language_of_path(Path::new(item.uri.path()));
        let Some(language) = by_extension.or_else(|| language_of_id(&item.language_id)) else {
            return;
        };
        let key = key_of(&item.uri);
        self.session.open(&key, language, &item.text);
        self.indexer.want(&key);
        let text = Text::of_buffer(&item.text);
        self.documents
            .insert(key, Document { uri: item.uri, version: item.version, text, published: None });
    }

    pub(crate) fn change(&mut self, params: DidChangeTextDocumentParams) {
        let key = key_of(&params.text_document.uri);
        if let Some(document) = self.documents.get_mut(&key) {
            params.content_changes.iter().for_each(|change| document.text.change(change));
            document.version = params.text_document.version;
            self.edited.insert(key);
        }
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        let key = key_of(uri);
        if let Some(document) = self.documents.remove(&key) {
            self.session.close(&key);
            self.indexer.close(&key);
            self.outbox.send(Message::Diagnostics(document.uri, Vec::new(), None));
        }
    }

    /// Files were saved, made, changed or deleted.
    pub(crate) fn look_again(&mut self, uris: &[Url]) {
        for path in uris.iter().filter_map(path_of) {
            self.session.refresh(&path);
            if path.ends_with(SETTINGS_FILE) {
                self.indexer.want_everything();
            }
            self.indexer.want(&path);
        }
    }

    /// Edits of files that are not open must be made for what the disk has now.
    pub(crate) fn refresh(&mut self, uri: &Url) {
        self.session.refresh(&key_of(uri));
        self.settle();
    }

    pub(crate) fn view(&self, uri: &Url) -> Option<(View<'_>, &Text)> {
        let key = key_of(uri);
        let (loaded, index) = self.session.find(&key)?;
        Some((View { loaded, index }, &self.documents.get(&key)?.text))
    }

    pub(crate) fn cursor(
        &self,
        at: &TextDocumentPositionParams,
    ) -> Option<(View<'_>, &Text, usize)> {
        let (view, text) = self.view(&at.text_document.uri)?;
        Some((view, text, text.offset(at.position)))
    }

    pub(crate) fn document(&self, key: &Path) -> Option<&Document> {
        self.documents.get(key)
    }

    pub(crate) fn uri_of(&self, key: &Path) -> Option<Url> {
        self.document(key).map(|it| it.uri.clone()).or_else(|| Url::from_file_path(key).ok())
    }

    pub(crate) fn text_of(&self, file: &File) -> Text {
        self.document(&file.path)
            .map_or_else(|| Text::of_file(file.document.text()), |it| it.text.clone())
    }

    fn publish(&mut self, key: &Path) {
        let list = diagnostics::of_document(self, key);
        let Some(document) = self.documents.get_mut(key) else { return };
        let latest = Some((document.version, list.clone()));
        if document.published != latest {
            document.published = latest;
            self.outbox.send(Message::Diagnostics(
                document.uri.clone(),
                list,
                Some(document.version),
            ));
        }
    }
}

impl Settle for State {
    fn settle(&mut self) {
        for key in std::mem::take(&mut self.edited) {
            if let Some(document) = self.documents.get(&key) {
                self.session.edit(&key, &document.text.contents());
            }
        }
        let keys = self.session.settle();
        keys.iter().for_each(|key| self.publish(key));
        let troubles = self.session.settings_troubles();
        let news = troubles.iter().filter(|it| !self.settings_troubles.contains(it));
        news.for_each(|trouble| self.complain(trouble.to_string()));
        self.settings_troubles = troubles;
        self.indexer.settle(&self.session, &keys);
    }
}
