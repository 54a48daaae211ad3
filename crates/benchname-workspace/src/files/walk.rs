//! Walks folders on disk. A walk skips hidden entries, links to folders, and what git's ignore
//! files match.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, io};

use ignore::{DirEntry, WalkBuilder, WalkState};
use rustc_hash::FxHashMap;

use super::error::FileError;
use super::paths::{is_hidden, language_of_path};
use super::repository::{GIT, repository_root};

/// Called with each folder that a walk enters, before its entries are read.
pub(crate) type OnFolder<'f> = &'f (dyn Fn(&Path) + Sync);

/// What a walk found.
#[derive(Default)]
pub(crate) struct Walk {
    /// The files of the seven languages, each with whether it is a symbolic link.
    pub(crate) sources: FxHashMap<PathBuf, bool>,
    pub(crate) errors: Vec<FileError>,
    /// The roots of git repositories. Only [`tree`] collects them.
    pub(crate) repositories: Vec<PathBuf>,
    /// Whether an ignore file matched a source or a folder. Only [`part`] sets it.
    pub(crate) has_ignored: bool,
}

fn builder(folder: &Path) -> WalkBuilder {
    let mut builder = WalkBuilder::new(folder);
    let root = repository_root(folder);
    // Inside a repository, ignore files above it must not count.
    builder.require_git(root.is_some()).ignore(false).hidden(false);
    // The patterns of the global ignore file are relative to the repository's root.
    builder.current_dir(root.unwrap_or(folder));
    builder
}

fn is_source(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|it| !it.is_dir()) && language_of_path(entry.path()).is_some()
}

/// Walks everything below `folder`, in parallel.
pub(crate) fn tree(folder: &Path, on_folder: OnFolder) -> Walk {
    let is_git = |entry: &DirEntry| entry.depth() > 0 && entry.file_name() == GIT;
    let mut builder = builder(folder);
    builder.filter_entry(move |entry| is_git(entry) || !is_hidden(entry.path()));
    let (sender, receiver) = mpsc::channel();
    builder.build_parallel().run(|| {
        Box::new(|entry| {
            let is_git = entry.as_ref().is_ok_and(is_git);
            if let Ok(entry) = &entry
                && !is_git
                && entry.file_type().is_some_and(|kind| kind.is_dir())
            {
                on_folder(entry.path());
            }
            if is_git || entry.as_ref().map_or_else(ignore::Error::is_io, is_source) {
                sender.send(entry).ok();
            }
            if is_git { WalkState::Skip } else { WalkState::Continue }
        })
    });
    let mut walk = Walk::default();
    for entry in receiver.try_iter() {
        match entry {
            Ok(entry) if is_git(&entry) => {
                walk.repositories.extend(entry.path().parent().map(Path::to_owned));
            }
            Ok(entry) => {
                let is_link = entry.path_is_symlink();
                walk.sources.insert(entry.into_path(), is_link);
            }
            Err(error) => walk.errors.push(FileError::new(folder, error)),
        }
    }
    walk
}

/// Walks `folder`, and the folders in it that `enters` accepts. The walker of the `ignore` crate
/// cannot tell whether it ignored anything, so this uses only its matcher.
pub(crate) fn part(folder: &Path, enters: impl Fn(&Path) -> bool, on_folder: OnFolder) -> Walk {
    let mut walk = Walk::default();
    let Some(mut ignore_files) = builder(folder).build_matchers().pop() else { return walk };
    let mut pending = vec![folder.to_owned()];
    while let Some(current) = pending.pop() {
        on_folder(&current);
        let mut visit = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type()?);
            if is_hidden(&path) || !(kind.is_dir() || language_of_path(&path).is_some()) {
                return Ok(());
            }
            let relative = path.strip_prefix(folder).unwrap_or(&path);
            if ignore_files.matched(relative, kind.is_dir()).is_ignore() {
                walk.has_ignored = true;
            } else if !kind.is_dir() {
                walk.sources.insert(path, kind.is_symlink());
            } else if enters(&path) {
                pending.push(path);
            }
            Ok(())
        };
        if let Err(error) = fs::read_dir(&current).and_then(|mut it| it.try_for_each(&mut visit)) {
            walk.errors.push(FileError::new(&current, error));
        }
    }
    walk
}

/// The sources below `folder` in the order of their paths, with no regard to ignore files.
pub(crate) fn with_ignored(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut builder = WalkBuilder::new(folder);
    builder.standard_filters(false).hidden(true).sort_by_file_name(Ord::cmp);
    builder.build().flatten().filter(is_source).map(DirEntry::into_path)
}
