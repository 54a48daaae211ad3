//! A package in memory.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use benchname_grammar::Language;
use benchname_lint::{File, Package, Settings};
use benchname_source::{Document, Mode};
use rayon::iter::Either;
use rayon::prelude::*;

use super::settings::FolderSettings;
use super::surroundings::Folder;
use super::workspace::{Job, Workspace};
use crate::files::{FileError, guard, language_of_path, with_slashes, without_case_variants};

/// The benchmark files of one package, read, with their settings.
pub struct LoadedPackage {
    /// Sorted by path.
    pub files: Vec<File>,
    /// The files that could not be read.
    pub errors: Vec<FileError>,
    pub(crate) scopes: Vec<Arc<FolderSettings>>,
    pub(crate) folder: Folder,
}

/// Text that takes the place of a file.
pub(crate) type Buffer = (Language, Arc<str>);

/// A file that has been read, and how it is to be analysed.
struct FileText {
    language: Language,
    mode: Mode,
    text: Arc<str>,
}

impl Workspace {
    /// Reads the files of `job` and the other benchmarks of their package.
    pub fn load(&self, job: &Job) -> LoadedPackage {
        self.load_with(job, &|_| None, None)
    }

    /// Like [`Self::load`], with `text` in the place of the job's files.
    pub fn load_text(&self, job: &Job, text: &str) -> LoadedPackage {
        let buffer = |path: &Path| {
            if !job.targets.iter().any(|target| target == path) {
                return None;
            }
            Some((language_of_path(path)?, text.into()))
        };
        self.load_with(job, &buffer, None)
    }

    /// Documents of `earlier` are used again where their text is the same.
    pub(crate) fn load_with(
        &self,
        job: &Job,
        buffer: &(dyn Fn(&Path) -> Option<Buffer> + Sync),
        earlier: Option<&LoadedPackage>,
    ) -> LoadedPackage {
        let mut paths = self.files_of(job);
        // Of two spellings of one file, the one that the user opened or named is kept.
        paths.sort_by_cached_key(|path| {
            (buffer(path).is_none(), job.targets.binary_search(path).is_err())
        });
        let paths = without_case_variants(paths);
        let mut folder = Folder::new(self.store.clone(), job.package.clone());
        let earlier = earlier.filter(|earlier| earlier.folder.names_hold());
        if let Some(earlier) = earlier {
            folder.inherit(&earlier.folder);
        }

        let sources = paths
            .par_iter()
            .map(|path| (path, guard(path, || self.read(path, buffer(path))).flatten()));
        let mut sources: Vec<_> = sources.collect();
        // The longest file starts first, so that the other cores don't wait for it at the end.
        sources
            .sort_by_key(|(_, source)| Reverse(source.as_ref().map_or(0, |read| read.text.len())));
        let results = sources.into_par_iter().with_max_len(1).map(|(path, source)| {
            let document = guard(path, || analyse(path, &source?, &folder, earlier))??;
            Ok(File { path: path.clone(), document })
        });
        let (mut files, mut errors): (Vec<File>, Vec<FileError>) =
            results.partition_map(|result| result.map_or_else(Either::Right, Either::Left));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        errors.sort();
        let scopes = files.iter().map(|file| self.scopes.of(&file.path)).collect();
        LoadedPackage { files, errors, scopes, folder }
    }

    fn read(&self, path: &Path, buffer: Option<Buffer>) -> Result<FileText, FileError> {
        let mode =
            Mode { needs_evidence: !self.matches_include(path), is_at_rest: buffer.is_none() };
        if let Some((language, text)) = buffer {
            return Ok(FileText { language, mode, text });
        }
        let text = self.store.read(path).map_err(|error| FileError::new(path, error))?.into();
        Ok(FileText { language: language_of_path(path).unwrap_or_default(), mode, text })
    }
}

/// Analyses a file of `folder`, unless `earlier` has the same text for it.
fn analyse(
    path: &Path,
    &FileText { language, mode, ref text }: &FileText,
    folder: &Folder,
    earlier: Option<&LoadedPackage>,
) -> Result<Document, FileError> {
    if let Some(earlier) = earlier
        && let Some(index) = earlier.position(path)
    {
        let known = &earlier.files[index].document;
        if known.language() == language && known.mode() == mode && known.text() == &**text {
            return Ok(known.clone());
        }
    }
    Document::with_mode(language, text, folder.names_for(path), mode)
        .map_err(|error| FileError::new(path, error))
}

impl LoadedPackage {
    /// The index of the file at `path`.
    pub fn position(&self, path: &Path) -> Option<usize> {
        self.files.binary_search_by(|file| file.path.as_path().cmp(path)).ok()
    }

    /// The package as the rules see it.
    pub fn package(&self) -> Package<'_> {
        Package::new(&self.files, &self.folder)
    }

    /// Whether any of its files has a name.
    pub(crate) fn has_names(&self) -> bool {
        self.files.iter().any(|file| !file.document.facts().names.is_empty())
    }

    /// The files other than benchmarks that its findings depend on, and that could not be read:
    /// `package.json`, and the modules that rules have asked for so far.
    pub fn supporting_errors(&self) -> Vec<FileError> {
        // In a project with no benchmark name, a broken `package.json` is not our business.
        if self.has_names() { Vec::from_iter(self.folder.errors()) } else { Vec::new() }
    }

    /// The settings of a file.
    pub fn settings(&self, file: usize) -> &Settings {
        &self.scopes[file].settings
    }

    /// The path of a file within the package, for messages.
    pub fn short_path(&self, path: &Path) -> String {
        let folder = self.folder.path.as_deref().or(path.parent());
        with_slashes(folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path))
    }
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::path::PathBuf;

    use super::*;
    use crate::files::{Depth, Store};

    struct Panicky;

    impl Store for Panicky {
        fn read(&self, path: &Path) -> io::Result<String> {
            assert!(!path.ends_with("b.js"), "a bug");
            Ok("bench( pkg, f );".to_owned())
        }

        fn has(&self, _: &Path) -> bool {
            false
        }

        fn is_folder(&self, _: &Path) -> io::Result<bool> {
            Ok(false)
        }

        fn sources(&self, _: &Path, _: Depth) -> Vec<Result<PathBuf, FileError>> {
            Vec::new()
        }
    }

    #[test]
    fn a_panic_costs_one_file() {
        let workspace = Workspace::of(Arc::new(Panicky), Default::default());
        let loaded =
            workspace.load(&workspace.job(["a.js", "b.js", "c.js"].map(PathBuf::from).into()));
        assert_eq!(loaded.files.len(), 2);
        let errors: Vec<_> = loaded.errors.iter().map(FileError::to_string).collect();
        assert_eq!(errors, ["b.js: benchname failed on this file; please report the bug"]);
    }
}
