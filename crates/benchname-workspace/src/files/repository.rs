//! Finds git repositories, and runs git in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::paths::resolve_folders;

/// The folder, or in a submodule or a linked worktree the file, that marks a repository's root.
pub(crate) const GIT: &str = ".git";

const INDEX_VARIABLE: &str = "GIT_INDEX_FILE";

/// The variables by which git tells a hook which repository it runs for. They would send a command
/// for any other repository, such as a submodule, to the wrong one.
const LOCATION_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", INDEX_VARIABLE];

/// The root of the innermost working tree that holds `path`.
pub fn repository_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|it| it.join(GIT).exists())
}

/// The files that git tracks below `folder`. Empty outside a repository, or if git fails.
pub(crate) fn tracked_files(folder: &Path) -> Vec<PathBuf> {
    let Some(repository) = repository_root(&resolve_folders(folder)).map(Repository::new) else {
        return Vec::new();
    };
    let listing = output(repository.git(&["ls-files", "-z"]).current_dir(folder));
    records(&listing.unwrap_or_default()).map(|path| folder.join(decode_path(path))).collect()
}

/// A working tree of git.
#[derive(Clone)]
pub(crate) struct Repository {
    pub(crate) root: PathBuf,
    /// Where git keeps this working tree's index and `MERGE_HEAD`.
    pub(super) git_folder: PathBuf,
    /// The index that the environment selects. `git commit -a` gives its hook a temporary one.
    index_file: Option<PathBuf>,
}

impl Repository {
    /// The repository at `root`, a path without symbolic links.
    pub(crate) fn new(root: &Path) -> Self {
        let marker = root.join(GIT);
        let pointer = marker.is_file().then(|| fs::read_to_string(&marker).ok()).flatten();
        let target = pointer.as_deref().and_then(|it| it.strip_prefix("gitdir:"));
        let git_folder = resolve_folders(&target.map_or(marker, |it| root.join(it.trim())));
        let index_file = env::var_os(INDEX_VARIABLE).map(|it| resolve_folders(&root.join(it)));
        let is_own = |index: &PathBuf| match index.parent().filter(|it| it.join("HEAD").exists()) {
            Some(owner) => owner == git_folder,
            // An index outside any git folder is meant for the repository of the working directory.
            None => index.exists() && repository_root(&resolve_folders(".".as_ref())) == Some(root),
        };
        Self { root: root.to_owned(), index_file: index_file.filter(is_own), git_folder }
    }

    /// A git command that writes nothing, and starts no file system monitor.
    pub(crate) fn git(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).args(["--no-optional-locks", "-c", "core.fsmonitor="]);
        for variable in LOCATION_VARIABLES {
            command.env_remove(variable);
        }
        command.envs(self.index_file.iter().map(|it| (INDEX_VARIABLE, it))).args(arguments);
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> io::Result<Vec<u8>> {
        output(&mut self.git(arguments))
    }

    fn object_id(&self, arguments: &[&str]) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments)?).trim().to_owned())
    }

    /// The id of the object of type `kind` that `revision` leads to.
    fn resolve(&self, revision: &str, kind: &str) -> io::Result<String> {
        let wanted = format!("{revision}^{{{kind}}}");
        self.object_id(&["rev-parse", "--verify", "--end-of-options", &wanted])
    }

    /// The id of the tree of `revision`. Before the first commit, `HEAD` is the empty tree.
    pub(crate) fn tree(&self, revision: &str) -> io::Result<String> {
        self.resolve(revision, "tree").or_else(|_| {
            if revision == "HEAD" {
                return self.object_id(&["hash-object", "-t", "tree", "--stdin"]);
            }
            let is_shallow = self.git_folder.join("shallow").exists();
            let advice =
                if is_shallow { "; this clone is shallow, so fetch more of it" } else { "" };
            Err(io::Error::other(format!("git has no revision `{revision}`{advice}")))
        })
    }

    /// The commits that are being merged into `revision`. Empty unless that is `HEAD`.
    pub(crate) fn merge_parents(&self, revision: &str) -> Vec<String> {
        let heads = fs::read_to_string(self.git_folder.join("MERGE_HEAD")).unwrap_or_default();
        let commit = |revision| self.resolve(revision, "commit").ok();
        if heads.is_empty() || commit(revision) != commit("HEAD") {
            return Vec::new();
        }
        heads.split_whitespace().map(str::to_owned).collect()
    }

    /// The files that differ between `tree` and the index.
    pub(crate) fn staged_changes(&self, tree: &str) -> io::Result<BTreeSet<PathBuf>> {
        self.differences(&["--cached", tree])
    }

    /// The files that differ between `tree` and the working tree, untracked ones included.
    pub(crate) fn working_changes(&self, tree: &str) -> io::Result<BTreeSet<PathBuf>> {
        let (changed, untracked) = rayon::join(
            || self.differences(&[tree]),
            || self.files(&["ls-files", "--others", "--exclude-standard", "-z"]),
        );
        Ok(changed?.into_iter().chain(untracked?).collect())
    }

    fn differences(&self, sides: &[&str]) -> io::Result<BTreeSet<PathBuf>> {
        let diff = ["diff", "--name-only", "--no-renames", "--ignore-submodules=all", "-z"];
        self.files(&[&diff, sides, &["--"]].concat())
    }

    fn files(&self, arguments: &[&str]) -> io::Result<BTreeSet<PathBuf>> {
        let listing = self.run(arguments)?;
        // Git lists a nested repository as a folder.
        let files = records(&listing).filter(|path| !path.ends_with(b"/"));
        Ok(files.map(|path| self.root.join(decode_path(path))).collect())
    }
}

fn output(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(message.split_whitespace().collect::<Vec<_>>().join(" ")));
    }
    Ok(output.stdout)
}

/// The records in the output of a git command that was given `-z`.
fn records(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    listing.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

/// A path as git writes it.
#[cfg(unix)]
pub(crate) fn decode_path(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

/// A path as git writes it.
#[cfg(not(unix))]
pub(crate) fn decode_path(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).split('/').collect()
}
