//! Finds git repositories, and runs git in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs, io};

use super::error::FileError;
use super::paths::{resolve_folders, working_directory};

/// The folder, or in a submodule or a linked worktree the file, that marks a repository's root.
pub(crate) const GIT: &str = ".git";

const INDEX_VARIABLE: &str = "GIT_INDEX_FILE";

/// The variables by which git tells a hook which repository it runs for. They would send a command
/// for any other repository, such as a submodule, to the wrong one.
const LOCATION_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", INDEX_VARIABLE];

/// The root of the innermost working tree that holds `path`.
pub fn repository_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(GIT).exists())
}

/// The files that git tracks below `folder`. Empty outside a repository. If git fails, the error
/// has the path of the repository's `.git`.
pub(crate) fn tracked_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let Some(repository) = repository_root(&resolve_folders(folder)).map(Repository::new) else {
        return Ok(Vec::new());
    };
    let listing =
        run_git(repository.git(&["ls-files", "-z"]).current_dir(folder)).map_err(|error| {
            let message = format!("cannot tell which of the ignored files are tracked: {error}");
            FileError::new(&repository.root.join(GIT), message)
        })?;
    Ok(records(&listing).map(|path| folder.join(decode_path(path))).collect())
}

/// A working tree of git.
#[derive(Clone)]
pub struct Repository {
    /// Its top folder.
    pub root: PathBuf,
    /// Where git keeps this working tree's index and `MERGE_HEAD`.
    pub(crate) git_folder: PathBuf,
    /// The index that the environment selects. `git commit -a` gives its hook a temporary one.
    index_file: Option<PathBuf>,
}

impl Repository {
    /// The repository at `root`, a path without symbolic links.
    pub fn new(root: &Path) -> Self {
        let marker = root.join(GIT);
        let pointer = marker.is_file().then(|| fs::read_to_string(&marker).ok()).flatten();
        let target = pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:"));
        let git_folder = resolve_folders(&target.map_or(marker, |path| root.join(path.trim())));
        let index_file = env::var_os(INDEX_VARIABLE).map(|path| resolve_folders(&root.join(path)));
        let is_own = |index: &PathBuf| match index.parent().filter(|dir| dir.join("HEAD").exists())
        {
            Some(owner) => owner == git_folder,
            // An index outside any git folder is meant for the repository of the working directory.
            None => index.exists() && repository_root(working_directory()) == Some(root),
        };
        Self { root: root.to_owned(), index_file: index_file.filter(is_own), git_folder }
    }

    /// A git command that takes no optional lock, and starts no file system monitor.
    pub(crate) fn git(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).args(["--no-optional-locks", "-c", "core.fsmonitor="]);
        for variable in LOCATION_VARIABLES {
            command.env_remove(variable);
        }
        command.envs(self.index_file.iter().map(|path| (INDEX_VARIABLE, path))).args(arguments);
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> io::Result<Vec<u8>> {
        run_git(&mut self.git(arguments))
    }

