//! A whole name to start from, after `bench(`. It is modelled on the file's other names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use benchname_grammar::vocabulary::{NATIVE, USUAL_METHODS};
use benchname_grammar::{HOLE, Language, Role, Span};
use benchname_lint::{Package, Settings, verify};
use benchname_source::{Edit, LineIndex, Template};

use super::advice::COUNTS;
use super::suggestion::{SuggestedEdit, Suggestion};
use super::value::{has_integer_values, plain_specifier};
use super::variables::{is_in_identifier, undeclared, variables_in};
use crate::view::View;

/// A part of a format string, with the arguments that it takes.
#[derive(Clone, Default)]
struct FormatPart<'v> {
    text: String,
    arguments: Vec<&'v str>,
}

/// The names that fit the file, if `offset` is where the harness takes a name and none is there.
pub(super) fn starters(view: View, offset: usize) -> Option<Vec<Suggestion>> {
    let (span, padding) = first_argument(view, offset)?;
    let format_import = check_call(view, span)?;
    let model = model(view, span);
    let choices = model.map_or_else(|| size_parameter(view), |model| parameters_of(view, model));
    let own_base = model.and_then(|model| {
        Some(&view.document().text()[model.operand(model.parsed.word(Role::Base)?.1)?])
    });

    let arguments = choices.iter().flatten().flat_map(|choice| choice.arguments.clone());
    let variables = arguments.chain(own_base).chain(["pkg"]).flat_map(variables_in);
    let trial = trial_edit(view, span, &variables.collect::<Vec<_>>().join("+':'+"));
    let missing = undeclared(view, &[trial], span.start)?;
    let exists = |code: &&str| variables_in(code).all(|root| !missing.contains(&root.to_owned()));

    let base = own_base.into_iter().chain(["pkg"]).find(exists);
    let pkg_import = if base.is_none() { import_pkg(view, span) } else { None };
    let mut head = match base.or(pkg_import.as_ref().map(|_| "pkg")) {
        Some(base) => FormatPart { text: "%s".to_owned(), arguments: vec![base] },
        None => literal(&view.loaded.package().surroundings.name().unwrap_or("name".to_owned())),
    };
    let facets = facets_of_file(view, model);
    if !facets.is_empty() {
        head.text += &literal(&format!("::{}", facets.join(","))).text;
    }
    let of_file = || method_of_file(view).filter(|method| !facets.contains(&method.as_str()));
    if let Some(method) = model.and_then(method_of).or_else(of_file) {
        head.text += &literal(&format!(":{method}")).text;
    }
    let mut whole = head.clone();
    let parameters = choices.into_iter().filter_map(|choices| {
        choices.into_iter().find(|choice| choice.arguments.iter().all(exists))
    });
    for (index, parameter) in parameters.enumerate() {
        whole.text += &format!("{}{}", if index == 0 { ':' } else { ',' }, parameter.text);
        whole.arguments.extend(parameter.arguments);
    }

    // VS Code cuts the name to make room for a long detail.
    let mut offers = vec![(&head, "no parameters")];
    if whole.text != head.text {
        offers.insert(0, (&whole, "parameters"));
    }
    let mut suggestions = Vec::new();
    for (format, detail) in offers {
        let text = format.code(padding);
        // The first argument after the base is selected, to be typed over.
        let later = &format.arguments[head.arguments.len()..];
        let placeholder = later.first().map(|first| {
            let start = text.len() - ")".len() - padding.len() - later.join(", ").len();
            Span::new(start, start + first.len())
        });
        let mut other_edits = Vec::new();
        if text.starts_with("format") {
            other_edits.extend(format_import.clone());
        }
        other_edits.extend(pkg_import.clone());
        suggestions.push(Suggestion {
            label: text.clone(),
            role: None,
            detail: detail.to_owned(),
            advice: None,
            insertion: SuggestedEdit {
                placeholder,
                other_edits,
                ..SuggestedEdit::plain(span, text)
            },
        });
    }
    Some(suggestions)
}

impl FormatPart<'_> {
    fn code(&self, padding: &str) -> String {
        match (self.text.as_str(), self.arguments.as_slice()) {
            ("%s", [only]) => (*only).to_owned(),
            (text, []) => format!("'{}'", text.replace("%%", "%")),
            (text, all) => format!("format({padding}'{text}', {}{padding})", all.join(", ")),
        }
    }
}

