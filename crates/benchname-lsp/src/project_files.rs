//! Reports a `benchname.toml`, `package.json` or module that cannot be read, in that file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use benchname_grammar::Span;
use benchname_lint::Layer;
use benchname_source::LineIndex;
use benchname_workspace::{FileError, MANIFEST, SETTINGS_FILE};
use tower_lsp::lsp_types::*;

use crate::outbox::{Message, SOURCE};
use crate::positions::ClientText;
use crate::state::ServerState;

#[derive(Default)]
pub(crate) struct ProjectFiles {
    /// The settings files that the editor has open. Their diagnostics follow the buffer, though
    /// the settings come from the disk.
    pub(crate) buffers: BTreeMap<PathBuf, (Url, ClientText)>,
    published: BTreeMap<PathBuf, (Url, Diagnostic)>,
    announced: Vec<FileError>,
}

impl ProjectFiles {
    /// The diagnostic for an open module whose file cannot be read, though its buffer can.
    pub(crate) fn of_open_module(&self, path: &Path) -> Option<Diagnostic> {
        self.announced.iter().find(|error| error.path == path).map(|error| diagnostic(error, ""))
    }

    /// Publishes what has changed, except in open documents. Returns the paths of all changes.
    pub(crate) fn report(&mut self, state: &ServerState) -> Vec<PathBuf> {
        let (errors, outbox) = (state.session.project_errors(), &state.outbox);
        let mut current = BTreeMap::new();
        self.published.retain(|path, _| !state.documents.contains_key(path));
        let is_open = |path| self.buffers.contains_key(path) || state.documents.contains_key(path);
        for error in errors.iter().filter(|error| !is_open(&error.path)) {
            let path = &error.path;
            let known = self.published.get(path).filter(|_| self.announced.contains(error));
            let entry = known.cloned().or_else(|| {
                // An error has a position only if its file could be read.
                let text = error.position.and_then(|_| std::fs::read_to_string(path).ok());
                let text = text.unwrap_or_default();
                let text = text.trim_start_matches('\u{FEFF}');
                Some((Url::from_file_path(path).ok()?, diagnostic(error, text)))
            });
            current.extend(entry.map(|entry| (path.clone(), entry)));
        }
        for (path, (uri, text)) in &self.buffers {
            let text = text.contents();
            if let Err(error) = Layer::from_toml(&text) {
                let position = Some((error.line, error.column));
                let error = FileError { path: path.clone(), position, message: error.message };
                current.insert(path.clone(), (uri.clone(), diagnostic(&error, &text)));
            }
        }

        for (path, (uri, _)) in &self.published {
            if current.get(path).is_none_or(|(other, _)| other != uri) {
                outbox.send(Message::Diagnostics(uri.clone(), Vec::new(), None));
            }
        }
        for (_, (uri, diagnostic)) in
            current.iter().filter(|(path, entry)| self.published.get(*path) != Some(entry))
        {
            outbox.send(Message::Diagnostics(uri.clone(), vec![diagnostic.clone()], None));
        }
        self.published = current;

        // Most editors don't show the diagnostics of a file that is not open.
        let mut changed = Vec::new();
        for error in errors.iter().filter(|error| !self.announced.contains(error)) {
            changed.push(error.path.clone());
            let position = error.position.map(|(line, column)| format!(":{line}:{column}"));
            let place = format!("{}{}", error.path.display(), position.unwrap_or_default());
            outbox.show(MessageType::ERROR, format!("{} ({place})", advice(error)));
        }
        let earlier = std::mem::replace(&mut self.announced, errors);
        let gone = earlier.into_iter().filter(|error| !self.announced.contains(error));
        changed.extend(gone.map(|error| error.path));
        changed
    }
}

pub(crate) fn is_settings_file(path: &Path) -> bool {
    path.ends_with(SETTINGS_FILE)
}

fn advice(error: &FileError) -> String {
    let consequence = if is_settings_file(&error.path) {
        "nothing below this file is checked or fixed"
    } else if error.path.ends_with(MANIFEST) {
        "benchname doesn't know this package's name"
    } else {
        "benchmark names are not checked against this module"
    };
    format!("{}. Until that is corrected, {consequence}", error.message)
}

/// Marks the word at the error's position.
fn diagnostic(error: &FileError, text: &str) -> Diagnostic {
    let (line, column) = error.position.unwrap_or((1, 1));
    let line = LineIndex::new(text).span(line - 1);
    let before: usize = text[line].chars().take(column - 1).map(char::len_utf8).sum();
    let rest = &text[line][before..];
    let length = rest.find(|c: char| c.is_whitespace() || c == '=').unwrap_or(rest.len());
    Diagnostic {
        range: ClientText::of_buffer(text).range(Span::new(0, length).shifted(line.start + before)),
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some(SOURCE.to_owned()),
        message: advice(error),
        ..Default::default()
    }
}
