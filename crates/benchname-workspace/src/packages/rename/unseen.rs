//! Finds places where a package may print a word although no known name has it there. A rename
//! would leave those behind, so it refuses.

use benchname_grammar::{HOLE, Part, Role, Span};
use benchname_lint::File;
use benchname_source::{Document, FlawKind, LineIndex, Template};
use rustc_hash::FxHashSet;

use crate::packages::symbol::Symbol;

/// A place that may print the word. Its message is "`subject` at FILE:LINE `predicate`".
pub(super) struct Unseen {
    pub(super) file: usize,
    pub(super) span: Span,
    pub(super) subject: &'static str,
    pub(super) predicate: String,
}

/// The first such place. `is_used` says whether a known name of the package has `symbol`.
///
/// An unknown part of a name could be any word. It counts only where the package has the word at
/// all, in a name or in another string. Otherwise one such name would stop every rename.
pub(super) fn find(files: &[File], symbol: &Symbol, is_used: bool) -> Option<Unseen> {
    let word = &*symbol.word;
    let documents = || files.iter().map(|file| &file.document).enumerate();
    let unknown = documents().find_map(|(file, document)| {
        merge_conflict(file, document, word)
            .or_else(|| unknown_part(file, document, symbol))
            .or_else(|| unread_name(file, document, word))
    });
    if unknown.is_some()
        && (is_used || documents().any(|(_, document)| !other_strings(document, word).is_empty()))
    {
        return unknown;
    }
    documents().find_map(|(file, document)| {
        let span = name_fragment(document, symbol)?;
        let predicate = format!("has `{word}` and may be part of a name that is not known");
        Some(Unseen { file, span, subject: "the string", predicate })
    })
}

/// The first conflict marker of a file that has `word`. Even if both sides parse, a definition on
/// one side hides that on the other.
fn merge_conflict(file: usize, document: &Document, word: &str) -> Option<Unseen> {
    let text = document.text();
    if !text.contains(word) {
        return None;
    }
    let mut markers = text.match_indices("<<<<<<< ").map(|(start, _)| start);
    let start = markers.find(|&start| start == 0 || text[..start].ends_with(['\r', '\n']))?;
    let predicate = "has to be resolved first".to_owned();
    Some(Unseen { file, span: Span::at(start), subject: "the merge conflict", predicate })
}

/// The first place that prints a name which could not be read at all.
fn unread_name(file: usize, document: &Document, word: &str) -> Option<Unseen> {
    let facts = document.facts();
    let span = match facts.unfollowed.first() {
        Some(name) => name.site,
        None if facts.names.is_empty() => facts.benchmark_mark?,
        None => return None,
    };
    let cause = if document.has_syntax_error() { " because of a syntax error" } else { "" };
    let predicate = format!("has a name that cannot be read{cause}, which may hold `{word}` too");
    Some(Unseen { file, span, subject: "the benchmark", predicate })
}

/// The first name with a hole that may hold `symbol`, or the place where the analysis stopped.
fn unknown_part(file: usize, document: &Document, symbol: &Symbol) -> Option<Unseen> {
    let (facts, word) = (document.facts(), &symbol.word);
    let flaws = facts.names.iter().flat_map(|name| &name.flaws).chain(&facts.limit);
    if let Some(limit) = flaws.into_iter().find(|flaw| matches!(flaw.kind, FlawKind::Limit(_))) {
        let predicate = format!("is past a limit of the analysis, and may print `{word}` too");
        return Some(Unseen { file, span: limit.span, subject: "the code", predicate });
    }
    facts.names.iter().find_map(|name| {
        let part = name.parsed.parts().iter().find(|part| may_hold(name, part, symbol))?;
        let part = name.render(part.span);
        let predicate = format!("has the unknown part `{part}`, which may hold `{word}` too");
        Some(Unseen { file, span: name.origin(), subject: "the name", predicate })
    })
}