fn literal<'v>(text: &str) -> FormatPart<'v> {
    let escaped = text.replace('\\', "\\\\").replace('\'', "\\'").replace('%', "%%");
    FormatPart { text: escaped.replace(char::is_control, ""), arguments: Vec::new() }
}

/// If the line is `callee( word` up to `offset`, and the argument ends there: the span of that
/// word, which may be empty, and the blank that the call has after its bracket.
fn first_argument(view: View, offset: usize) -> Option<(Span, &'static str)> {
    let (text, line) = (view.document().text(), view.line_before(offset));
    let before_word = line.trim_end_matches(is_in_identifier);
    let before_bracket = before_word.trim_end().strip_suffix('(')?.trim_end();
    let callee = &before_bracket[before_bracket.trim_end_matches(is_in_identifier).len()..];
    // Only a cheap filter. `check_call` decides whether it is the harness.
    let is_called = |name: &Template| text[name.site].starts_with(callee);
    let may_be_harness =
        callee == "bench" || (!callee.is_empty() && view.names().iter().any(is_called));
    let next = text[offset..].trim_start_matches([' ', '\t']).chars().next();
    let is_at_end = next.is_none_or(|c| "),\r\n".contains(c));
    if view.document().language() != Language::JavaScript || !may_be_harness || !is_at_end {
        return None;
    }
    let span = Span::new(offset - (line.len() - before_word.len()), offset);
    let padding = if before_word.ends_with('(') && !text.contains("( '") { "" } else { " " };
    Some((span, padding))
}

/// Writes `code` as the argument at `span`, and completes the call if that is needed.
fn trial_edit(view: View, span: Span, code: &str) -> Edit {
    let rest = &view.document().text()[span.end..];
    if rest.trim_start_matches([' ', '\t']).starts_with(',') {
        return Edit::new(span, code);
    }
    let line_end = span.end + rest.find(['\r', '\n']).unwrap_or(rest.len());
    Edit::new(Span::new(span.start, line_end), format!("{code}, f );"))
}

/// `None` unless an argument at `span` is a benchmark's name. Otherwise the edit that imports
/// `format`, if the file needs one: it is taken from the fix for a concatenated name there.
fn check_call(view: View, span: Span) -> Option<Option<Edit>> {
    let trial = [view.edited(&[trial_edit(view, span, "pkg+':n='+n")])?];
    let document = &trial[0].document;
    let name =
        document.facts().names.iter().position(|name| name.expression.start == span.start)?;

    let package = Package::new(&trial, view.loaded.package().surroundings);
    let findings = package.check(0, &Settings::default());
    let own = findings
        .iter()
        .filter(|found| found.name == Some(name) && found.rule.name == "string-concatenation");
    let proposed_fixes: Vec<_> = own.flat_map(|finding| &finding.fixes).collect();
    let mut edits =
        verify(document, &proposed_fixes).into_iter().flatten().flat_map(|fix| fix.edits);
    Some(edits.find(|edit| edit.span.end < span.start))
}

/// The edit that declares `pkg` below the last top-level `require` above `span`, if there is one.
fn import_pkg(view: View, span: Span) -> Option<Edit> {
    let text = view.document().text();
    let depth = view.file().path.strip_prefix(view.loaded.package().surroundings.folder()?).ok()?;
    let up = "../".repeat(depth.components().count() - 1);
    let lines = LineIndex::new(text);
    let (line, keyword) = (0..lines.line(span.start)).rev().find_map(|line| {
        let (keyword, rest) = text[lines.span(line)].split_once(' ')?;
        let is_import = rest.contains("require(") && rest.trim_end().ends_with(';');
        (is_import && ["var", "let", "const"].contains(&keyword)).then_some((line, keyword))
    })?;
    let line_end = view.document().line_end();
    let code = format!("{keyword} pkg = require( './{up}package.json' ).name;{line_end}");
    Some(Edit::new(Span::at(lines.span(line + 1).start), code))
}

