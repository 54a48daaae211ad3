//! Paths as the output has them, with `/` between folders.

use std::path::Path;

use benchname_workspace::{
    repository_root, resolve_folders, resolve_links, with_slashes, working_directory,
};

/// `path` from the working directory.
pub fn relative(path: &Path) -> String {
    from(working_directory(), path)
}

/// `path` from the root of its repository, as GitHub needs it. The repository of the working
/// directory comes first, so that a file in a submodule keeps the submodule's folder.
pub fn from_repository_root(path: &Path) -> String {
    let resolved = resolve_folders(path);
    let own = repository_root(working_directory()).filter(|root| resolved.starts_with(root));
    match own.or_else(|| repository_root(&resolved)) {
        Some(root) => {
            // GitHub cannot show a finding in a symbolic link, only in its target.
            let target = resolve_links(&resolved).filter(|target| target.starts_with(root));
            from(root, target.as_ref().unwrap_or(&resolved))
        }
        None => relative(path),
    }
}

fn from(base: &Path, path: &Path) -> String {
    let relative = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
    let text = with_slashes(&relative);
    if text.is_empty() { ".".to_owned() } else { text }
}
