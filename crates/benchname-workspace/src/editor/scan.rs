//! Reads every benchmark of the workspace from disk, for the index and for the findings in closed
//! files. After the first pass, only what has changed is read again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::closed_files::{self, FindingsByFile};
use super::config::Config;
use super::index::NameIndex;
use crate::files::{FileError, WatchedDisk};
use crate::packages::{FolderSettings, Job, Workspace};

/// How many packages say that the editor's settings have a mistake. In a large workspace, more
/// would only bury the findings of other tools.
const MOST_UNCHECKED_PACKAGES: usize = 20;

/// How far a pass over new folders has come.
#[derive(Clone, Copy)]
pub enum ScanProgress {
    /// The pass has begun.
    Started,
    /// It has read some files.
    Read {
        /// How many.
        done: usize,
        /// How many it has to read in all.
        total: usize,
    },
    /// The pass has ended.
    Finished,
}

/// What a scan found wrong in the folders in which every benchmark gets findings.
#[derive(Clone, Default, PartialEq)]
pub(super) struct ScanResult {
    /// Keyed by package folder, or by path for a file outside any package.
    pub(super) problems: BTreeMap<PathBuf, Arc<FindingsByFile>>,
    /// Those of settings files, `package.json` files and modules.
    pub(super) project_errors: Vec<FileError>,
}

#[derive(Default)]
pub(super) struct Scan {
    config: Config,
    /// Whether `config` has changed since the last pass.
    has_new_config: bool,
    has_new_folder: bool,
    /// What the list of packages, their files and their settings was read from.
    listing: Arc<WatchedDisk>,
    /// Keyed as [`ScanResult::problems`] is.
    packages: BTreeMap<PathBuf, Scanned>,
    settings_errors: BTreeSet<FileError>,
    /// How long the last pass took to find out what had changed.
    pub(super) poll_time: Duration,
}

/// The benchmark files of a package, each with its settings.
type MemberFiles = BTreeMap<PathBuf, Arc<FolderSettings>>;

#[derive(Default)]
struct Scanned {
    members: MemberFiles,
    /// What it was read from. `None` if it has to be read again.
    disk: Option<Arc<WatchedDisk>>,
    problems: Arc<FindingsByFile>,
    supporting_errors: Vec<FileError>,
}

impl Scan {
    /// Returns whether that is a change.
    pub(super) fn configure(&mut self, config: Config) -> bool {
        let checks_same = config.checked_folders().eq(self.config.checked_folders());
        if !checks_same {
            self.packages.values_mut().for_each(|package| package.disk = None);
        }
        self.has_new_folder |= !checks_same || !config.folders.is_subset(&self.config.folders);
        self.has_new_config |= config != self.config;
        self.config = config;
        self.has_new_config
    }

    pub(super) fn checks_any_folder(&self) -> bool {
        self.config.checked_folders().next().is_some()
    }

    /// Brings `index` and the outcome up to date. Returns whether anything was read.
    pub(super) fn pass(
        &mut self,
        index: &NameIndex,
        report: &(dyn Fn(ScanProgress) + Sync),
    ) -> bool {
        let start = Instant::now();
        let mut changes = self.listing.changes();
        changes.par_extend(self.packages.par_iter_mut().flat_map_iter(|(_, package)| {
            let mut changes = package.disk.as_ref().map_or_else(Vec::new, |disk| disk.changes());
            package.disk.take_if(|_| !changes.is_empty());
            // Below a folder that git ignores, no listed folder shows that a tracked file is gone.
            changes.retain(|path| package.members.contains_key(path) && !path.exists());
            changes
        }));
        self.poll_time = start.elapsed();

        let workspace = self.config.workspace(&self.listing);
        let was_listed = self.list(&workspace, &changes, index);
        let count = self.read(&workspace, index, report);
        if was_listed || count > 0 {
            tracing::debug!("scanned in {} ms (files read: {count})", start.elapsed().as_millis());
        }
        was_listed || count > 0
    }

    /// Whether the next pass has whole folders to read, and so is worth a report of its progress.
    pub(super) fn take_has_new_folder(&mut self) -> bool {
        std::mem::take(&mut self.has_new_folder)
    }

