//! The argument that every feature takes.

use benchname_grammar::{Part, Span};
use benchname_lint::{File, Finding, Package, ProposedFix, Settings, verify};
use benchname_source::{Change, Document, Edit, LineIndex, Template, apply};
use benchname_workspace::LoadedPackage;

/// Edits for some files of a package, each file given by its index.
pub type Edits = Vec<(usize, Vec<Edit>)>;

/// One file in its package.
#[derive(Clone, Copy)]
pub struct View<'v> {
    /// The package.
    pub loaded: &'v LoadedPackage,
    /// The index of the file there.
    pub index: usize,
}

impl<'v> View<'v> {
    /// The file.
    pub fn file(self) -> &'v File {
        &self.loaded.files[self.index]
    }

    pub(crate) fn document(self) -> &'v Document {
        &self.file().document
    }

    pub(crate) fn names(self) -> &'v [Template] {
        &self.document().facts().names
    }

    pub(crate) fn settings(self) -> &'v Settings {
        self.loaded.settings(self.index)
    }

    /// Every file of the package, this one included.
    pub(crate) fn package(self) -> impl Iterator<Item = Self> {
        (0..self.loaded.files.len()).map(move |index| Self { index, ..self })
    }

    /// The other files of the package.
    pub(crate) fn siblings(self) -> impl Iterator<Item = Self> {
        self.package().filter(move |file| file.index != self.index)
    }

    /// The text from the start of the line up to `offset`.
    pub(crate) fn line_before(self, offset: usize) -> &'v str {
        self.document().text()[..offset].rsplit(['\r', '\n']).next().unwrap_or_default()
    }

    /// The file as it would be after `edits`.
    pub(crate) fn edited(self, edits: &[Edit]) -> Option<File> {
        let document = self.document().update(&apply(self.document().text(), edits)).ok()?;
        Some(File { document, ..self.file().clone() })
    }

    /// The findings that the file would have after `edits`.
    pub(crate) fn findings_after(self, edits: &[Edit]) -> Vec<Finding> {
        let Some(edited) = self.edited(edits) else { return Vec::new() };
        let mut files = self.loaded.files.clone();
        files[self.index] = edited;
        Package::new(&files, self.loaded.package().surroundings).check(self.index, self.settings())
    }

    /// The names that the source at `offset` is part of, each with its index.
    pub(crate) fn names_at(self, offset: usize) -> impl Iterator<Item = (usize, &'v Template)> {
        let names = self.names().iter().enumerate();
        names.filter(move |(_, name)| {
            name.extent().touches(offset) || name.offset_at(offset).is_some()
        })
    }

    /// `benchmark/c/benchmark.c:12`, for a message.
    pub(crate) fn place(self, span: Span) -> String {
        format!("{}:{}", self.loaded.short_path(&self.file().path), self.line(span))
    }

    /// The line on which `span` starts, from 1.
    pub(crate) fn line(self, span: Span) -> usize {
        LineIndex::new(self.document().text()).line(span.start) + 1
    }

    /// The verified edits that make `changes`, and whether they are sure to change nothing else.
    pub(crate) fn edits(self, changes: Vec<(usize, Change)>) -> Option<(Vec<Edit>, bool)> {
        let fix = verify(self.document(), &[&ProposedFix::new("", true, changes)]).pop()??;
        Some((fix.edits, fix.safe))
    }
}

/// The word of `name` that the source at `offset` spells, or follows as a delimiter.
pub(crate) fn part_at(name: &Template, offset: usize) -> Option<Part> {
    let at = name.offset_at(offset)?;
    let parts = name.parsed.parts();
    let around = parts.iter().find(|part| part.span.contains(at));
    around.or(parts.iter().find(|part| part.span.end == at)).copied()
}
