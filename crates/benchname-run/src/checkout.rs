//! A temporary copy of a git revision. Making it writes nothing to the repository.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io, thread};

use benchname_workspace::{FileError, repository_root, resolve_folders};
use tempfile::TempDir;

use crate::error::Error;
use crate::failure::Failure;
use crate::node::MODULES;
use crate::process::Interrupt;

/// The parts of a package that no other package loads.
const EXTRAS: [&str; 5] = ["README.md", "benchmark", "docs", "examples", "test"];

/// The copy is removed when this is dropped.
pub(crate) struct Checkout {
    folder: TempDir,
    /// The root of the copy.
    root: PathBuf,
    /// The root of the working tree.
    pub(crate) working_tree: PathBuf,
    /// The folders in the working tree that hold installed dependencies, which the copy shares.
    pub(crate) shared: Vec<PathBuf>,
}

impl Checkout {
    /// Copies `revision` of the repository that holds `paths`.
    pub(crate) fn new(
        revision: &str,
        paths: &[&Path],
        interrupt: &Interrupt,
    ) -> Result<Self, Error> {
        let working_tree = common_repository(paths)?.to_owned();
        let folder = tempfile::Builder::new().prefix("benchname-").tempdir()?;
        let root = resolve_folders(folder.path()).join("tree");
        fs::create_dir(&root)?;
        let checkout = Self { folder, root, working_tree, shared: Vec::new() };

        let git = |arguments: &[&str]| interrupt.output(checkout.git().args(arguments));
        let failed = |cause: &str, failure: Failure| {
            FileError::new(&checkout.working_tree, failure.because(cause).brief())
        };
        let tree =
            git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")]);
        let tree =
            tree.map_err(|failure| failed(&format!("git has no revision `{revision}`"), failure))?;
        let (tree, cannot_copy) = (String::from_utf8_lossy(&tree), |failure| {
            failed(&format!("cannot copy `{revision}`"), failure)
        });
        git(&["read-tree", tree.trim()]).map_err(cannot_copy)?;
        let listing = git(&["ls-files", "-z"]).map_err(cannot_copy)?;
        let targets =
            paths.iter().filter_map(|path| path.strip_prefix(&checkout.working_tree).ok());
        let list = checkout.folder.path().join("files");
        fs::write(&list, needed_files(&listing, &targets.collect::<Vec<_>>()).join(&0))?;
        let mut command = checkout.git();
        command.args(["checkout-index", "-z", "--stdin"]);
        interrupt.output_with(&mut command, fs::File::open(list)?.into()).map_err(cannot_copy)?;
        Ok(checkout)
    }

    /// A git command whose index and working tree are those of the copy.
    fn git(&self) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.working_tree).env_remove("GIT_DIR").env_remove("GIT_COMMON_DIR");
        command
            .env("GIT_INDEX_FILE", self.folder.path().join("index"))
            .env("GIT_WORK_TREE", &self.root);
        for setting in [
            "core.sparseCheckout=false",
            "core.splitIndex=false",
            "core.fsmonitor=",
            "checkout.workers=0",
        ] {
            command.args(["-c", setting]);
        }
        // Git would run the hook `post-index-change`.
        command.args(["-c", "core.hooksPath=/dev/null"]);
        command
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

    /// Links what is installed for a package of the copy: each `node_modules` above it, as far as
    /// the revision lacks it, and stdlib's downloads in `deps/build`.
    pub(crate) fn share_dependencies(&mut self, package: &Path) -> io::Result<()> {
        let package = self.path_in_working_tree(package);
        let (inside, outside): (Vec<_>, Vec<_>) =
            package.ancestors().partition(|folder| folder.starts_with(&self.working_tree));
        for installed in
            inside.iter().flat_map(|folder| [folder.join(MODULES), folder.join("deps/build")])
        {
            self.link_missing(&installed, &self.path_in_copy(&installed))?;
        }
        match outside.iter().map(|folder| folder.join(MODULES)).find(|modules| modules.is_dir()) {
            Some(modules) => self.link_missing(&modules, &self.root.with_file_name(MODULES)),
            None => Ok(()),
        }
    }

    /// Links `copy` to the folder `original`. Where the revision has a `node_modules` of its own, as
    /// the monorepo does, only the packages that it lacks are linked.
    fn link_missing(&mut self, original: &Path, copy: &Path) -> io::Result<()> {
        if !original.is_dir() || copy.is_symlink() || !copy.parent().is_some_and(Path::is_dir) {
            return Ok(());
        }
        if !copy.exists() {
            // A link that leads into the project's own code, or to a folder above it, is no dependency.
            let real = resolve_folders(original);
            self.shared
                .extend((real == original && real.starts_with(&self.working_tree)).then_some(real));
            return link_folder(original, copy);
        }
        let is_scope = |name: &OsStr| name.as_encoded_bytes().starts_with(b"@");
        if original.file_name().is_some_and(|name| name == MODULES || is_scope(name)) {
            for entry in fs::read_dir(original)? {
                let name = entry?.file_name();
                self.link_missing(&original.join(&name), &copy.join(&name))?;
            }
        }
        Ok(())
    }
}

