//! The documents that an editor has open, in their packages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use benchname_grammar::Language;
use benchname_lint::{Finding, Layer};

use super::large_packages::Listings;
use crate::files::{FileError, MANIFEST, guard};
use crate::packages::{Buffer, Job, LoadedPackage, SETTINGS_FILE, Workspace};

/// Identifies an open document: its absolute path, or a relative one if it has no file.
pub type Key = PathBuf;

/// Open buffers, and the packages that they are in. Changes apply at the next [`Self::settle`].
pub struct Session {
    workspace: Workspace,
    open: BTreeMap<Key, Open>,
    /// Keyed by [`Open::home`].
    packages: BTreeMap<PathBuf, Home>,
    listings: Listings,
    edited: BTreeSet<Key>,
    /// The files whose packages have to be read again.
    touched: BTreeSet<PathBuf>,
}

struct Open {
    buffer: Buffer,
    /// The package folder, or the file's own path if it is outside `include` or outside any
    /// package. `None` if `exclude` matches the file.
    home: Option<PathBuf>,
    /// The contents of the settings file that applied when it was last loaded.
    layer: Option<Layer>,
}

struct Home {
    loaded: LoadedPackage,
    /// The package's other files are read only once an open document has a name.
    has_siblings: bool,
    /// Why the package's `package.json` cannot be read.
    manifest_error: Option<FileError>,
}

