//! The documents that an editor has open, in their packages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchname_grammar::Language;
use benchname_lint::{Finding, Layer};

use crate::disk::Disk;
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
    /// Whether the disk has to be looked at again.
    is_stale: bool,
}

struct Open {
    buffer: Buffer,
    home: PathBuf,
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
            is_stale: false,
        }
    }
}

impl Session {
    /// Lays an editor's settings over those of the files.
    pub fn configure(&mut self, overrides: Layer) {
        let scopes = Arc::new(self.workspace.scopes.renewed(overrides));
        self.workspace = Workspace::over(Arc::new(Disk), scopes);
        self.is_stale = true;
    }

    /// Has files and settings read again.
    pub fn refresh(&mut self) {
        self.configure(self.workspace.scopes.overrides().clone());
    }

    /// A view of the disk under the present settings, for work in the background.
    pub fn workspace(&self) -> Workspace {
        let scopes = &self.workspace.scopes;
        Workspace::over(Arc::new(Disk), Arc::new(scopes.renewed(scopes.overrides().clone())))
    }

    /// What is wrong with the settings files of the open documents.
    pub fn settings_troubles(&self) -> Vec<Trouble> {
        self.workspace.settings_troubles()
    }

    /// Puts a buffer in the place of its file.
    pub fn open(&mut self, key: &Path, language: Language, text: &str) {
        let open = Open { buffer: (language, text.into()), home: PathBuf::new() };
        self.open.insert(key.to_owned(), open);
        self.edited.insert(key.to_owned());
        self.refresh();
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
        self.refresh();
    }

    /// Brings the packages up to date. Gives the open documents whose findings may have changed.
    pub fn settle(&mut self) -> Vec<Key> {
        let mut homes = BTreeSet::new();
        let edited = std::mem::take(&mut self.edited);
        if std::mem::take(&mut self.is_stale) {
            for (key, open) in &mut self.open {
                open.home = self.workspace.home_of(key);
                homes.insert(open.home.clone());
            }
            self.packages.retain(|home, _| homes.contains(home));
            homes.iter().for_each(|home| self.load(home));
        } else {
            for key in edited {
                let home = self.open[&key].home.clone();
                if self.update(&key).is_none() {
                    self.load(&home);
                }
                homes.insert(home);
            }
        }
        self.open.iter().filter(|it| homes.contains(&it.1.home)).map(|it| it.0.clone()).collect()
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
