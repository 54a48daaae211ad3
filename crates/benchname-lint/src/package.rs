//! A package as the rules see it. Facts about it are computed lazily, and kept.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;

use benchname_source::{Expansion, LineIndex, Method, Template};
use rustc_hash::FxHashMap;

use crate::cases::{Cases, NameId};
use crate::description::{Description, Place};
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
    /// The methods and properties that the files in `lib` define.
    fn methods(&self) -> &[Method];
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
    by_text: OnceCell<FxHashMap<&'p str, Vec<(NameId, &'p Expansion)>>>,
    /// How many names feed a parameter with a value of some meaning.
    feeds: OnceCell<FxHashMap<(&'p str, &'p str), usize>>,
}

/// The facts about one file that are computed lazily.
#[derive(Default)]
struct FileCache<'p> {
    lines: OnceCell<LineIndex<'p>>,
    suppressions: OnceCell<Suppressions<'p>>,
    place: OnceCell<Rc<Place>>,
    descriptions: OnceCell<Vec<Description<'p>>>,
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
            by_text: OnceCell::new(),
            feeds: OnceCell::new(),
        }
    }

    /// Every name of every file.
    pub fn names(&self) -> impl Iterator<Item = (NameId, &'p Template)> + use<'p> {
        self.files.iter().enumerate().flat_map(|(file, content)| {
            content.names().iter().enumerate().map(move |(index, name)| ((file, index), name))
        })
    }

    /// The name with this index.
    pub fn name(&self, (file, index): NameId) -> &'p Template {
        &self.files[file].names()[index]
    }

    /// The description of the benchmark that has this name.
    pub(crate) fn describe(&self, (index, name): NameId) -> &Description<'p> {
        let file = &self.files[index];
        let describe = |name| Description::new(file, name, self.place(index).clone());
        &self.caches[index].descriptions.get_or_init(|| file.names().iter().map(describe).collect())
            [name]
    }

    pub(crate) fn place(&self, file: usize) -> &Rc<Place> {
        self.caches[file].place.get_or_init(|| Rc::new(Place::new(&self.files[file], self.files)))
    }

    /// The name of the package's folder.
    pub(crate) fn folder_name(&self) -> Option<&'p str> {
        self.surroundings.folder()?.file_name()?.to_str()
    }

    /// True if the package defines `word`, on its main export or on instances of that.
    pub(crate) fn defines(&self, word: &str) -> bool {
        self.surroundings.methods().iter().any(|method| method.name == word)
    }

    /// True if `word` is a member of the main export itself.
    pub(crate) fn exports(&self, word: &str) -> bool {
        self.surroundings
            .methods()
            .iter()
            .any(|method| method.name == word && !method.is_of_instances)
    }

    /// How many names feed `parameter` with a value that has this `meaning`.
    pub(crate) fn feed_count(&self, parameter: &str, meaning: &str) -> usize {
        let feeds: &FxHashMap<(&str, &str), _> = self.feeds.get_or_init(|| {
            let mut feeds = FxHashMap::default();
            for parameter in self.names().flat_map(|(id, _)| &self.describe(id).parameters) {
                if let Some(meaning) = parameter.meaning() {
                    *feeds.entry((parameter.name, meaning)).or_default() += 1;
                }
            }
            feeds
        });
        feeds.get(&(parameter, meaning)).copied().unwrap_or(0)
    }

    /// The other names that print what `id` prints, and that run whenever it does. Each comes with
    /// the expansion of `id` that it collides with.
    pub(crate) fn collisions(&self, id: NameId) -> impl Iterator<Item = (NameId, &'p Expansion)> {
        /// How many names with one text are looked at.
        const MOST_COMPARED: usize = 16;
        let by_text = self.by_text.get_or_init(|| {
            let mut by_text = FxHashMap::<_, Vec<_>>::default();
            for (id, name) in self.names() {
                let file = &self.files[id.0];
                if file.is_well_formed(name) && file.document.facts().limit.is_none() {
                    for printed in name.expansions.iter().filter(|printed| printed.is_known()) {
                        by_text.entry(&*printed.text).or_default().push((id, printed));
                    }
                }
            }
            by_text.retain(|_, names| names.len() > 1);
            by_text
        });
        self.name(id).expansions.iter().filter(|own| own.is_known()).flat_map(move |own| {
            let others = by_text.get(&*own.text).into_iter().flatten().take(MOST_COMPARED);
            let both_run = move |&&(other, theirs): &&(NameId, &Expansion)| match other.0 == id.0 {
                true => other != id && own.runs_with(theirs),
                false => own.is_certain() && theirs.is_certain(),
            };
            others.filter(both_run).map(move |&(other, _)| (other, own))
        })
    }

    /// Another benchmark in the same folder that has the name and the code of `id`.
    pub(crate) fn copy_of(&self, id: NameId) -> Option<NameId> {
        let folder = |file: usize| self.files[file].path.parent();
        let first = self.name(id).expansions.first()?;
        let others = self
            .collisions(id)
            .take_while(|(_, own)| std::ptr::eq(*own, first))
            .map(|(other, _)| other);
        others
            .filter(|other| folder(other.0) == folder(id.0))
            .find(|&other| self.describe(id).code.is_same_as(self.describe(other).code))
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
