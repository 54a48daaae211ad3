//! Helpers for paths.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use benchname_grammar::Language;
use path_clean::PathClean;
use rustc_hash::{FxHashMap, FxHashSet};

/// Makes `path` absolute and removes `.` and `..`. Symbolic links are not resolved.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).clean()
}

/// Makes `path` absolute and resolves the symbolic links to folders in it. On Windows and macOS,
/// it also gets the letter case that it has on disk. A link to a file keeps its own name, which
/// decides its language and its package. The path need not exist.
pub fn resolve_folders(path: &Path) -> PathBuf {
    let Ok(path) = std::path::absolute(path) else { return path.to_owned() };
    let mut starts = path.ancestors().filter(|start| start.is_dir() || !start.is_symlink());
    let resolved =
        starts.find_map(|start| Some(resolve_links(start)?.join(path.strip_prefix(start).ok()?)));
    resolved.unwrap_or(path).clean()
}

/// `path` with every symbolic link resolved. `None` if it doesn't exist.
pub fn resolve_links(path: &Path) -> Option<PathBuf> {
    dunce::canonicalize(path).ok()
}

/// The working directory, spelled as [`resolve_folders`] spells the paths below it. Windows
/// reports it as it was typed, which may be in another letter case, or through a link.
pub fn working_directory() -> &'static Path {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| resolve_folders(Path::new(".")));
    &HERE
}

/// `path` for a message, with `/` between folders on every platform.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// True if the paths differ at most in letter case, and are one file.
pub(super) fn are_case_variants(a: &Path, b: &Path) -> bool {
    a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
        && identity(a).is_some_and(|file| Some(file) == identity(b))
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    resolve_links(path)
}

/// Keeps the first of the paths that are [one file in different letter case](are_case_variants).
pub(crate) fn without_case_variants(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut first_spellings: FxHashMap<_, PathBuf> = FxHashMap::default();
    paths.retain(|path| {
        let key = path.to_string_lossy().to_lowercase();
        let first = first_spellings.entry(key).or_insert_with(|| path.clone());
        first == path || !are_case_variants(first, path)
    });
    paths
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
        path.ancestors().any(|ancestor| self.contains(ancestor))
    }
}
