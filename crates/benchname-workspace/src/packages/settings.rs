//! Which `benchname.toml` applies where.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use benchname_lint::{Layer, Settings};
use rustc_hash::FxHashMap;

use crate::files::{FileError, Store};
use crate::sync::lock;

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "benchname.toml";

/// The settings of everything below a folder.
pub(crate) struct Scope {
    /// Where the settings file is, if there is one.
    pub(crate) folder: Option<PathBuf>,
    /// The contents of that file. If it has a mistake, its last valid contents.
    pub(crate) layer: Option<Layer>,
    pub(crate) settings: Settings,
}

pub(crate) struct Scopes {
    /// Where the settings files are read from.
    store: Arc<dyn Store>,
    overrides: Layer,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// A path is quicker to hash as a string.
    by_folder: FxHashMap<OsString, Arc<Scope>>,
    /// The last valid contents of each settings file.
    last_good: FxHashMap<PathBuf, Layer>,
    errors: Vec<FileError>,
}

impl Scopes {
    pub(crate) fn new(store: Arc<dyn Store>, overrides: Layer) -> Self {
        Self { store, overrides, state: Mutex::default() }
    }

    /// Scopes that read the files again, and use the last valid contents of one with a mistake.
    pub(crate) fn renewed(&self, overrides: Layer) -> Self {
        let last_good = lock(&self.state).last_good.clone();
        let state = Mutex::new(State { last_good, ..State::default() });
        Self { store: self.store.clone(), overrides, state }
    }

    pub(crate) fn overrides(&self) -> &Layer {
        &self.overrides
    }

    /// What is wrong with the settings files that were read so far.
    pub(crate) fn errors(&self) -> Vec<FileError> {
        lock(&self.state).errors.clone()
    }

    pub(crate) fn of(&self, file: &Path) -> Arc<Scope> {
        self.below(file.parent().unwrap_or(file), &mut lock(&self.state))
    }

    fn below(&self, folder: &Path, state: &mut State) -> Arc<Scope> {
        if let Some(scope) = state.by_folder.get(folder.as_os_str()) {
            return scope.clone();
        }
        let path = folder.join(SETTINGS_FILE);
        let scope = if folder.is_absolute() && self.store.has(&path) {
            match read(&*self.store, &path) {
                Ok(layer) => drop(state.last_good.insert(path.clone(), layer)),
                Err(error) => state.errors.push(error),
            }
            let layer = state.last_good.get(&path).cloned();
            let settings = Settings::new(&Vec::from_iter(layer.iter().chain([&self.overrides])));
            Arc::new(Scope { folder: Some(folder.to_owned()), layer, settings })
        } else if let Some(parent) = folder.parent() {
            self.below(parent, state)
        } else {
            Arc::new(Scope {
                folder: None,
                layer: None,
                settings: Settings::new(&[&self.overrides]),
            })
        };
        state.by_folder.insert(folder.into(), scope.clone());
        scope
    }
}

fn read(store: &dyn Store, path: &Path) -> Result<Layer, FileError> {
    let text = store.read(path).map_err(|error| FileError::new(path, error))?;
    Layer::from_toml(&text).map_err(|error| FileError {
        position: Some((error.line, error.column)),
        ..FileError::new(path, error.message)
    })
}
