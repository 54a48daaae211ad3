//! Caches the list of benchmark files of very large packages.
//!
//! A stray `package.json` in a home folder makes everything below it one package. Listing that, or
//! even polling it, takes too long to wait for, so the last list is used while a thread checks it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::config::{Config, POLL_INTERVAL};
use crate::files::{MANIFEST, WatchedDisk};
use crate::sync::lock;

/// A package with more files and folders than this is listed in the background. The largest of
/// stdlib have a few hundred.
const LARGE: usize = 2000;

/// The thread rests for this many times as long as it has worked.
const REST_FACTOR: u32 = 200;

/// The benchmark files of a large package. A thread keeps them up to date until this is dropped.
pub(super) struct Listing {
    pub(super) package: PathBuf,
    config: Config,
    /// Locked while the package is listed.
    disk: Mutex<Arc<WatchedDisk>>,
    /// Sorted.
    files: Mutex<Arc<[PathBuf]>>,
}

impl Listing {
    /// Lists `package`, and waits for that.
    pub(super) fn new(package: &Path, config: &Config) -> Arc<Self> {
        tracing::info!(
            "{}: this package has over {LARGE} files, so new ones are looked for in the background",
            package.display()
        );
        let (package, config) = (package.to_owned(), config.clone());
        let listing =
            Arc::new(Self { package, config, disk: Mutex::default(), files: Mutex::default() });
        listing.list(&lock(&listing.disk));
        let weak = Arc::downgrade(&listing);
        std::thread::spawn(move || Self::poll(&weak));
        listing
    }

    fn poll(weak: &Weak<Self>) {
        let mut rest = POLL_INTERVAL;
        loop {
            std::thread::sleep(rest);
            let Some(listing) = weak.upgrade() else { return };
            rest = (listing.refresh() * REST_FACTOR).max(POLL_INTERVAL);
        }
    }

    /// Lists the package again if one of its folders has changed. Returns how long it took to tell.
    pub(super) fn refresh(&self) -> Duration {
        let disk = lock(&self.disk);
        let start = Instant::now();
        let (has_changed, time) = (disk.has_changed(), start.elapsed());
        if has_changed {
            self.list(&disk);
        }
        time
    }

    fn list(&self, disk: &Arc<WatchedDisk>) {
        disk.forget_all();
        let mut files = self.config.workspace(disk).members(&self.package);
        files.sort();
        *lock(&self.files) = files.into();
    }

    /// The last list. It may lack new files, and have deleted ones.
    pub(super) fn files(&self) -> Arc<[PathBuf]> {
        lock(&self.files).clone()
    }
}

/// Counts entries, and stops as soon as there are too many.
pub(super) fn is_large(package: &Path) -> bool {
    let mut walk = ignore::WalkBuilder::new(package);
    walk.standard_filters(false).hidden(true).filter_entry(|entry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !(is_folder && entry.path().join(MANIFEST).exists())
    });
    walk.build().nth(LARGE).is_some()
}
