//! From the paths and lines that a user gives, to the files to start and the names to keep.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use benchname_grammar::vocabulary::NATIVE;
use benchname_grammar::{BenchmarkPath, HOLE, Language, Role};
use benchname_lint::File;
use benchname_results::{Case, NameSelector, Options};
use benchname_source::{LineIndex, Template};
use benchname_workspace::commands::{Request, Selection};
use benchname_workspace::{FileError, Job, LoadedPackage, MANIFEST, Workspace, resolve_folders};

/// A file or a folder, or one line of a file.
#[derive(Clone, Debug)]
pub struct RunTarget {
    /// The file or the folder.
    pub path: PathBuf,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

impl From<PathBuf> for RunTarget {
    /// Splits `PATH:LINE`. A path that exists as it is written has no line.
    fn from(argument: PathBuf) -> Self {
        let parts =
            argument.to_str().and_then(|text| text.rsplit_once(':')).filter(|_| !argument.exists());
        match parts.and_then(|(path, line)| Some((path, line.parse().ok()?))) {
            Some((path, line)) => Self { path: path.into(), line: Some(line) },
            None => Self { path: argument, line: None },
        }
    }
}

/// What a [`RunTarget`] asks for, in terms that also hold for another revision.
pub(crate) struct FileQuery {
    /// A file or a folder, without symbolic links.
    path: Option<PathBuf>,
    /// A package whose own benchmarks are searched too.
    package: Option<PathBuf>,
    /// For a line: the cases that it measures.
    cases: Option<Vec<Case>>,
}

/// A file to start.
pub(crate) struct BenchmarkFile {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    /// The folder of its package, or its own folder if it has none.
    pub(crate) package: PathBuf,
    pub(crate) package_name: Option<String>,
    /// True if it measures an add-on, and the package has a recipe for one.
    pub(crate) needs_addon: bool,
    /// The wanted names that it may print, with holes.
    pub(crate) names: Vec<String>,
    /// None if every case is wanted.
    cases: Option<Vec<Case>>,
}

/// The files of one side that may print a wanted name.
#[derive(Default)]
pub(crate) struct FoundFiles {
    pub(crate) files: BTreeMap<PathBuf, BenchmarkFile>,
    /// The files that could not be read.
    pub(crate) errors: Vec<FileError>,
    /// True if a file was left out, because none of its names is wanted.
    pub(crate) has_unwanted: bool,
}

impl FileQuery {
    pub(crate) fn everything_in(path: PathBuf) -> Self {
        Self { path: Some(path), package: None, cases: None }
    }

    /// The benchmarks of a package, without those of the packages inside it.
    pub(crate) fn package(folder: PathBuf) -> Self {
        Self { path: None, package: Some(folder), cases: None }
    }

    fn new(target: &RunTarget, options: &Options) -> Result<Self, FileError> {
        target.path.metadata().map_err(|error| FileError::new(&target.path, error))?;
        let path = resolve_folders(&target.path);
        let whole = Self::everything_in(path.clone());
        let Some(line) = target.line else { return Ok(whole) };
        if path.is_dir() {
            return Err(FileError::new(&path, "a line number needs a benchmark file"));
        }

        let paths = [path.clone()];
        let selection = Selection::new(Request { paths: &paths, ..Request::default() })?;
        let Some(job) = selection.jobs.first() else { return Ok(whole) };
        let loaded = selection.workspace.load(&Job { is_complete: true, ..job.clone() });
        let Some(file) = loaded.files.first().filter(|file| !all_names(file).is_empty()) else {
            return loaded.errors.into_iter().next().map_or(Ok(whole), Err);
        };
        let selector = NameSelector { options, package: package_name(&loaded), source: None };
        let names = names_on_line(file, line)?.into_iter().flat_map(|name| printed(name, file));
        // If a name is not known well enough to recognize it, the whole file runs.
        let Some(cases) = names.map(|name| selector.case(&name)).collect() else {
            return Ok(whole);
        };
        Ok(Self { package: job.package.clone(), cases: Some(cases), ..whole })
    }

    /// Its path, if that is a folder.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| path.is_dir())
    }

    /// The package that holds its path, or that it is.
    pub(crate) fn home(&self, workspace: &Workspace) -> Option<PathBuf> {
        match (&self.package, self.folder()) {
            (Some(package), _) => Some(package.clone()),
            (None, Some(folder)) => workspace.package_of(&folder.join(MANIFEST)),
            (None, None) => workspace.package_of(self.path.as_ref()?),
        }
    }

    /// The same query in another tree.
    pub(crate) fn moved(&self, move_path: impl Fn(&Path) -> PathBuf) -> Self {
        Self {
            path: self.path.as_deref().map(&move_path),
            package: self.package.as_deref().map(&move_path),
            cases: self.cases.clone(),
        }
    }
}

impl BenchmarkFile {
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.package)
    }

    /// False if the benchmark with this name, in which a value may be a hole, is certainly not wanted.
    pub(crate) fn may_want(&self, name: &str, options: &Options) -> bool {
        let (package, source) = (self.package_name.clone(), self.path.to_str());
        let selector = NameSelector { options, package, source };
        let is_case = |cases: &Vec<Case>| {
            selector.case(name).is_none_or(|own| cases.iter().any(|case| case.may_equal(&own)))
        };
        selector.may_keep(name) && self.cases.as_ref().is_none_or(is_case)
    }
}