    /// Lists the folders again that `changes` may affect. Returns whether there were any.
    fn list(&mut self, workspace: &Workspace, changes: &[PathBuf], index: &NameIndex) -> bool {
        let folders = self.config.outer_folders();
        let is_outside = |path: &PathBuf| !folders.iter().any(|folder| path.starts_with(folder));
        let is_full = std::mem::take(&mut self.has_new_config) || changes.iter().any(is_outside);
        let roots: Vec<_> = if is_full {
            self.listing.forget_all();
            folders.iter().map(|folder| folder.to_path_buf()).collect()
        } else {
            folders.iter().filter_map(|folder| self.folder_around(changes, folder)).collect()
        };
        if !is_full && roots.is_empty() {
            return false;
        }
        roots.iter().for_each(|root| self.listing.forget_below(root));
        let is_listed_again =
            |path: &Path| is_full || roots.iter().any(|root| path.starts_with(root));

        let mut listed: BTreeMap<PathBuf, MemberFiles> = BTreeMap::new();
        for (home, package) in &self.packages {
            if package.members.keys().any(|file| is_listed_again(file)) {
                let mut kept = package.members.clone();
                kept.retain(|file, _| !is_listed_again(file));
                listed.insert(home.clone(), kept);
            }
        }
        let jobs = workspace.discover(&roots, true).jobs;
        let files: FxHashSet<_> = jobs.iter().flat_map(|job| &job.targets).collect();
        for &file in &files {
            let members = listed.entry(workspace.home_of(file)).or_insert_with_key(|home| {
                self.packages.get(home).map(|package| package.members.clone()).unwrap_or_default()
            });
            members.insert(file.clone(), workspace.scopes.of(file));
        }
        index.retain_files(|file| !is_listed_again(file) || files.contains(file));
        for (home, members) in listed {
            if members.is_empty() {
                self.packages.remove(&home);
            } else if let package = self.packages.entry(home).or_default()
                && package.members != members
            {
                (package.members, package.disk) = (members, None);
            }
        }
        self.settings_errors.retain(|error| !is_listed_again(&error.path));
        self.settings_errors.extend(workspace.settings_errors());
        true
    }

    /// The innermost listed folder that holds all those of `changes` which are in `folder`.
    fn folder_around(&self, changes: &[PathBuf], folder: &Path) -> Option<PathBuf> {
        let inside = || changes.iter().filter(|path| path.starts_with(folder));
        let mut around = folder.to_owned();
        for part in inside().next()?.strip_prefix(folder).ok()? {
            let inner = around.join(part);
            let holds_all = inside().all(|path| path.starts_with(&inner));
            if !(holds_all && self.listing.has_read(&inner) && inner.is_dir()) {
                break;
            }
            around = inner;
        }
        Some(around)
    }

    /// Reads the packages that are new or have changed. Returns the number of their files.
    fn read(
        &mut self,
        workspace: &Workspace,
        index: &NameIndex,
        report: &(dyn Fn(ScanProgress) + Sync),
    ) -> usize {
        let stale = self.packages.values_mut().filter(|package| package.disk.is_none());
        let stale: Vec<_> = stale.collect();
        let total = stale.iter().map(|package| package.members.len()).sum();
        let done = AtomicUsize::new(0);
        stale.into_par_iter().with_max_len(1).for_each(|package| {
            package.read(workspace, &self.config, index);
            let count = package.members.len();
            report(ScanProgress::Read {
                done: done.fetch_add(count, Ordering::Relaxed) + count,
                total,
            });
        });
        total
    }

    pub(super) fn outcome(&self) -> ScanResult {
        let packages = self.packages.iter().filter(|(_, package)| !package.problems.is_empty());
        let (unchecked, checked): (Vec<_>, Vec<_>) =
            packages.partition(|(_, package)| package.has_bad_settings());
        let shown = unchecked.into_iter().take(MOST_UNCHECKED_PACKAGES).chain(checked);
        let of_settings =
            self.settings_errors.iter().filter(|error| self.config.checks(&error.path));
        let of_packages = self.packages.values().flat_map(|package| &package.supporting_errors);
        ScanResult {
            problems: shown
                .map(|(home, package)| (home.clone(), package.problems.clone()))
                .collect(),
            project_errors: of_settings.chain(of_packages).cloned().collect(),
        }
    }
}

impl Scanned {
    fn has_bad_settings(&self) -> bool {
        self.members.values().any(|scope| scope.mistake().is_some())
    }

    fn read(&mut self, workspace: &Workspace, config: &Config, index: &NameIndex) {
        let disk = self.disk.insert(Arc::default()).clone();
        (self.problems, self.supporting_errors) = Default::default();
        if self.has_bad_settings() {
            self.members.keys().for_each(|file| index.set_file(file, None));
            let checked = self.members.iter().filter(|(file, _)| config.checks(file));
            self.problems =
                Arc::new(closed_files::not_checked(checked.map(|(file, scope)| (file, &**scope))));
            return;
        }
        let job = workspace.job(self.members.keys().cloned().collect());
        // Findings depend on the whole package, which may reach outside the workspace.
        let is_checked = job.targets.iter().any(|file| config.checks(file));
        let is_inside =
            |package: &Path| config.folders.iter().any(|folder| package.starts_with(folder));
        let is_complete = !is_checked || job.package.as_deref().is_none_or(is_inside);
        let loaded = workspace.reading_from(disk).load(&Job { is_complete, ..job });
        for file in self.members.keys() {
            index.set_file(file, loaded.position(file).map(|position| (&loaded, position)));
        }
        if is_checked {
            let wanted = |file: &Path| self.members.contains_key(file) && config.checks(file);
            self.problems = Arc::new(closed_files::check(&loaded, index.locator, wanted));
            self.supporting_errors = loaded.supporting_errors();
        }
    }
}
