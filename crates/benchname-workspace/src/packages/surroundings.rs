//! What a package has besides its benchmarks, read when a rule asks for it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use benchname_lint::Surroundings;
use benchname_source::{Library, OWN_PACKAGE, PackageNames, SourceError};
use path_clean::PathClean;
use rustc_hash::FxHashMap;

use crate::files::{Depth, FileError, MANIFEST, Store};
use crate::sync::lock;

/// The name in a `package.json`. `None` if there is no such file, or it has no name.
type PackageName = Result<Option<String>, FileError>;

pub(crate) struct Folder {
    pub(crate) path: Option<PathBuf>,
    store: Arc<dyn Store>,
    /// Keyed by the path of a `package.json`.
    names: Arc<Mutex<FxHashMap<PathBuf, PackageName>>>,
    library: OnceLock<Library>,
    /// The modules that a rule asked for, and did not get.
    module_errors: Mutex<BTreeSet<FileError>>,
}

impl Folder {
    pub(crate) fn new(store: Arc<dyn Store>, path: Option<PathBuf>) -> Self {
        let (names, library, module_errors) = Default::default();
        Self { path, store, names, library, module_errors }
    }

    /// How the document at `file` finds the name in a `package.json`.
    pub(crate) fn names_for(&self, file: &Path) -> Arc<PackageNames> {
        let (store, names) = (self.store.clone(), self.names.clone());
        let folder = file.parent().filter(|it| it.is_absolute()).map(Path::to_owned);
        let own = self.path.as_ref().map(|it| it.join(MANIFEST));
        Arc::new(move |relative| {
            let path = if relative == OWN_PACKAGE {
                own.clone()?
            } else {
                folder.as_ref()?.join(relative).clean()
            };
            let mut names = lock(&names);
            names.entry(path).or_insert_with_key(|path| name_in(&*store, path)).clone().ok()?
        })
    }

    /// Whether each `package.json` that was asked for still has the same name.
    pub(crate) fn names_hold(&self) -> bool {
        lock(&self.names).iter().all(|(path, name)| name_in(&*self.store, path) == *name)
    }

    /// Goes on with the names of `earlier`, which the documents read with it still use.
    pub(crate) fn inherit(&mut self, earlier: &Self) {
        self.names = earlier.names.clone();
    }

    /// The files that were asked for so far and could not be read. The package's own
    /// `package.json` always counts as asked for.
    pub(crate) fn errors(&self) -> BTreeSet<FileError> {
        self.name();
        let mut errors = lock(&self.module_errors).clone();
        errors.extend(lock(&self.names).values().filter_map(|name| name.clone().err()));
        errors
    }

    /// The name and the text of the module at `path`. A failure is kept for [`Self::errors`].
    fn read_module(&self, path: PathBuf) -> Option<(String, String)> {
        let cause = match self.store.read(&path) {
            Ok(text) if text.contains('\0') => SourceError::Binary.to_string(),
            Ok(text) => return Some((path.file_name()?.to_string_lossy().into_owned(), text)),
            Err(error) => error.to_string(),
        };
        lock(&self.module_errors).insert(FileError::new(&path, cause));
        None
    }

    /// The JavaScript files directly in `lib`, sorted.
    fn modules(&self) -> Vec<PathBuf> {
        let Some(lib) = self.path.as_ref().map(|path| path.join("lib")) else {
            return Vec::new();
        };
        let mut paths = Vec::new();
        for entry in self.store.sources(&lib, Depth::Folder) {
            match entry {
                Ok(path) if path.extension() == Some("js".as_ref()) => paths.push(path),
                Err(error) if self.store.has(&lib) => _ = lock(&self.module_errors).insert(error),
                _ => {}
            }
        }
        paths.sort();
        paths
    }
}

fn name_in(store: &dyn Store, path: &Path) -> PackageName {
    #[derive(serde::Deserialize)]
    #[serde(expecting = "an object")]
    struct PackageJson {
        name: Option<String>,
    }
    let text = match store.read(path) {
        Ok(text) => text,
        Err(_) if !store.has(path) => return Ok(None),
        Err(error) => return Err(FileError::new(path, error)),
    };
    match serde_json::from_str::<PackageJson>(text.trim_start_matches('\u{FEFF}')) {
        Ok(json) => Ok(json.name),
        Err(error) => Err(json_error(path, &error)),
    }
}

fn json_error(path: &Path, error: &serde_json::Error) -> FileError {
    let (line, column) = (error.line(), error.column());
    let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
    let expected = if error.is_data() { "a valid package.json" } else { "valid JSON" };
    FileError {
        position: Some((line.max(1), column.max(1))),
        ..FileError::new(path, format!("this is not {expected}: {cause}"))
    }
}

impl Surroundings for Folder {
    fn folder(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    fn name(&self) -> Option<String> {
        self.names_for(&self.path.as_ref()?.join(MANIFEST))(MANIFEST)
    }

    fn has_sibling(&self, name: &str) -> bool {
        let parent = self.path.as_deref().and_then(Path::parent);
        parent.is_some_and(|parent| self.store.has(&parent.join(name).join(MANIFEST)))
    }

    fn library(&self) -> &Library {
        self.library.get_or_init(|| {
            Library::new(self.modules().into_iter().filter_map(|path| self.read_module(path)))
        })
    }
}
