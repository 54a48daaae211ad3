//! From the paths that a user gives, to the packages that have to be loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use benchname_lint::{Layer, Settings};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::per_folder::PerFolder;
use super::settings::{Overrides, SettingsCache};
use crate::files::{
    Depth, Disk, FileError, MANIFEST, PathSet, Store, absolute, is_listed, language_of_path,
};
use crate::sync::lock;

/// A view of files, packages and settings. It remembers what it has looked up.
pub struct Workspace {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) scopes: Arc<SettingsCache>,
    /// For each folder, the package that it is in.
    packages: Arc<Mutex<FxHashMap<OsString, Option<PathBuf>>>>,
}

/// Files to check that share one package.
#[derive(Clone, Debug)]
pub struct Job {
    /// The folder of the package. A file outside any is a package by itself.
    pub package: Option<PathBuf>,
    /// The files to report on, sorted.
    pub targets: Vec<PathBuf>,
    /// Whether those are all the benchmarks of the package, or the others play no part.
    pub is_complete: bool,
}

/// What some paths hold.
#[derive(Default)]
pub(crate) struct Discovery {
    /// The files, by package.
    pub(crate) jobs: Vec<Job>,
    /// The paths that could not be looked into.
    pub(crate) errors: Vec<FileError>,
}

impl Workspace {
    /// The files on disk, with `overrides` laid over every settings file.
    pub fn new(overrides: Layer) -> Self {
        Self::of(Arc::new(Disk), overrides)
    }

    /// The files and the settings of `store`.
    pub(crate) fn of(store: Arc<dyn Store>, overrides: Layer) -> Self {
        Self::with_overrides(store, PerFolder::uniform(Ok(overrides)))
    }

    pub(crate) fn with_overrides(store: Arc<dyn Store>, overrides: Overrides) -> Self {
        Self::over(store.clone(), Arc::new(SettingsCache::new(store, overrides)))
    }

    /// Shares this view's caches. `store` must have the same files.
    pub(crate) fn reading_from(&self, store: Arc<dyn Store>) -> Self {
        Self { store, scopes: self.scopes.clone(), packages: self.packages.clone() }
    }

    pub(crate) fn over(store: Arc<dyn Store>, scopes: Arc<SettingsCache>) -> Self {
        Self { store, scopes, packages: Arc::default() }
    }

    /// What is wrong with the settings files that were read so far.
    pub(crate) fn settings_errors(&self) -> Vec<FileError> {
        self.scopes.errors()
    }

    /// The settings that apply in `folder`.
    pub fn settings_in(&self, folder: &Path) -> Result<Settings, FileError> {
        let settings = self.scopes.of(&absolute(folder).join(MANIFEST)).settings.clone();
        self.settings_errors().pop().map_or(Ok(settings), Err)
    }

    /// The benchmarks in the folders among `paths`, and the files among them. A named file is
    /// taken wherever it is, unless `exclude` is forced on it.
    pub(crate) fn discover(&self, paths: &[PathBuf], force_exclude: bool) -> Discovery {
        self.discover_among(paths, force_exclude, None)
    }

    /// Like [`Self::discover`]. With `candidates`, only those files are taken from the folders.
    pub(crate) fn discover_among(
        &self,
        paths: &[PathBuf],
        force_exclude: bool,
        candidates: Option<&BTreeSet<PathBuf>>,
    ) -> Discovery {
        let (mut files, mut folders, mut errors) = (BTreeSet::new(), Vec::new(), Vec::new());
        for path in paths.iter().map(|path| absolute(path)) {
            match self.store.is_folder(&path) {
                Ok(true) => folders.push(path),
                Ok(false) => files.extend(self.takes(&path, force_exclude).then_some(path)),
                Err(error) => errors.push(FileError::new(&path, error)),
            }
        }
        for folder in &folders {
            // This reads the settings, so that a broken file is reported even with nothing to check.
            self.scopes.of(&folder.join(MANIFEST));
            let sources = match candidates {
                Some(candidates) => self.sources_among(candidates, folder),
                None => self.store.sources(folder, Depth::Everything),
            };
            let is_wanted = |found: &Result<PathBuf, _>| {
                found.as_ref().map_or(true, |file| self.is_member(file))
            };
            for found in sources.into_par_iter().filter(is_wanted).collect::<Vec<_>>() {
                found.map_or_else(|error| errors.push(error), |file| files.extend([file]));
            }
        }
        let mut jobs = self.group(files);
        let walked = PathSet::new(if candidates.is_none() { &folders } else { &[] });
        for job in &mut jobs {
            let is_walked = job.package.as_ref().is_some_and(|package| walked.covers(package));
            job.is_complete |= is_walked && self.is_member(&job.targets[0]);
        }
        Discovery { jobs, errors }
    }

