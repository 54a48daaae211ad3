//! Brings the index up to date with the disk.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Index, Indexed, Source};
use crate::packages::{Job, Workspace};
use crate::sync::lock;

impl Index {
    /// Reads the benchmarks at or below `paths` that are new or changed, and forgets those that
    /// are gone. `progress` gets the number of files done, and that of all.
    pub fn scan(
        &self,
        workspace: &Workspace,
        paths: &[PathBuf],
        progress: &(dyn Fn(usize, usize) + Sync),
    ) {
        let mut jobs = workspace.discover(paths, true).jobs;
        jobs.retain(|job| workspace.is_member(&job.targets[0]));
        let present: FxHashSet<&Path> =
            jobs.iter().flat_map(|job| &job.targets).map(PathBuf::as_path).collect();
        paths.iter().for_each(|path| self.retain(path, |file| present.contains(file)));

        let done = AtomicUsize::new(0);
        jobs.par_iter().for_each(|job| {
            job.targets.iter().for_each(|path| self.read(workspace, job, path));
            let count = job.targets.len();
            progress(done.fetch_add(count, Ordering::Relaxed) + count, present.len());
        });
    }

    fn read(&self, workspace: &Workspace, job: &Job, path: &Path) {
        let stamp =
            |path: &Path| path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())));
        // The entries also depend on the name in `package.json`, and on `libraries`.
        let manifest = job.package.as_ref().and_then(|it| stamp(&it.join(crate::files::MANIFEST)));
        let scope = workspace.scopes.of(path);
        let stamp = stamp(path)
            .map(|file| FxBuildHasher.hash_one((file, manifest, &scope.settings.libraries)));
        let source = Source::Disk(stamp);
        let known = || lock(&self.state).files.get(path).map(|it| it.source);
        if known().is_some_and(|it| it == Source::Buffer || (it == source && stamp.is_some())) {
            return;
        }
        let job =
            Job { package: job.package.clone(), targets: vec![path.to_owned()], is_complete: true };
        let loaded = workspace.load(&job);
        let entries =
            loaded.files.first().map(|it| self.entries(it, &loaded.settings(0).libraries));
        let mut state = lock(&self.state);
        if state.files.get(path).is_none_or(|it| it.source != Source::Buffer) {
            state.set(path, Some(Indexed { source, entries: entries.unwrap_or_default() }));
        }
    }
}
