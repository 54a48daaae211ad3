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
        all.partition(|it| it.site == name.site && it.as_written().printed() == printed);
    if let Some(hover) = of_argument(view, &own, offset) {
        return Some(hover);
    }
    let mut paragraphs =
        vec![Paragraph::Name(printed.clone()), Paragraph::List(components(view, &own))];
    paragraphs.extend(benchmark_count(&own).map(|sentence| Paragraph::Line(vec![words(sentence)])));

    let mut others: Vec<_> = others
        .into_iter()
        .map(|it| it.as_written().printed())
        .filter(|it| *it != printed)
        .collect();
    others.dedup();
    paragraphs
        .extend(listing("Also part of:", others.into_iter().map(|it| move || vec![code(it)])));
    paragraphs.extend(peers(view, index));
    paragraphs.extend(part.map(|part| Paragraph::Line(role(view, name, part))));

    let spans = part.map(|part| name.locate(part.span)).into_iter().chain([name.extent()]);
    let span = spans.into_iter().find(|span| span.touches(offset)).unwrap_or(Span::at(offset));
    Some(Hover { span, paragraphs })
}

/// One line for the argument at `offset`. The editor shows JavaScript's own hover with it.
/// A pointer on the right half of the argument's last character gives the offset of its end.
fn of_argument(view: View, names: &[&Template], offset: usize) -> Option<Hover> {
    let name = names[0];
    let operands = name
        .operands()
        .filter(|&it| it != name.whole() && view.document().language() == Language::JavaScript);
    let span = operands
        .filter_map(|it| name.operand(it))
        .find(|it| it.touches(offset) && name.site.covers(*it))?;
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
    let described = |part: Part| {
        let (mut line, are_known) = value(names, part);
        line.extend(origins(view, name, part.span, are_known));
        line
    };
    let lines =
        name.parsed.parts().iter().filter(|part| !part.span.is_empty()).filter_map(|&part| {
            let label = match part.role {
                Role::Language => "Language: ",
                Role::Base => "Base: ",
                Role::Facet => "Facet: ",
                Role::Method => "Method: ",
                Role::Parameter => "Parameter: ",
                Role::Value => return None,
            };
            let mut line = vec![words(label)];
            line.extend(described(part));
            let pair = name.parsed.pairs().find(|pair| pair.word == part.span);
            if let Some(span) = pair.and_then(|pair| pair.value).filter(|span| !span.is_empty()) {
                line.push(words(" = "));
                line.extend(described(Part { span, role: Role::Value }));
            }
            Some(line)
        });
    let implied =
        vec![words("Language: "), code(Language::JavaScript.as_str()), words(" (implied)")];
    let implied = name.parsed.word(Role::Language).is_none().then_some(implied);
    implied.into_iter().chain(lines).collect()
}

/// The values of a word, or else the word as it is written. The flag is true if all are known.
fn value(names: &[&Template], part: Part) -> (Vec<Inline>, bool) {
    let values = values_at(names, part);
    if values.is_empty() {
        return (vec![code(names[0].as_written().render(part.span))], false);
    }
    let shown = summary(&values);
    let count = shown.contains('…').then(|| words(format!(" ({} values)", values.len())));
    let are_known = values.iter().all(|value| !value.contains('{'));
    ([code(shown)].into_iter().chain(count).collect(), are_known)
}

/// Where the word at `range` comes from, if that is not the string itself.
fn origins(view: View, name: &Template, range: Span, are_values_known: bool) -> Vec<Inline> {
    let mut holes: Vec<_> = name.holes(range).map(|(_, hole)| hole).collect();
    holes.dedup_by_key(|hole| &hole.label);
    if name.is_package(range) {
        return vec![words(", from package.json")];
    }
    if let Some(constant) = name.mention(range).filter(|_| holes.is_empty()) {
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
    short.extend((short.len() < source.len()).then_some('…'));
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
    let library = name.parsed.library(&view.settings().libraries);
    if let Some((library, subject)) = library.filter(|it| [it.0, it.1].contains(&part.span)) {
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
