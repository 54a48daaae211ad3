//! Decides which benchmarks measure the same thing.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use benchname_grammar::{Language, Name};

use super::samples::{Benchmark, Origin};
use super::{Note, Samples, package};

/// A benchmark with its place among the tables.
pub(super) struct Placed<'a> {
    pub(super) origin: &'a Origin,
    pub(super) benchmark: &'a Benchmark,
    /// The title of its table: a package where one is known, else an operation.
    pub(super) subject: String,
    pub(super) facets: Vec<&'a str>,
    pub(super) note: Option<Note>,
}

impl Placed<'_> {
    pub(super) fn is_measured(&self) -> bool {
        !self.benchmark.rates.is_empty()
    }
}

pub(super) fn place<'a>(samples: &'a Samples, libraries: &[String]) -> Vec<Placed<'a>> {
    let mut catalog = Catalog::of(samples, libraries);
    samples.iter().map(|(origin, benchmark)| catalog.place(origin, benchmark)).collect()
}

/// The package that a name spells out. JavaScript's base is one; other languages name an operation.
fn named_package<'n>(name: &'n Name, libraries: &[String]) -> Option<&'n str> {
    let base = name.subject(libraries).base;
    (name.language() == Language::JavaScript || base.starts_with('@')).then_some(base)
}

/// The packages that the input speaks of.
#[derive(Default)]
struct Catalog {
    libraries: Vec<String>,
    /// The fullest spelling of each package, by its identity.
    titles: HashMap<String, String>,
    /// The packages whose names were printed from each folder.
    folders: HashMap<String, BTreeSet<String>>,
    /// For each operation, the packages that it may be, and whether that is certain.
    aliases: HashMap<String, BTreeMap<String, bool>>,
    /// The first spelling of each operation that has no package.
    operations: HashMap<String, String>,
}

impl Catalog {
    fn of(samples: &Samples, libraries: &[String]) -> Self {
        let mut catalog = Self { libraries: libraries.to_vec(), ..Self::default() };
        for (origin, benchmark) in samples.iter() {
            let folder = origin.source.as_deref().and_then(package::folder);
            if let Some(package) = folder.as_deref().and_then(package::in_folder) {
                catalog.learn(package);
            }
            if let Some(package) = named_package(&benchmark.name, libraries) {
                catalog.learn(package);
                if let Some(folder) = folder {
                    catalog.folders.entry(folder).or_default().insert(package.to_owned());
                }
            }
        }
        for title in catalog.titles.values() {
            for alias in package::aliases(title) {
                let packages = catalog.aliases.entry(alias.operation).or_default();
                *packages.entry(title.clone()).or_default() |= alias.is_certain;
            }
        }
        catalog
    }

    fn learn(&mut self, package: &str) {
        let title = self.titles.entry(package::identity(package)).or_default();
        if title.is_empty() || package.matches('/').count() > title.matches('/').count() {
            package.clone_into(title);
        }
    }

    fn title(&self, package: &str) -> String {
        self.titles.get(&package::identity(package)).map_or(package, String::as_str).to_owned()
    }

    fn place<'a>(&mut self, origin: &'a Origin, benchmark: &'a Benchmark) -> Placed<'a> {
        let name = &benchmark.name;
        let benchname_grammar::Subject { base, mut facets } = name.subject(&self.libraries);
        let (subject, note) = if let Some(package) = named_package(name, &self.libraries) {
            (self.title(package), None)
        } else if let Some(package) = self.package_at(origin) {
            // `julia::lbeta` in the folder of `betaln` belongs there, and should show its own name.
            if !package::is_called(&package, base) {
                facets.insert(usize::from(base != name.base()), base);
            }
            (package, None)
        } else {
            self.package_called(base)
        };
        Placed { origin, benchmark, subject, facets, note }
    }

    /// The package from whose folder `make` ran the benchmark.
    fn package_at(&self, origin: &Origin) -> Option<String> {
        let folder = package::folder(origin.source.as_deref()?)?;
        let printed = self.folders.get(&folder).filter(|packages| packages.len() == 1);
        let printed = printed.and_then(BTreeSet::first).map(String::as_str);
        package::in_folder(&folder).or(printed).map(|package| self.title(package))
    }

    /// The one package that `operation` can be, else the operation itself.
    fn package_called(&mut self, operation: &str) -> (String, Option<Note>) {
        let key = package::squash(operation);
        let packages = self.aliases.get(&key);
        let mut fitting = packages.into_iter().flatten();
        let note = match (fitting.next(), fitting.next()) {
            (None, _) => None,
            (Some((package, &is_certain)), None) => {
                let note = Note::Assumed(operation.to_owned(), package.clone());
                return (package.clone(), (!is_certain).then_some(note));
            }
            // JavaScript that names the operation in the very same way leaves no doubt.
            _ if self.titles.contains_key(&package::identity(operation)) => {
                return (self.title(operation), None);
            }
            _ => packages.map(|it| Note::Ambiguous(operation.into(), it.keys().cloned().collect())),
        };
        (self.operations.entry(key).or_insert_with(|| operation.to_owned()).clone(), note)
    }
}
