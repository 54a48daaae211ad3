//! Checks snippets. `«…»` marks what a finding is to cover. `«old→new»` also shows its fix, and
//! `‹old→new›` an edit of the fix elsewhere.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchname_source::{Document, Library, apply, language_of};

use crate::{File, Finding, Layer, Package, Rule, Settings, Severity, Surroundings};

const FOLDER: &str = "/@stdlib/special/sin";

/// A file of the package `@stdlib/special/sin`, whose siblings are `cos` and `si`.
#[derive(Clone, Default)]
pub(crate) struct Fixture {
    files: Vec<(String, String)>,
    settings: String,
    library: Arc<Library>,
    /// The name in `package.json`, if it is not that of the folder.
    name: Option<String>,
    has_package: bool,
}

pub(crate) fn file(path: &str, marked: &str) -> Fixture {
    Fixture::default().beside(path, marked)
}

/// One line with nothing declared, outside any package.
pub(crate) fn js(marked: &str) -> Fixture {
    file("a.js", marked)
}

/// A JavaScript benchmark whose name is `pkg` and then `rest`.
pub(crate) fn named(rest: &str) -> Fixture {
    js(&call(rest))
}

/// A JavaScript benchmark whose name is `format` of these arguments.
pub(crate) fn formatted(arguments: &str) -> Fixture {
    js(&format!("bench( format( {arguments} ), f );"))
}

pub(crate) fn call(rest: &str) -> String {
    format!("bench( format( '%s{rest}', pkg ), f );")
}

/// A JavaScript benchmark of `sin` whose name is `pkg` and then `rest`, and that times `code`.
pub(crate) fn timing(rest: &str, code: &str) -> String {
    format!(
        "var sin = require( './../lib' );\nbench( pkg+'{rest}', function ( b ) {{ b.tic(); {code}; b.toc(); }} );\n"
    )
}

/// A benchmark file of `sin`, as [`timing`] writes it.
pub(crate) fn timed(rest: &str, code: &str) -> Fixture {
    file("benchmark/a.js", &timing(rest, code))
}

/// A benchmark that times `code`, in which `box` is an instance of the main export `Box`.
pub(crate) fn on_instance(path: &str, rest: &str, code: &str) -> Fixture {
    let text = timing(rest, code).replace("sin", "Box");
    file(path, &text.replace("b.tic", "var box = new Box(); b.tic"))
}

/// A sweep over `N`, whose benchmark gets `n`, runs `setup`, and times `sin( arguments )`.
pub(crate) fn sweep(setup: &str, arguments: &str, name: &str) -> String {
    format!(
        "var sin = require( './../lib' ), zeros = require( '@stdlib/array/zeros' );
        function create( n ) {{ {setup}; return function ( b ) {{ b.tic(); sin( {arguments} ); b.toc(); }}; }}
        for ( i = 1; i <= 3; i++ ) {{ N = Math.pow( 10, i ); bench( format( {name} ), create( N ) ); }}"
    )
}

/// A C benchmark with this `name`, that times `code`.
pub(crate) fn c_timing(name: &str, code: &str) -> String {
    format!("int main() {{ puts( \"# c::{name}\" ); t = tic(); for ( ;; ) {{ {code}; }} tic(); }}")
}

/// `marked` before its fix, with only the marks of findings, or after it, with no marks.
fn version(marked: &str, is_fixed: bool) -> String {
    let mut text = String::new();
    for piece in marked.split_inclusive(['«', '‹', '»', '›']) {
        match piece.split_once('→') {
            Some((_, new)) if is_fixed => text += new,
            Some((old, new)) => text.extend(old.chars().chain(new.chars().last())),
            None => text += piece,
        }
    }
    text.replace(|c| "‹›".contains(c) || (is_fixed && "«»".contains(c)), "")
}

impl Surroundings for Fixture {
    fn folder(&self) -> Option<&Path> {
        self.has_package.then_some(Path::new(FOLDER))
    }

    fn name(&self) -> Option<String> {
        self.has_package.then(|| self.name.clone().unwrap_or_else(|| FOLDER[1..].to_owned()))
    }

    fn has_sibling(&self, name: &str) -> bool {
        ["cos", "si", "sin"].contains(&name)
    }

    fn library(&self) -> &Library {
        &self.library
    }
}

impl Fixture {
    pub(crate) fn beside(mut self, path: &str, text: &str) -> Self {
        self.has_package |= path.starts_with("benchmark/");
        self.files.push((path.to_owned(), text.to_owned()));
        self
    }

    pub(crate) fn settings(self, toml: &str) -> Self {
        Self { settings: toml.to_owned(), ..self }
    }

