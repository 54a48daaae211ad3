//! The documents that an editor has open, in their packages.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use benchname_grammar::Language;
use benchname_lint::Finding;

use super::closed_files::{LocatedFinding, ShownFindings};
use super::config::{Config, DiagnosticScope, EditorSettings, POLL_INTERVAL};
use super::index::{Locator, NameIndex};
use super::open_file::{DocumentKey, OpenFile};
use super::open_package::{Demand, OpenPackage};
use super::scan::ScanResult;
use super::scanner::{Listener, ScanThread};
use crate::files::{FileError, IGNORE_FILE, MANIFEST, WatchedDisk, guard, language_of_path};
use crate::packages::{LoadedPackage, PerFolder, SETTINGS_FILE, Workspace};

/// The files that say which package a benchmark is in, and which files are benchmarks.
const PROJECT_FILES: [&str; 3] = [MANIFEST, SETTINGS_FILE, IGNORE_FILE];

/// Open buffers, and the packages that they are in. Changes apply at the next [`Self::settle`].
///
/// Whatever was read from disk is polled, so file events only make an update come sooner.
pub struct Session {
    config: Config,
    open: BTreeMap<DocumentKey, OpenFile>,
    /// The open `package.json` files. They only bring their packages into scope.
    open_manifests: BTreeSet<PathBuf>,
    /// Keyed by [`OpenFile::home`].
    packages: BTreeMap<PathBuf, OpenPackage>,
    /// Finds the package and the settings of each open file.
    layout: Workspace,
    /// What `layout` has read.
    layout_disk: Arc<WatchedDisk>,
    scanner: ScanThread,
    scanned: ScanResult,
    shown: ShownFindings,
    next_poll: Instant,
    pending: Pending,
    /// Whether `shown` may differ from the findings in closed files.
    has_closed_changes: bool,
}

/// The work for the next [`Session::settle`].
#[derive(Default)]
struct Pending {
    has_new_config: bool,
    needs_layout: bool,
    edited: BTreeSet<DocumentKey>,
    /// The files that were opened or closed.
    replaced: BTreeSet<DocumentKey>,
    /// The homes of the packages to load again.
    stale: BTreeSet<PathBuf>,
}

impl Session {
    /// An empty session. `locator` gives the positions in the index and in closed files.
    pub fn new(locator: Locator, listener: Arc<dyn Listener>) -> Self {
        let (config, layout_disk) = (Config::default(), Arc::default());
        Self {
            layout: config.workspace(&layout_disk),
            layout_disk,
            config,
            open: BTreeMap::new(),
            open_manifests: BTreeSet::new(),
            packages: BTreeMap::new(),
            scanner: ScanThread::new(NameIndex::new(locator), listener),
            scanned: ScanResult::default(),
            shown: ShownFindings::default(),
            next_poll: Instant::now(),
            pending: Pending::default(),
            has_closed_changes: false,
        }
    }

    /// Sets the editor's settings.
    pub fn configure(&mut self, settings: PerFolder<EditorSettings>) {
        self.pending.has_new_config |= settings != self.config.settings;
        self.config.settings = settings;
    }

    /// The folders of the workspace.
    pub fn folders(&self) -> &BTreeSet<PathBuf> {
        &self.config.folders
    }

