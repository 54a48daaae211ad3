//! From the arguments of a command to the files that it works on.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchname_lint::Layer;
use path_clean::PathClean;

use super::empty_cause::EmptyCause;
use crate::files::{
    FileError, Repository, Store, repository_root, resolve_folders, working_directory,
};
use crate::git::{Baseline, CheckedDisk, GitFailure, History, Snapshot, WorkingTree};
use crate::packages::{Discovery, Job, LoadedPackage, Workspace};

/// Which files a command is asked to work on.
#[derive(Default)]
pub struct Request<'r> {
    /// Files and folders, as the user gave them.
    pub paths: &'r [PathBuf],
    /// Whether `exclude` applies to the files in `paths` too.
    pub force_exclude: bool,
    /// Whether the paths stand for text that the caller has, so that the files need not exist.
    pub is_buffer: bool,
    /// Whether to read git's index and not the disk, and to take only the files that are staged.
    pub staged: bool,
    /// Takes only the packages that differ from this git revision.
    pub since: Option<&'r str>,
    /// Settings that override those of every settings file.
    pub overrides: Layer,
}

/// The files that a [`Request`] selects.
pub struct Selection {
    /// What the jobs are loaded from.
    pub workspace: Workspace,
    /// The paths of the request, absolute.
    pub paths: Vec<PathBuf>,
    /// The files, by package.
    pub jobs: Vec<Job>,
    /// The paths that could not be read.
    pub errors: Vec<FileError>,
    /// The roots of the submodules and other nested repositories that were left out.
    pub skipped_repositories: BTreeSet<PathBuf>,
    /// The revision of [`Request::since`].
    pub(super) history: Option<History>,
    /// While a merge into that revision is in progress: the commits that are being merged.
    merge_parents: Vec<History>,
    /// The staged files, if only those are selected.
    staged: Option<BTreeSet<PathBuf>>,
    /// The cause of an empty selection, if that is not in the paths or the settings.
    empty_cause: Option<EmptyCause>,
    git_failure: GitFailure,
}

/// The files of a checked package that could not be read.
#[derive(Default)]
pub struct Unread {
    /// Those that make the check fail.
    pub errors: Vec<FileError>,
    /// Those that the check was not asked about: the other benchmarks of a named file, and the
    /// files that the change in git does not touch.
    pub warnings: Vec<FileError>,
}

impl Selection {
    /// Finds the files. A broken settings file or a failure of git is an error.
    pub fn new(request: Request) -> Result<Self, FileError> {
        let failure = GitFailure::default();
        let selection = if request.staged || request.since.is_some() {
            Self::in_git(&request, failure)?
        } else {
            let paths = request.paths.iter().map(|path| path_to_show(path)).collect();
            let disk = Arc::new(CheckedDisk(failure.clone()));
            let mut selection = Self::empty(&request, disk, paths, failure);
            selection.discover(&request, None);
            selection
        };
        selection.check_git()?;
        selection.workspace.settings_errors().into_iter().min().map_or(Ok(selection), Err)
    }

    /// Fails if git has failed at any time since the selection was made. Loading a job may run git,
    /// and its results must not be used after a failure.
    pub fn check_git(&self) -> Result<(), FileError> {
        self.git_failure.check()
    }

    fn empty(
        request: &Request,
        store: Arc<dyn Store>,
        paths: Vec<PathBuf>,
        git_failure: GitFailure,
    ) -> Self {
        Self {
            workspace: Workspace::of(store, request.overrides.clone()),
            git_failure,
            paths,
            jobs: Vec::new(),
            errors: Vec::new(),
            skipped_repositories: BTreeSet::new(),
            history: None,
            merge_parents: Vec::new(),
            staged: None,
            empty_cause: None,
        }
    }

    /// Fills in the jobs. With `candidates`, only those files are taken from folders.
    fn discover(&mut self, request: &Request, candidates: Option<&BTreeSet<PathBuf>>) {
        let (workspace, force_exclude) = (&self.workspace, request.force_exclude);
        if request.is_buffer {
            let files = self.paths.iter().filter(|path| workspace.takes(path, force_exclude));
            self.jobs = files.map(|path| workspace.job(vec![path.clone()])).collect();
        } else {
            Discovery { jobs: self.jobs, errors: self.errors } =
                workspace.discover_among(&self.paths, force_exclude, candidates);
        }
    }

