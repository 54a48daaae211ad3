//! The files that differ between a revision and the working tree.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use benchname_workspace::{Repository, with_slashes};

pub(crate) const MODULES: &str = "node_modules";

/// The paths in the working tree of the files that were edited, added or deleted.
#[derive(Clone)]
pub(crate) struct ChangedFiles(BTreeSet<PathBuf>);

impl ChangedFiles {
    /// Installed packages are no change, even where git does not ignore them.
    pub(crate) fn since(repository: &Repository, tree: &str) -> io::Result<Self> {
        let mut files = repository.working_changes(tree)?;
        let paths = files.iter().filter_map(|file| file.strip_prefix(&repository.root).ok());
        let folders = paths.flat_map(Path::ancestors).filter(|folder| folder.ends_with(MODULES));
        for folder in folders.map(with_slashes).collect::<BTreeSet<_>>() {
            let is_tracked = repository.resolve(&format!("{tree}:{folder}"))?.is_some()
                || repository.resolve(&format!("HEAD:{folder}"))?.is_some();
            if !is_tracked {
                let installed = repository.root.join(folder);
                files.retain(|file| !file.starts_with(&installed));
            }
        }
        Ok(Self(files))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(PathBuf::as_path)
    }

    /// True if `path` has changed, or a file below it, or a submodule above it.
    pub(crate) fn touch(&self, path: &Path) -> bool {
        let next = self.0.range(path.to_owned()..).next();
        next.is_some_and(|file| file.starts_with(path))
            || path.ancestors().any(|folder| self.0.contains(folder))
    }
}