    /// Adds folders to the workspace, and removes others.
    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.config.folders.retain(|folder| !removed.contains(folder));
        self.config.folders.extend(added);
        self.pending.has_new_config = true;
    }

    /// Whether the editor shows findings for `file` as a closed file.
    pub fn has_closed_findings(&self, file: &Path) -> bool {
        self.shown.has(file)
    }

    /// Uses a buffer in the place of its file.
    pub fn open(&mut self, key: &Path, language: Language, text: &str) {
        self.open.insert(key.to_owned(), OpenFile::new(language, text.into()));
        self.note_replaced(key);
    }

    /// Notes that the editor has opened or closed a `package.json`. It is read from disk either way.
    pub fn set_manifest_open(&mut self, path: &Path, is_open: bool) {
        if is_open {
            self.open_manifests.insert(path.to_owned());
        } else {
            self.open_manifests.remove(path);
        }
        self.pending.needs_layout = true;
    }

    /// Gives an open buffer new text.
    pub fn edit(&mut self, key: &Path, text: &str) {
        let Some(file) = self.open.get_mut(key) else { return };
        self.pending.needs_layout |= file.edit(text);
        self.pending.edited.insert(key.to_owned());
    }

    /// The editor has written a buffer to its file.
    pub fn save(&mut self, key: &Path) {
        if let Some(file) = self.open.get_mut(key) {
            file.mark_saved();
            // The file may have been moved away before the editor's message arrived.
            self.pending.needs_layout |= file.is_orphan();
        }
        self.poll_soon();
    }

    /// Goes back to the file on disk. The caller clears the editor's findings for it.
    pub fn close(&mut self, key: &Path) {
        self.open.remove(key);
        self.pending.edited.remove(key);
        self.scanner.index.set_buffer(key, None);
        self.scanner.note_change();
        self.note_replaced(key);
    }

    fn note_replaced(&mut self, key: &Path) {
        self.pending.replaced.insert(key.to_owned());
        self.pending.needs_layout = true;
        self.next_poll = Instant::now();
        self.shown.forget(key);
    }

    /// The editor has seen that `path` was created, changed or deleted.
    pub fn note_event(&mut self, path: &Path) {
        // A compiler's output doesn't matter. A path that is gone may have been a folder.
        let is_project_file = PROJECT_FILES.iter().any(|name| path.ends_with(name));
        if is_project_file || language_of_path(path).is_some() || !path.is_file() {
            tracing::debug!("{}: changed on disk", path.display());
            self.poll_soon();
        }
    }

    fn poll_soon(&mut self) {
        self.next_poll = Instant::now();
        self.scanner.note_change();
    }

    /// Has the next [`Self::settle`] take in every change to the package and the settings of `key`.
    /// Returns whether there is one. A very large package is searched for new files only if
    /// `needs_all_files` is set.
    pub fn poll_package(&mut self, key: &Path, needs_all_files: bool) -> bool {
        self.pending.needs_layout |= self.layout_disk.has_changed();
        if let Some((home, package)) = self.package_entry(key) {
            if needs_all_files {
                package.refresh_listing();
            }
            if package.is_stale() {
                self.pending.stale.insert(home.clone());
            }
        }
        self.pending.needs_layout || !self.pending.stale.is_empty()
    }

    /// When [`Self::settle`] has to be called even if the editor sends nothing.
    pub fn deadline(&self) -> Instant {
        self.next_poll
    }

    fn poll(&mut self) {
        self.next_poll = Instant::now() + POLL_INTERVAL;
        let has_new_layout = self.layout_disk.has_changed();
        let stale = self.packages.iter().filter(|(_, package)| package.is_stale());
        self.pending.stale.extend(stale.map(|(home, _)| home.clone()));
        self.pending.needs_layout |= has_new_layout;
        if has_new_layout || !self.pending.stale.is_empty() {
            self.scanner.note_change();
        }
    }

    /// Brings the packages up to date. Returns the open documents whose findings may have changed.
    pub fn settle(&mut self) -> BTreeSet<DocumentKey> {
        if self.next_poll <= Instant::now() {
            self.poll();
        }
        let Pending { has_new_config, needs_layout, edited, replaced, mut stale } =
            take(&mut self.pending);
        if has_new_config {
            self.packages.values_mut().for_each(OpenPackage::drop_listing);
            stale.extend(self.packages.keys().cloned());
        }
        let mut keys = BTreeSet::new();
        if needs_layout || has_new_config {
            keys = self.lay_out(&mut stale);
        }
        for (home, package) in &mut self.packages {
            // A file that is not one of a package's benchmarks has its own copy of the package.
            let is_in =
                |key: &&DocumentKey| package.demand.open.contains(key) || package.contains(key);
            let mut is_stale = stale.contains(home) || replaced.iter().any(|key| is_in(&key));
            let edited: Vec<_> = edited.iter().filter(is_in).collect();
            for &key in &edited {
                is_stale = is_stale || !package.update(key, &self.open[key].buffer.1);
            }
            if is_stale {
                package.load(&self.config, &self.open);
            }
            if is_stale || !edited.is_empty() {
                keys.extend(package.demand.open.iter().cloned());
            }
        }
        // An excluded file has no package, but the editor still expects a list for it.
        keys.extend(edited.into_iter().chain(replaced).filter(|key| self.open.contains_key(key)));
        self.update_index(&keys, has_new_config);
        keys
    }

    /// Looks up each open file's package again. Adds the homes of the packages to load to `stale`,
    /// and returns the files that have moved.
    fn lay_out(&mut self, stale: &mut BTreeSet<PathBuf>) -> BTreeSet<DocumentKey> {
        let mut moved = BTreeSet::new();
        self.layout_disk.forget_all();
        self.layout = self.config.workspace(&self.layout_disk);
        let mut demands: BTreeMap<PathBuf, Demand> = BTreeMap::new();
        for (key, file) in &mut self.open {
            if file.locate(key, &self.layout) {
                moved.insert(key.clone());
            }
            if let Some(home) = file.home.clone() {
                demands.entry(home).or_default().open.push(key.clone());
            }
        }
        let sources = self.open.iter().filter(|(_, file)| file.home.is_some()).map(|(key, _)| key);
        for key in sources.chain(&self.open_manifests) {
            if let Some(package) = self.layout.package_of(key)
                && self.config.scope_at(key) != DiagnosticScope::File
            {
                demands.entry(package).or_default().checks_closed = true;
            }
        }
        // This reads their settings, so that a mistake is reported before any file is opened.
        for folder in &self.config.folders {
            self.layout.scopes.of(&folder.join(MANIFEST));
        }
        self.has_closed_changes = true;
        self.packages.retain(|home, _| demands.contains_key(home));
        for (home, demand) in demands {
            let package = self.packages.entry(home.clone()).or_insert(OpenPackage::new(&home));
            if package.demand != demand {
                package.demand = demand;
                stale.insert(home);
            }
        }
        moved
    }

    fn update_index(&mut self, keys: &BTreeSet<DocumentKey>, has_new_config: bool) {
        let mut has_names = false;
        for key in keys {
            let found = self.find(key);
            has_names |= found.is_some_and(|(loaded, index)| {
                !loaded.files[index].document.facts().names.is_empty()
            });
            let is_indexed = found.is_some() && !self.open[key].is_orphan();
            self.scanner.index.set_buffer(key, if is_indexed { found } else { None });
        }
        self.scanner.settle(&self.config, has_new_config, has_names);
        if let Some(outcome) = self.scanner.take_outcome() {
            (self.scanned, self.has_closed_changes) = (outcome, true);
        }
    }

    /// The closed files whose findings have changed since the last call, with their new findings.
    /// Those in the package of `typed`, a document with a half-typed name, are left for later.
    pub fn closed_changes(
        &mut self,
        typed: Option<&Path>,
    ) -> BTreeMap<PathBuf, Vec<LocatedFinding>> {
        let typed_home = typed.and_then(|key| self.open.get(key)?.home.as_ref());
        let is_closed = |file: &Path| !self.open.contains_key(file);
        for (home, package) in &mut self.packages {
            if Some(home) != typed_home {
                self.has_closed_changes |=
                    package.check_closed(self.scanner.index.locator, is_closed);
            }
        }
        if !take(&mut self.has_closed_changes) {
            return BTreeMap::new();
        }
        // A package in memory has the unsaved buffers, and is newer than the scan.
        let is_in_memory = |home| self.packages.get(home).is_some_and(OpenPackage::covers_closed);
        let scanned = self.scanned.problems.iter().filter(|(home, _)| !is_in_memory(*home));
        let scanned = scanned.flat_map(|(_, problems)| problems.iter());
        let in_memory = self.packages.values().flat_map(|package| &package.closed_problems);
        self.shown.update(scanned.chain(in_memory).filter(|(file, _)| is_closed(file)).collect())
    }

    /// The names of the workspace. It may be out of date, or still incomplete.
    pub fn index(&self) -> &NameIndex {
        &self.scanner.index
    }

    /// Brings the index up to date in the background, and then calls `on_done`.
    pub fn refresh_index(&mut self, on_done: impl FnOnce() + Send + 'static) {
        self.scanner.request(&self.config, Some(Box::new(on_done)));
    }

    /// Has an old index brought up to date for later completions. Loads the other files of the
    /// document's package if that wasn't done yet, since it has no name, and then returns true.
    pub fn prepare_completion(&mut self, key: &Path) -> bool {
        self.scanner.refresh_for_completion(&self.config);
        let Some(home) = self.open.get(key).and_then(|file| file.home.as_ref()) else {
            return false;
        };
        let Some(package) = self.packages.get_mut(home) else { return false };
        if package.has_siblings {
            return false;
        }
        package.has_siblings = true;
        package.load(&self.config, &self.open);
        true
    }

    /// What is wrong with the files that findings depend on, other than benchmarks: settings
    /// files, `package.json` files and modules.
    pub fn project_errors(&self) -> Vec<FileError> {
        let mut errors = BTreeSet::from_iter(self.layout.settings_errors());
        errors.extend(self.packages.values().flat_map(OpenPackage::project_errors));
        errors.extend(self.scanned.project_errors.iter().cloned());
        Vec::from_iter(errors)
    }

    fn package_entry(&self, key: &Path) -> Option<(&PathBuf, &OpenPackage)> {
        self.packages.get_key_value(self.open.get(key)?.home.as_ref()?)
    }

    /// The package of an open document, and the document's index there. `None` if the document
    /// is excluded or cannot be read, or if its settings have a mistake.
    pub fn find(&self, key: &Path) -> Option<(&LoadedPackage, usize)> {
        let loaded = self.package_entry(key)?.1.checkable()?;
        Some((loaded, loaded.position(key)?))
    }

    /// The findings of an open document, or a problem that says why it is not checked.
    pub fn check(&self, key: &Path) -> Result<Vec<Finding>, LocatedFinding> {
        if let Some((loaded, file)) = self.find(key) {
            let findings = guard(key, || loaded.package().check(file, loaded.settings(file)));
            return findings.map_err(|error| LocatedFinding::unchecked(&error.message));
        }
        // Outside `include`, a file with no known name is most likely no benchmark.
        if let Some((_, package)) = self.package_entry(key)
            && (self.layout.is_member(key) || package.has_name_in(key))
            && let Some(problem) = package.why_unchecked(key)
        {
            return Err(problem);
        }
        Ok(Vec::new())
    }

    /// What is done with an open document and why, for the log.
    pub fn explain(&self, key: &Path) -> String {
        let settings = match &self.layout.scopes.of(key).folder {
            Some(folder) => format!("settings from {}", folder.join(SETTINGS_FILE).display()),
            None => format!("no {SETTINGS_FILE}"),
        };
        let Some((loaded, index)) = self.find(key) else {
            return match self.package_entry(key).and_then(|(_, package)| package.why_unchecked(key))
            {
                Some(problem) => problem.message,
                None => format!("not checked: `exclude` matches it; {settings}"),
            };
        };
        let document = &loaded.files[index].document;
        let language = document.language().as_str();
        let place = if self.layout.is_member(key) { "inside" } else { "outside" };
        let outcome = match self.layout.package_of(key) {
            _ if document.facts().names.is_empty() => "no benchmark name found".to_owned(),
            Some(package) => {
                let (package, files) = (package.display(), loaded.files.len());
                format!("checked with the package {package} (files: {files})")
            }
            None => format!("checked by itself, as there is no {MANIFEST} above it"),
        };
        let is_orphan = self.open[key].is_orphan();
        let orphan = if is_orphan { "; not on disk, so other files ignore it" } else { "" };
        format!("{outcome}; read as {language}; {place} `include`; {settings}{orphan}")
    }
}
