//! Caches the list of benchmark files of very large packages.
//!
//! A stray `package.json` in a home folder makes everything below it one package. Listing that
//! takes too long to do on each save, so the last list is used while a thread makes the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use crate::files::MANIFEST;
use crate::packages::Workspace;

/// A package with more files and folders than this is listed in the background. The largest of
/// stdlib have a few hundred.
const LARGE: usize = 2000;

pub(crate) struct Listings {
    /// Keyed by package folder.
    cached: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// Goes up when a list is dropped, so that a list which was requested earlier is ignored.
    generation: u64,
    requests: mpsc::Sender<(PathBuf, (u64, Workspace))>,
    results: mpsc::Receiver<(PathBuf, u64, Vec<PathBuf>)>,
}

impl Listings {
    /// The background thread calls `wake` when [`Self::take_changed`] has something to look at.
    pub(crate) fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (requests, queue) = mpsc::channel::<(PathBuf, (u64, Workspace))>();
        let (sender, results) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let latest = BTreeMap::from_iter([first].into_iter().chain(queue.try_iter()));
                for (package, (generation, workspace)) in latest {
                    let files = sorted_members(&workspace, &package);
                    sender.send((package, generation, files)).ok();
                    wake();
                }
            }
        });
        Self { cached: BTreeMap::new(), generation: 0, requests, results }
    }

    /// The benchmark files of `package`. For a large one, files that are new may be missing.
    pub(crate) fn members(&mut self, workspace: &Workspace, package: &Path) -> Vec<PathBuf> {
        if let Some(files) = self.cached.get(package) {
            let is_current = |file: &&PathBuf| file.exists() && workspace.is_member(file);
            return files.iter().filter(is_current).cloned().collect();
        }
        let files = sorted_members(workspace, package);
        if is_large(package) {
            tracing::info!(
                "{}: this package has over {LARGE} files, so new ones are looked for in the background",
                package.display()
            );
            self.cached.insert(package.to_owned(), files.clone());
        }
        files
    }

    /// Has `package` listed again in the background, if its list is cached.
    pub(crate) fn request(&self, package: &Path, workspace: impl FnOnce() -> Workspace) {
        if self.cached.contains_key(package) {
            self.requests.send((package.to_owned(), (self.generation, workspace()))).ok();
        }
    }

    /// Makes the next [`Self::members`] of `package` read the disk.
    pub(crate) fn forget(&mut self, package: &Path) {
        self.generation += u64::from(self.cached.remove(package).is_some());
    }

    /// Stores the lists that the thread has finished. Returns the packages whose list changed.
    pub(crate) fn take_changed(&mut self) -> Vec<PathBuf> {
        let changed = self.results.try_iter().filter_map(|(package, generation, files)| {
            let cached = self.cached.get_mut(&package)?;
            (generation == self.generation && *cached != files).then(|| {
                *cached = files;
                package
            })
        });
        changed.collect()
    }
}

fn sorted_members(workspace: &Workspace, package: &Path) -> Vec<PathBuf> {
    let mut files = workspace.members(package);
    files.sort();
    files
}

/// Counts entries, and stops as soon as there are too many.
fn is_large(package: &Path) -> bool {
    let mut walk = ignore::WalkBuilder::new(package);
    walk.standard_filters(false).hidden(true).filter_entry(|entry| {
        !(entry.file_type().is_some_and(|it| it.is_dir()) && entry.path().join(MANIFEST).exists())
    });
    walk.build().nth(LARGE).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_package_waits_for_the_background_to_see_a_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let add = |name: &str| std::fs::write(folder.path().join(name), "").unwrap();
        let (waker, woken) = mpsc::channel();
        let mut listings = Listings::new(move || waker.send(()).unwrap());
        let workspace = || Workspace::new(Default::default());
        let count = |listings: &mut Listings| listings.members(&workspace(), folder.path()).len();

        assert_eq!(count(&mut listings), 0);
        add("bench1.js");
        (0..LARGE).for_each(|number| add(&format!("{number}.txt")));
        assert_eq!(count(&mut listings), 1);

        add("bench2.js");
        assert_eq!(count(&mut listings), 1);
        listings.request(folder.path(), workspace);
        woken.recv().unwrap();
        assert_eq!(listings.take_changed(), [folder.path()]);
        assert_eq!(count(&mut listings), 2);

        add("bench3.js");
        listings.forget(folder.path());
        assert_eq!(count(&mut listings), 3);
    }
}
