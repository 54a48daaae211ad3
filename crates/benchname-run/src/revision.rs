//! The revision's side: its copy, what that shares with the working tree, and what it must not.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use benchname_workspace::{CopyScope, Repository, resolve_folders, resolve_links};

use crate::changes::{ChangedFiles, MODULES};
use crate::event::{OnEvent, RunEvent};
use crate::lock::lock;
use crate::process::Interrupt;

/// The variables that hold paths among flags. Those whose names end in `PATH` hold lists of paths.
const FLAG_VARIABLES: [&str; 10] = [
    "CFLAGS",
    "CPPFLAGS",
    "CXXFLAGS",
    "FFLAGS",
    "INCLUDE",
    "LDFLAGS",
    "LIBPATH",
    "LIBRARIES",
    "NODE_OPTIONS",
    "SOURCE_FILES",
];

/// The copy stays on disk for the next run. No other run uses it while this lives.
pub(crate) struct RevisionCopy {
    root: PathBuf,
    working_tree: PathBuf,
    pub(crate) changes: ChangedFiles,
    /// The folders in the working tree that hold installed dependencies, which the copy shares.
    shared: BTreeSet<PathBuf>,
    _lock: Option<File>,
}

impl RevisionCopy {
    pub(crate) fn update(
        repository: &Repository,
        tree: &str,
        scope: &CopyScope,
        changes: ChangedFiles,
        interrupt: &Interrupt,
        report: OnEvent,
    ) -> io::Result<Self> {
        let folder = repository.copy_folder()?;
        let lock = lock(&folder, interrupt, report);
        if interrupt.is_requested() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        report(RunEvent::Copying(&folder));
        // This link of an earlier run lies outside the copy, where git does not clean.
        fs::remove_dir_all(folder.join(MODULES)).ok();
        let root = repository.update_copy(&folder, tree, scope)?;
        let working_tree = repository.root.clone();
        Ok(Self { root, working_tree, changes, shared: BTreeSet::new(), _lock: lock })
    }

    /// The copy's version of a path in the working tree.
    pub(crate) fn path_in_copy(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.working_tree)
            .map_or_else(|_| path.to_owned(), |rest| self.root.join(rest))
    }

    /// The working tree's version of a path in the copy.
    pub(crate) fn path_in_working_tree(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root)
            .map_or_else(|_| path.to_owned(), |rest| self.working_tree.join(rest))
    }

    /// True if the file at this path of the working tree has other content in the revision, or none.
    pub(crate) fn differs(&self, path: &Path) -> bool {
        // Git also counts a file whose edit is staged and then undone.
        self.changes.touch(path) && fs::read(path).ok() != fs::read(self.path_in_copy(path)).ok()
    }

    /// True if `path` leads to the working tree's own code, which would then be on both sides.
    pub(crate) fn is_foreign(&self, path: &Path) -> bool {
        let real = resolve_links(path).unwrap_or_else(|| path.to_owned());
        real.starts_with(&self.working_tree)
            && !real.starts_with(&self.root)
            && !real.ancestors().any(|folder| self.shared.contains(folder))
    }

    /// The environment variables that point into the working tree, made to point into the copy.
    pub(crate) fn variables(&self) -> BTreeMap<OsString, OsString> {
        let mut variables = BTreeMap::new();
        for (name, value) in env::vars_os() {
            let text = name.to_string_lossy();
            if FLAG_VARIABLES.contains(&&*text) {
                let [from, to] = [&self.working_tree, &self.root].map(|root| root.join(""));
                let value = value.to_string_lossy();
                let value = value.replace(&*from.to_string_lossy(), &to.to_string_lossy());
                variables.insert(name, value.into());
            } else if (text.ends_with("PATH") && text != "PATH") || text.starts_with("R_LIBS") {
                let paths = env::split_paths(&value).map(|path| self.redirect(path));
                variables.extend(env::join_paths(paths).map(|value| (name, value)));
            }
        }
        variables
    }

    /// A folder that git ignores, such as a virtual environment, serves both sides.
    fn redirect(&self, path: PathBuf) -> PathBuf {
        let real = resolve_folders(&path);
        if path.is_relative() || !real.starts_with(&self.working_tree) {
            return path;
        }
        let copy = self.path_in_copy(&real);
        if copy.exists() || self.changes.touch(&real) { copy } else { path }
    }

    /// Links what is installed for a package of the copy: each `node_modules` above it, as far as
    /// the revision lacks it, and stdlib's downloads in `deps/build`.
    pub(crate) fn share_dependencies(&mut self, package: &Path) -> io::Result<()> {
        let package = self.path_in_working_tree(package);
        let (inside, outside): (Vec<_>, Vec<_>) =
            package.ancestors().partition(|folder| folder.starts_with(&self.working_tree));
        for folder in inside {
            let (modules, downloads) = (folder.join(MODULES), folder.join("deps/build"));
            self.link_missing(&modules)?;
            if downloads.is_dir() {
                fs::create_dir_all(self.path_in_copy(&folder.join("deps")))?;
                self.link(&downloads, &self.path_in_copy(&downloads))?;
            }
        }
        match outside.iter().map(|folder| folder.join(MODULES)).find(|modules| modules.is_dir()) {
            Some(modules) => self.link(&modules, &self.root.with_file_name(MODULES)),
            None => Ok(()),
        }
    }

    /// Where the revision has a `node_modules` of its own, as the monorepo does, only the packages
    /// that it lacks are linked. A package that was written since is no dependency.
    fn link_missing(&mut self, original: &Path) -> io::Result<()> {
        let copy = self.path_in_copy(original);
        if !original.is_dir() {
            return Ok(());
        }
        if copy.is_symlink() || !copy.exists() {
            return if self.changes.touch(original) { Ok(()) } else { self.link(original, &copy) };
        }
        let is_scope = |name: &OsStr| name.as_encoded_bytes().starts_with(b"@");
        if original.file_name().is_some_and(|name| name == MODULES || is_scope(name)) {
            for entry in fs::read_dir(original)? {
                self.link_missing(&entry?.path())?;
            }
        }
        Ok(())
    }

    fn link(&mut self, original: &Path, link: &Path) -> io::Result<()> {
        // An original that is itself a link may lead into the project's own code.
        if !original.is_symlink() && original.starts_with(&self.working_tree) {
            self.shared.insert(original.to_owned());
        }
        if link.symlink_metadata().is_ok() {
            return Ok(());
        }
        #[cfg(unix)]
        return std::os::unix::fs::symlink(original, link);
        #[cfg(windows)]
        return std::os::windows::fs::symlink_dir(original, link);
    }
}
