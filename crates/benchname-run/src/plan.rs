//! Decides which files to start.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use benchname_lint::Layer;
use benchname_results::Options;
use benchname_workspace::{
    CopyScope, FileError, MANIFEST, Repository, Workspace, repository_root, resolve_folders,
    working_directory,
};

use crate::changes::{ChangedFiles, MODULES};
use crate::event::{RunEvent, Side};
use crate::process::Interrupt;
use crate::revision::RevisionCopy;
use crate::selection::{BenchmarkFile, FileQuery, FoundFiles, RunTarget};

/// What to run, and how.
pub struct RunRequest<'r> {
    /// The files, folders and lines. Without any: the working directory, or against a revision the
    /// packages that have changed.
    pub targets: &'r [RunTarget],
    /// The git revision to run as well.
    pub against: Option<&'r str>,
    /// Whether to run the files that the change cannot reach, too.
    pub all: bool,
    /// A fixed number of rounds.
    pub rounds: Option<usize>,
    /// The slowdown, in percent, that rounds are added to confirm or to rule out.
    pub limit: Option<f64>,
    /// How long each program may take.
    pub timeout: Duration,
    /// Whether to find out the commits, the tools and the CPU.
    pub describes_environment: bool,
    /// The filters, with the settings that they depend on.
    pub options: &'r Options,
    /// Stops the run.
    pub interrupt: &'r Interrupt,
    /// Is told what happens.
    pub report: &'r dyn Fn(RunEvent),
}

/// A benchmark file, in each side that has it.
pub(crate) struct FileVersions {
    /// Its path in the working tree, even if only the revision has it.
    pub(crate) path: PathBuf,
    pub(crate) package: PathBuf,
    pub(crate) sides: BTreeMap<Side, BenchmarkFile>,
}

/// The files to start.
pub struct RunPlan<'r> {
    /// The files that could not be read, by their paths in the working tree.
    pub errors: Vec<(Side, FileError)>,
    /// True if a file is left out because of a filter or a line.
    pub has_unwanted: bool,
    /// Sorted by package, and then by language.
    pub(crate) files: Vec<FileVersions>,
    pub(crate) request: &'r RunRequest<'r>,
    pub(crate) workspace: Workspace,
    pub(crate) copy: Option<RevisionCopy>,
    pub(crate) commits: BTreeMap<Side, String>,
}

impl<'r> RunPlan<'r> {
    /// Finds the files, and copies the revision. No code of the project runs yet.
    pub fn new(request: &'r RunRequest<'r>) -> Result<Self, FileError> {
        let mut plan = Self {
            errors: Vec::new(),
            has_unwanted: false,
            files: Vec::new(),
            request,
            workspace: Workspace::new(Layer::default()),
            copy: None,
            commits: BTreeMap::new(),
        };
        let here = [RunTarget { path: ".".into(), line: None }];
        let targets = if request.targets.is_empty() { &here } else { request.targets };
        let repository = common_repository(targets);
        match request.against {
            Some(revision) => {
                plan.add_both_sides(repository.as_ref().map_err(Clone::clone)?, revision)?
            }
            None => {
                let mut found = FoundFiles::default();
                for target in targets {
                    found.add_target(target, &plan.workspace, request.options)?;
                }
                plan.add(Side::WorkingTree, found);
            }
        }
        if request.describes_environment
            && let Ok(repository) = repository
            && let Ok(Some(commit)) = describe_working_tree(&repository)
        {
            plan.commits.insert(Side::WorkingTree, commit);
        }
        plan.files.sort_by_cached_key(|file| {
            let language = file.sides.values().next().map(|version| version.language);
            (file.package.clone(), language, file.path.clone())
        });
        Ok(plan)
    }

    /// True if there is nothing to run.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    fn add_both_sides(&mut self, repository: &Repository, revision: &str) -> Result<(), FileError> {
        let RunRequest { targets, options, interrupt, report, .. } = *self.request;
        let git_failed = |error: io::Error| FileError::new(&repository.root, error);
        let tree = repository.tree(revision).map_err(git_failed)?;
        let commit = repository.commit(revision).ok().flatten();
        self.commits.insert(Side::Revision, commit.unwrap_or_else(|| tree.clone()));
        let changes = ChangedFiles::since(repository, &tree).map_err(git_failed)?;

