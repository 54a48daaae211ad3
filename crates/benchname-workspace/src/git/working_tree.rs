//! The working tree as git sees it, for comparing it with a revision.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::failure::{CheckedDisk, GitFailure};
use super::snapshot::Snapshot;
use crate::files::{Depth, FileError, Repository, Store, repository_root};
use crate::sync::lock;

/// The disk, with two differences that make it list the same files as a revision does. Files that
/// a sparse checkout leaves out are read from the index. Submodules and other nested repositories
/// are left out.
pub(crate) struct WorkingTree {
    root: PathBuf,
    disk: CheckedDisk,
    index: Snapshot,
    /// The roots of the nested repositories that listings have left out.
    nested: Mutex<BTreeSet<PathBuf>>,
}

impl WorkingTree {
    pub(crate) fn new(repository: &Repository, failure: &GitFailure) -> io::Result<Self> {
        let index = Snapshot::of_index(repository, failure)?;
        Ok(Self {
            root: repository.root.clone(),
            disk: CheckedDisk(failure.clone()),
            index,
            nested: Mutex::default(),
        })
    }

    pub(crate) fn nested_repositories(&self) -> BTreeSet<PathBuf> {
        lock(&self.nested).clone()
    }

    fn is_left_out(&self, path: &Path) -> bool {
        self.index.is_sparse(path) && path.symlink_metadata().is_err()
    }

    fn is_own(&self, file: &Path) -> bool {
        if !file.starts_with(&self.root) || self.index.has(file) {
            return file.starts_with(&self.root);
        }
        let nested = repository_root(file).filter(|root| *root != self.root);
        lock(&self.nested).extend(nested.map(Path::to_owned));
        nested.is_none()
    }
}

impl Store for WorkingTree {
    fn read(&self, path: &Path) -> io::Result<String> {
        if self.is_left_out(path) { self.index.read(path) } else { self.disk.read(path) }
    }

    fn has(&self, path: &Path) -> bool {
        self.disk.has(path) || self.index.is_sparse(path)
    }

    fn is_folder(&self, path: &Path) -> io::Result<bool> {
        self.disk.is_folder(path).or_else(|error| {
            let is_folder = !self.index.sparse_sources(path, Depth::Everything).is_empty();
            if is_folder || self.index.is_sparse(path) { Ok(is_folder) } else { Err(error) }
        })
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, FileError>> {
        let mut sources =
            if folder.exists() { self.disk.sources(folder, depth) } else { Vec::new() };
        sources.retain(|source| source.as_ref().map_or(true, |file| self.is_own(file)));
        let sparse = self.index.sparse_sources(folder, depth).into_iter();
        sources.extend(sparse.filter(|file| self.is_left_out(file)).map(Ok));
        sources
    }
}
