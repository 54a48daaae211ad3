//! The documents that an editor has open, in their packages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use benchname_grammar::Language;
use benchname_lint::{Finding, Layer};

use crate::loaded::Buffer;
use crate::{Job, Loaded, Trouble, Workspace, guard};

/// What tells open documents apart: an absolute path, or for one without a file any relative one.
pub type Key = PathBuf;

/// Open buffers, and the packages that they are in. Changes count from the next [`Self::settle`].
pub struct Session {
    workspace: Workspace,
    open: BTreeMap<Key, Open>,
    /// By the home of their open documents.
    packages: BTreeMap<PathBuf, Home>,
    edited: BTreeSet<Key>,
    /// The files whose packages have to be read again.
    touched: BTreeSet<PathBuf>,
}

struct Open {
    buffer: Buffer,
    /// See [`Workspace::home_of`].
    home: PathBuf,
    /// The settings file that applied when it was last loaded.
    layer: Option<Layer>,
}

struct Home {
    loaded: Loaded,
    /// Siblings are read only once an open document has a name.
    has_siblings: bool,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            workspace: Workspace::new(Layer::default()),
            open: BTreeMap::new(),
            packages: BTreeMap::new(),
            edited: BTreeSet::new(),
            touched: BTreeSet::new(),
        }
    }
}

impl Session {
    /// Lays an editor's settings over those of the files.
    pub fn configure(&mut self, overrides: Layer) {
        self.workspace = self.workspace.renewed(overrides);
        self.touched.extend(self.open.keys().cloned());
    }

    /// Has the settings, and the package of the file at `path`, read again.
    pub fn refresh(&mut self, path: &Path) {
        self.touched.insert(path.to_owned());
    }

    /// A fresh view of the disk under the present settings.
    pub fn workspace(&self) -> Workspace {
        self.workspace.renewed(self.workspace.scopes.overrides().clone())
    }

    /// What is wrong with the settings files of the open documents.
    pub fn settings_troubles(&self) -> Vec<Trouble> {
        self.workspace.settings_troubles()
    }

    /// Puts a buffer in the place of its file.
    pub fn open(&mut self, key: &Path, language: Language, text: &str) {
        let open = Open { buffer: (language, text.into()), home: PathBuf::new(), layer: None };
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

    /// Lets the file on disk count again.
    pub fn close(&mut self, key: &Path) {
        self.open.remove(key);
        self.edited.remove(key);
        self.refresh(key);
    }

    /// Brings the packages up to date. Gives the open documents whose findings may have changed.
    pub fn settle(&mut self) -> Vec<Key> {
        let mut stale = self.look_again();
        let mut changed = stale.clone();
        for key in std::mem::take(&mut self.edited) {
            let home = self.open[&key].home.clone();
            if !stale.contains(&home) && self.update(&key).is_none() {
                stale.insert(home.clone());
            }
            // An open file that `include` doesn't match has a view of the package to itself.
            let views = self
                .packages
                .iter()
                .filter(|it| *it.0 != home && it.1.loaded.position(&key).is_some());
            stale.extend(views.map(|it| it.0.clone()));
            changed.insert(home);
        }
        stale.iter().for_each(|home| self.load(home));
        changed.extend(stale);
        self.open.iter().filter(|it| changed.contains(&it.1.home)).map(|it| it.0.clone()).collect()
    }

    /// Finds each document's package and settings again. Gives the homes that have to be loaded.
    fn look_again(&mut self) -> BTreeSet<PathBuf> {
        let (touched, mut stale) = (std::mem::take(&mut self.touched), BTreeSet::new());
        if touched.is_empty() {
            return stale;
        }
        self.workspace = self.workspace();
        let around =
            |path: &PathBuf| self.workspace.package_of(path).unwrap_or_else(|| path.clone());
        let touched: BTreeSet<_> = touched.iter().map(around).collect();
        for (key, open) in &mut self.open {
            let (home, layer) =
                (self.workspace.home_of(key), self.workspace.scopes.of(key).layer.clone());
            if home != open.home || layer != open.layer || touched.contains(&around(key)) {
                stale.extend([home.clone(), open.home.clone()]);
            }
            (open.home, open.layer) = (home, layer);
        }
        let homes: BTreeSet<_> = self.open.values().map(|open| &open.home).collect();
        self.packages.retain(|home, _| homes.contains(home));
        stale.retain(|home| homes.contains(home));
        stale
    }

    /// Parses again just what changed in one document. `None` if that is not enough.
    fn update(&mut self, key: &Path) -> Option<()> {
        let open = self.open.get(key)?;
        let Home { loaded, has_siblings } = self.packages.get_mut(&open.home)?;
        let index = loaded.position(key)?;
        let document = &mut loaded.files[index].document;
        *document = guard(key, || document.update(&open.buffer.1)).ok()?.ok()?;
        (*has_siblings || document.facts().names.is_empty()).then_some(())
    }

    fn load(&mut self, home: &Path) {
        let targets = self.open.iter().filter(|it| it.1.home == home).map(|it| it.0.clone());
        let job = self.workspace.job(targets.collect());
        let buffer = |path: &Path| self.open.get(path).map(|open| open.buffer.clone());
        let load = |job: &Job, earlier| self.workspace.load_with(job, &buffer, earlier);
        let loaded = match self.packages.remove(home) {
            Some(Home { loaded, has_siblings: true }) => {
                Home { loaded: load(&job, Some(&loaded)), has_siblings: true }
            }
            earlier => {
                let alone = Job { is_complete: true, ..job.clone() };
                let alone = load(&alone, earlier.as_ref().map(|it| &it.loaded));
                let has_siblings = alone.package().names().next().is_some();
                let whole = has_siblings.then(|| load(&job, Some(&alone)));
                Home { loaded: whole.unwrap_or(alone), has_siblings }
            }
        };
        self.packages.insert(home.to_owned(), loaded);
    }

    /// Makes sure that the siblings of a document are there, even if it has no name yet.
    pub fn load_siblings(&mut self, key: &Path) {
        let Some(home) = self.open.get(key).map(|open| open.home.clone()) else { return };
        if let Some(package) = self.packages.get_mut(&home).filter(|it| !it.has_siblings) {
            package.has_siblings = true;
            self.load(&home);
        }
    }

    /// The package of an open document, and the document's index there.
    pub fn find(&self, key: &Path) -> Option<(&Loaded, usize)> {
        let loaded = &self.packages.get(&self.open.get(key)?.home)?.loaded;
        Some((loaded, loaded.position(key)?))
    }

    /// Whether `include` matches the path of a document.
    pub fn is_benchmark(&self, key: &Path) -> bool {
        self.workspace.is_member(key)
    }

    /// The findings of an open document, or why it cannot be checked.
    pub fn check(&self, key: &Path) -> Result<Vec<Finding>, Trouble> {
        if let Some((loaded, file)) = self.find(key) {
            return guard(key, || loaded.package().check(file, loaded.settings(file)));
        }
        let home = self.open.get(key).and_then(|open| self.packages.get(&open.home));
        let mut troubles = home.into_iter().flat_map(|it| &it.loaded.troubles);
        troubles.find(|it| it.path == key).cloned().map_or(Ok(Vec::new()), Err)
    }
}
