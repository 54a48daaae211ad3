//! An inverted index from keys to the names of a package.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// A name in a package: the index of its file, and its index in that file's facts.
pub type NameId = (usize, usize);

/// A name that has some key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    key: u64,
    pub(super) id: NameId,
    /// Which of the name's expansions or words has the key.
    pub(super) detail: usize,
}

/// Entries in the order of their keys, and then of their names. It holds only hashes, so that it
/// borrows from no file, and stays valid for the other files when one is edited.
#[derive(Default)]
pub(super) struct Index(Vec<Entry>);

pub(super) fn hash(key: impl Hash) -> u64 {
    FxBuildHasher.hash_one(key)
}

impl Index {
    pub(super) fn add(&mut self, key: u64, id: NameId, detail: usize) {
        self.0.push(Entry { key, id, detail });
    }

    pub(super) fn sorted(mut self) -> Self {
        self.0.sort_unstable();
        self
    }

    /// The entries with `key` whose file is from `first` up to `end`.
    fn range(&self, key: u64, first: usize, end: usize) -> &[Entry] {
        let start = |file| self.0.partition_point(|entry| (entry.key, entry.id.0) < (key, file));
        &self.0[start(first)..start(end)]
    }
}

/// The index of a package, with that of one edited file in the place of its old entries.
pub(super) struct Overlay {
    pub(super) base: std::rc::Rc<Index>,
    pub(super) edited: Option<(usize, Index)>,
}

impl Overlay {
    pub(super) fn get(&self, key: u64) -> impl Iterator<Item = &Entry> {
        let parts = match &self.edited {
            None => [self.base.range(key, 0, usize::MAX), &[], &[]],
            Some((file, own)) => [
                self.base.range(key, 0, *file),
                own.range(key, 0, usize::MAX),
                self.base.range(key, file + 1, usize::MAX),
            ],
        };
        parts.into_iter().flatten()
    }

    pub(super) fn in_file(&self, key: u64, file: usize) -> &[Entry] {
        match &self.edited {
            Some((edited, own)) if *edited == file => own.range(key, file, file + 1),
            _ => self.base.range(key, file, file + 1),
        }
    }
}
