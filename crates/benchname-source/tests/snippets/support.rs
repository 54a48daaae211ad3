//! The checks that the snippets go through. A language is given by its extension.

use std::sync::Arc;

use benchname_grammar::Span;
use benchname_source::{Change, Document, FlawKind, Mode, OWN_PACKAGE, Revision, language_of};

/// The kinds of flaw, without their details.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    FormatArguments,
    TapLine,
    Blank,
    Truncated,
    Concatenation,
    Limit,
}

impl Kind {
    pub fn of(kind: &FlawKind) -> Self {
        match kind {
            FlawKind::Format(_) => Self::FormatArguments,
            FlawKind::TapLine(_) => Self::TapLine,
            FlawKind::Blank(_) => Self::Blank,
            FlawKind::Truncated(_) => Self::Truncated,
            FlawKind::Concatenation => Self::Concatenation,
            FlawKind::Limit(_) => Self::Limit,
        }
    }
}

/// `source` in the package `@stdlib/sin`, one folder below its `package.json`.
pub fn read(extension: &str, source: &str) -> Document {
    read_in(extension, source, Mode::default())
}

pub fn read_in(extension: &str, source: &str, mode: Mode) -> Document {
    let package = |path: &str| {
        ["../package.json", OWN_PACKAGE]
            .contains(&path.trim_start_matches("./"))
            .then(|| "@stdlib/sin".into())
    };
    Document::with_mode(language_of(extension).unwrap(), source, Arc::new(package), mode).unwrap()
}

/// Asserts that `source` prints `expected`, with the values filled in.
#[track_caller]
pub fn expands(extension: &str, source: &str, expected: &[&str]) {
    let document = read(extension, source);
    let expansions = document.facts().expanded().into_iter().flat_map(|it| it.1);
    assert_eq!(expansions.map(|it| it.printed()).collect::<Vec<_>>(), expected, "in {source}");
}

pub fn names(extension: &str, source: &str) -> Vec<String> {
    read(extension, source).facts().distinct().map(|name| name.printed()).collect()
}

fn flaws(document: &Document) -> Vec<&FlawKind> {
    let flaws = document.facts().names.iter().flat_map(|name| &name.flaws);
    flaws.filter(|it| it.kind != FlawKind::Concatenation).map(|it| &it.kind).collect()
}

/// Asserts that `source` prints `expected`, with no flaw and no fault of grammar.
#[track_caller]
pub fn prints(extension: &str, source: &str, expected: &[&str]) {
    assert_eq!(names(extension, source), expected, "in {source}");
    let document = read(extension, source);
    assert!(flaws(&document).is_empty(), "{:?} in {source}", flaws(&document));
    for name in &document.facts().names {
        assert_eq!(name.parsed.faults(), [], "in {source}");
    }
}

#[track_caller]
pub fn prints_nothing(extension: &str, source: &str) {
    prints(extension, source, &[]);
}

/// The source after a verified change to its first name, with `†` in front if that is unsafe.
fn changed(document: &Document, change: Change, is_safe: bool) -> Option<String> {
    let plan = document.plan(&[&[(0, change)]]).remove(0)?;
    let mark = if is_safe && plan.is_safe { "" } else { "†" };
    document.verify(&[&plan]).pop().map(|(edited, _)| format!("{mark}{}", edited.text()))
}

/// The source after the repair of the one flaw of this kind in its first name.
#[track_caller]
pub fn repaired(extension: &str, source: &str, kind: Kind) -> Option<String> {
    let document = read(extension, source);
    let flaws = document.facts().names.iter().take(1).flat_map(|name| &name.flaws);
    let flaws: Vec<_> = flaws.filter(|flaw| Kind::of(&flaw.kind) == kind).collect();
    assert_eq!(flaws.len(), 1, "{:?} in {source}", document.facts().names);
    changed(&document, flaws[0].change.clone()?, flaws[0].is_certain)
}

/// The source with `new` for the first `old` in its first name.
pub fn replaced(extension: &str, source: &str, old: &str, new: &str) -> Option<String> {
    let document = read(extension, source);
    let start = document.facts().names[0].parsed.text().find(old)?;
    let revision = Revision::default().replace(Span::new(start, start + old.len()), new);
    changed(&document, revision.into(), true)
}

/// The source with the first and the last parameter of its first name swapped.
pub fn swapped(extension: &str, source: &str) -> Option<String> {
    let document = read(extension, source);
    let mut pairs = document.facts().names[0].parsed.pairs().map(|pair| pair.span);
    let (first, last) = (pairs.next().unwrap(), pairs.next_back().unwrap());
    changed(&document, Revision::default().permute(&[first, last], &[last, first]).into(), true)
}

/// The two sources that `marked` stands for, where `«old→new»` is what differs.
fn versions(marked: &str) -> (String, Option<String>) {
    let version = |is_new: bool| -> String {
        let parts = marked.split(['«', '»']);
        parts
            .map(|it| it.split_once('→').map_or(it, |it| if is_new { it.1 } else { it.0 }))
            .collect()
    };
    (version(false).trim_start_matches('†').to_owned(), Some(version(true)))
}

/// Asserts that `edit` makes the marked change, and that it is unsafe just if `†` is in front.
#[track_caller]
pub fn edits(marked: &str, edit: impl Fn(&str) -> Option<String>) {
    let (old, new) = versions(marked);
    assert_eq!(edit(&old), new);
}

#[track_caller]
pub fn repairs(extension: &str, kind: Kind, marked: &str) {
    edits(marked, |source| repaired(extension, source, kind));
}
