//! Reading, listing and replacing files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use benchname_source::{SourceError, limits};
use ignore::{DirEntry, WalkBuilder, WalkState};
use rustc_hash::FxHashSet;

use crate::store::{self, Depth, MANIFEST, Store};
use crate::{Trouble, language_of_path};

pub(crate) struct Disk;

impl Store for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        // Opening a named pipe would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        if metadata.len() > limits::FILE_SIZE as u64 {
            return Err(io::Error::other(SourceError::TooLarge));
        }
        store::decode(fs::read(path)?)
    }

    fn has(&self, path: &Path) -> bool {
        path.exists()
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, Trouble>> {
        let mut walk = WalkBuilder::new(folder);
        // Inside a repository, ignore files above it must not count.
        walk.require_git(folder.ancestors().any(|it| it.join(".git").exists())).ignore(false);
        let source = |entry: Result<DirEntry, ignore::Error>| match entry {
            Ok(entry) => (!is_folder(&entry) && language_of_path(entry.path()).is_some())
                .then_some(Ok(entry)),
            Err(error) => error.is_io().then(|| Err(Trouble::new(folder, error))),
        };
        if depth == Depth::Package {
            walk.filter_entry(|it| !is_folder(it) || !it.path().join(MANIFEST).exists());
            return without_aliases(walk.build().filter_map(source).collect());
        }
        let (sender, receiver) = mpsc::channel();
        walk.build_parallel().run(|| {
            Box::new(|entry| match source(entry).map(|found| sender.send(found)) {
                Some(Err(_)) => WalkState::Quit,
                _ => WalkState::Continue,
            })
        });
        without_aliases(receiver.try_iter().collect())
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|it| it.is_dir())
}

/// Drops links to a file in the same folder, whose names would all seem to be duplicates.
fn without_aliases(entries: Vec<Result<DirEntry, Trouble>>) -> Vec<Result<PathBuf, Trouble>> {
    let links = entries.iter().flatten().filter(|it| it.path_is_symlink()).map(DirEntry::path);
    let is_alias = |link: &&Path| {
        let (Ok(target), Some(Ok(folder))) =
            (link.canonicalize(), link.parent().map(Path::canonicalize))
        else {
            return false;
        };
        target.parent() == Some(&folder) && language_of_path(&target).is_some()
    };
    let aliases: FxHashSet<_> = links.filter(is_alias).map(Path::to_owned).collect();
    let paths = entries.into_iter().map(|entry| entry.map(DirEntry::into_path));
    paths.filter(|it| !it.as_ref().is_ok_and(|path| aliases.contains(path))).collect()
}

/// Replaces the text of a file in one step, so that a crash leaves either `old` or `new`.
pub(crate) fn replace(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let target = path.canonicalize()?;
    let metadata = fs::metadata(&target)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = target.parent().unwrap_or(&target);
    let mut draft = tempfile::Builder::new().prefix(".benchname-").tempfile_in(folder)?;
    draft.as_file_mut().write_all(new.as_bytes())?;
    adopt(draft.as_file(), &metadata)?;
    draft.as_file().sync_all()?;
    if Disk.read(&target)? != old {
        return Err(io::Error::other("the file changed after it was read"));
    }
    draft.persist(&target).map(drop).map_err(|it| it.error)
}

fn adopt(file: &File, metadata: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. For others, it is still theirs to read and write.
        fchown(file, Some(metadata.uid()), Some(metadata.gid())).ok();
    }
    file.set_permissions(metadata.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_after_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.js");
        fs::write(&path, "theirs").unwrap();
        let error = replace(&path, "old", "new").unwrap_err();
        assert_eq!(error.to_string(), "the file changed after it was read");
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
