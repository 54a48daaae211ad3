//! A buffer in the editor, and how it relates to its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchname_grammar::Language;

use crate::packages::{Buffer, Workspace};

/// Identifies an open document: its absolute path, or a relative one if it has no file.
pub type DocumentKey = PathBuf;

pub(super) struct OpenFile {
    pub(super) buffer: Buffer,
    /// The package folder, or the file's own path if it is not one of a package's benchmarks.
    /// `None` if `exclude` matches the file.
    pub(super) home: Option<PathBuf>,
    is_missing: bool,
    /// Whether the buffer may have unsaved edits.
    is_edited: bool,
    /// The last text of the buffer that had no unsaved edits.
    saved: Arc<str>,
    /// The last text that was read from the file. When an editor reloads a buffer, it sends that
    /// text as if the user had typed it.
    on_disk: Option<String>,
}

impl OpenFile {
    pub(super) fn new(language: Language, text: Arc<str>) -> Self {
        let buffer = (language, text.clone());
        Self { buffer, home: None, is_missing: false, is_edited: false, saved: text, on_disk: None }
    }

    /// Returns whether the file has to be [located](Self::locate) again.
    pub(super) fn edit(&mut self, text: &str) -> bool {
        let was_orphan = self.is_orphan();
        self.buffer.1 = text.into();
        // The first edit may be a reload, which only the file can tell.
        !std::mem::replace(&mut self.is_edited, true) || self.is_orphan() != was_orphan
    }

    pub(super) fn mark_saved(&mut self) {
        self.is_edited = false;
        self.saved = self.buffer.1.clone();
    }

    fn has_unsaved_edits(&self) -> bool {
        // Editors drop a byte order mark, and may change line ends.
        let lines = |text| str::trim_start_matches(text, '\u{FEFF}').lines();
        let is_like = |text| lines(&self.buffer.1).eq(lines(text));
        !is_like(&self.saved) && !self.on_disk.as_deref().is_some_and(is_like)
    }

    /// True if its file is gone and no save is to be expected, as after a switch of branches.
    /// Such a buffer is checked against its package, but is not part of it.
    pub(super) fn is_orphan(&self) -> bool {
        self.is_missing && !self.has_unsaved_edits()
    }

    /// Looks up the file at `key`, and sets [`Self::home`]. Returns whether that has changed, or
    /// whether the file has come or gone.
    pub(super) fn locate(&mut self, key: &Path, workspace: &Workspace) -> bool {
        let (old_home, was_missing) = (self.home.take(), self.is_missing);
        self.is_missing = key.is_absolute() && !workspace.store.has(key);
        if key.is_absolute() && !self.is_missing && workspace.is_member(key) {
            self.on_disk = workspace.store.read(key).ok();
            if !self.has_unsaved_edits() {
                self.mark_saved();
            }
        }
        let home = if self.is_orphan() { key.to_owned() } else { workspace.home_of(key) };
        self.home = (!workspace.is_excluded(key)).then_some(home);
        self.home != old_home || self.is_missing != was_missing
    }
}
