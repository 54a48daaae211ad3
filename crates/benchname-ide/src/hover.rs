//! The hover: a line for each component of a name, and the benchmarks that it lines up with.

use benchname_grammar::{Language, Part, Role, Span};
use benchname_source::{Hole, HoleKind, Template};
use rustc_hash::FxHashSet;

use crate::hover_peers::peers;
use crate::prose::{Inline, Paragraph, code, listing, words};
use crate::values::{summary, values_at};
use crate::view::{View, part_at};

/// How many holes of one component a hover explains.
const MOST_HOLES: usize = 4;

/// What to show for the source at `span`.
pub struct Hover {
    /// The component under the cursor, or else the whole name.
    pub span: Span,
    /// The text.
    pub paragraphs: Vec<Paragraph>,
}

/// Explains the name at `offset`.
pub fn hover(view: View, offset: usize) -> Option<Hover> {
    let (index, name) = view.names_at(offset).next()?;
    let (written, part) = (name.as_written(), part_at(name, offset));
    let printed = written.printed();
    let all = view.names_at(offset).map(|(_, name)| name);
    let (own, others): (Vec<_>, Vec<_>) =
        all.partition(|other| other.site == name.site && other.as_written().printed() == printed);
    if let Some(hover) = of_argument(view, &own, offset) {
        return Some(hover);
    }
    let mut paragraphs =
        vec![Paragraph::Name(printed.clone()), Paragraph::List(components(view, &own))];
    if let Some(sentence) = benchmark_count(&own) {
        paragraphs.push(Paragraph::Line(vec![words(sentence)]));
    }

    let mut others: Vec<_> = others
        .into_iter()
        .map(|other| other.as_written().printed())
        .filter(|other| *other != printed)
        .collect();
    others.dedup();
    paragraphs.extend(listing("Also part of:", &others, |other| vec![code(other)]));
    paragraphs.extend(peers(view, index));
    if let Some(part) = part {
        paragraphs.push(Paragraph::Line(role(view, name, part)));
    }

    let spans = part.map(|part| name.locate(part.span)).into_iter().chain([name.extent()]);
    let span = spans.into_iter().find(|span| span.touches(offset)).unwrap_or(Span::at(offset));
    Some(Hover { span, paragraphs })
}

/// One line for the argument at `offset`. The editor shows JavaScript's own hover with it.
/// A pointer on the right half of the argument's last character gives the offset of its end.
fn of_argument(view: View, names: &[&Template], offset: usize) -> Option<Hover> {
    if view.document().language() != Language::JavaScript {
        return None;
    }
    let name = names[0];
    let operands = name.operands().filter(|&range| range != name.whole());
    let span = operands
        .filter_map(|range| name.operand(range))
        .find(|&code| code.touches(offset) && name.site.covers(code))?;
    let part = part_at(name, offset.min(span.end.saturating_sub(1)))?;
    let line = match name.parsed.pairs().find(|pair| pair.value == Some(part.span)) {
        Some(pair) => {
            let written = name
                .as_written()
                .parsed
                .pairs()
                .find(|other| name.as_written().render(other.word) == name.render(pair.word));
            let part = written.and_then(|pair| Some(Part { span: pair.value?, ..part }))?;
            let start = [words("Benchmark parameter "), code(name.render(pair.word)), words(" = ")];
            start.into_iter().chain(value(names, part).0).collect()
        }
        None => vec![words("Part of the benchmark name "), code(name.as_written().printed())],
    };
    Some(Hover { span, paragraphs: vec![Paragraph::Line(line)] })
}

/// A line for each component of the name that `names` are as it is written.
fn components(view: View, names: &[&Template]) -> Vec<Vec<Inline>> {
    let name = names[0].as_written();
    let mut lines = Vec::new();
    if name.parsed.word(Role::Language).is_none() {
        lines.push(vec![
            words("Language: "),
            code(Language::JavaScript.as_str()),
            words(" (implied)"),
        ]);
    }
    for &part in name.parsed.parts().iter().filter(|part| !part.span.is_empty()) {
        let label = match part.role {
            Role::Language => "Language: ",
            Role::Base => "Base: ",
            Role::Facet => "Facet: ",
            Role::Method => "Method: ",
            Role::Parameter => "Parameter: ",
            Role::Value => continue,
        };
        let mut line = vec![words(label)];
        line.extend(describe(view, names, part));
        let pair = name.parsed.pairs().find(|pair| pair.word == part.span);
        if let Some(span) = pair.and_then(|pair| pair.value)
            && !span.is_empty()
        {
            line.push(words(" = "));
            line.extend(describe(view, names, Part { span, role: Role::Value }));
        }
        lines.push(line);
    }
    lines
}

