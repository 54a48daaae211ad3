//! A git revision, and the packages that have changed since.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::snapshot::Snapshot;
use crate::files::{Depth, MANIFEST, PathSet, language_of_path};
use crate::packages::{Job, Workspace};

/// The old side of a comparison. The settings of the new side apply to both.
pub(crate) struct History {
    pub(crate) past: Workspace,
    /// The packages that differ, as the revision has them.
    pub(crate) past_jobs: Vec<Job>,
    /// The files that differ, and the folders of their packages on the new side.
    changed: BTreeSet<PathBuf>,
}

impl History {
    /// `differing` are the files that differ between the two sides, and `paths` those that the
    /// user gave.
    pub(crate) fn new(
        present: &Workspace,
        revision: Snapshot,
        differing: BTreeSet<PathBuf>,
        paths: &[PathBuf],
    ) -> Self {
        let past = Workspace::over(Arc::new(revision), present.scopes.clone());
        let is_old_source = |path: &Path| language_of_path(path).is_some() && past.store.has(path);
        let named = PathSet::new(paths);

        let new_packages: BTreeSet<_> =
            differing.iter().filter_map(|it| present.package_of(it)).collect();
        let mut old_packages: BTreeSet<_> =
            differing.iter().filter_map(|it| past.package_of(it)).collect();
        old_packages
            .extend(new_packages.iter().filter(|it| past.store.has(&it.join(MANIFEST))).cloned());

        let old_files = differing.iter().filter(|file| is_old_source(file));
        let mut old_files: BTreeSet<_> = old_files
            .filter(|file| past.is_member(file) || named.contains(file))
            .cloned()
            .collect();
        old_files.extend(old_packages.iter().flat_map(|package| past.members(package)));

        let mut changed = differing;
        changed.extend(new_packages);
        // A file moves to another package when a `package.json` is added or removed.
        changed.extend(old_files.iter().map(|file| present.home_of(file)));
        let is_in_changed_package =
            |path: &Path| present.package_of(path).is_some_and(|it| changed.contains(&it));
        old_files.extend(
            paths.iter().filter(|it| is_old_source(it) && is_in_changed_package(it)).cloned(),
        );
        Self { past_jobs: past.group(old_files), past, changed }
    }

    /// Whether the revision has a source at or below `path`.
    pub(crate) fn had(&self, path: &Path) -> bool {
        self.past.store.has(path) || !self.past.store.sources(path, Depth::Everything).is_empty()
    }

    /// Whether `file` differs from the revision's.
    pub(crate) fn has_changed(&self, file: &Path) -> bool {
        self.changed.contains(file)
    }

    /// Whether the findings or the names of `job` may differ from the revision's.
    pub(crate) fn affects(&self, job: &Job) -> bool {
        job.package.iter().chain(&job.targets).any(|it| self.changed.contains(it))
    }

    /// The files of the new side whose findings may differ from the revision's.
    pub(crate) fn affected_files(&self, present: &Workspace) -> BTreeSet<PathBuf> {
        let files_of = |path: &PathBuf| match present.store.has(&path.join(MANIFEST)) {
            true => present.members(path),
            false => vec![path.clone()],
        };
        self.changed.iter().flat_map(files_of).collect()
    }
}
