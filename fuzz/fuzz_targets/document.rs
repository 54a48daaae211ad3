//! Reads any text as a source file in every way, then checks and fixes it. Its first line is the
//! file's extension.
//!
//!     mkdir -p fuzz/corpus/document
//!     for file in tests/toolchains/programs/*; do
//!         (echo "${file##*.}"; cat "$file") >"fuzz/corpus/document/${file##*/}"
//!     done
//!     cargo +nightly fuzz run document -- -dict=fuzz/name.dict -max_len=1200 -max_total_time=300

#![no_main]

#[path = "../../tests/support/readings.rs"]
mod readings;

use benchname_source::{apply, language_of};

use readings::{findings as check, read_every_way, with_package};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((extension, text)) = input.split_once('\n') else { return };
    let Some(language) = language_of(extension) else { return };
    // What follows a form feed is an earlier version of the text.
    let (text, earlier) = text.split_once('\u{c}').unwrap_or((text, ""));
    read_every_way(language, text, true, None);
    let earlier = read_every_way(language, earlier, false, None);
    let Some(mut document) = read_every_way(language, text, false, earlier.as_ref()) else {
        return;
    };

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
    let first = &findings[..findings.len().min(8)];
    let fixes = with_package(&document, |package, settings| package.fixes(0, settings, first));
    for offered in fixes.into_iter().flatten() {
        assert_ne!(apply(text, &offered.edits), text, "`{}` does nothing", offered.title);
    }

    let mut seen = vec![text.to_owned()];
    while seen.len() < 8
        && let Some((fixed, _)) =
            with_package(&document, |package, settings| package.fix(0, settings, &findings, true))
    {
        assert!(!seen.iter().any(|it| it == fixed.text()), "the fixes go round in a circle");
        seen.push(fixed.text().to_owned());
        findings = check(&fixed);
        document = fixed;
    }
});
