//! A package that is kept in memory because one of its files is open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::closed_files::{Problem, Problems};
use super::config::Config;
use super::large_packages::{Listing, is_large};
use super::open_file::{Key, OpenFile};
use crate::files::{FileError, MANIFEST, Store, WatchedDisk, guard};
use crate::packages::{Job, LoadedPackage, Workspace};

/// What is wanted of a package.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Demand {
    /// The open files that have this package as their home.
    pub(super) open: Vec<Key>,
    /// Whether its closed files get findings.
    pub(super) checks_closed: bool,
}

pub(super) struct OpenPackage {
    home: PathBuf,
    pub(super) demand: Demand,
    /// Unless closed files get findings, they are read only once an open file has a name.
    pub(super) has_siblings: bool,
    /// An error says why nothing of the package is checked.
    pub(super) loaded: Result<LoadedPackage, String>,
    /// What is wrong with its `package.json` and its settings files.
    pub(super) project_errors: Vec<FileError>,
    pub(super) closed_problems: Problems,
    /// Whether `closed_problems` are from before the last change.
    pub(super) needs_check: bool,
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
            loaded: Err("its package is not loaded".to_owned()),
            project_errors: Vec::new(),
            closed_problems: Problems::new(),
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
        self.loaded.as_ref().is_ok_and(|loaded| {
            loaded.position(file).is_some() || loaded.errors.iter().any(|error| error.path == file)
        })
    }

    /// `None` if `file` is checked.
    pub(super) fn why_unchecked(&self, file: &Path) -> Option<Problem> {
        Some(match &self.loaded {
            Ok(loaded) => {
                Problem::unchecked(&loaded.errors.iter().find(|error| error.path == file)?.message)
            }
            Err(cause) => Problem { rule: None, ..Problem::unchecked(cause) },
        })
    }

    /// Parses one file incrementally. `None` if the package has to be loaded instead.
    pub(super) fn update(&mut self, key: &Path, text: &str) -> Option<()> {
        let loaded = self.loaded.as_mut().ok()?;
        let index = loaded.position(key)?;
        let document = &mut loaded.files[index].document;
        *document = guard(key, || document.update(text)).ok()?.ok()?;
        self.needs_check = true;
        (self.has_siblings || document.facts().names.is_empty()).then_some(())
    }

    /// Reads the package again. Files whose text is the same are not parsed again.
    pub(super) fn load(&mut self, config: &Config, open: &BTreeMap<Key, OpenFile>) {
        self.disk.forget_all();
        let workspace = config.workspace(&self.disk);
        let mut job = match self.demand.open.clone() {
            targets if targets.is_empty() => {
                Job { package: Some(self.home.clone()), targets, is_complete: true }
            }
            targets => Job { is_complete: true, ..workspace.job(targets) },
        };
        let load = |job: &Job, earlier: Option<&LoadedPackage>| {
            let buffer = |path: &Path| Some(open.get(path)?.buffer.clone());
            let mistake = job.targets.iter().find_map(|file| workspace.scopes.of(file).mistake());
            mistake.map_or_else(|| Ok(workspace.load_with(job, &buffer, earlier)), Err)
        };

        // Any file of a huge folder may be open, and must not cost a listing of that folder.
        self.has_siblings = match self.demand.open.is_empty() {
            true => !is_large(&self.home),
            false => self.has_siblings || self.demand.checks_closed,
        };
        if !self.has_siblings {
            self.listing = None;
            self.loaded = load(&job, self.loaded.as_ref().ok());
            let loaded = self.loaded.as_ref();
            self.has_siblings = loaded.is_ok_and(|alone| alone.package().names().next().is_some());
        }
        let mut manifest_error = None;
        if self.has_siblings {
            if let Some(package) = &job.package {
                job.targets.extend(self.members(&workspace, package, config));
                manifest_error = manifest_error_in(&*self.disk, package);
            }
            self.loaded = load(&job, self.loaded.as_ref().ok());
        }
        // Only names depend on `package.json`. In other projects, its mistakes are not our business.
        let loaded = self.loaded.as_ref();
        let has_names = loaded.is_ok_and(|loaded| loaded.package().names().next().is_some());
        self.project_errors = workspace.settings_errors();
        self.project_errors.extend(manifest_error.filter(|_| has_names));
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

fn manifest_error_in(store: &dyn Store, package: &Path) -> Option<FileError> {
    let path = package.join(MANIFEST);
    let text = match store.read(&path) {
        Ok(text) => text,
        Err(error) => return Some(FileError::new(&path, error)),
    };
    let json = text.trim_start_matches('\u{FEFF}');
    let error = serde_json::from_str::<serde_json::Value>(json).err()?;
    let (line, column) = (error.line(), error.column());
    let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
    Some(FileError {
        position: Some((line.max(1), column.max(1))),
        ..FileError::new(&path, format!("this is not valid JSON: {cause}"))
    })
}