    pub(crate) fn called(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Gives the package this code in `lib/index.js`.
    pub(crate) fn library(self, code: &str) -> Self {
        let library = Library::new([("index.js".to_owned(), code.to_owned())]);
        Self { library: Arc::new(library), ..self }
    }

    /// The messages of the findings, hints aside.
    pub(crate) fn messages(&self) -> Vec<String> {
        let mut findings = self.read(None).1;
        findings.retain(|finding| finding.severity > Severity::Hint);
        findings.into_iter().map(|finding| finding.message).collect()
    }

    /// Gives the main export these parameters.
    pub(crate) fn taking(self, parameters: &str) -> Self {
        self.library(&format!("module.exports = function ( {parameters} ) {{}};"))
    }

    /// Gives the main export these methods.
    pub(crate) fn exporting(self, methods: &[&str]) -> Self {
        let code: String =
            methods.iter().map(|method| format!("setReadOnly( main, '{method}', f );\n")).collect();
        self.library(&code)
    }

    fn read(&self, text: Option<&str>) -> (Document, Vec<Finding>) {
        self.with_package(text, |package, settings| {
            (package.files[0].document.clone(), package.check(0, settings))
        })
    }

    /// Passes the package to `then`, with `text` in the place of the first file.
    fn with_package<T>(&self, text: Option<&str>, then: impl Fn(&Package, &Settings) -> T) -> T {
        let name = self.name();
        let names = Arc::new(move |_: &str| name.clone());
        let files = self.files.iter().enumerate().map(|(index, (path, marked))| {
            let text = version(text.filter(|_| index == 0).unwrap_or(marked), false)
                .replace(['«', '»'], "");
            let language = language_of(path.rsplit('.').next().unwrap()).unwrap();
            let document = Document::new(language, &text, names.clone()).unwrap();
            File { path: PathBuf::from(FOLDER).join(path), document }
        });
        let files: Vec<_> = files.collect();
        let settings = Settings::new(&[&Layer::from_toml(&self.settings).unwrap()]);
        then(&Package::new(&files, self), &settings)
    }

    pub(crate) fn rules(&self) -> Vec<&'static str> {
        self.read(None).1.iter().map(|finding| finding.rule.name).collect()
    }

    /// Asserts that there is a name, and no finding but a hint about concatenation.
    #[track_caller]
    pub(crate) fn is_clean(&self) {
        let (document, mut findings) = self.read(None);
        assert!(!document.facts().names.is_empty(), "no name in {}", document.text());
        findings.retain(|finding| finding.rule.name != "string-concatenation");
        assert!(findings.is_empty(), "{findings:?} in {}", document.text());
    }

    /// Asserts that `rule` alone reports, on the marked text, and that the fixes of its first
    /// finding give `expected`, where `†` in front marks an unsafe one. No fix may leave a
    /// finding of another rule, and fixing must converge.
    #[track_caller]
    pub(crate) fn reports(&self, rule: &Rule, expected: &[impl AsRef<str>]) {
        let (document, mut findings) = self.read(None);
        findings.retain(|finding| {
            finding.rule.name == rule.name || finding.rule.name != "string-concatenation"
        });
        let marked = &version(&self.files[0].1, false);
        let found: Vec<_> = findings.iter().map(|finding| finding.rule.name).collect();
        assert_eq!(found, vec![rule.name; found.len().max(1)], "in {marked}");
        if marked.contains('«') {
            let mut shown = document.text().to_owned();
            for finding in findings.iter().rev() {
                shown.insert(finding.span.end, '»');
                shown.insert(finding.span.start, '«');
            }
            assert_eq!(&shown, marked);
        }
        let offered =
            self.with_package(None, |package, settings| package.fixes(0, settings, &findings[..1]));
        let results = offered.iter().flatten().map(|fix| {
            format!("{}{}", if fix.safe { "" } else { "†" }, apply(document.text(), &fix.edits))
        });
        let expected: Vec<_> = expected.iter().map(AsRef::as_ref).collect();
        assert_eq!(results.collect::<Vec<_>>(), expected, "the fixes of {marked}");
        for fix in offered.iter().flatten() {
            let fixed = apply(document.text(), &fix.edits);
            let mut left = self.read(Some(&fixed)).1;
            left.retain(|finding| finding.severity > Severity::Hint);
            let is_better =
                left.len() < found.len() && left.iter().all(|f| f.rule.name == rule.name);
            assert!(is_better, "{left:?} in {fixed}");
        }
        self.fixed(true);
    }

    /// Like [`Self::reports`], for the one fix that the marks show.
    #[track_caller]
    pub(crate) fn has_safe_fix(&self, rule: &Rule) {
        self.reports(rule, &[&version(&self.files[0].1, true)]);
    }

    #[track_caller]
    pub(crate) fn has_unsafe_fix(&self, rule: &Rule) {
        self.reports(rule, &[&format!("†{}", version(&self.files[0].1, true))]);
    }

    /// Like [`Self::reports`], for names that are `pkg` and then each of `rests`.
    #[track_caller]
    pub(crate) fn has_unsafe_fixes(&self, rule: &Rule, rests: [&str; 2]) {
        self.reports(rule, &rests.map(|rest| format!("†{}", call(rest))));
    }

    #[track_caller]
    pub(crate) fn has_no_fix(&self, rule: &Rule) {
        self.reports(rule, &[""; 0]);
    }

    /// The text once nothing is left to fix, hints aside.
    #[track_caller]
    pub(crate) fn fixed(&self, allow_unsafe: bool) -> String {
        let (mut document, mut findings) = self.read(None);
        for _ in 0..10 {
            findings.retain(|finding| finding.severity > Severity::Hint);
            let fix = |package: &Package, settings: &Settings| {
                package.fix(0, settings, &findings, allow_unsafe)
            };
            let Some((edited, _)) = self.with_package(Some(document.text()), fix) else {
                return document.text().to_owned();
            };
            (document, findings) = self.read(Some(edited.text()));
        }
        panic!("fixes do not converge: {}", document.text());
    }
}
