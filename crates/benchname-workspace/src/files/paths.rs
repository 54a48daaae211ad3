//! Helpers for paths.

use std::path::{Path, PathBuf};

use benchname_grammar::Language;
use path_clean::PathClean;
use rustc_hash::FxHashSet;

/// Makes `path` absolute and removes `.` and `..`. Symbolic links are not resolved.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).clean()
}

/// Makes `path` absolute and resolves the symbolic links to folders in it. A link to a file keeps
/// its own name, which decides its language and its package. The path need not exist.
pub fn resolve_folders(path: &Path) -> PathBuf {
    let Ok(path) = std::path::absolute(path) else { return path.to_owned() };
    let resolved = path.ancestors().filter(|it| it.is_dir()).find_map(|folder| {
        Some(dunce::canonicalize(folder).ok()?.join(path.strip_prefix(folder).ok()?))
    });
    resolved.unwrap_or(path).clean()
}

/// The language that the extension of `path` stands for.
pub fn language_of_path(path: &Path) -> Option<Language> {
    benchname_source::language_of(path.extension()?.to_str()?)
}

/// Whether the last component of `path` starts with a dot.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Files and folders, with a lookup whose cost does not grow with their number.
pub(crate) struct PathSet<'p>(FxHashSet<&'p Path>);

impl<'p> PathSet<'p> {
    pub(crate) fn new(paths: &'p [PathBuf]) -> Self {
        Self(paths.iter().map(PathBuf::as_path).collect())
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        self.0.contains(path)
    }

    /// Whether `path` is in the set, or below a folder that is.
    pub(crate) fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|it| self.contains(it))
    }
}
