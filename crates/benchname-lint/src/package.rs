//! A package as the rules see it. Facts about it are computed lazily, and kept.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;

use benchname_source::{Expansion, LineIndex, Method, Template};
use rustc_hash::FxHashMap;

use crate::cases::{Cases, NameId};
use crate::file::File;
use crate::settings::Settings;
use crate::suppression::Suppressions;
use crate::vocabulary::Habits;

/// What a package has besides its benchmarks. Rules ask only when they are about to report.
pub trait Surroundings {
    /// The folder of the package, if the files are in one.
    fn folder(&self) -> Option<&Path>;
    /// The name in its `package.json`.
    fn name(&self) -> Option<String>;
    /// Whether the folder beside it that is called `name` is a package.
    fn has_sibling(&self, name: &str) -> bool;
    /// The methods that the files in `lib` define: all, or at least any called `word`.
    fn methods(&self, word: Option<&str>) -> Vec<Method>;
}

/// The benchmark files of one package, in all languages.
pub struct Package<'p> {
    /// The files.
    pub files: &'p [File],
    /// The rest of the package.
    pub surroundings: &'p dyn Surroundings,
    habits: OnceCell<Habits<'p>>,
    /// Keyed by the `libraries` setting, which may differ between files.
    cases: RefCell<FxHashMap<Vec<String>, Rc<Cases<'p>>>>,
    caches: Vec<FileCache<'p>>,
    /// For each text that several names print: those names, each with its expansion.
    pub(crate) twins: OnceCell<FxHashMap<&'p str, Vec<(NameId, &'p Expansion)>>>,
}

/// The facts about one file that are computed lazily.
#[derive(Default)]
struct FileCache<'p> {
    lines: OnceCell<LineIndex<'p>>,
    suppressions: OnceCell<Suppressions<'p>>,
}

impl<'p> Package<'p> {
    /// The package of `files`.
    pub fn new(files: &'p [File], surroundings: &'p dyn Surroundings) -> Self {
        let caches = files.iter().map(|_| FileCache::default()).collect();
        Self {
            files,
            surroundings,
            caches,
            cases: RefCell::default(),
            habits: OnceCell::new(),
            twins: OnceCell::new(),
        }
    }

    /// Every name of every file.
    pub fn names(&self) -> impl Iterator<Item = (NameId, &'p Template)> + use<'p> {
        self.files.iter().enumerate().flat_map(|(file, it)| {
            it.names().iter().enumerate().map(move |(index, name)| ((file, index), name))
        })
    }

    /// The name with this index.
    pub fn name(&self, (file, index): NameId) -> &'p Template {
        &self.files[file].names()[index]
    }

    pub(crate) fn habits(&self) -> &Habits<'p> {
        self.habits.get_or_init(|| Habits::new(self.names().map(|(_, name)| name)))
    }

    pub(crate) fn cases(&self, settings: &Settings) -> Rc<Cases<'p>> {
        let (libraries, mut known) = (&settings.libraries, self.cases.borrow_mut());
        if !known.contains_key(libraries) {
            let cases = Cases::new(self.files, libraries, || self.surroundings.name());
            known.insert(libraries.clone(), Rc::new(cases));
        }
        known[libraries].clone()
    }

    pub(crate) fn lines(&self, file: usize) -> &LineIndex<'p> {
        self.caches[file].lines.get_or_init(|| LineIndex::new(self.files[file].document.text()))
    }

    pub(crate) fn suppressions(&self, file: usize) -> &Suppressions<'p> {
        let document = &self.files[file].document;
        self.caches[file].suppressions.get_or_init(|| Suppressions::read(document))
    }
}