/// Of the file's names with the commonest method and parameters, the one nearest to `span`.
fn model(view: View<'_>, span: Span) -> Option<&Template> {
    let others = view.document().facts().distinct().map(Template::as_written);
    let others =
        others.filter(|name| !name.site.touches(span.start) && name.parsed.faults().is_empty());
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for name in others {
        let parameters: Vec<_> = name.parsed.words(Role::Parameter).map(|(word, _)| word).collect();
        groups.entry((method_of(name), parameters)).or_default().push(name);
    }
    let ranked = groups.values().flat_map(|group| group.iter().map(|&name| (group.len(), name)));
    let best =
        ranked.max_by_key(|&(count, name)| (count, Reverse(name.site.start.abs_diff(span.start))));
    best.map(|(_, name)| name)
}

fn method_of(name: &Template) -> Option<String> {
    let (word, _) = name.parsed.word(Role::Method)?;
    if word.contains(HOLE) { None } else { Some(word.to_owned()) }
}

/// `native` in a file for the add-on, and the facets of `model` that the file is named after.
fn facets_of_file<'v>(view: View, model: Option<&'v Template>) -> Vec<&'v str> {
    let stem = view.file().path.file_stem().unwrap_or_default().to_string_lossy();
    let own = model.into_iter().flat_map(|model| model.parsed.words(Role::Facet));
    let mut facets: Vec<_> = own.map(|(word, _)| word).filter(|word| stem.contains(word)).collect();
    if view.file().is_native() && !facets.contains(&NATIVE) {
        facets.insert(0, NATIVE);
    }
    facets
}

/// The method that the file is named after.
fn method_of_file(view: View) -> Option<String> {
    let stem = view.file().path.file_stem()?.to_str()?;
    let surroundings = view.loaded.package().surroundings;
    let is_method = |word: &&str| {
        let is_exported = || {
            let methods = surroundings.library().methods();
            methods.iter().any(|method| method.name == *word && !method.is_of_instances)
        };
        USUAL_METHODS.contains(word) || is_exported()
    };
    stem.split('.').skip(1).find(is_method).map(str::to_owned)
}

/// For each parameter of `model`, the ways to write it, the best first: with the model's own
/// arguments, with a variable of the same name, or with the model's first value.
fn parameters_of<'v>(view: View<'v>, model: &'v Template) -> Vec<Vec<FormatPart<'v>>> {
    let (source, text) = (view.document().text(), model.parsed.text());
    let choices = model.parsed.pairs().map(|pair| {
        let word = &text[pair.word];
        let (mut copy, mut at) = (FormatPart::default(), pair.span.start);
        for range in model.operands().filter(|&range| pair.span.covers(range)) {
            let Some(code) = model.operand(range).filter(|_| range.start >= at) else { continue };
            let specifier = plain_specifier(&source[model.locate(range)]);
            copy.text += &literal(&text[at..range.start]).text;
            let is_integer = pair.value == Some(range) && has_integer_values(model, word);
            copy.text += specifier.unwrap_or(if is_integer { "%d" } else { specifier_for(word) });
            copy.arguments.push(&source[code]);
            at = range.end;
        }
        copy.text += &literal(&text[at..pair.span.end]).text;
        let value = model.values_of(word).into_iter().find(|value| !value.contains('{'));
        let fixed = value.map(|value| literal(&format!("{word}={value}")));
        let all = [Some(copy), with_variable(word), fixed].into_iter().flatten();
        let is_plain = |choice: &FormatPart| {
            !choice.text.contains(HOLE) && !choice.arguments.concat().contains(['\r', '\n'])
        };
        all.filter(is_plain).collect()
    });
    choices.collect()
}

fn specifier_for(parameter: &str) -> &'static str {
    if COUNTS.contains(&parameter) { "%d" } else { "%s" }
}

/// `len=%d`, with the argument `len`.
fn with_variable(parameter: &str) -> Option<FormatPart<'_>> {
    if !variables_in(parameter).eq([parameter]) {
        return None;
    }
    let text = format!("{parameter}={}", specifier_for(parameter));
    Some(FormatPart { text, arguments: vec![parameter] })
}

/// For a file's first name: `len`, or `size` first if more of the package's names have that.
fn size_parameter(view: View<'_>) -> Vec<Vec<FormatPart<'_>>> {
    let uses = |word| {
        let names = view.package().flat_map(View::names);
        names
            .flat_map(|name| name.parsed.words(Role::Parameter))
            .filter(|used| used.0 == word)
            .count()
    };
    let order = if uses("size") > uses("len") { ["size", "len"] } else { ["len", "size"] };
    vec![order.into_iter().filter_map(with_variable).collect()]
}
