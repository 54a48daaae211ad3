//! Renames a facet, a method or a parameter in a whole package, or not at all. The editor and the
//! command both use this.

mod unseen;

use std::path::PathBuf;
use std::sync::Arc;

use benchname_grammar::{Role, Span, validate};
use benchname_lint::{File, Fix, ProposedFix, verify};
use benchname_source::{Change, Edit, LineIndex, Revision, Template, apply};
use rustc_hash::FxHashMap;

use crate::files::{Replacement, write_all};
use crate::packages::loading::LoadedPackage;
use crate::packages::symbol::{Symbol, symbols};

/// A file as a rename changes it.
pub struct RenamedFile {
    /// The file.
    pub path: PathBuf,
    /// Its text before the rename.
    pub old: Arc<str>,
    /// Its text afterwards.
    pub new: String,
    /// How many of its names change.
    pub names: usize,
}

impl LoadedPackage {
    /// The edits that give `symbol` the name `new`, with the index of each file. An error is the
    /// reason why the package cannot be changed as a whole.
    pub fn rename(&self, symbol: &Symbol, new: &str) -> Result<Vec<(usize, Vec<Edit>)>, String> {
        validate(symbol.role, new).map_err(|error| error.to_string())?;
        let old = &*symbol.word;
        if old == new {
            return Ok(Vec::new());
        }
        if let Some(error) = self.errors.first() {
            let path = self.short_path(&error.path);
            return Err(format!("{path} may have `{old}` too, but {}", error.message));
        }
        let changes = self.changes(symbol, new)?;
        if let Some(found) = unseen::find(&self.files, symbol, !changes.is_empty()) {
            let (subject, predicate) = (found.subject, found.predicate);
            return Err(format!("{subject} at {} {predicate}", self.place(found.file, found.span)));
        }
        let edits = |(file, changes)| Ok((file, self.verified_edits(file, changes, old)?));
        changes.into_iter().map(edits).collect()
    }

    /// Like [`Self::rename`], but gives the new texts. If `writes` is set, it also replaces the
    /// files on disk: all of them, or none.
    pub fn rename_files(
        &self,
        symbol: &Symbol,
        new: &str,
        writes: bool,
    ) -> Result<Vec<RenamedFile>, String> {
        let renamed = self.rename(symbol, new)?.into_iter().map(|(index, edits)| {
            let File { path, document, .. } = &self.files[index];
            let libraries = &self.settings(index).libraries;
            let has_symbol =
                |it: &&Template| symbols(it, libraries).iter().any(|it| it.0 == *symbol);
            RenamedFile {
                path: path.clone(),
                old: document.shared_text(),
                new: apply(document.text(), &edits),
                names: document.facts().distinct().filter(has_symbol).count(),
            }
        });
        let renamed: Vec<_> = renamed.collect();
        if writes {
            let replacements =
                renamed.iter().map(|it| Replacement { path: &it.path, old: &it.old, new: &it.new });
            write_all(&replacements.collect::<Vec<_>>()).map_err(|error| {
                let path = self.short_path(&error.path);
                format!("{path} cannot be written: {}", error.message)
            })?;
        }
        Ok(renamed)
    }

    /// The change to each name that has `symbol`, for the files that have any.
    fn changes(&self, symbol: &Symbol, new: &str) -> Result<Vec<(usize, ChangesByName)>, String> {
        // Keyed by the text that a name will have.
        let mut results: FxHashMap<String, (usize, &Template)> = FxHashMap::default();
        let mut by_file = Vec::new();
        for (file, File { document, .. }) in self.files.iter().enumerate() {
            let mut changes = Vec::new();
            for (index, name) in document.facts().names.iter().enumerate() {
                let (text, revision) = (name.parsed.text(), self.revise(file, name, symbol, new)?);
                let result = revision.spell(text.len(), |range| text[range].to_owned());
                let &mut (other_file, other) = results.entry(result).or_insert((file, name));
                if other.parsed.text() != text {
                    let first = self.place(other_file, other.origin());
                    let second = self.place(file, name.origin());
                    return Err(format!(
                        "the benchmarks at {first} and {second} would have the same name"
                    ));
                }
                if revision != Revision::default() {
                    changes.push((index, revision.into()));
                }
            }
            if !changes.is_empty() {
                by_file.push((file, changes));
            }
        }
        Ok(by_file)
    }

    fn revise(
        &self,
        file: usize,
        name: &Template,
        symbol: &Symbol,
        new: &str,
    ) -> Result<Revision, String> {
        let libraries = &self.settings(file).libraries;
        let words = symbols(name, libraries);
        let ranges: Vec<_> = words.iter().filter(|it| it.0 == *symbol).map(|it| it.1).collect();
        let is_taken = words.iter().any(|(it, _)| it.role == symbol.role && &*it.word == new);
        if is_taken && !ranges.is_empty() && symbol.role != Role::Method {
            let (place, role) = (self.place(file, name.origin()), symbol.role.as_str());
            return Err(format!("the name at {place} already has a {role} `{new}`"));
        }
        let is_library = libraries.iter().any(|it| it == new);
        let library = if is_library { None } else { name.parsed.library(libraries) };
        Ok(ranges.into_iter().fold(Revision::default(), |revision, range| match library {
            // Only a library may stand in the place of the base.
            Some((library, subject)) if library == range => revision
                .remove(library.hull(Span::at(subject.start)))
                .insert(subject.end, vec!["::".into(), new.into()]),
            _ => revision.replace(range, new),
        }))
    }

    /// The edits that make all `changes`, if they are known to change nothing but those names.
    fn verified_edits(
        &self,
        file: usize,
        changes: ChangesByName,
        old: &str,
    ) -> Result<Vec<Edit>, String> {
        /// How many changes are tried one by one, to find the name that stops the rename.
        const MOST_TRIED: usize = 64;
        let document = &self.files[file].document;
        let verify = |changes: &[(usize, Change)]| {
            verify(document, &[&ProposedFix::new("", true, changes.to_vec())]).pop().flatten()
        };
        let is_unsafe = match verify(&changes) {
            Some(Fix { safe: true, edits, .. }) => return Ok(edits),
            other => other.is_some(),
        };
        // Names that share a literal can only change together, so each fails by itself. The one
        // to blame fails in the same way as the whole did.
        let fails = |it: &&[_]| verify(it).map(|fix| fix.safe) == is_unsafe.then_some(false);
        let (name, _) = changes.chunks(1).take(MOST_TRIED).find(fails).unwrap_or(&changes)[0];
        let place = self.place(file, document.facts().names[name].origin());
        if is_unsafe {
            return Err(format!(
                "the name at {place} takes `{old}` from a string that other code reads too"
            ));
        }
        Err(format!("the name at {place} has `{old}` in a spelling that cannot be rewritten"))
    }

    /// `benchmark/c/benchmark.c:12`, for a message.
    fn place(&self, file: usize, span: Span) -> String {
        let File { path, document, .. } = &self.files[file];
        let line = LineIndex::new(document.text()).line(span.start) + 1;
        format!("{}:{line}", self.short_path(path))
    }
}

/// Changes to the names of one file, each with the index of its name.
type ChangesByName = Vec<(usize, Change)>;
