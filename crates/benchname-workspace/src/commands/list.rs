//! The names that the files of a package print, with their places.

use std::path::PathBuf;

use benchname_grammar::Record;
use benchname_lint::File;
use benchname_source::{Expansion, LineIndex, Template};

use crate::files::FileError;
use crate::packages::{Job, LoadedPackage, Workspace};

/// A name that a file prints.
pub struct ListedName {
    /// The file.
    pub path: PathBuf,
    /// The line and the column of the emitting call, from 1.
    pub position: (usize, usize),
    /// The name, with each hole written as `{label}`.
    pub record: Record,
}

/// One name of a file, while that file is loaded.
#[derive(Clone, Copy)]
pub struct Site<'s> {
    /// The file.
    pub file: &'s File,
    /// The line and the column of the emitting call, from 1.
    pub position: (usize, usize),
    /// The name as it is written.
    pub name: &'s Template,
    /// The names that it prints.
    pub expansions: &'s [&'s Expansion],
}

impl Site<'_> {
    /// The name as it is written, as plain data.
    pub fn printed(&self) -> ListedName {
        ListedName {
            path: self.file.path.clone(),
            position: self.position,
            record: self.name.record(),
        }
    }
}

impl Workspace {
    /// What `describe` gives for each name in the targets of `job`, in the order of the source.
    pub fn names<T>(&self, job: &Job, describe: impl Fn(Site) -> T) -> (Vec<T>, Vec<FileError>) {
        let loaded = self.load_targets(job);
        (loaded.sites(describe), loaded.errors)
    }

    /// Reads the targets of `job`, and no other file of their package.
    pub fn load_targets(&self, job: &Job) -> LoadedPackage {
        self.load(&Job { is_complete: true, ..job.clone() })
    }
}

impl LoadedPackage {
    /// What `describe` gives for each name, in the order of the source.
    pub fn sites<T>(&self, describe: impl Fn(Site) -> T) -> Vec<T> {
        let mut names = Vec::new();
        for file in &self.files {
            let lines = LineIndex::new(file.document.text());
            for (name, expansions) in file.document.facts().expanded() {
                let position = lines.position(name.site.start);
                names.push(describe(Site { file, position, name, expansions: &expansions }));
            }
        }
        names
    }
}