/// Whether a hole in `part` may print `symbol`.
fn may_hold(name: &Template, part: &Part, symbol: &Symbol) -> bool {
    let text = &name.parsed.text()[part.span];
    let (Some((prefix, _)), Some((before_last, suffix))) =
        (text.split_once(HOLE), text.rsplit_once(HOLE))
    else {
        return false;
    };
    // In `pkg + rest` and in `len + rest`, the last hole may start new components.
    let is_appended = suffix.is_empty() && !before_last.is_empty();
    match part.role {
        Role::Value => is_appended && before_last.ends_with(HOLE),
        _ if is_appended => true,
        Role::Language | Role::Base if name.is_computed(part.span) => true,
        // A constant from elsewhere, such as `NAME`, often has a facet after the base.
        Role::Language | Role::Base => {
            let is_package = name.holes(part.span).all(|(_, hole)| hole.kind.is_package());
            symbol.role == Role::Facet && !is_package
        }
        // After a single colon, a hole may be the method or the parameters.
        Role::Method if symbol.role == Role::Parameter => prefix.is_empty() && suffix.is_empty(),
        role => {
            role == symbol.role && symbol.word.starts_with(prefix) && symbol.word.ends_with(suffix)
        }
    }
}

/// A string that has `symbol` with its delimiters, and that no known name accounts for. It counts
/// in a file without known names or with a syntax error, and where it may follow a value, as
/// `'1,len=2'` does.
fn name_fragment(document: &Document, symbol: &Symbol) -> Option<Span> {
    let (text, names) = (document.text(), &document.facts().names);
    let has_holes = || names.iter().any(|name| name.parsed.text().contains(HOLE));
    let may_lack_names = names.is_empty() || document.has_syntax_error();
    let delimiters: &[&str] = match symbol.role {
        Role::Facet if may_lack_names => &["::", ","],
        _ if may_lack_names => &[":", ","],
        Role::Parameter if has_holes() => &[","],
        _ => return None,
    };
    other_strings(document, &symbol.word).into_iter().find(|span| {
        delimiters.iter().any(|it| text[..span.start].ends_with(it))
            && text[span.end..].starts_with('=') == (symbol.role == Role::Parameter)
    })
}

/// Where `word` stands as a whole word between quotes, outside comments and known names.
fn other_strings(document: &Document, word: &str) -> Vec<Span> {
    let text = document.text();
    let continues_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let found = text.match_indices(word).map(|(at, _)| Span::new(at, at + word.len()));
    let mut found: Vec<_> = found
        .filter(|it| !text[..it.start].ends_with(continues_word))
        .filter(|it| !text[it.end..].starts_with(continues_word))
        .collect();
    retain_quoted(text, &mut found);
    if found.is_empty() {
        return found;
    }
    let known =
        document.facts().names.iter().flat_map(|name| {
            name.parsed.parts().iter().filter_map(|part| name.spelling(part.span))
        });
    let known: FxHashSet<_> = known.collect();
    found.retain(|span| !known.contains(span));
    if !found.is_empty() {
        let comments = document.comments_with(word);
        found.retain(|&span| {
            let index = comments.partition_point(|comment| comment.end < span.end);
            comments.get(index).is_none_or(|comment| !comment.covers(span))
        });
    }
    found
}

/// Keeps those of the sorted `spans` that follow an opening quote on their line. The syntax tree
/// is not at hand here, and this is only evidence for a refusal: it never leads to an edit.
fn retain_quoted(text: &str, spans: &mut Vec<Span>) {
    let lines = LineIndex::new(text);
    let (mut scanned, mut quote) = (0, None);
    spans.retain(|span| {
        let line_start = lines.span(lines.line(span.start)).start;
        if scanned < line_start {
            (scanned, quote) = (line_start, None);
        }
        let mut characters = text[scanned..span.start].chars();
        while let Some(character) = characters.next() {
            match (character, quote) {
                ('\\', Some(_)) => _ = characters.next(),
                ('\'' | '"' | '`', None) => quote = Some(character),
                _ if quote == Some(character) => quote = None,
                _ => {}
            }
        }
        scanned = span.start;
        quote.is_some()
    });
}
