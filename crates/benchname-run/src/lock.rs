//! Keeps two runs from building in one folder at the same time.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::event::{OnEvent, RunEvent};
use crate::process::Interrupt;

/// Waits until no other run holds `folder`, or until an interrupt. The folder is held while the
/// result lives. None if its file system has no locks.
pub(crate) fn lock(folder: &Path, interrupt: &Interrupt, report: OnEvent) -> Option<File> {
    let file = open(folder).ok()?;
    let mut has_reported = false;
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && !interrupt.is_requested() {
        if !has_reported {
            report(RunEvent::Waiting(folder));
            has_reported = true;
        }
        thread::sleep(Duration::from_millis(100));
    }
    Some(file)
}

/// Locking the folder itself leaves no file behind.
#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(folder);
    File::create(std::env::temp_dir().join(format!("benchname-{hash:x}.lock")))
}
