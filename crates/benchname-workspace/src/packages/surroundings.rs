//! What a package has besides its benchmarks, read when a rule asks for it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use benchname_lint::Surroundings;
use benchname_source::{Method, OWN_PACKAGE, PackageNames, exported_methods};
use path_clean::PathClean;
use rustc_hash::FxHashMap;

use crate::files::{Depth, MANIFEST, Store};
use crate::sync::lock;

pub(crate) struct Folder {
    pub(crate) path: Option<PathBuf>,
    store: Arc<dyn Store>,
    names: Arc<Mutex<FxHashMap<PathBuf, Option<String>>>>,
    methods: OnceLock<Vec<Method>>,
}

impl Folder {
    pub(crate) fn new(store: Arc<dyn Store>, path: Option<PathBuf>) -> Self {
        Self { path, store, names: Arc::default(), methods: OnceLock::new() }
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
            lock(&names).entry(path).or_insert_with_key(|path| name_in(&*store, path)).clone()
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
}

fn name_in(store: &dyn Store, path: &Path) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Manifest {
        name: String,
    }
    let text = store.read(path).ok()?;
    serde_json::from_str::<Manifest>(text.trim_start_matches('\u{FEFF}')).ok().map(|it| it.name)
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

    fn methods(&self) -> &[Method] {
        self.methods.get_or_init(|| {
            let Some(lib) = self.path.as_ref().map(|path| path.join("lib")) else {
                return Vec::new();
            };
            let mut paths: Vec<_> =
                self.store.sources(&lib, Depth::Folder).into_iter().flatten().collect();
            paths.retain(|path| path.extension() == Some("js".as_ref()));
            paths.sort();
            let texts = paths.iter().filter_map(|path| self.store.read(path).ok());
            texts.flat_map(|text| exported_methods(&text).unwrap_or_default()).collect()
        })
    }
}
