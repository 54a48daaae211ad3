//! From the paths and lines that a user gives, to the files to start and the names to keep.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use benchname_grammar::{HOLE, Language, Role};
use benchname_lint::File;
use benchname_results::{Case, Options, Selector};
use benchname_source::{LineIndex, Template};
use benchname_workspace::commands::{Request, Selection};
use benchname_workspace::{FileError, Job, LoadedPackage, resolve_folders};

/// A file or a folder, or one line of a file.
#[derive(Clone, Debug)]
pub struct Target {
    /// The file or the folder.
    pub path: PathBuf,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

impl From<PathBuf> for Target {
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

/// What a [`Target`] asks for, in terms that also hold for another revision.
#[derive(Clone)]
pub(crate) struct Query {
    /// The target's path, without symbolic links.
    pub(crate) path: PathBuf,
    /// For a line: the package in which to look for counterparts.
    pub(crate) package: Option<PathBuf>,
    /// For a line: the cases that it measures.
    cases: Option<Vec<Case>>,
}

/// A file to start.
pub(crate) struct Benchmark {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    /// The folder of its package, or its own folder if it has none.
    pub(crate) package: PathBuf,
    pub(crate) package_name: Option<String>,
    pub(crate) needs_addon: bool,
    /// None if every case is wanted.
    cases: Option<Vec<Case>>,
}

/// The result of [`find`].
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) benchmarks: BTreeMap<PathBuf, Benchmark>,
    /// The files that could not be read.
    pub(crate) errors: Vec<FileError>,
    /// True if a file was left out, because none of its names is wanted.
    pub(crate) has_unwanted: bool,
}

impl Query {
    pub(crate) fn new(target: &Target, options: &Options) -> Result<Self, FileError> {
        target.path.metadata().map_err(|error| FileError::new(&target.path, error))?;
        let path = resolve_folders(&target.path);
        let whole = Self { path: path.clone(), package: None, cases: None };
        let Some(line) = target.line else { return Ok(whole) };

        let paths = [path.clone()];
        let selection = path
            .is_file()
            .then(|| Selection::new(Request { paths: &paths, ..Request::default() }))
            .transpose()?;
        let Some((job, selection)) =
            selection.as_ref().and_then(|found| Some((found.jobs.first()?, found)))
        else {
            return Err(FileError::new(&path, "a line number needs a benchmark file"));
        };
        let loaded = selection.workspace.load(&Job { is_complete: true, ..job.clone() });
        let Some(file) = loaded.files.first() else {
            return loaded.errors.into_iter().next().map_or(Ok(whole), Err);
        };
        let selector = Selector { options, package: package_name(&loaded) };
        let names = names_on_line(file, line)?.into_iter().flat_map(|name| printed(name, file));
        // If a name is not known well enough to recognize it, the whole file runs.
        let cases: Option<Vec<Case>> = names.map(|name| selector.case(&name)).collect();
        Ok(Self { package: job.package.clone().filter(|_| cases.is_some()), cases, path })
    }

    /// The same query in another tree.
    pub(crate) fn moved(&self, move_path: impl Fn(&Path) -> PathBuf) -> Self {
        Self {
            path: move_path(&self.path),
            package: self.package.as_deref().map(&move_path),
            cases: self.cases.clone(),
        }
    }
}

impl Benchmark {
    /// False if the benchmark with this name, in which a value may be a hole, is certainly not wanted.
    pub(crate) fn may_want(&self, name: &str, options: &Options) -> bool {
        let selector = Selector { options, package: self.package_name.clone() };
        let is_case = |cases: &Vec<Case>| {
            selector.case(name).is_none_or(|own| cases.iter().any(|case| case.may_equal(&own)))
        };
        selector.may_keep(name) && self.cases.as_ref().is_none_or(is_case)
    }

    /// True if no name can be unwanted.
    pub(crate) fn wants_all(&self, options: &Options) -> bool {
        self.cases.is_none() && options.filters.is_empty()
    }
}

/// The files that may print a wanted name. A path that does not exist has none.
pub(crate) fn find(queries: &[Query], options: &Options) -> Result<Found, FileError> {
    let mut found = Found::default();
    for query in queries {
        let paths: Vec<PathBuf> = query
            .package
            .iter()
            .chain([&query.path])
            .filter(|path| path.exists())
            .cloned()
            .collect();
        let selection = Selection::new(Request { paths: &paths, ..Request::default() })?;
        found.errors.extend(selection.errors.iter().cloned());
        for job in selection
            .jobs
            .iter()
            .filter(|job| query.package.is_none() || job.package == query.package)
        {
            let loaded = selection.workspace.load(&Job { is_complete: true, ..job.clone() });
            for file in loaded.files.iter().filter(|file| !is_header(&file.path)) {
                let folder = job.package.as_deref().or(file.path.parent()).unwrap_or(&file.path);
                let language = file.document.language();
                let benchmark = Benchmark {
                    path: resolve_folders(&file.path),
                    language,
                    package: resolve_folders(folder),
                    package_name: package_name(&loaded),
                    needs_addon: language == Language::JavaScript
                        && (file.is_native() || templates(file).any(is_native)),
                    cases: query.cases.clone(),
                };
                found.add(benchmark, &all_names(file), options);
            }
            found.errors.extend(loaded.errors);
        }
    }
    Ok(found)
}

impl Found {
    fn add(&mut self, mut benchmark: Benchmark, names: &[String], options: &Options) {
        if !names.iter().any(|name| benchmark.may_want(name, options)) {
            self.has_unwanted |= !names.is_empty();
            return;
        }
        if let Some(earlier) = self.benchmarks.remove(&benchmark.path) {
            benchmark.cases =
                earlier.cases.zip(benchmark.cases).map(|(earlier, own)| [earlier, own].concat());
        }
        self.benchmarks.insert(benchmark.path.clone(), benchmark);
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
    name.parsed.words(Role::Facet).any(|(facet, _)| facet == "native")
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
