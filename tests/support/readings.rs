//! Every way of reading a text must give the same names and findings. The fuzzer uses this too.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use benchname_grammar::Language;
use benchname_lint::{File, Finding, Package, Settings, Surroundings};
use benchname_source::{Document, Library, Mode, SourceError};

/// A package with one file, whose export has the methods `ndarray` and `fill`.
struct Alone;

impl Surroundings for Alone {
    fn folder(&self) -> Option<&Path> {
        Some(Path::new("sin"))
    }

    fn name(&self) -> Option<String> {
        Some("@stdlib/sin".to_owned())
    }

    fn has_sibling(&self, _: &str) -> bool {
        false
    }

    fn library(&self) -> &Library {
        static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
            let source = "module.exports = { ndarray, fill };";
            Library::new([("index.js".to_owned(), source.to_owned())])
        });
        &LIBRARY
    }
}

/// Passes a package that has only `document` to `then`, with the default settings.
pub fn with_package<T>(document: &Document, then: impl Fn(&Package, &Settings) -> T) -> T {
    let files = [File { path: "sin/benchmark/benchmark".into(), document: document.clone() }];
    then(&Package::new(&files, &Alone), &Settings::new(&[]))
}

pub fn findings(document: &Document) -> Vec<Finding> {
    with_package(document, |package, settings| package.check(0, settings))
}

fn answer(reading: &Result<Document, SourceError>) -> String {
    let Ok(document) = reading else { return "refused".to_owned() };
    let findings = findings(document).into_iter().map(|it| (it.span, it.message));
    format!("{:?}\n{:#?}", document.facts(), findings.collect::<Vec<_>>())
}

/// Reads `text` from scratch, and as an update of `earlier`. Asserts that both agree, and returns
/// the last.
#[track_caller]
pub fn read_every_way(
    language: Language,
    text: &str,
    needs_evidence: bool,
    earlier: Option<&Document>,
) -> Option<Document> {
    let mode = Mode { needs_evidence, ..Mode::default() };
    let usual = Document::with_mode(language, text, Arc::new(|_: &str| Alone.name()), mode);
    let expected = answer(&usual);
    let Some(earlier) = earlier else { return usual.ok() };
    let updated = earlier.update(text);
    assert_eq!(expected, answer(&updated), "{:?}\nupdated to\n{text:?}", earlier.text());
    updated.ok()
}
