//! Checks and fixes any text as a source file. Its first line is the file's extension.
//!
//!     mkdir -p fuzz/corpus/document
//!     for file in tests/toolchains/programs/*; do
//!         (echo "${file##*.}"; cat "$file") >"fuzz/corpus/document/${file##*/}"
//!     done
//!     cargo +nightly fuzz run document -- -dict=fuzz/name.dict -max_len=1200 -max_total_time=300

#![no_main]

use std::path::Path;
use std::sync::Arc;

use benchname_lint::{File, Finding, Package, Settings, Surroundings, fix, fixes};
use benchname_source::{Document, Method, apply, language_of};

struct Alone;

impl Surroundings for Alone {
    fn folder(&self) -> Option<&Path> {
        None
    }

    fn name(&self) -> Option<String> {
        None
    }

    fn has_sibling(&self, _: &str) -> bool {
        false
    }

    fn methods(&self, _: Option<&str>) -> Vec<Method> {
        Vec::new()
    }
}

fn check(document: &Document) -> Vec<Finding> {
    let files = [File { path: "benchmark".into(), document: document.clone() }];
    Package::new(&files, &Alone).check(0, &Settings::new(&[]))
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((extension, text)) = input.split_once('\n') else { return };
    let Some(language) = language_of(extension) else { return };
    let package = Arc::new(|_: &str| Some("@stdlib/sin".to_owned()));
    let Ok(mut document) = Document::new(language, text, package) else { return };

    for name in &document.facts().names {
        assert!(text.get(name.extent().range()).is_some());
        for at in name.extent().range().filter_map(|at| name.offset_at(at)) {
            assert!(at < name.parsed.text().len());
        }
    }
    let mut findings = check(&document);
    for finding in &findings {
        assert!(text.get(finding.span.range()).is_some(), "{finding:?} is not in the source");
    }
    let proposals: Vec<_> = findings.iter().flat_map(|it| &it.fixes).take(8).collect();
    for offered in fixes(&document, &proposals).into_iter().flatten() {
        assert_ne!(apply(text, &offered.edits), text, "`{}` does nothing", offered.title);
    }

    let mut seen = vec![text.to_owned()];
    while let Some((fixed, _)) = fix(&document, &findings, true).filter(|_| seen.len() < 8) {
        assert!(!seen.iter().any(|it| it == fixed.text()), "the fixes go round in a circle");
        seen.push(fixed.text().to_owned());
        findings = check(&fixed);
        document = fixed;
    }
});