    fn in_git(request: &Request, failure: GitFailure) -> Result<Self, FileError> {
        let paths: Vec<_> = request.paths.iter().map(|path| resolve_folders(path)).collect();
        let (repository, paths, skipped) = split_by_repository(paths)?;
        let selection = if request.staged {
            Self::in_index(request, &repository, paths, failure)
        } else {
            Self::in_working_tree(request, &repository, paths, failure)
        };
        let mut selection = selection.map_err(|error| FileError::new(&repository.root, error))?;
        selection.skipped_repositories.extend(skipped);
        if let Some(history) = &selection.history {
            selection.jobs.retain(|job| history.affects(job));
        }
        Ok(selection)
    }

    fn in_index(
        request: &Request,
        repository: &Repository,
        paths: Vec<PathBuf>,
        failure: GitFailure,
    ) -> io::Result<Self> {
        let index = Arc::new(Snapshot::of_index(repository, &failure)?);
        let mut selection = Self::empty(request, index, paths, failure);
        let candidates = match request.since {
            Some(revision) => {
                let changes = |tree: &str, _: &Snapshot| repository.staged_changes(tree);
                selection.compare(repository, revision, &changes)?;
                selection
                    .history
                    .iter()
                    .flat_map(|history| history.affected_files(&selection.workspace))
                    .collect()
            }
            None => {
                let staged =
                    |revision: &str| repository.staged_changes(&repository.tree(revision)?);
                // In a merge, a file that is as one parent has it is no change by the committer.
                let parents = repository.merge_parents("HEAD")?;
                parents.iter().try_fold(staged("HEAD")?, |files, parent| {
                    io::Result::Ok(&files & &staged(parent)?)
                })?
            }
        };
        selection.discover(request, Some(&candidates));
        if request.since.is_none() {
            selection.staged = Some(candidates);
        }
        selection.empty_cause = Some(EmptyCause::NothingStaged);
        Ok(selection)
    }

    fn in_working_tree(
        request: &Request,
        repository: &Repository,
        paths: Vec<PathBuf>,
        failure: GitFailure,
    ) -> io::Result<Self> {
        let files = Arc::new(WorkingTree::new(repository, &failure)?);
        let mut selection = Self::empty(request, files.clone(), paths, failure);
        selection.discover(request, None);
        selection.skipped_repositories = files.nested_repositories();
        let targets: Vec<_> = selection.jobs.iter().flat_map(|job| job.targets.clone()).collect();
        let changes = |tree: &str, old: &Snapshot| {
            // Git knows neither the text of a buffer, nor a file that it ignores.
            let unknown = targets.iter().filter(|file| request.is_buffer || !old.has(file));
            let mut changes = repository.working_changes(tree)?;
            changes.extend(unknown.cloned());
            Ok(changes)
        };
        let revision = request.since.unwrap_or("HEAD");
        selection.compare(repository, revision, &changes)?;
        selection.empty_cause =
            (!targets.is_empty()).then(|| EmptyCause::Unchanged(revision.to_owned()));
        Ok(selection)
    }

    /// Loads `revision` and its merge parents. `changes` gives the files that differ from a tree.
    fn compare(
        &mut self,
        repository: &Repository,
        revision: &str,
        changes: &dyn Fn(&str, &Snapshot) -> io::Result<BTreeSet<PathBuf>>,
    ) -> io::Result<()> {
        let history = |revision: &str| {
            let tree = repository.tree(revision)?;
            let old = Snapshot::of_tree(repository, &tree, &self.git_failure)?;
            let differing = changes(&tree, &old)?;
            Ok(History::new(&self.workspace, old, differing, &self.paths))
        };
        self.history = Some(history(revision)?);
        let parents = repository.merge_parents(revision)?;
        self.merge_parents =
            parents.iter().map(|parent| history(parent)).collect::<io::Result<_>>()?;
        Ok(())
    }

