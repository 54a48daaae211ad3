//! A value that some folders override.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A value for all paths, and other values for those below certain folders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerFolder<T> {
    /// The value outside all of `folders`.
    pub elsewhere: T,
    /// The folders that have a value of their own.
    pub folders: BTreeMap<PathBuf, T>,
}

impl<T> PerFolder<T> {
    /// The same value everywhere.
    pub fn uniform(value: T) -> Self {
        Self { elsewhere: value, folders: BTreeMap::new() }
    }

    /// The value of the innermost folder at or above `path`.
    pub fn at(&self, path: &Path) -> &T {
        path.ancestors().find_map(|folder| self.folders.get(folder)).unwrap_or(&self.elsewhere)
    }

    /// Converts each value.
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> PerFolder<U> {
        let folders = self.folders.iter().map(|(folder, value)| (folder.clone(), convert(value)));
        PerFolder { folders: folders.collect(), elsewhere: convert(&self.elsewhere) }
    }
}
