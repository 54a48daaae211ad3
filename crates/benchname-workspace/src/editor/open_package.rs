//! A package that is kept in memory because one of its files is open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchname_lint::Surroundings;

use super::closed_files::{self, FindingsByFile, LocatedFinding};
use super::config::Config;
use super::index::Locator;
use super::large_packages::{Listing, is_large};
use super::open_file::{DocumentKey, OpenFile};
use crate::files::{FileError, WatchedDisk, guard};
use crate::packages::{Job, LoadedPackage, Workspace};

/// What is wanted of a package.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Demand {
    /// The open files that have this package as their home.
    pub(super) open: Vec<DocumentKey>,
    /// Whether its closed files get findings.
    pub(super) checks_closed: bool,
}

pub(super) struct OpenPackage {
    home: PathBuf,
    pub(super) demand: Demand,
    /// Unless closed files get findings, they are read only once an open file has a name.
    pub(super) has_siblings: bool,
    loaded: Option<LoadedPackage>,
    /// The mistake in the settings that keeps it from being checked.
    mistake: Option<String>,
    settings_errors: Vec<FileError>,
    pub(super) closed_problems: FindingsByFile,
    /// Whether `closed_problems` are from before the last change.
    needs_check: bool,
    /// Documents keep it, to read a `package.json` when an edit first refers to one.
    disk: Arc<WatchedDisk>,
    /// For a large package: its listing, and the files that it had at the last load.
    listing: Option<(Arc<Listing>, Arc<[PathBuf]>)>,
}

impl OpenPackage {
    /// A package that has yet to be [loaded](Self::load).
    pub(super) fn new(home: &Path) -> Self {
        Self {
            home: home.to_owned(),
            demand: Demand::default(),
            has_siblings: false,
            loaded: None,
            mistake: None,
            settings_errors: Vec::new(),
            closed_problems: FindingsByFile::new(),
            needs_check: false,
            disk: Arc::default(),
            listing: None,
        }
    }

    /// Whether anything that it was read from has changed.
    pub(super) fn is_stale(&self) -> bool {
        let has_new_list =
            self.listing.as_ref().is_some_and(|(listing, files)| listing.files() != *files);
        has_new_list || self.disk.has_changed()
    }

    /// Makes [`Self::is_stale`] exact for a large package too, however long that takes.
    pub(super) fn refresh_listing(&self) {
        if let Some((listing, _)) = &self.listing {
            listing.refresh();
        }
    }

    /// A listing depends on the editor's settings.
    pub(super) fn drop_listing(&mut self) {
        self.listing = None;
    }

    /// Whether `closed_problems` are those of all its closed files.
    pub(super) fn covers_closed(&self) -> bool {
        self.demand.checks_closed && self.has_siblings
    }

    pub(super) fn contains(&self, file: &Path) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| {
            loaded.position(file).is_some() || loaded.errors.iter().any(|error| error.path == file)
        })
    }

    /// Its files, unless its settings have a mistake.
    pub(super) fn checkable(&self) -> Option<&LoadedPackage> {
        if self.mistake.is_some() { None } else { self.loaded.as_ref() }
    }

    /// Whether `file` has a name, whether or not it is checked.
    pub(super) fn has_name_in(&self, file: &Path) -> bool {
        let Some(loaded) = &self.loaded else { return false };
        let Some(index) = loaded.position(file) else { return false };
        !loaded.files[index].document.facts().names.is_empty()
    }

    /// `None` if `file` is checked.
    pub(super) fn why_unchecked(&self, file: &Path) -> Option<LocatedFinding> {
        if let Some(mistake) = &self.mistake {
            return Some(LocatedFinding::bad_settings(mistake));
        }
        let error = self.loaded.as_ref()?.errors.iter().find(|error| error.path == file)?;
        Some(LocatedFinding::unchecked(&error.message))
    }

    /// What is wrong with its settings files, its `package.json` and its modules.
    pub(super) fn project_errors(&self) -> Vec<FileError> {
        let mut errors = self.settings_errors.clone();
        if let Some(loaded) = self.checkable().filter(|loaded| loaded.has_names()) {
            // Read now, so that the errors don't depend on what earlier texts made rules ask for.
            loaded.folder.library();
            errors.extend(loaded.supporting_errors());
        }
        errors
    }

    /// Brings `closed_problems` up to date. Returns whether they have changed.
    pub(super) fn check_closed(
        &mut self,
        locator: Locator,
        is_closed: impl Fn(&Path) -> bool,
    ) -> bool {
        if !std::mem::take(&mut self.needs_check) {
            return false;
        }
        let problems = match &self.loaded {
            Some(loaded) if self.demand.checks_closed && self.mistake.is_some() => {
                let files = loaded.files.iter().zip(&loaded.scopes);
                closed_files::not_checked(files.map(|(file, scope)| (&file.path, &**scope)))
            }
            Some(loaded) if self.demand.checks_closed => {
                closed_files::check(loaded, locator, is_closed)
            }
            _ => FindingsByFile::new(),
        };
        let has_changed = problems != self.closed_problems;
        self.closed_problems = problems;
        has_changed
    }

    /// Parses one file incrementally. Returns false if the package has to be loaded instead.
    pub(super) fn update(&mut self, key: &Path, text: &str) -> bool {
        let Some(loaded) = &mut self.loaded else { return false };
        let Some(index) = loaded.position(key) else { return false };
        let document = &mut loaded.files[index].document;
        let Ok(Ok(updated)) = guard(key, || document.update(text)) else { return false };
        *document = updated;
        self.needs_check = true;
        self.has_siblings || document.facts().names.is_empty()
    }

    /// Reads the package again. Files whose text is the same are not parsed again.
    pub(super) fn load(&mut self, config: &Config, open: &BTreeMap<DocumentKey, OpenFile>) {
        self.disk.forget_all();
        let workspace = config.workspace(&self.disk);
        let buffer = |path: &Path| Some(open.get(path)?.buffer.clone());
        let mut job = Job { is_complete: true, ..workspace.job(self.demand.open.clone()) };

        // Any file of a huge folder may be open, and must not cost a listing of that folder.
        if job.targets.is_empty() {
            job.package = Some(self.home.clone());
            self.has_siblings = !is_large(&self.home);
        } else {
            self.has_siblings |= self.demand.checks_closed;
        }
        if !self.has_siblings {
            self.listing = None;
            let alone = workspace.load_with(&job, &buffer, self.loaded.as_ref());
            self.has_siblings = alone.has_names();
            self.loaded = Some(alone);
        }
        if self.has_siblings {
            if let Some(package) = &job.package {
                job.targets.extend(self.members(&workspace, package, config));
            }
            self.loaded = Some(workspace.load_with(&job, &buffer, self.loaded.as_ref()));
        }
        self.mistake = job.targets.iter().find_map(|file| workspace.scopes.of(file).mistake());
        self.settings_errors = workspace.settings_errors();
        self.needs_check = true;
    }

    fn members(&mut self, workspace: &Workspace, package: &Path, config: &Config) -> Vec<PathBuf> {
        let known = self.listing.take().map(|(listing, _)| listing);
        let known = known.filter(|listing| listing.package == package);
        let Some(listing) =
            known.or_else(|| is_large(package).then(|| Listing::new(package, config)))
        else {
            return workspace.members(package);
        };
        let (_, files) = self.listing.insert((listing.clone(), listing.files()));
        let is_current = |file: &&PathBuf| workspace.store.has(file) && workspace.is_member(file);
        files.iter().filter(is_current).cloned().collect()
    }
}