    /// The findings that the revision had, or a commit that is being merged into it. Drops the
    /// jobs that are as such a commit has them, since they can have no new finding.
    pub fn baseline(&mut self) -> Option<Baseline> {
        if !self.jobs.is_empty() {
            self.empty_cause = Some(EmptyCause::Merged);
        }
        self.jobs.retain(|job| self.merge_parents.iter().all(|parent| parent.affects(job)));
        let histories = [self.history.as_ref()?].into_iter().chain(&self.merge_parents);
        Some(Baseline::new(&self.workspace, histories, &self.jobs))
    }

    /// What could not be read for `job`. Rules read lazily, so `loaded` has to be checked first.
    pub fn unread(&self, job: &Job, loaded: &LoadedPackage) -> Unread {
        let (targets, siblings): (Vec<_>, Vec<_>) =
            loaded.errors.iter().cloned().partition(|error| job.targets.contains(&error.path));
        let needed = targets.into_iter().chain(loaded.supporting_errors());
        let (untouched, errors): (Vec<_>, Vec<_>) =
            needed.partition(|error| self.is_untouched(&error.path));
        Unread { errors, warnings: [siblings, untouched].concat() }
    }

    /// True if a change in git is selected, and `file` is no part of it.
    fn is_untouched(&self, file: &Path) -> bool {
        if let Some(staged) = &self.staged {
            return !staged.contains(file);
        }
        self.history.iter().chain(&self.merge_parents).any(|history| !history.has_changed(file))
    }

    /// Merges the jobs of each package. A named file outside `include` has a job of its own.
    pub fn merge_by_package(&mut self) {
        let mut packages: BTreeMap<PathBuf, Job> = BTreeMap::new();
        for job in std::mem::take(&mut self.jobs) {
            let home = job.package.clone().unwrap_or_else(|| job.targets[0].clone());
            let merged = packages.entry(home).or_insert(Job { targets: Vec::new(), ..job.clone() });
            merged.is_complete |= job.is_complete;
            merged.targets.extend(job.targets);
            merged.targets.sort();
        }
        self.jobs = packages.into_values().collect();
    }

    /// Why there are no jobs. This may walk the folders again.
    pub fn why_empty(&self) -> EmptyCause {
        let is_in_nested = self.skipped_repositories.first().map(|_| EmptyCause::OtherRepositories);
        let cause = self.empty_cause.clone().or(is_in_nested);
        cause.unwrap_or_else(|| EmptyCause::find(&self.workspace, &self.paths))
    }
}

/// The absolute form of `path` that needs no `../` from the working directory, if there is one.
/// Links are resolved, except for one below the working directory that leads out of it.
fn path_to_show(path: &Path) -> PathBuf {
    let here = working_directory();
    let (given, resolved) = (here.join(path).clean(), resolve_folders(path));
    if given.starts_with(here) && !resolved.starts_with(here) { given } else { resolved }
}

/// The outermost repository that holds one of `paths`, the paths that are its own, and the roots
/// of the nested repositories that hold the others.
fn split_by_repository(
    paths: Vec<PathBuf>,
) -> Result<(Repository, Vec<PathBuf>, BTreeSet<PathBuf>), FileError> {
    let root_of = |path: &PathBuf| {
        let root = repository_root(path).map(Path::to_owned);
        root.ok_or_else(|| FileError::new(path, "not in a git repository"))
    };
    let roots = paths.iter().map(root_of).collect::<Result<Vec<_>, _>>()?;
    let outermost = roots.iter().min_by_key(|root| root.components().count()).cloned();
    let outermost = outermost.map_or_else(|| root_of(&working_directory().to_owned()), Ok)?;
    let (mut own, mut nested) = (Vec::new(), BTreeSet::new());
    for (path, root) in paths.into_iter().zip(roots) {
        if root == outermost {
            own.push(path);
        } else if root.starts_with(&outermost) {
            nested.insert(root);
        } else {
            return Err(FileError::new(&path, "not in the same git repository as the other paths"));
        }
    }
    Ok((Repository::new(&outermost), own, nested))
}