    /// Those of `candidates` that a listing of `folder` has.
    fn sources_among(
        &self,
        candidates: &BTreeSet<PathBuf>,
        folder: &Path,
    ) -> Vec<Result<PathBuf, FileError>> {
        let below =
            candidates.range(folder.to_owned()..).take_while(|file| file.starts_with(folder));
        let listed = below.filter(|file| {
            self.store.has(file) && is_listed(&*self.store, file, folder, Depth::Everything)
        });
        // As in a walk, a broken settings file is reported even if no benchmark is below it.
        let listed = listed.inspect(|file| drop(self.scopes.of(file)));
        listed.filter(|file| language_of_path(file).is_some()).cloned().map(Ok).collect()
    }

    /// Jobs for `files`. One that `include` doesn't match sees its package, but is not seen by it.
    pub(crate) fn group(&self, files: BTreeSet<PathBuf>) -> Vec<Job> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in files {
            groups.entry(self.home_of(&file)).or_default().push(file);
        }
        groups.into_values().map(|targets| self.job(targets)).collect()
    }

    /// What the files of one job have in common: their package, or the one file's own path.
    pub(crate) fn home_of(&self, file: &Path) -> PathBuf {
        self.package_of(file).filter(|_| self.is_member(file)).unwrap_or_else(|| file.to_owned())
    }

    /// The job of `targets`, which have one home. This reads their settings.
    pub(crate) fn job(&self, targets: Vec<PathBuf>) -> Job {
        for file in &targets {
            self.scopes.of(file);
        }
        let package = targets.first().and_then(|file| self.package_of(file));
        Job { is_complete: package.is_none(), package, targets }
    }

    /// The folder of the nearest `package.json` above `file`.
    pub fn package_of(&self, file: &Path) -> Option<PathBuf> {
        let folder = file.parent().filter(|folder| folder.is_absolute())?;
        if let Some(known) = lock(&self.packages).get(folder.as_os_str()) {
            return known.clone();
        }
        let is_package = self.store.has(&folder.join(MANIFEST));
        let package = is_package.then(|| folder.to_owned()).or_else(|| self.package_of(folder));
        lock(&self.packages).insert(folder.into(), package.clone());
        package
    }

    /// The targets of `job` and the other benchmarks that they see, sorted.
    pub(crate) fn files_of(&self, job: &Job) -> Vec<PathBuf> {
        let package = job.package.iter().filter(|_| !job.is_complete);
        let mut files = job.targets.clone();
        files.extend(package.flat_map(|folder| self.members(folder)));
        files.sort();
        files.dedup();
        files
    }

    /// The benchmark files of the package in `folder`.
    pub fn members(&self, folder: &Path) -> Vec<PathBuf> {
        let sources = self.store.sources(folder, Depth::Package).into_iter().flatten();
        sources.filter(|file| self.is_member(file)).collect()
    }

    pub(crate) fn is_member(&self, file: &Path) -> bool {
        self.scopes.of(file).settings.includes(self.relative(file))
    }

    /// Whether `include` matches `file`, whatever `exclude` says.
    pub(crate) fn matches_include(&self, file: &Path) -> bool {
        self.scopes.of(file).settings.matches_include(self.relative(file))
    }

    /// Whether a file is checked when it is named.
    pub(crate) fn takes(&self, file: &Path, force_exclude: bool) -> bool {
        language_of_path(file).is_some() && !(force_exclude && self.is_excluded(file))
    }

    pub(crate) fn is_excluded(&self, file: &Path) -> bool {
        self.scopes.of(file).settings.excludes(self.relative(file))
    }

    /// The path that globs see. A folder called `benchmarks` above a package doesn't count.
    fn relative<'f>(&self, file: &'f Path) -> &'f Path {
        let above_package = || Some(self.package_of(file)?.parent()?.to_owned());
        let base = self.scopes.of(file).folder.clone().or_else(above_package);
        base.and_then(|base| file.strip_prefix(base).ok()).unwrap_or(file)
    }
}
