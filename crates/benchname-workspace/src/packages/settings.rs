//! Which `benchname.toml` applies where.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use benchname_lint::{Layer, Settings};
use rustc_hash::FxHashMap;

use super::per_folder::PerFolder;
use crate::files::{FileError, Store};
use crate::sync::lock;

/// The name of the settings file.
pub const SETTINGS_FILE: &str = "benchname.toml";

/// The flags or the editor's settings, which override the files, or the mistake in them.
pub(crate) type Overrides = PerFolder<Result<Layer, String>>;

/// The settings of everything below a folder.
pub(crate) struct FolderSettings {
    /// Where the settings file is, if there is one.
    pub(crate) folder: Option<PathBuf>,
    /// The contents of that file. `None` if it has a mistake.
    file: Option<Layer>,
    overrides: Result<Layer, String>,
    /// Made without the layers that have a mistake.
    pub(crate) settings: Settings,
}

impl FolderSettings {
    fn new(folder: Option<PathBuf>, file: Option<Layer>, overrides: Result<Layer, String>) -> Self {
        let settings = Settings::new(&Vec::from_iter(file.iter().chain(&overrides)));
        Self { folder, file, overrides, settings }
    }

    /// Says which of the settings have a mistake, if any do. Nothing may be checked under those.
    pub(crate) fn mistake(&self) -> Option<String> {
        match (&self.folder, &self.file, &self.overrides) {
            (Some(folder), None, _) => {
                Some(format!("{} has a mistake", folder.join(SETTINGS_FILE).display()))
            }
            _ => self.editor_mistake(),
        }
    }

    /// The mistake in the editor's settings. It has no file of its own to be shown in.
    pub(crate) fn editor_mistake(&self) -> Option<String> {
        let mistake = self.overrides.as_ref().err()?;
        Some(format!("the editor's settings for benchname have a mistake: {mistake}"))
    }
}

impl PartialEq for FolderSettings {
    fn eq(&self, other: &Self) -> bool {
        self.folder == other.folder && self.file == other.file && self.overrides == other.overrides
    }
}

/// Reads settings files, and caches the result for each folder.
pub(crate) struct SettingsCache {
    /// Where the settings files are read from.
    store: Arc<dyn Store>,
    overrides: Overrides,
    state: Mutex<ReadSoFar>,
}

#[derive(Default)]
struct ReadSoFar {
    /// A path is quicker to hash as a string.
    by_folder: FxHashMap<OsString, Arc<FolderSettings>>,
    errors: Vec<FileError>,
}

impl SettingsCache {
    pub(crate) fn new(store: Arc<dyn Store>, overrides: Overrides) -> Self {
        Self { store, overrides, state: Mutex::default() }
    }

    /// What is wrong with the settings files that were read so far.
    pub(crate) fn errors(&self) -> Vec<FileError> {
        lock(&self.state).errors.clone()
    }

    pub(crate) fn of(&self, file: &Path) -> Arc<FolderSettings> {
        self.below(file.parent().unwrap_or(file), &mut lock(&self.state))
    }

    fn below(&self, folder: &Path, state: &mut ReadSoFar) -> Arc<FolderSettings> {
        if let Some(scope) = state.by_folder.get(folder.as_os_str()) {
            return scope.clone();
        }
        let path = folder.join(SETTINGS_FILE);
        let scope_with = |location, file| {
            Arc::new(FolderSettings::new(location, file, self.overrides.at(folder).clone()))
        };
        let scope = if folder.is_absolute() && self.store.has(&path) {
            let file = read(&*self.store, &path).map_err(|error| state.errors.push(error));
            scope_with(Some(folder.to_owned()), file.ok())
        } else if let Some(parent) = folder.parent() {
            let outer = self.below(parent, state);
            if self.overrides.folders.contains_key(folder) {
                scope_with(outer.folder.clone(), outer.file.clone())
            } else {
                outer
            }
        } else {
            scope_with(None, None)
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
