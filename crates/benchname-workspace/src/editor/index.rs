//! Every name of the workspace, for completion and navigation. Diagnostics never depend on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use benchname_grammar::{Role, Span};
use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::packages::{LoadedPackage, Symbol, symbols};
use crate::sync::lock;

/// A span as lines and columns, so that it can be shown without reading its file.
pub type LineRange = [u32; 4];

/// For a text, makes the function that converts its spans to places.
pub type Locator = fn(&str) -> Box<dyn Fn(Span) -> LineRange>;

/// The names of many files. No lock on it is held for longer than one file or one query takes.
pub struct NameIndex {
    pub(super) locator: Locator,
    state: Mutex<IndexContents>,
}

/// A name that a search found.
pub struct SearchHit {
    /// Its file.
    pub path: PathBuf,
    /// The name as it prints.
    pub name: Box<str>,
    /// The code that gives it.
    pub place: LineRange,
}

/// Where in a name a word of a query may match.
#[derive(Clone, Copy, PartialEq)]
pub enum Matching {
    /// Anywhere.
    Substring,
    /// With no letter or digit directly before or after it.
    WholeWord,
}

struct IndexedName {
    name: Box<str>,
    place: LineRange,
    lowercase: Box<str>,
    symbols: Box<[(Symbol, Option<LineRange>)]>,
}

#[derive(Default)]
struct IndexContents {
    files: BTreeMap<PathBuf, Indexed>,
    uses: FxHashMap<Symbol, usize>,
}

#[derive(Default)]
struct Indexed {
    on_disk: Vec<IndexedName>,
    /// While the file is open, these take the place of `on_disk`.
    in_buffer: Option<Vec<IndexedName>>,
}

impl Indexed {
    fn entries(&self) -> &[IndexedName] {
        self.in_buffer.as_ref().unwrap_or(&self.on_disk)
    }

    fn symbols(&self) -> impl Iterator<Item = &(Symbol, Option<LineRange>)> {
        self.entries().iter().flat_map(|entry| &entry.symbols)
    }
}

impl IndexContents {
    /// Changes the entries of one file, and keeps `uses` right.
    fn update(&mut self, path: &Path, change: impl FnOnce(&mut Indexed)) {
        let mut indexed = self.files.remove(path).unwrap_or_default();
        for (symbol, _) in indexed.symbols() {
            match self.uses.get_mut(symbol) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(self.uses.remove(symbol)),
            }
        }
        change(&mut indexed);
        for (symbol, _) in indexed.symbols() {
            *self.uses.entry(symbol.clone()).or_default() += 1;
        }
        if !indexed.on_disk.is_empty() || indexed.in_buffer.is_some() {
            self.files.insert(path.to_owned(), indexed);
        }
    }
}

/// A package, and the index of one of its files.
type FileInPackage<'p> = (&'p LoadedPackage, usize);

impl NameIndex {
    pub(super) fn new(locator: Locator) -> Self {
        Self { locator, state: Mutex::default() }
    }

    fn entries(&self, (loaded, index): FileInPackage) -> Vec<IndexedName> {
        let (file, libraries) = (&loaded.files[index], &loaded.settings(index).libraries);
        // Making the locator copies the text, which is too much for each key in a large file.
        if file.document.facts().names.is_empty() {
            return Vec::new();
        }
        let locate = (self.locator)(file.document.text());
        let entries = file.document.facts().distinct().map(|name| {
            let printed = name.printed();
            let placed = symbols(name, libraries)
                .into_iter()
                .map(|(symbol, range)| (symbol, name.spelling(range).map(&locate)));
            IndexedName {
                lowercase: printed.to_lowercase().into(),
                name: printed.into(),
                place: locate(name.origin()),
                symbols: placed.collect(),
            }
        });
        entries.collect()
    }

    /// Sets the names of an open buffer. With `None`, those of its file count again.
    pub(super) fn set_buffer(&self, path: &Path, file: Option<FileInPackage>) {
        let entries = file.map(|file| self.entries(file));
        lock(&self.state).update(path, |indexed| indexed.in_buffer = entries);
    }

    /// Sets the names of a file on disk.
    pub(super) fn set_file(&self, path: &Path, file: Option<FileInPackage>) {
        let entries = file.map(|file| self.entries(file)).unwrap_or_default();
        lock(&self.state).update(path, |indexed| indexed.on_disk = entries);
    }

    /// Forgets the files on disk that `keeps` rejects.
    pub(super) fn retain_files(&self, keeps: impl Fn(&PathBuf) -> bool) {
        let mut state = lock(&self.state);
        let gone: Vec<_> = state.files.keys().filter(|path| !keeps(path)).cloned().collect();
        gone.iter().for_each(|path| state.update(path, |indexed| indexed.on_disk.clear()));
    }

    /// At most `limit` names that contain every word of `query`, in any letter case, shortest first.
    pub fn search(&self, query: &str, matching: Matching, limit: usize) -> Vec<SearchHit> {
        let query = query.to_lowercase();
        let words: Vec<_> = query.split_whitespace().map(Finder::new).collect();
        let contains = |name: &[u8], word: &Finder| match matching {
            Matching::Substring => word.find(name).is_some(),
            Matching::WholeWord => word.find_iter(name).any(|at| {
                let neighbours = [name[..at].last(), name.get(at + word.needle().len())];
                !neighbours.into_iter().flatten().any(u8::is_ascii_alphanumeric)
            }),
        };
        let state = lock(&self.state);
        let all = state
            .files
            .iter()
            .flat_map(|(path, indexed)| indexed.entries().iter().map(move |entry| (path, entry)));
        let found = all.filter(|(_, entry)| {
            words.iter().all(|word| contains(entry.lowercase.as_bytes(), word))
        });
        let mut found: Vec<_> = found
            .enumerate()
            .map(|(at, (path, entry))| ((entry.name.len(), at), (path, entry)))
            .collect();
        if found.len() > limit {
            found.select_nth_unstable_by_key(limit, |(rank, _)| *rank);
            found.truncate(limit);
        }
        found.sort_unstable_by_key(|(rank, _)| *rank);
        let owned = found.into_iter().map(|(_, (path, entry))| SearchHit {
            path: path.clone(),
            name: entry.name.clone(),
            place: entry.place,
        });
        owned.collect()
    }

    /// Where `symbol` is written.
    pub fn references(&self, symbol: &Symbol) -> Vec<(PathBuf, LineRange)> {
        let state = lock(&self.state);
        let mut found = Vec::new();
        for (path, indexed) in &state.files {
            let uses = indexed.symbols().filter(|(used, _)| used == symbol);
            let mut places: Vec<_> = uses.filter_map(|(_, place)| *place).collect();
            places.sort_unstable();
            places.dedup();
            found.extend(places.into_iter().map(|place| (path.clone(), place)));
        }
        found
    }

    /// The words in a role, each with the number of names that have it.
    pub fn words(&self, role: Role, parameter: &str) -> Vec<(String, usize)> {
        let state = lock(&self.state);
        let wanted = state
            .uses
            .iter()
            .filter(|(symbol, _)| symbol.role == role && &*symbol.parameter == parameter);
        wanted.map(|(symbol, &count)| (symbol.word.to_string(), count)).collect()
    }
}
