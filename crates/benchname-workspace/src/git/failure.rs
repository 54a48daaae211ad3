//! Remembers that git failed. Much code takes a file that it cannot read or list as absent, such
//! as a `package.json` or a sibling. If the cause was git, the results would be wrong.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::files::{Depth, Disk, FileError, GIT, Store};

/// The first failure of git during a command. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct GitFailure(Arc<OnceLock<FileError>>);

impl GitFailure {
    pub(super) fn record(&self, root: &Path, cause: impl ToString) {
        self.0.get_or_init(|| FileError::new(root, cause));
    }

    pub(crate) fn check(&self) -> Result<(), FileError> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }
}

/// The disk, for a command. It records a failure of git to list the tracked files.
pub(crate) struct CheckedDisk(pub(crate) GitFailure);

impl Store for CheckedDisk {
    fn read(&self, path: &Path) -> io::Result<String> {
        Disk.read(path)
    }

    fn has(&self, path: &Path) -> bool {
        Disk.has(path)
    }

    fn is_folder(&self, path: &Path) -> io::Result<bool> {
        Disk.is_folder(path)
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, FileError>> {
        let sources = Disk.sources(folder, depth);
        for error in sources.iter().filter_map(|source| source.as_ref().err()) {
            if let Some(root) = error.path.parent().filter(|_| error.path.ends_with(GIT)) {
                self.0.record(root, &error.message);
            }
        }
        sources
    }
}