impl Drop for Checkout {
    /// Removing files waits for the disk, so many threads help even on few cores. Whatever this
    /// leaves, the temporary folder removes.
    fn drop(&mut self) {
        const THREADS: usize = 16;
        let mut folders = Vec::new();
        list_folders(self.root.clone(), &mut folders);
        thread::scope(|scope| {
            for share in folders.chunks(folders.len().div_ceil(THREADS)) {
                scope.spawn(|| share.iter().for_each(|folder| drop(fs::remove_dir_all(folder))));
            }
        });
    }
}

/// Adds the folders below `folder`, and then itself. It follows no link, so the working tree's
/// dependencies are not among them.
fn list_folders(folder: PathBuf, folders: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list_folders(entry.path(), folders);
        }
    }
    folders.push(folder);
}

/// The files in git's `listing` that the benchmarks at `targets` may need. Most of the monorepo is
/// the tests and documents of other packages, and copying those would take minutes.
fn needed_files<'l>(listing: &'l [u8], targets: &[&Path]) -> Vec<&'l [u8]> {
    let files = listing.split(|&byte| byte == 0).filter(|file| !file.is_empty());
    let path_of = |file: &'l [u8]| str::from_utf8(file).ok().map(Path::new);
    let manifests = files.clone().filter_map(path_of).filter(|path| path.ends_with("package.json"));
    let packages: HashSet<&Path> = manifests.filter_map(Path::parent).collect();
    let package_of =
        |path: &Path| path.ancestors().find_map(|folder| packages.get(folder).copied());
    let own: HashSet<&Path> = targets.iter().filter_map(|target| package_of(target)).collect();
    let is_needless = |path: &Path| {
        let is_other = |package: &&Path| !own.contains(package);
        let is_extra =
            |package: &Path| EXTRAS.iter().any(|extra| path.starts_with(package.join(extra)));
        !targets.iter().any(|target| path.starts_with(target))
            && package_of(path).filter(is_other).is_some_and(is_extra)
    };
    files.filter(|file| !path_of(file).is_some_and(is_needless)).collect()
}

fn common_repository<'p>(paths: &[&'p Path]) -> Result<&'p Path, FileError> {
    let root_of = |path: &'p Path| {
        repository_root(path).ok_or_else(|| FileError::new(path, "not in a git repository"))
    };
    let root = root_of(paths.first().copied().unwrap_or(Path::new(".")))?;
    match paths.iter().find(|path| root_of(path).ok() != Some(root)) {
        Some(path) => {
            Err(FileError::new(path, "not in the same git repository as the other paths"))
        }
        None => Ok(root),
    }
}

#[cfg(unix)]
fn link_folder(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

#[cfg(windows)]
fn link_folder(original: &Path, link: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_dir(original, link)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_extras_of_other_packages_are_left_out() {
        let needed = [
            "package.json",
            "a/package.json",
            "a/test/data.json",
            "a/benchmark/a.js",
            "b/package.json",
            "b/lib/test/b.js",
            "b/docs/c/package.json",
            "b/docs/c/lib/c.js",
        ];
        let listing =
            [&needed[..], &["docs/a.md", "b/test/b.js", "b/README.md", ""]].concat().join("\0");
        let found = needed_files(listing.as_bytes(), &[Path::new("a/benchmark/a.js")]);
        assert_eq!(found, needed.map(str::as_bytes));
    }
}
