//! A package as the rules see it. Facts about it are computed lazily, and kept.

mod cases;
mod counterparts;
mod habits;
mod index;

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;

use benchname_grammar::Language;
use benchname_source::{Expansion, Library, LineIndex, Template};
use rustc_hash::FxHashMap;

pub(crate) use self::cases::{Cases, MOST_COMPARED, SearchArea};
pub use self::counterparts::{Counterpart, Relation};
pub(crate) use self::habits::parameter_names;
pub use self::index::NameId;

use self::habits::Habits;
use self::index::{Index, Overlay, hash};
use crate::model::File;
use crate::model::suppression::Suppressions;

/// What a package has besides its benchmarks. Rules ask for it lazily.
pub trait Surroundings {
    /// The folder of the package, if the files are in one.
    fn folder(&self) -> Option<&Path>;
    /// The name in its `package.json`.
    fn name(&self) -> Option<String>;
    /// Whether the folder beside it that is called `name` is a package.
    fn has_sibling(&self, name: &str) -> bool;
    /// The files in `lib`.
    fn library(&self) -> &Library;
}

/// The benchmark files of one package, in all languages.
pub struct Package<'p> {
    /// The files.
    pub files: &'p [File],
    /// The rest of the package.
    pub surroundings: &'p dyn Surroundings,
    /// While a fix is vetted: the file that stands in the place of the one with this index.
    edited: Option<(usize, &'p File)>,
    shared: Rc<Shared>,
    texts: OnceCell<Overlay>,
    cases: RefCell<FxHashMap<Vec<String>, Rc<Overlay>>>,
    lines: RefCell<FxHashMap<usize, LineIndex<'p>>>,
    suppressions: RefCell<FxHashMap<usize, Rc<Suppressions<'p>>>>,
}

/// What a package shares with its edited versions, so that vetting a fix costs one file's work.
#[derive(Default)]
struct Shared {
    habits: OnceCell<Habits>,
    /// Each file, by the hash of its folder and its name in lower case.
    by_name: OnceCell<FxHashMap<u64, usize>>,
    /// Whether there are files in JavaScript, and in other languages.
    languages: OnceCell<[bool; 2]>,
    texts: OnceCell<Rc<Index>>,
    /// Keyed by the `libraries` setting, which may differ between files.
    cases: RefCell<FxHashMap<Vec<String>, Rc<Index>>>,
}

/// How many other names with one text are looked at.
const MOST_COLLISIONS: usize = 16;

impl<'p> Package<'p> {
    /// The package of `files`.
    pub fn new(files: &'p [File], surroundings: &'p dyn Surroundings) -> Self {
        Self {
            files,
            surroundings,
            edited: None,
            shared: Rc::default(),
            texts: OnceCell::new(),
            cases: RefCell::default(),
            lines: RefCell::default(),
            suppressions: RefCell::default(),
        }
    }

    /// This package with `file` in the place of the one at `index`. Its habits stay as they were.
    pub(crate) fn with_file<'e>(&'e self, index: usize, file: &'e File) -> Package<'e> {
        let (edited, shared) = (Some((index, file)), self.shared.clone());
        Package { edited, shared, ..Package::new(self.files, self.surroundings) }
    }

