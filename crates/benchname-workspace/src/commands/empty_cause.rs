//! Why a command found no file to work on.

use std::path::PathBuf;

use crate::files::{Depth, language_of_path, walk};
use crate::packages::Workspace;

/// The cause of an empty selection. A path in it is an example.
#[derive(Clone, Debug)]
pub enum EmptyCause {
    /// Only files were named, and none is in one of the seven languages.
    OtherLanguages,
    /// `exclude` matches the benchmarks.
    Excluded(PathBuf),
    /// Git ignores the benchmarks, and does not track them.
    Ignored(PathBuf),
    /// `include` matches no file in the folders.
    NotIncluded,
    /// The only sources are in submodules or other nested repositories.
    OtherRepositories,
    /// No package with benchmarks differs from this revision.
    Unchanged(String),
    /// No staged change concerns a benchmark.
    NothingStaged,
    /// Every package that changed is as a commit that is being merged has it.
    Merged,
}

impl EmptyCause {
    /// Looks for the cause on disk, given that `paths` hold no benchmark.
    pub(crate) fn find(workspace: &Workspace, paths: &[PathBuf]) -> Self {
        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        let named = files.into_iter().find(|file| language_of_path(file).is_some()).cloned();
        let walked = folders.iter().flat_map(|it| workspace.store.sources(it, Depth::Everything));
        let excluded = || walked.flatten().filter(|file| workspace.matches_include(file)).min();
        if let Some(file) = named.or_else(excluded) {
            return Self::Excluded(file);
        }
        let mut all = folders.iter().flat_map(|folder| walk::with_ignored(folder));
        match all.find(|file| workspace.is_member(file)) {
            Some(file) => Self::Ignored(file),
            None if folders.is_empty() => Self::OtherLanguages,
            None => Self::NotIncluded,
        }
    }
}
