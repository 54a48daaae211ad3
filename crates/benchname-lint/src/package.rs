//! A package as the rules see it, and the run of all rules over one of its files.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use benchname_grammar::{Language, Span};
use benchname_source::{Document, Method, Template};
use rustc_hash::FxHashMap;

use crate::context::{Context, Derived, FileContext};
use crate::rules::{analysis_limit, duplicate_name, unused_suppression};
use crate::suppression::Suppressions;
use crate::vocabulary::Habits;
use crate::{Finding, RULES, Settings};

/// A benchmark file.
#[derive(Clone)]
pub struct File {
    /// Where it is. Its name and its folders say what kind of benchmark it holds.
    pub path: PathBuf,
    /// What is in it.
    pub document: Document,
}

/// What lies around a package's benchmarks. Rules ask only when they are about to report.
pub trait Surroundings {
    /// The folder of the package, if the files are in one.
    fn folder(&self) -> Option<&Path>;
    /// The name in its `package.json`.
    fn name(&self) -> Option<String>;
    /// Whether the folder beside it that is called `name` is a package.
    fn has_sibling(&self, name: &str) -> bool;
    /// The methods that the files in `lib` define: all, or at least any called `word`.
    fn methods(&self, word: Option<&str>) -> Vec<Method>;
}

/// The benchmark files of one package, in all languages.
pub struct Package<'p> {
    /// The files.
    pub files: &'p [File],
    /// What lies around them.
    pub surroundings: &'p dyn Surroundings,
    habits: OnceCell<Habits<'p>>,
    pub(crate) derived: Vec<Derived<'p>>,
    pub(crate) twins: OnceCell<duplicate_name::Twins>,
}

impl File {
    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    pub(crate) fn is(&self, language: Language) -> bool {
        self.document.language() == language
    }

    /// Whether it stands for the native add-on: `*.native.js`, or a C file in `c/native`.
    pub(crate) fn is_native(&self) -> bool {
        let folders = self.path.ancestors().skip(1).take(3);
        (self.is(Language::JavaScript) && self.name().rsplit('.').nth(1) == Some("native"))
            || (self.is(Language::C) && folders.into_iter().any(|it| it.ends_with("c/native")))
    }
}

impl<'p> Package<'p> {
    /// The package of `files`.
    pub fn new(files: &'p [File], surroundings: &'p dyn Surroundings) -> Self {
        let derived = files.iter().map(|_| Derived::default()).collect();
        Self { files, surroundings, derived, habits: OnceCell::new(), twins: OnceCell::new() }
    }

    /// Every name, with the indices of its file and of itself there.
    pub fn names(&self) -> impl Iterator<Item = ((usize, usize), &'p Template)> + use<'p> {
        self.files.iter().enumerate().flat_map(|(file, it)| {
            it.document
                .facts()
                .names
                .iter()
                .enumerate()
                .map(move |(index, name)| ((file, index), name))
        })
    }

    pub(crate) fn habits(&self) -> &Habits<'p> {
        self.habits.get_or_init(|| Habits::new(self.names().map(|(_, name)| name)))
    }

    /// The findings in the file with this index, in the order of the source.
    pub fn check(&self, file: usize, settings: &Settings) -> Vec<Finding> {
        let document = &self.files[file].document;
        let mut suppressions = Suppressions::read(document);
        // A suppression is judged by its rule even where that is off.
        let rules = RULES
            .iter()
            .filter(|rule| settings.severity(rule).is_some() || suppressions.mention(rule));
        let rules: Vec<_> = rules.collect();
        let shared = FileContext::new(self, file, settings);
        let mut findings: Vec<Finding> = analysis_limit::of_file(document).into_iter().collect();
        let mut written: FxHashMap<(&str, Span), usize> = FxHashMap::default();
        for index in 0..document.facts().names.len() {
            let mut context = Context::new(&shared, index);
            rules.iter().for_each(|rule| context.run(rule));
            for finding in context.findings {
                match *written.entry((finding.rule.name, finding.span)).or_insert(findings.len()) {
                    same if same < findings.len() => findings[same].absorb(finding),
                    _ => findings.push(finding),
                }
            }
        }
        findings.retain(|finding| !suppressions.suppress(finding));
        findings.extend(unused_suppression::of_file(&suppressions));
        findings.retain_mut(|it| {
            settings.severity(it.rule).map(|severity| it.severity = severity).is_some()
        });
        findings.sort_by_key(|finding| (finding.span, finding.rule.name));
        findings
    }
}
