//! The disk, with a record of what was read from it, to tell later whether any of that has changed.
//!
//! Editors send few file events or none, so the server polls. A poll costs one `stat` for each file
//! that was read and each folder that was listed.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::disk::Disk;
use super::error::FileError;
use super::paths::resolve_folders;
use super::repository::{GIT, Repository, repository_root};
use super::store::{Depth, Store};
use crate::sync::lock;

/// The name of git's ignore files.
pub(crate) const IGNORE_FILE: &str = ".gitignore";

#[derive(Default)]
pub(crate) struct WatchedDisk(Mutex<FxHashMap<PathBuf, DiskState>>);

/// The state of a path just before it was first used.
#[derive(Clone, Copy, PartialEq)]
enum DiskState {
    /// Whether it exists. Its contents were not used.
    Exists(bool),
    /// A hash of its metadata. `None` if it was written so recently that another write could have
    /// got the same timestamp.
    Contents(Option<u64>),
}

impl DiskState {
    fn contents_of(path: &Path) -> Self {
        let now = SystemTime::now();
        let Ok(metadata) = fs::metadata(path) else { return Self::Exists(false) };
        let modified = metadata.modified().ok();
        // `cp -p` and `mv` keep the time of modification, and may keep the length.
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = metadata.created().ok();
        let hash = FxBuildHasher.hash_one((modified, metadata.len(), identity));
        Self::Contents(modified.filter(|&time| !is_same_tick(time, now)).map(|_| hash))
    }

    fn holds_for(self, path: &Path) -> bool {
        match self {
            Self::Exists(existed) => path.exists() == existed,
            Self::Contents(hash) => hash.is_some() && Self::contents_of(path) == self,
        }
    }
}

/// Whether a file system's clock may not have advanced between `modified` and `now`.
fn is_same_tick(modified: SystemTime, now: SystemTime) -> bool {
    let since_epoch = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    // FAT counts in steps of two seconds. Finer clocks advance at least every 16 ms.
    let tick = Duration::from_millis(if since_epoch.subsec_nanos() == 0 { 2000 } else { 20 });
    now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration()) <= tick
}

impl WatchedDisk {
    /// The paths that may not be as they were when they were used.
    pub(crate) fn changes(&self) -> Vec<PathBuf> {
        let seen = lock(&self.0);
        let changed = seen.iter().filter(|(path, seen)| !seen.holds_for(path));
        changed.map(|(path, _)| path.clone()).collect()
    }

    pub(crate) fn has_changed(&self) -> bool {
        !self.changes().is_empty()
    }

    /// Whether the file at `path` was read, or the folder listed.
    pub(crate) fn has_read(&self, path: &Path) -> bool {
        matches!(lock(&self.0).get(path), Some(DiskState::Contents(_)))
    }

    /// Forgets the paths at or below `folder`, which are about to be read again.
    pub(crate) fn forget_below(&self, folder: &Path) {
        lock(&self.0).retain(|path, _| !path.starts_with(folder));
    }

    pub(crate) fn forget_all(&self) {
        lock(&self.0).clear();
    }

    /// The first record of a path is kept, since results may be based on that state.
    fn record(&self, path: &Path, state: DiskState) {
        let mut seen = lock(&self.0);
        // A folder's own timestamp changes when an entry is added or removed.
        let folder = path.parent().and_then(|folder| seen.get(folder));
        if matches!((state, folder), (DiskState::Exists(_), Some(DiskState::Contents(_)))) {
            return;
        }
        let first = seen.entry(path.to_owned()).or_insert(state);
        if let (DiskState::Exists(true), DiskState::Contents(_)) = (*first, state) {
            *first = state;
        }
    }

    fn record_contents(&self, path: &Path) {
        self.record(path, DiskState::contents_of(path));
    }

    /// Records the files outside `folder` that decide what git ignores and tracks in it.
    fn record_git_state(&self, folder: &Path) {
        for outer in folder.ancestors() {
            self.record_contents(&outer.join(IGNORE_FILE));
            if self.has(&outer.join(GIT)) {
                break;
            }
        }
        if let Some(repository) = repository_root(&resolve_folders(folder)).map(Repository::new) {
            self.record_contents(&repository.git_folder.join("index"));
            self.record_contents(&repository.git_folder.join("info").join("exclude"));
        }
    }
}

impl Store for WatchedDisk {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.record_contents(path);
        Disk.read(path)
    }

    fn has(&self, path: &Path) -> bool {
        let exists = Disk.has(path);
        self.record(path, DiskState::Exists(exists));
        exists
    }

    fn is_folder(&self, path: &Path) -> io::Result<bool> {
        self.has(path);
        Disk.is_folder(path)
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, FileError>> {
        self.record_contents(folder);
        self.record_git_state(folder);
        Disk.list(folder, depth, &|entered| {
            self.record_contents(entered);
            self.record_contents(&entered.join(IGNORE_FILE));
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Uses the files in `root` again and again, until none of them is too recent to be trusted.
    fn settled(root: &Path) -> WatchedDisk {
        let attempts = std::iter::repeat_with(|| {
            std::thread::sleep(Duration::from_millis(10));
            let disk = WatchedDisk::default();
            disk.sources(&root.join("listed"), Depth::Package);
            disk.read(&root.join("listed/inner/read.js")).unwrap();
            disk.has(&root.join("asked"));
            disk
        });
        attempts.take(6000).find(|disk| !disk.has_changed()).unwrap()
    }

    #[test]
    fn only_a_change_of_what_was_used_counts() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::create_dir_all(root.join("listed/inner")).unwrap();
        for file in ["listed/inner/read.js", "listed/unread.js", "listed/.gitignore"] {
            fs::write(root.join(file), "a").unwrap();
        }
        for (file, expected) in [
            ("listed/inner/read.js", Some("listed/inner/read.js")),
            ("listed/inner/new.js", Some("listed/inner")),
            ("listed/.gitignore", Some("listed/.gitignore")),
            (".gitignore", Some(".gitignore")),
            ("asked", Some("asked")),
            ("listed/unread.js", None),
            ("other", None),
        ] {
            let disk = settled(root);
            fs::write(root.join(file), "b").unwrap();
            assert_eq!(disk.changes(), Vec::from_iter(expected.map(|path| root.join(path))));
        }
    }

    #[test]
    fn a_timestamp_is_trusted_once_its_clock_has_advanced() {
        let at = |milliseconds| SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds);
        let cases = [(5001, 5010), (5001, 5100), (5000, 6900), (5000, 7100), (9001, 5000)];
        let answers = cases.map(|(modified, now)| is_same_tick(at(modified), at(now)));
        assert_eq!(answers, [true, false, true, false, false]);
    }
}
