//! A whole name to start from, after `bench(`.

use benchname_grammar::{Language, Role, Span};
use benchname_lint::{Package, Settings, fixes};
use benchname_source::Edit;

use super::candidate::{Candidate, Insertion};
use crate::view::View;

/// stdlib's benchmarks of these methods are in files such as `benchmark.ndarray.js`.
const USUAL_METHODS: [&str; 2] = ["ndarray", "assign"];

/// The names that fit the file, if `offset` is where the harness takes a name and none is there.
pub(super) fn starters(view: View, offset: usize) -> Option<Vec<Candidate>> {
    let (span, padding) = first_argument(view, offset)?;
    let import = check_call(view, span)?;
    let (facet, method) = (if view.file().is_native() { "::native" } else { "" }, method(view));
    let head = format!("%s{facet}{}", method.map(|it| format!(":{it}")).unwrap_or_default());
    let candidate = |text: String, placeholder, detail: &str| Candidate {
        label: text.clone(),
        role: None,
        detail: detail.to_owned(),
        advice: None,
        insertion: Insertion {
            placeholder,
            other_edit: import.clone().filter(|_| text.starts_with("format")),
            ..Insertion::plain(span, text)
        },
    };

    let size = size_parameter(view);
    let start = format!("format({padding}'{head}:{size}=%d', pkg, ");
    let placeholder = Span::new(0, size.len()).shifted(start.len());
    let sized = format!("{start}{size}{padding})");
    let plain = if head == "%s" {
        "pkg".to_owned()
    } else {
        format!("format({padding}'{head}', pkg{padding})")
    };
    // VS Code cuts the name to make room for a long detail.
    Some(vec![
        candidate(sized, Some(placeholder), "several sizes"),
        candidate(plain, None, "no parameters"),
    ])
}

/// If the line is `callee( word` up to `offset`, and the argument ends there: the span of that
/// word, which may be empty, and the blank that the call has after its bracket.
fn first_argument(view: View, offset: usize) -> Option<(Span, &'static str)> {
    let (text, line) = (view.document().text(), view.line_before(offset));
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_$".contains(c);
    let before_word = line.trim_end_matches(is_in_word);
    let before_bracket = before_word.trim_end().strip_suffix('(')?.trim_end();
    let callee = &before_bracket[before_bracket.trim_end_matches(is_in_word).len()..];
    // Only a cheap filter. `check_call` decides whether it is the harness.
    let may_be_harness = callee == "bench"
        || (!callee.is_empty() && view.names().iter().any(|it| text[it.site].starts_with(callee)));
    let next = text[offset..].trim_start_matches([' ', '\t']).chars().next();
    let is_at_end = next.is_none_or(|c| "),\r\n".contains(c));
    let span = Span::new(offset - (line.len() - before_word.len()), offset);
    let padding = if before_word.ends_with('(') && !text.contains("( '") { "" } else { " " };
    (view.document().language() == Language::JavaScript && may_be_harness && is_at_end)
        .then_some((span, padding))
}

/// `None` unless an argument at `span` is a benchmark's name. Otherwise the edit that imports
/// `format`, if the file needs one: it is taken from the fix for a concatenated name there.
fn check_call(view: View, span: Span) -> Option<Option<Edit>> {
    let rest = &view.document().text()[span.end..];
    let line_end = span.end + rest.find(['\r', '\n']).unwrap_or(rest.len());
    let is_complete = rest.trim_start_matches([' ', '\t']).starts_with(',');
    let (replaced, tail) =
        if is_complete { (span, "") } else { (Span::new(span.start, line_end), ", f );") };
    let trial = [view.edited(&[Edit::new(replaced, format!("pkg+':n='+n{tail}"))])?];
    let document = &trial[0].document;
    let name = document.facts().names.iter().position(|it| it.expression.start == span.start)?;

    let package = Package::new(&trial, view.loaded.package().surroundings);
    let findings = package.check(0, &Settings::default());
    let own = findings
        .iter()
        .filter(|it| it.name == Some(name) && it.rule.name == "string-concatenation");
    let proposed_fixes: Vec<_> = own.flat_map(|it| &it.fixes).collect();
    let mut edits =
        fixes(document, &proposed_fixes).into_iter().flatten().flat_map(|fix| fix.edits);
    Some(edits.find(|edit| edit.span.end < span.start))
}

/// The method that the file is named after.
fn method(view: View) -> Option<String> {
    let stem = view.file().path.file_stem()?.to_str()?;
    let surroundings = view.loaded.package().surroundings;
    let is_method = |word: &&str| {
        USUAL_METHODS.contains(word)
            || surroundings
                .methods(Some(word))
                .iter()
                .any(|it| it.name == *word && !it.is_of_instances)
    };
    stem.split('.').skip(1).find(is_method).map(str::to_owned)
}

/// `size` if more of the package's names have that than `len`.
fn size_parameter(view: View) -> &'static str {
    let names = || view.package().flat_map(View::names);
    let uses =
        |word| names().filter(|it| it.parsed.words(Role::Parameter).any(|it| it.0 == word)).count();
    if uses("size") > uses("len") { "size" } else { "len" }
}