    pub(crate) fn file(&self, index: usize) -> &'p File {
        match self.edited {
            Some((edited, file)) if edited == index => file,
            _ => &self.files[index],
        }
    }

    /// The file in the folder of `other` that is called `name`, which is in lower case.
    pub(crate) fn file_beside(&self, other: usize, name: &str) -> Option<usize> {
        let by_name = self.shared.by_name.get_or_init(|| {
            let keys = self.files.iter().map(|file| hash((file.path.parent(), file.name())));
            keys.zip(0..).collect()
        });
        by_name.get(&hash((self.files[other].path.parent(), name))).copied()
    }

    /// True if it has files in JavaScript and in another language.
    pub(crate) fn has_both_kinds_of_file(&self) -> bool {
        let has = |is_script| self.files.iter().any(|f| f.is(Language::JavaScript) == is_script);
        *self.shared.languages.get_or_init(|| [has(true), has(false)]) == [true; 2]
    }

    /// Every name of every file.
    pub fn names(&self) -> impl Iterator<Item = (NameId, &'p Template)> {
        (0..self.files.len()).flat_map(|file| self.names_in(file))
    }

    pub(crate) fn names_in(
        &self,
        file: usize,
    ) -> impl Iterator<Item = (NameId, &'p Template)> + use<'p> {
        let names = self.file(file).names().iter().enumerate();
        names.map(move |(index, name)| ((file, index), name))
    }

    /// The name with this index.
    pub fn name(&self, (file, index): NameId) -> &'p Template {
        &self.file(file).names()[index]
    }

    /// The name of the package's folder.
    pub(crate) fn folder_name(&self) -> Option<&'p str> {
        self.surroundings.folder()?.file_name()?.to_str()
    }

    /// True if the package defines `word`, on its main export or on instances of that.
    pub(crate) fn defines(&self, word: &str) -> bool {
        self.surroundings.library().methods_called(word).next().is_some()
    }

    /// True if `word` is a member of the main export itself.
    pub(crate) fn exports(&self, word: &str) -> bool {
        self.surroundings.library().methods_called(word).any(|method| !method.is_of_instances)
    }

    /// The other names that print `own`, an expansion of `id`, and that run whenever it does.
    pub(crate) fn collisions(&self, id: NameId, own: &Expansion) -> Vec<NameId> {
        let texts = self.texts.get_or_init(|| {
            let base = self.shared.texts.get_or_init(|| self.index_of_all(add_texts));
            self.overlay(base.clone(), add_texts)
        });
        let mut others = Vec::new();
        for entry in texts.get(hash(&own.text)).take(MOST_COLLISIONS) {
            let theirs = &self.name(entry.id).expansions[entry.detail];
            let both_run = if entry.id.0 == id.0 {
                own.runs_with(theirs)
            } else {
                own.is_certain() && theirs.is_certain()
            };
            if entry.id != id && both_run && own.is_known() && own.text == theirs.text {
                others.push(entry.id);
            }
        }
        others
    }

    fn index_of_all(&self, add: impl Fn(&mut Index, usize, &File)) -> Rc<Index> {
        let mut index = Index::default();
        for (at, file) in self.files.iter().enumerate() {
            add(&mut index, at, file);
        }
        Rc::new(index.sorted())
    }

    fn overlay(&self, base: Rc<Index>, add: impl Fn(&mut Index, usize, &File)) -> Overlay {
        let edited = self.edited.map(|(at, file)| {
            let mut index = Index::default();
            add(&mut index, at, file);
            (at, index.sorted())
        });
        Overlay { base, edited }
    }

    pub(crate) fn habits(&self) -> &Habits {
        self.shared.habits.get_or_init(|| Habits::new(self.files.iter().flat_map(File::names)))
    }

    /// The number of the line at `offset` of a file, from 1.
    pub(crate) fn line(&self, file: usize, offset: usize) -> usize {
        let text = self.file(file).document.text();
        self.lines.borrow_mut().entry(file).or_insert_with(|| LineIndex::new(text)).line(offset) + 1
    }

    pub(crate) fn suppressions(&self, file: usize) -> Rc<Suppressions<'p>> {
        let read = || Rc::new(Suppressions::read(&self.file(file).document));
        self.suppressions.borrow_mut().entry(file).or_insert_with(read).clone()
    }
}

fn add_texts(index: &mut Index, at: usize, file: &File) {
    for (position, name) in file.names().iter().enumerate() {
        if !file.is_well_formed(name) || file.document.facts().limit.is_some() {
            continue;
        }
        for (detail, printed) in name.expansions.iter().enumerate() {
            if printed.is_known() {
                index.add(hash(&printed.text), (at, position), detail);
            }
        }
    }
}
