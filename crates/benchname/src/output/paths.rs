//! Paths as the output has them, with `/` between folders.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use benchname_workspace::{absolute, repository_root, resolve_folders};

static HERE: LazyLock<PathBuf> = LazyLock::new(|| absolute(Path::new(".")));

/// `path` from the working directory.
pub fn relative(path: &Path) -> String {
    from(&HERE, path)
}

/// `path` from the root of its repository, as GitHub needs it. The repository of the working
/// directory comes first, so that a file in a submodule keeps the submodule's folder.
pub fn from_repository_root(path: &Path) -> String {
    let resolved = resolve_folders(path);
    let own = repository_root(&HERE).filter(|root| resolved.starts_with(root));
    match own.or_else(|| repository_root(&resolved)) {
        Some(root) => {
            // GitHub cannot show a finding in a symbolic link, only in its target.
            let target = resolved.canonicalize().ok().filter(|it| it.starts_with(root));
            from(root, target.as_ref().unwrap_or(&resolved))
        }
        None => relative(path),
    }
}

fn from(base: &Path, path: &Path) -> String {
    let relative = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
    let text = relative.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".to_owned() } else { text }
}
