//! A name taken apart.

use benchname_grammar::{Language, Part, Role, Span};
use benchname_source::{Hole, HoleKind, Template};

use crate::hover_values::{peers, summary, values, values_of};
use crate::prose::{Inline, Paragraph, code, listing, words};
use crate::view::{View, part_at};

/// How many holes a hover explains.
const MOST_HOLES: usize = 16;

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
        vec![Paragraph::Name(printed.clone()), Paragraph::List(components(written))];
    paragraphs.extend(values(&own));
    paragraphs.extend(unknowns(
        view,
        written,
        own.iter().flat_map(|it| &it.expansions).all(|it| it.is_known()),
    ));
    paragraphs.extend(part.map(|part| Paragraph::Line(role(view, name, part))));

    let mut others: Vec<_> = others
        .into_iter()
        .map(|it| it.as_written().printed())
        .filter(|it| *it != printed)
        .collect();
    others.dedup();
    paragraphs
        .extend(listing("Also part of:", others.into_iter().map(|it| move || vec![code(it)])));
    paragraphs.extend(peers(view, index));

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
    let line = match name.parsed.pairs().find(|it| it.value == Some(part.span)) {
        Some(pair) => {
            let parameter = name.render(pair.word);
            let known = Some(values_of(names, &parameter)).filter(|it| !it.is_empty());
            let values = known.map_or_else(|| name.render(part.span), |it| summary(&it));
            vec![words("Benchmark parameter "), code(format!("{parameter}: {values}"))]
        }
        None => vec![words("Part of the benchmark name "), code(name.as_written().printed())],
    };
    Some(Hover { span, paragraphs: vec![Paragraph::Line(line)] })
}

fn components(name: &Template) -> Vec<Vec<Inline>> {
    let parsed = name.parsed.name_with(|range| name.render(range));
    let item = |label: &str, value: &str| vec![words(format!("{label}: ")), code(value)];
    let mut language = item("Language", parsed.language().as_str());
    language.extend(name.parsed.word(Role::Language).is_none().then(|| words(" (implied)")));
    let mut items = vec![language];
    items.extend((!parsed.base().is_empty()).then(|| item("Base", parsed.base())));
    items.extend(parsed.facets().iter().map(|facet| item("Facet", facet)));
    items.extend(parsed.method().map(|method| item("Method", method)));
    items.extend(parsed.parameters().iter().map(|parameter| {
        let mut line = item("Parameter", &parameter.name);
        line.extend(
            [words(" = "), code(&parameter.value)]
                .into_iter()
                .filter(|_| !parameter.value.is_empty()),
        );
        line
    }));
    items
}

/// Where the holes of `name` come from. If its values are known, only the code that gives them.
fn unknowns(view: View, name: &Template, are_values_known: bool) -> Vec<Paragraph> {
    let mut seen = Vec::new();
    let holes = name.holes(name.whole()).map(|(_, hole)| hole).filter(|hole| {
        let is_new = !seen.contains(&&hole.label);
        seen.push(&hole.label);
        is_new
            && (!are_values_known
                || matches!(hole.kind, HoleKind::Assigned(_))
                || hole.kind.is_package())
    });
    let holes: Vec<_> = holes.take(MOST_HOLES).collect();
    holes.into_iter().map(|hole| Paragraph::Line(provenance(view, hole))).collect()
}

fn provenance(view: View, hole: &Hole) -> Vec<Inline> {
    const LONGEST: usize = 80;
    let mut line = vec![code(format!("{{{}}}", hole.label))];
    let cause = match hole.kind {
        HoleKind::Assigned(span) => {
            let source =
                view.document().text()[span].split_whitespace().collect::<Vec<_>>().join(" ");
            let mut short: String = source.chars().take(LONGEST).collect();
            short.extend((short.len() < source.len()).then_some('…'));
            line.extend([words(" comes from "), code(short)]);
            &format!(" on line {}.", view.line(span))
        }
        HoleKind::Expression => " is worked out when the benchmark runs.",
        HoleKind::Varies => " is a variable that a loop, a branch or another function changes.",
        HoleKind::Parameter => " is a parameter of a function whose callers are not known.",
        HoleKind::Undeclared => " is not defined in this file.",
        HoleKind::Package => " is the name in a package.json that is missing or has no name.",
        HoleKind::UndeclaredPackage => {
            " is not defined in this file. It is taken to be the package's name."
        }
        HoleKind::RestOfLine => " stands for whatever this code adds to the line.",
        HoleKind::Missing => " stands for a specifier that has no argument.",
        HoleKind::Limit => " stands for what lies past a limit of the analysis.",
    };
    line.push(words(cause));
    line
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
    let sentence = match part.role {
        Role::Language => " is the language that the benchmark is written in.",
        Role::Base => " is the base: the package or operation that is measured.",
        Role::Facet => {
            " is a facet: a variant to compare side by side with others that have the same parameters."
        }
        Role::Method => " is the method: the member of the package's main export that is measured.",
        Role::Parameter => {
            " is a parameter: an input of the benchmark. Results with the same values are grouped."
        }
        Role::Value => " is the value of a parameter: results with the same values are grouped.",
    };
    vec![spelled(part.span), words(sentence)]
}