impl Session {
    /// An empty session. A background thread calls `wake` when it needs a [`Self::settle`].
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        Self {
            workspace: Workspace::new(Layer::default()),
            open: BTreeMap::new(),
            packages: BTreeMap::new(),
            listings: Listings::new(wake),
            edited: BTreeSet::new(),
            touched: BTreeSet::new(),
        }
    }

    /// Sets the editor's settings, which override those of the files.
    pub fn configure(&mut self, overrides: Layer) {
        self.workspace = self.workspace.renewed(overrides);
        self.touched.extend(self.open.keys().cloned());
    }

    /// Has the settings, and the package of the file at `path`, read again.
    pub fn refresh(&mut self, path: &Path) {
        self.touched.insert(path.to_owned());
    }

    /// Like [`Self::refresh`], but even a very large package is listed before `settle` returns.
    pub fn refresh_fully(&mut self, path: &Path) {
        if let Some(package) = self.workspace.package_of(path) {
            self.listings.forget(&package);
        }
        self.refresh(path);
    }

    /// A view of the disk with empty caches, under the present settings.
    pub fn workspace(&self) -> Workspace {
        self.workspace.renewed(self.workspace.scopes.overrides().clone())
    }

    /// What is wrong with the settings files and `package.json` files of the open documents.
    pub fn project_errors(&self) -> Vec<FileError> {
        let manifests = self.packages.values().filter_map(|it| it.manifest_error.clone());
        let errors = self.workspace.settings_errors().into_iter().chain(manifests);
        Vec::from_iter(BTreeSet::from_iter(errors))
    }

    /// The globs of `include` that apply in `folders` or to an open document.
    pub fn include_globs<'f>(&self, folders: impl Iterator<Item = &'f Path>) -> BTreeSet<String> {
        let files = folders.map(|it| it.join(MANIFEST)).chain(self.open.keys().cloned());
        files
            .flat_map(|file| self.workspace.scopes.of(&file).settings.include_globs.clone())
            .collect()
    }

    /// Uses a buffer in the place of its file.
    pub fn open(&mut self, key: &Path, language: Language, text: &str) {
        let open = Open { buffer: (language, text.into()), home: None, layer: None };
        self.open.insert(key.to_owned(), open);
        self.refresh(key);
    }

    /// Gives an open buffer new text.
    pub fn edit(&mut self, key: &Path, text: &str) {
        if let Some(open) = self.open.get_mut(key) {
            open.buffer.1 = text.into();
            self.edited.insert(key.to_owned());
        }
    }

    /// Goes back to the file on disk.
    pub fn close(&mut self, key: &Path) {
        self.open.remove(key);
        self.edited.remove(key);
        self.refresh(key);
    }

    /// Brings the packages up to date. Returns the open documents whose findings may have changed.
    pub fn settle(&mut self) -> BTreeSet<Key> {
        let mut keys = self.assign_homes();
        for package in self.listings.take_changed() {
            let is_inside = |key: &&Key| self.workspace.package_of(key).as_ref() == Some(&package);
            keys.extend(self.open.keys().filter(is_inside).cloned());
        }
        let mut stale: BTreeSet<_> =
            keys.iter().filter_map(|key| self.open[key].home.clone()).collect();
        for key in std::mem::take(&mut self.edited) {
            keys.insert(key.clone());
            let Some(home) = self.open[&key].home.clone() else { continue };
            if !stale.contains(&home) && self.update(&key).is_none() {
                stale.insert(home.clone());
            }
            // Each open file outside `include` has its own copy of the package.
            let copies = self
                .packages
                .iter()
                .filter(|it| *it.0 != home && it.1.loaded.position(&key).is_some());
            stale.extend(copies.map(|it| it.0.clone()));
        }
        stale.iter().for_each(|home| self.load(home));

        let mut changed = stale;
        changed.extend(keys.iter().filter_map(|key| self.open[key].home.clone()));
        let is_changed = |open: &Open| open.home.as_ref().is_some_and(|it| changed.contains(it));
        keys.extend(self.open.iter().filter(|it| is_changed(it.1)).map(|it| it.0.clone()));
        keys
    }

    /// If files were touched, looks up each document's package and settings again. Returns the
    /// documents that have to be loaded again.
    fn assign_homes(&mut self) -> BTreeSet<Key> {
        let touched = std::mem::take(&mut self.touched);
        if touched.is_empty() {
            return BTreeSet::new();
        }
        self.workspace = self.workspace();
        let workspace = &self.workspace;
        let package_or_file =
            |path: &Key| workspace.package_of(path).unwrap_or_else(|| path.clone());
        let touched: BTreeSet<_> = touched.iter().map(package_or_file).collect();
        let (mut stale, mut left) = (BTreeSet::new(), BTreeSet::new());
        for (key, open) in &mut self.open {
            let home = (!workspace.is_excluded(key)).then(|| workspace.home_of(key));
            let layer = workspace.scopes.of(key).layer.clone();
            if home != open.home || layer != open.layer || touched.contains(&package_or_file(key)) {
                stale.insert(key.clone());
                left.extend(open.home.take());
            }
            (open.home, open.layer) = (home, layer);
        }
        let was_left = |open: &Open| open.home.as_ref().is_some_and(|it| left.contains(it));
        stale.extend(self.open.iter().filter(|it| was_left(it.1)).map(|it| it.0.clone()));

        for package in BTreeSet::from_iter(stale.iter().map(package_or_file)) {
            self.listings.request(&package, || self.workspace());
        }
        let homes: BTreeSet<_> = self.open.values().filter_map(|it| it.home.as_ref()).collect();
        self.packages.retain(|home, _| homes.contains(home));
        stale
    }

    /// Parses one document incrementally. `None` if its package has to be loaded instead.
    fn update(&mut self, key: &Path) -> Option<()> {
        let open = self.open.get(key)?;
        let Home { loaded, has_siblings, .. } = self.packages.get_mut(open.home.as_ref()?)?;
        let index = loaded.position(key)?;
        let document = &mut loaded.files[index].document;
        *document = guard(key, || document.update(&open.buffer.1)).ok()?.ok()?;
        (*has_siblings || document.facts().names.is_empty()).then_some(())
    }

    fn load(&mut self, home: &Path) {
        let targets = self.open.iter().filter(|it| it.1.home.as_deref() == Some(home));
        let job = self.workspace.job(targets.map(|it| it.0.clone()).collect());
        let mut job = Job { is_complete: true, ..job };
        let buffer = |path: &Path| self.open.get(path).map(|open| open.buffer.clone());
        let load = |job: &Job, earlier: Option<&LoadedPackage>| {
            self.workspace.load_with(job, &buffer, earlier)
        };

        let (mut loaded, has_siblings) = match self.packages.remove(home) {
            Some(Home { loaded, has_siblings: true, .. }) => (loaded, true),
            earlier => {
                let alone = load(&job, earlier.as_ref().map(|it| &it.loaded));
                let has_names = alone.package().names().next().is_some();
                (alone, has_names)
            }
        };
        let mut manifest_error = None;
        if has_siblings {
            if let Some(package) = &job.package {
                job.targets.extend(self.listings.members(&self.workspace, package));
                manifest_error = self.check_manifest(&package.join(MANIFEST));
            }
            loaded = load(&job, Some(&loaded));
        }
        self.packages.insert(home.to_owned(), Home { loaded, has_siblings, manifest_error });
    }

    fn check_manifest(&self, path: &Path) -> Option<FileError> {
        let text = match self.workspace.store.read(path) {
            Ok(text) => text,
            Err(error) => return Some(FileError::new(path, error)),
        };
        let json = text.trim_start_matches('\u{FEFF}');
        let error = serde_json::from_str::<serde_json::Value>(json).err()?;
        let (line, column) = (error.line(), error.column());
        let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
        Some(FileError {
            position: Some((line.max(1), column.max(1))),
            ..FileError::new(path, format!("this is not valid JSON: {cause}"))
        })
    }

    /// Loads the other files of a document's package, even if the document has no name yet.
    pub fn load_siblings(&mut self, key: &Path) {
        let Some(home) = self.open.get(key).and_then(|open| open.home.clone()) else { return };
        if let Some(package) = self.packages.get_mut(&home).filter(|it| !it.has_siblings) {
            package.has_siblings = true;
            self.load(&home);
        }
    }

    fn loaded(&self, key: &Path) -> Option<&LoadedPackage> {
        Some(&self.packages.get(self.open.get(key)?.home.as_ref()?)?.loaded)
    }

    /// The package of an open document, and the document's index there. `None` if the document
    /// is excluded or cannot be read.
    pub fn find(&self, key: &Path) -> Option<(&LoadedPackage, usize)> {
        let loaded = self.loaded(key)?;
        Some((loaded, loaded.position(key)?))
    }

    /// Whether `include` matches the path of a document, and `exclude` doesn't.
    pub fn is_benchmark(&self, key: &Path) -> bool {
        self.workspace.is_member(key)
    }

    /// The findings of an open document, or why it cannot be checked.
    pub fn check(&self, key: &Path) -> Result<Vec<Finding>, FileError> {
        if let Some((loaded, file)) = self.find(key) {
            return guard(key, || loaded.package().check(file, loaded.settings(file)));
        }
        self.error(key).cloned().map_or(Ok(Vec::new()), Err)
    }

    fn error(&self, key: &Path) -> Option<&FileError> {
        self.loaded(key)?.errors.iter().find(|it| it.path == key)
    }

    /// What is done with an open document and why, for the log.
    pub fn explain(&self, key: &Path) -> String {
        let settings = match &self.workspace.scopes.of(key).folder {
            Some(folder) => format!("settings from {}", folder.join(SETTINGS_FILE).display()),
            None => format!("no {SETTINGS_FILE}"),
        };
        let Some((loaded, index)) = self.find(key) else {
            return match self.error(key) {
                Some(error) => format!("not checked: {}", error.message),
                None => format!("not checked: `exclude` matches it; {settings}"),
            };
        };
        let document = &loaded.files[index].document;
        let language = document.language().as_str();
        let place = if self.is_benchmark(key) { "inside" } else { "outside" };
        let outcome = match self.workspace.package_of(key) {
            _ if document.facts().names.is_empty() => "no benchmark name found".to_owned(),
            Some(package) => format!(
                "checked with the package {} (files: {})",
                package.display(),
                loaded.files.len()
            ),
            None => format!("checked by itself, as there is no {MANIFEST} above it"),
        };
        format!("{outcome}; read as {language}; {place} `include`; {settings}")
    }
}