    /// The one line that a command prints. `None` if it exits with 1 and no message, which is how
    /// `--quiet` says that there is no answer.
    fn query(&self, arguments: &[&str]) -> io::Result<Option<String>> {
        let output = self.git(arguments).output().map_err(cannot_start)?;
        if output.status.code() == Some(1) && output.stderr.is_empty() {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&stdout_of(output)?).trim().to_owned()))
    }

    /// The id of the object that `revision` names, if there is one.
    pub fn resolve(&self, revision: &str) -> io::Result<Option<String>> {
        self.query(&["rev-parse", "--verify", "--quiet", "--end-of-options", revision])
    }

    /// The object of this type that `revision` leads to. `A...B` is the merge base of the two, as
    /// for `git diff`.
    fn peel(&self, revision: &str, kind: &str) -> io::Result<Option<String>> {
        let is_search = revision.starts_with(":/") || revision.contains("^{/");
        let object = match revision.split_once("...") {
            Some((first, second)) if !is_search => self.merge_base([first, second])?,
            // A suffix would become part of the text that `:/` searches for.
            _ if is_search => self.resolve(revision)?,
            _ => Some(revision.to_owned()),
        };
        object.map_or(Ok(None), |object| self.resolve(&format!("{object}^{{{kind}}}")))
    }

    fn merge_base(&self, revisions: [&str; 2]) -> io::Result<Option<String>> {
        let [first, second] = revisions
            .map(|revision| self.resolve(if revision.is_empty() { "HEAD" } else { revision }));
        let (Some(first), Some(second)) = (first?, second?) else { return Ok(None) };
        self.query(&["merge-base", &first, &second])
    }

    /// The id of the commit that `revision` names, if it names one.
    pub fn commit(&self, revision: &str) -> io::Result<Option<String>> {
        self.peel(revision, "commit")
    }

    /// The id of the tree of `revision`. Before the first commit, `HEAD` is the empty tree.
    pub fn tree(&self, revision: &str) -> io::Result<String> {
        let mut tree = self.peel(revision, "tree")?;
        // `symbolic-ref` fails if the branch is damaged, and not merely unborn.
        if tree.is_none()
            && revision == "HEAD"
            && self.resolve("HEAD")?.is_none()
            && self.query(&["symbolic-ref", "--quiet", "HEAD"])?.is_some()
        {
            tree = self.query(&["hash-object", "-t", "tree", "--stdin"])?;
        }
        tree.ok_or_else(|| {
            let is_shallow = self.git_folder.join("shallow").exists();
            let advice =
                if is_shallow { "; this clone is shallow, so fetch more of it" } else { "" };
            io::Error::other(format!("git has no revision `{revision}`{advice}"))
        })
    }

    /// The commits that are being merged into `revision`. Empty unless that is `HEAD`.
    pub(crate) fn merge_parents(&self, revision: &str) -> io::Result<Vec<String>> {
        let heads = fs::read_to_string(self.git_folder.join("MERGE_HEAD")).unwrap_or_default();
        // A revision that is only a tree has no commit, and git reports that as an error.
        let commit = || self.commit(revision).ok().flatten();
        if heads.is_empty() || commit() != self.resolve("HEAD")? {
            return Ok(Vec::new());
        }
        Ok(heads.split_whitespace().map(str::to_owned).collect())
    }

    /// The files that differ between `tree` and the index.
    pub(crate) fn staged_changes(&self, tree: &str) -> io::Result<BTreeSet<PathBuf>> {
        let options = ["--name-only", "--no-renames", "--ignore-submodules=all", "-z"];
        self.files(&[&["diff", "--cached"], &options[..], &[tree, "--"]].concat())
    }

    /// The files that differ between `tree` and the index, or between that and the working tree,
    /// untracked ones included. `git diff TREE` would rewrite the index to refresh its time stamps.
    pub fn working_changes(&self, tree: &str) -> io::Result<BTreeSet<PathBuf>> {
        let (untracked, (staged, modified)) = rayon::join(
            || self.files(&["ls-files", "--others", "--exclude-standard", "-z"]),
            || (self.staged_changes(tree), self.files(&["ls-files", "--modified", "-z"])),
        );
        Ok(staged?.into_iter().chain(modified?).chain(untracked?).collect())
    }

    fn files(&self, arguments: &[&str]) -> io::Result<BTreeSet<PathBuf>> {
        let listing = self.run(arguments)?;
        // Git lists a nested repository as a folder.
        let files = records(&listing).filter(|path| !path.ends_with(b"/"));
        Ok(files.map(|path| self.root.join(decode_path(path))).collect())
    }
}

pub(crate) fn run_git(command: &mut Command) -> io::Result<Vec<u8>> {
    stdout_of(command.output().map_err(cannot_start)?)
}

fn stdout_of(output: Output) -> io::Result<Vec<u8>> {
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(git_error(&output.stderr, &output.status.to_string())),
    }
}

fn cannot_start(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot run git: {error}"))
}

/// An error with what git wrote to `stderr` on one line, or with `otherwise` if it wrote nothing.
pub(crate) fn git_error(stderr: &[u8], otherwise: &str) -> io::Error {
    let message = String::from_utf8_lossy(stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    io::Error::other(format!(
        "git failed: {}",
        if message.is_empty() { otherwise } else { &message }
    ))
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
