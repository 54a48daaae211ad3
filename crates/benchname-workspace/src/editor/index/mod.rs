//! Every name of the workspace, for completion and navigation. Diagnostics never depend on it.

mod scan;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use benchname_grammar::{Role, Span};
use benchname_lint::File;
use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::packages::{Symbol, symbols};
use crate::sync::lock;

/// A span as lines and columns, so that it can be shown without reading its file.
pub type Place = [u32; 4];

/// For a text, makes the function that converts its spans to places.
pub type Locator = fn(&str) -> Box<dyn Fn(Span) -> Place>;

/// The names of many files. No lock on it is held for longer than one file or one query takes.
pub struct Index {
    locator: Locator,
    state: Mutex<State>,
}

/// A name that a search found.
pub struct Found {
    /// Its file.
    pub path: PathBuf,
    /// The name as it prints.
    pub name: Box<str>,
    /// The code that gives it.
    pub place: Place,
}

/// Where in a name a word of a query may match.
#[derive(Clone, Copy, PartialEq)]
pub enum Matching {
    /// Anywhere.
    Substring,
    /// With no letter or digit directly before or after it.
    WholeWord,
}

struct Entry {
    name: Box<str>,
    place: Place,
    lowercase: Box<str>,
    symbols: Box<[(Symbol, Option<Place>)]>,
}

#[derive(Default)]
struct State {
    files: BTreeMap<PathBuf, Indexed>,
    uses: FxHashMap<Symbol, usize>,
}

struct Indexed {
    source: Source,
    entries: Vec<Entry>,
}

/// What a file's entries were read from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Buffer,
    /// The file. The hash covers all that the entries depend on, and `None` forces a new read.
    Disk(Option<u64>),
}

impl State {
    fn set(&mut self, path: &Path, indexed: Option<Indexed>) {
        let symbols_of = |it: &Indexed| {
            it.entries
                .iter()
                .flat_map(|entry| &entry.symbols)
                .map(|it| it.0.clone())
                .collect::<Vec<_>>()
        };
        for symbol in self.files.remove(path).iter().flat_map(symbols_of) {
            match self.uses.get_mut(&symbol) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(self.uses.remove(&symbol)),
            }
        }
        for symbol in indexed.iter().flat_map(symbols_of) {
            *self.uses.entry(symbol).or_default() += 1;
        }
        self.files.extend(indexed.map(|it| (path.to_owned(), it)));
    }
}

impl Index {
    /// An empty index.
    pub fn new(locator: Locator) -> Self {
        Self { locator, state: Mutex::default() }
    }

    fn entries(&self, file: &File, libraries: &[String]) -> Vec<Entry> {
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
            Entry {
                lowercase: printed.to_lowercase().into(),
                name: printed.into(),
                place: locate(name.origin()),
                symbols: placed.collect(),
            }
        });
        entries.collect()
    }

    /// Uses the names of an open buffer in the place of those of its file.
    pub fn set_buffer(&self, file: &File, libraries: &[String]) {
        let indexed = Indexed { source: Source::Buffer, entries: self.entries(file, libraries) };
        lock(&self.state).set(&file.path, Some(indexed));
    }

    /// Forgets a file, even if it is open.
    pub fn remove(&self, path: &Path) {
        lock(&self.state).set(path, None);
    }

    /// Has the next scan read a file whose buffer was closed.
    pub fn close_buffer(&self, path: &Path) {
        if let Some(indexed) = lock(&self.state).files.get_mut(path) {
            indexed.source = Source::Disk(None);
        }
    }

    /// Of the files at or below `path`, forgets those that are not open and that `keeps` rejects.
    pub fn retain(&self, path: &Path, keeps: impl Fn(&Path) -> bool) {
        let mut state = lock(&self.state);
        let below = state.files.range(path.to_owned()..).take_while(|it| it.0.starts_with(path));
        let gone = below.filter(|it| it.1.source != Source::Buffer && !keeps(it.0));
        let gone: Vec<_> = gone.map(|it| it.0.clone()).collect();
        gone.iter().for_each(|path| state.set(path, None));
    }

    /// At most `limit` names that contain every word of `query`, in any letter case, shortest first.
    pub fn search(&self, query: &str, matching: Matching, limit: usize) -> Vec<Found> {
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
        let all =
            state.files.iter().flat_map(|(path, it)| it.entries.iter().map(move |it| (path, it)));
        let found = all.filter(|(_, entry)| {
            words.iter().all(|word| contains(entry.lowercase.as_bytes(), word))
        });
        let mut found: Vec<_> =
            found.enumerate().map(|(at, it)| ((it.1.name.len(), at), it)).collect();
        if found.len() > limit {
            found.select_nth_unstable_by_key(limit, |it| it.0);
            found.truncate(limit);
        }
        found.sort_unstable_by_key(|it| it.0);
        let owned = found.into_iter().map(|(_, (path, entry))| Found {
            path: path.clone(),
            name: entry.name.clone(),
            place: entry.place,
        });
        owned.collect()
    }

    /// Where `symbol` is written.
    pub fn references(&self, symbol: &Symbol) -> Vec<(PathBuf, Place)> {
        let state = lock(&self.state);
        let mut found = Vec::new();
        for (path, indexed) in &state.files {
            let all = indexed.entries.iter().flat_map(|entry| &entry.symbols);
            let mut places: Vec<_> =
                all.filter(|it| it.0 == *symbol).filter_map(|it| it.1).collect();
            places.sort_unstable();
            places.dedup();
            found.extend(places.into_iter().map(|place| (path.clone(), place)));
        }
        found
    }

    /// The words in a role, each with the number of names that have it.
    pub fn words(&self, role: Role, parameter: &str) -> Vec<(String, usize)> {
        let state = lock(&self.state);
        let wanted =
            state.uses.iter().filter(|(it, _)| it.role == role && &*it.parameter == parameter);
        wanted.map(|(symbol, &count)| (symbol.word.to_string(), count)).collect()
    }
}