/// The values of a word, and where they come from.
fn describe(view: View, names: &[&Template], part: Part) -> Vec<Inline> {
    let (mut line, are_known) = value(names, part);
    line.extend(origins(view, names[0].as_written(), part.span, are_known));
    line
}

/// The values of a word, or else the word as it is written. The flag is true if all are known.
fn value(names: &[&Template], part: Part) -> (Vec<Inline>, bool) {
    let values = values_at(names, part);
    if values.is_empty() {
        return (vec![code(names[0].as_written().render(part.span))], false);
    }
    let shown = summary(&values);
    let is_shortened = shown.contains('…');
    let mut line = vec![code(shown)];
    if is_shortened {
        line.push(words(format!(" ({} values)", values.len())));
    }
    (line, values.iter().all(|value| !value.contains('{')))
}

/// Where the word at `range` comes from, if that is not the string itself.
fn origins(view: View, name: &Template, range: Span, are_values_known: bool) -> Vec<Inline> {
    let mut holes: Vec<_> = name.holes(range).map(|(_, hole)| hole).collect();
    holes.dedup_by_key(|hole| &hole.label);
    if name.is_package(range) {
        return vec![words(", from package.json")];
    }
    if holes.is_empty()
        && let Some(constant) = name.mention(range)
    {
        let line = format!(" (line {})", view.line(name.locate(range)));
        return vec![words(", from "), code(&view.document().text()[constant]), words(line)];
    }
    let is_alone = holes.len() == 1 && name.render(range) == format!("{{{}}}", holes[0].label);
    let phrases = holes.into_iter().take(MOST_HOLES).flat_map(|hole| {
        let label = code(&*hole.label);
        match hole.kind {
            HoleKind::Assigned(span) => {
                let line = format!(" (line {})", view.line(span));
                vec![words(", from "), code(excerpt(view, span)), words(line)]
            }
            _ if are_values_known => vec![words(", from "), label],
            _ if is_alone => vec![words(format!(", which {}", why_unknown(hole)))],
            _ => vec![words("; "), label, words(format!(" {}", why_unknown(hole)))],
        }
    });
    phrases.collect()
}

/// The code at `span` on one line, cut if it is long.
fn excerpt(view: View, span: Span) -> String {
    const LONGEST: usize = 48;
    let source = view.document().text()[span].split_whitespace().collect::<Vec<_>>().join(" ");
    let mut short: String = source.chars().take(LONGEST).collect();
    if short.len() < source.len() {
        short.push('…');
    }
    short
}

fn why_unknown(hole: &Hole) -> &'static str {
    match hole.kind {
        HoleKind::Expression | HoleKind::Assigned(_) => "is computed at run time",
        HoleKind::Varies => "is changed by a loop, a branch or another function",
        HoleKind::Parameter => "is passed in by an unknown caller",
        HoleKind::Undeclared => "is not defined in this file",
        HoleKind::Package => "is the name in a package.json that is missing or has no name",
        HoleKind::UndeclaredPackage => "is not defined here, and is taken to be the package's name",
        HoleKind::RestOfLine => "stands for whatever this code adds to the line",
        HoleKind::Missing => "is a specifier with no argument",
        HoleKind::Limit => "lies past a limit of the analysis",
    }
}

/// How many benchmarks `names` make, unless that is plainly one or unknown.
fn benchmark_count(names: &[&Template]) -> Option<String> {
    let expansions = || names.iter().flat_map(|name| &name.expansions);
    let count = expansions().map(|expansion| &expansion.text).collect::<FxHashSet<_>>().len();
    match count {
        0 => Some("This line never runs.".to_owned()),
        1 => None,
        _ if expansions().all(|expansion| expansion.is_known()) => {
            Some(format!("This line makes {count} benchmarks."))
        }
        _ => Some("Not all values are known, so the number of benchmarks is unknown.".to_owned()),
    }
}

fn role(view: View, name: &Template, part: Part) -> Vec<Inline> {
    let spelled = |range| code(name.render(range));
    if let Some((library, subject)) = name.parsed.library(&view.settings().libraries)
        && [library, subject].contains(&part.span)
    {
        return vec![
            words("By the grammar, "),
            spelled(library),
            words(" is the base and "),
            spelled(subject),
            words(" a facet. But what is measured is "),
            spelled(subject),
            words(", so the library lines up as a facet."),
        ];
    }
    vec![words(match part.role {
        Role::Language => "The language is the one that the benchmark is written in.",
        Role::Base => "The base is the package or operation that is measured.",
        Role::Facet => "A facet is a variant, compared side by side with the others.",
        Role::Method => "The method is the measured member of the package's main export.",
        Role::Parameter | Role::Value => {
            "A parameter is an input. Results with the same values are grouped."
        }
    })]
}
