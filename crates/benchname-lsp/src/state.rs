//! The open documents and the settings: all that a feature needs to answer a request.

use std::collections::BTreeMap;
use std::path::Path;

use benchname_ide::{TypedNames, View};
use benchname_lint::File;
use benchname_workspace::editor::{DocumentKey, PerFolder, Session};
use tower_lsp::lsp_types::*;

use crate::abilities::Abilities;
use crate::options::ServerOptions;
use crate::outbox::Outbox;
use crate::positions::ClientText;
use crate::typing::Typing;
use crate::uris::key_of;

pub(crate) struct ServerState {
    pub(crate) abilities: Abilities,
    pub(crate) options: PerFolder<ServerOptions>,
    pub(crate) outbox: Outbox,
    pub(crate) session: Session,
    pub(crate) documents: BTreeMap<DocumentKey, OpenDocument>,
    /// The document that is being typed in.
    pub(crate) typing: Option<(DocumentKey, Typing)>,
    /// The texts that the last completion would insert.
    pub(crate) completions: Vec<String>,
}

pub(crate) struct OpenDocument {
    /// As the client spells it.
    pub(crate) uri: Url,
    pub(crate) version: i32,
    pub(crate) text: ClientText,
}

impl ServerState {
    pub(crate) fn new(outbox: Outbox, session: Session) -> Self {
        Self {
            abilities: Abilities::default(),
            options: PerFolder::default(),
            outbox,
            session,
            documents: BTreeMap::new(),
            typing: None,
            completions: Vec::new(),
        }
    }

    pub(crate) fn view(&self, uri: &Url) -> Option<(View<'_>, &ClientText)> {
        self.view_of(&key_of(uri))
    }

    pub(crate) fn view_of(&self, key: &Path) -> Option<(View<'_>, &ClientText)> {
        let (loaded, index) = self.session.find(key)?;
        Some((View { loaded, index }, &self.documents.get(key)?.text))
    }

    pub(crate) fn cursor(
        &self,
        at: &TextDocumentPositionParams,
    ) -> Option<(View<'_>, &ClientText, usize)> {
        let (view, text) = self.view(&at.text_document.uri)?;
        Some((view, text, text.offset(at.position)))
    }

    /// The names of a document that are being typed, if the user is typing there.
    pub(crate) fn typed_names(&self, key: &Path) -> Option<TypedNames<'_>> {
        let (_, typing) = self.typing.as_ref().filter(|(typed, _)| typed == key)?;
        let (view, text) = self.view_of(key)?;
        let cursors = typing.cursors.iter().map(|&cursor| (cursor, text.line_around(cursor)));
        Some(TypedNames::new(
            view,
            self.session.index(),
            cursors.collect(),
            typing.pause_at.is_none(),
        ))
    }

    pub(crate) fn uri_of(&self, key: &Path) -> Option<Url> {
        self.documents
            .get(key)
            .map(|open| open.uri.clone())
            .or_else(|| Url::from_file_path(key).ok())
    }

    pub(crate) fn text_of(&self, file: &File) -> ClientText {
        let buffer = self.documents.get(&file.path);
        buffer.map_or_else(|| ClientText::of_file(file.document.text()), |open| open.text.clone())
    }
}