        let (mut found, mut queries) = (FoundFiles::default(), Vec::new());
        for target in targets {
            queries.push(found.add_target(target, &self.workspace, options)?);
        }
        if targets.is_empty() {
            queries = self.changed_packages(&changes);
            for query in &queries {
                found.add(query, &self.workspace, options)?;
            }
        }
        self.add(Side::WorkingTree, found);
        if queries.is_empty() || (self.is_empty() && !targets.is_empty()) {
            return Ok(());
        }

        let packages: Vec<PathBuf> =
            queries.iter().filter_map(|query| query.home(&self.workspace)).collect();
        let scope = CopyScope {
            packages: packages.iter().map(PathBuf::as_path).collect(),
            folders: queries.iter().filter_map(FileQuery::folder).collect(),
        };
        let mut copy = RevisionCopy::update(repository, &tree, &scope, changes, interrupt, report)
            .map_err(|error| {
                git_failed(io::Error::other(format!("cannot copy `{revision}`: {error}")))
            })?;
        // The revision's files are found by their names too, as they may have been split or renamed.
        let mut found = FoundFiles::default();
        for query in &queries {
            found.add(&query.moved(|path| copy.path_in_copy(path)), &self.workspace, options)?;
        }
        for package in found.files.values().map(|file| &file.package).collect::<BTreeSet<_>>() {
            copy.share_dependencies(package).map_err(|error| FileError::new(package, error))?;
        }
        self.copy = Some(copy);
        self.add(Side::Revision, found);
        Ok(())
    }

    /// The packages that hold a changed file, and that of the working directory, which may depend
    /// on one.
    fn changed_packages(&self, changes: &ChangedFiles) -> Vec<FileQuery> {
        let here = working_directory().join(MANIFEST);
        if self.workspace.package_of(&here).is_none()
            && changes.iter().all(|file| self.workspace.package_of(file).is_none())
        {
            return vec![FileQuery::everything_in(working_directory().to_owned())];
        }
        let mut packages = BTreeSet::new();
        for file in changes.iter().chain([&*here]) {
            // A deleted package has only its deleted manifest to show for it.
            let deleted = file.parent().filter(|_| file.ends_with(MANIFEST) && changes.touch(file));
            packages
                .extend(deleted.map(Path::to_owned).or_else(|| self.workspace.package_of(file)));
        }
        // The monorepo's root has only templates for benchmarks.
        packages.retain(|package| !package.join("lib").join(MODULES).is_dir());
        packages.into_iter().map(FileQuery::package).collect()
    }

    fn add(&mut self, side: Side, found: FoundFiles) {
        let in_working_tree = |path: &Path| match &self.copy {
            Some(copy) => copy.path_in_working_tree(path),
            None => path.to_owned(),
        };
        self.has_unwanted |= found.has_unwanted;
        for error in found.errors {
            self.errors.push((side, FileError { path: in_working_tree(&error.path), ..error }));
        }
        let mut files: BTreeMap<PathBuf, FileVersions> =
            self.files.drain(..).map(|file| (file.path.clone(), file)).collect();
        for file in found.files.into_values() {
            let (path, package) = (in_working_tree(&file.path), in_working_tree(&file.package));
            let versions = FileVersions { path: path.clone(), package, sides: BTreeMap::new() };
            files.entry(path).or_insert(versions).sides.insert(side, file);
        }
        self.files = files.into_values().collect();
    }
}

fn common_repository(targets: &[RunTarget]) -> Result<Repository, FileError> {
    let mut common: Option<PathBuf> = None;
    for path in targets.iter().map(|target| resolve_folders(&target.path)) {
        let root = repository_root(&path)
            .ok_or_else(|| FileError::new(&path, "not in a git repository"))?;
        if common.get_or_insert_with(|| root.to_owned()) != root {
            return Err(FileError::new(&path, "not in the same git repository as the other paths"));
        }
    }
    Ok(Repository::new(&common.unwrap_or_default()))
}

fn describe_working_tree(repository: &Repository) -> io::Result<Option<String>> {
    let Some(commit) = repository.commit("HEAD")? else { return Ok(None) };
    let is_clean = ChangedFiles::since(repository, &commit)?.iter().next().is_none();
    Ok(Some(if is_clean { commit } else { format!("{commit} with changes") }))
}