impl FoundFiles {
    /// Adds the files of a target, and returns the query that found them. A path with no benchmark,
    /// such as `lib/main.js`, stands for its package.
    pub(crate) fn add_target(
        &mut self,
        target: &RunTarget,
        workspace: &Workspace,
        options: &Options,
    ) -> Result<FileQuery, FileError> {
        let mut query = FileQuery::new(target, options)?;
        if !self.add(&query, workspace, options)?
            && let Some(package) = query.home(workspace)
        {
            query = FileQuery::package(package);
            self.add(&query, workspace, options)?;
        }
        Ok(query)
    }

    /// Adds the files of a query. Returns false if it has no benchmark, wanted or not.
    pub(crate) fn add(
        &mut self,
        query: &FileQuery,
        workspace: &Workspace,
        options: &Options,
    ) -> Result<bool, FileError> {
        let members = query.package.iter().flat_map(|package| workspace.members(package));
        let paths: Vec<PathBuf> =
            members.chain(query.path.clone().filter(|path| path.exists())).collect();
        let selection = Selection::new(Request { paths: &paths, ..Request::default() })?;
        let (mut errors, mut has_benchmark) = (selection.errors.clone(), false);
        for job in &selection.jobs {
            let loaded = selection.workspace.load(&Job { is_complete: true, ..job.clone() });
            for file in loaded.files.iter().filter(|file| !is_header(&file.path)) {
                let folder = job.package.as_deref().or(file.path.parent()).unwrap_or(&file.path);
                let language = file.document.language();
                let is_native =
                    BenchmarkPath::new(&file.path).is_native() || templates(file).any(is_native);
                let names = all_names(file);
                has_benchmark |= !names.is_empty();
                let file = BenchmarkFile {
                    path: resolve_folders(&file.path),
                    language,
                    package: resolve_folders(folder),
                    package_name: package_name(&loaded),
                    needs_addon: language == Language::JavaScript
                        && is_native
                        && folder.join("binding.gyp").is_file(),
                    names,
                    cases: query.cases.clone(),
                };
                self.add_file(file, options);
            }
            errors.extend(loaded.errors);
        }
        has_benchmark |= !errors.is_empty();
        self.errors.extend(errors);
        Ok(has_benchmark)
    }

    fn add_file(&mut self, mut file: BenchmarkFile, options: &Options) {
        let names = std::mem::take(&mut file.names);
        file.names = names.iter().filter(|name| file.may_want(name, options)).cloned().collect();
        if file.names.is_empty() {
            self.has_unwanted |= !names.is_empty();
            return;
        }
        if let Some(earlier) = self.files.remove(&file.path) {
            file.cases =
                earlier.cases.zip(file.cases).map(|(earlier, own)| [earlier, own].concat());
            file.names.extend(earlier.names);
        }
        self.files.insert(file.path.clone(), file);
    }
}

pub(crate) fn is_header(path: &Path) -> bool {
    path.extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| extension.starts_with(['h', 'H']))
}

fn package_name(loaded: &LoadedPackage) -> Option<String> {
    loaded.package().surroundings.name()
}

fn templates(file: &File) -> impl Iterator<Item = &Template> {
    let facts = file.document.facts();
    facts.names.iter().chain(&facts.unfollowed)
}

fn is_native(name: &Template) -> bool {
    name.parsed.words(Role::Facet).any(|(facet, _)| facet == NATIVE)
}

/// A name of which only the language is known.
fn unknown_name(file: &File) -> String {
    format!("{}::{HOLE}::{HOLE}", file.document.language())
}

/// The names that a template prints, with holes.
fn printed(name: &Template, file: &File) -> Vec<String> {
    let mut texts: Vec<&str> = name.expansions.iter().map(|expansion| &*expansion.text).collect();
    if texts.is_empty() {
        texts.push(name.parsed.text());
    }
    let is_unknown = |text: &str| text.contains(HOLE) && name.may_hide_components();
    texts
        .into_iter()
        .map(|text| if is_unknown(text) { unknown_name(file) } else { text.to_owned() })
        .collect()
}

/// All that a file may print. That is nothing for a helper or a fixture.
fn all_names(file: &File) -> Vec<String> {
    let facts = file.document.facts();
    let mut names: Vec<String> = templates(file).flat_map(|name| printed(name, file)).collect();
    if facts.limit.is_some() || (names.is_empty() && facts.benchmark_mark.is_some()) {
        names.push(unknown_name(file));
    }
    names
}

/// The names whose emitting call covers a line, or whose caller does.
fn names_on_line(file: &File, line: usize) -> Result<Vec<&Template>, FileError> {
    let index = LineIndex::new(file.document.text());
    let line_of = |offset| index.position(offset).0;
    let is_on_line = |name: &&Template| {
        let mut calls = name.callers.iter().chain([&name.site]);
        calls.any(|call| (line_of(call.start)..=line_of(call.end)).contains(&line))
    };
    let names: Vec<&Template> = templates(file).filter(is_on_line).collect();
    if !names.is_empty() {
        return Ok(names);
    }
    let nearest = templates(file)
        .map(|name| line_of(name.site.start))
        .min_by_key(|other| other.abs_diff(line));
    let advice =
        nearest.map(|other| format!("; the nearest is on line {other}")).unwrap_or_default();
    Err(FileError::new(&file.path, format!("there is no benchmark on line {line}{advice}")))
}
