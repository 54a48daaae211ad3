//! Decides which benchmarks measure the same thing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use benchname_grammar::vocabulary::NATIVE;
use benchname_grammar::{BenchmarkPath, Language, Name, Subject, package};

use super::placed::Placed;
use super::samples::{BenchmarkId, BenchmarkRates};
use super::{Note, Options, Samples};

pub(super) fn place<'a>(samples: &'a Samples, options: &'a Options) -> Vec<Placed<'a>> {
    let mut catalog = Catalog::of(samples, &options.libraries);
    samples.iter().map(|(origin, benchmark)| catalog.place(origin, benchmark, options)).collect()
}

/// Places one benchmark, whose package is known from elsewhere.
pub(super) fn place_in<'a>(
    package: Option<String>,
    origin: &'a BenchmarkId,
    benchmark: &'a BenchmarkRates,
    options: &'a Options,
) -> Placed<'a> {
    Catalog { known_package: package, ..Catalog::default() }.place(origin, benchmark, options)
}

/// The package that a name spells out. JavaScript's base is one; other languages name an operation.
fn named_package<'n>(name: &'n Name, libraries: &[String]) -> Option<&'n str> {
    let base = name.subject(libraries).base;
    (name.language() == Language::JavaScript || base.starts_with('@')).then_some(base)
}

/// The packages that the input names.
#[derive(Default)]
struct Catalog {
    /// The package of every benchmark, if the caller knows it.
    known_package: Option<String>,
    /// The fullest spelling of each package, by its identity.
    titles: HashMap<String, String>,
    /// The packages whose names were printed from each folder.
    folders: HashMap<String, BTreeSet<String>>,
    /// The identity of each package, with each method that its own names have.
    methods: HashSet<(String, String)>,
    /// For each operation, the packages that it may be, and whether that is certain.
    aliases: HashMap<String, BTreeMap<String, bool>>,
    /// The first spelling of each operation that has no package.
    operations: HashMap<String, String>,
}

impl Catalog {
    fn of(samples: &Samples, libraries: &[String]) -> Self {
        let mut catalog = Self::default();
        for (origin, benchmark) in samples.iter() {
            let path = origin.source.as_deref().map(BenchmarkPath::new);
            if let Some(package) = path.as_ref().and_then(BenchmarkPath::package) {
                catalog.learn(package);
            }
            if let Some(package) = named_package(&benchmark.name, libraries) {
                catalog.learn(package);
                let method = benchmark.name.method().map(str::to_owned);
                catalog.methods.extend(method.map(|method| (package::identity(package), method)));
                if let Some(folder) = path.as_ref().and_then(BenchmarkPath::package_folder) {
                    catalog
                        .folders
                        .entry(folder.to_owned())
                        .or_default()
                        .insert(package.to_owned());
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

    fn place<'a>(
        &mut self,
        origin: &'a BenchmarkId,
        benchmark: &'a BenchmarkRates,
        options: &'a Options,
    ) -> Placed<'a> {
        let (name, Options { libraries, aliases, .. }) = (&benchmark.name, options);
        let Subject { base, facets } = name.subject(libraries);
        let mut facets: Vec<&str> = facets.into_iter().map(|facet| aliases.facet(facet)).collect();
        // A file for the add-on measures the add-on, even if its names forget to say so.
        let is_native =
            origin.source.as_deref().is_some_and(|path| BenchmarkPath::new(path).is_native());
        if is_native && !facets.contains(&NATIVE) {
            facets.push(NATIVE);
        }
        let is_library =
            |facet: &&str| *facet == NATIVE || libraries.iter().any(|library| library == facet);
        let mut implementation: Vec<&str> = facets.iter().copied().filter(is_library).collect();
        let mut method = name.method();
        let (subject, note) = if let Some(package) = named_package(name, libraries) {
            (self.title(package), None)
        } else if let Some(package) = self.known_package.clone().or_else(|| self.package_at(origin))
        {
            let is_spelled =
                method.take_if(|method| package::is_spelled_by(&package, base, method));
            // `julia::lbeta` in the folder of `betaln` belongs there, and should show its own name.
            if is_spelled.is_none() && !package::is_called(&package, base) {
                facets.push(base);
                implementation.push(base);
            }
            (package, None)
        } else if let Some(last) = method.take_if(|method| self.spells_package(base, method)) {
            self.package_called(&format!("{base}/{last}"))
        } else {
            self.package_called(base)
        };
        let parameters = name.parameters().iter().map(|parameter| {
            (aliases.parameter_in(name, &parameter.name), parameter.value.as_str())
        });
        let (parameters, cases) = (parameters.collect(), Vec::new());
        Placed {
            origin,
            benchmark,
            aliases,
            subject,
            method,
            facets,
            implementation,
            cases,
            parameters,
            note,
        }
    }

    /// True if a base and a method together spell a package of the input, and no package that the
    /// base alone spells has that method.
    fn spells_package(&self, base: &str, method: &str) -> bool {
        let called = |operation: &str| {
            self.aliases.get(&package::squash(operation)).into_iter().flat_map(BTreeMap::keys)
        };
        let has_method = |package: &String| {
            self.methods.contains(&(package::identity(package), method.to_owned()))
        };
        called(&format!("{base}/{method}"))
            .any(|package| package::is_spelled_by(package, base, method))
            && !called(base).any(has_method)
    }

    /// The package from whose folder `make` ran the benchmark.
    fn package_at(&self, origin: &BenchmarkId) -> Option<String> {
        let path = BenchmarkPath::new(origin.source.as_deref()?);
        let printed =
            self.folders.get(path.package_folder()?).filter(|packages| packages.len() == 1);
        let printed = printed.and_then(BTreeSet::first).map(String::as_str);
        path.package().or(printed).map(|package| self.title(package))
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
