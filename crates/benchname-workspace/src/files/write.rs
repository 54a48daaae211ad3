//! Replaces the text of files on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::disk::Disk;
use super::error::FileError;
use super::paths::with_slashes;
use super::retry::while_locked;
use super::store::Store;

/// New text for a file.
#[derive(Clone, Copy)]
pub(crate) struct Replacement<'r> {
    pub(crate) path: &'r Path,
    /// The text that the file had when it was read.
    pub(crate) old: &'r str,
    pub(crate) new: &'r str,
}

/// A temporary file with the new text, beside the file that it will replace.
struct PendingWrite<'r> {
    file: TempPath,
    target: PathBuf,
    /// The text that the target must still have.
    old: &'r str,
}

/// Replaces all of the files, or none. Every new text is on disk before the first file is replaced.
pub(crate) fn write_all(replacements: &[Replacement]) -> Result<(), FileError> {
    let drafts = replacements.iter().map(|replacement| {
        replacement.draft().map_err(|error| FileError::new(replacement.path, error))
    });
    persist_all(replacements, drafts.collect::<Result<_, _>>()?)
}

/// If one draft cannot take its place, the files before it get their old text back.
fn persist_all(replacements: &[Replacement], drafts: Vec<PendingWrite>) -> Result<(), FileError> {
    for (index, draft) in drafts.into_iter().enumerate() {
        let Err(error) = draft.persist() else { continue };
        let mut error = FileError::new(replacements[index].path, error);
        for &Replacement { path, old, new } in &replacements[..index] {
            if let Err(cause) = (Replacement { path, old: new, new: old }).write() {
                error.message += &format!("; {} keeps its new text: {cause}", with_slashes(path));
            }
        }
        return Err(error);
    }
    Ok(())
}

impl<'r> Replacement<'r> {
    /// Replaces the file in one step, so that a crash leaves either the old text or the new.
    pub(crate) fn write(self) -> io::Result<()> {
        self.draft()?.persist()
    }

    fn draft(self) -> io::Result<PendingWrite<'r>> {
        let target = self.path.canonicalize()?;
        let metadata = fs::metadata(&target)?;
        if metadata.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        let folder = target.parent().unwrap_or(&target);
        let mut file = tempfile::Builder::new().prefix(".benchname-").tempfile_in(folder)?;
        file.as_file_mut().write_all(self.new.as_bytes())?;
        copy_owner_and_mode(file.as_file(), &metadata)?;
        file.as_file().sync_all()?;
        Ok(PendingWrite { file: file.into_temp_path(), target, old: self.old })
    }
}

impl PendingWrite<'_> {
    fn persist(self) -> io::Result<()> {
        let mut file = Some(self.file);
        while_locked(|| {
            // The program that had the file locked may have written to it.
            if Disk.read(&self.target)? != self.old {
                return Err(io::Error::other("the file changed after it was read"));
            }
            file.take().map_or(Ok(()), |draft| draft.persist(&self.target)).map_err(|failure| {
                file = Some(failure.path);
                failure.error
            })
        })
    }
}

fn copy_owner_and_mode(file: &File, metadata: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may change the owner. If this fails, the file belongs to the current user.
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
        let error = Replacement { path: &path, old: "old", new: "new" }.write().unwrap_err();
        assert_eq!(error.to_string(), "the file changed after it was read");
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_failure_halfway_restores_the_earlier_files() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a.js", "b.js"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "old").unwrap());
        let replacements =
            paths.each_ref().map(|path| Replacement { path, old: "old", new: "new" });
        let drafts = replacements.map(|replacement| replacement.draft().unwrap());
        fs::remove_file(&drafts[1].file).unwrap();
        assert_eq!(persist_all(&replacements, drafts.into()).unwrap_err().path, paths[1]);
        assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
    }
}
