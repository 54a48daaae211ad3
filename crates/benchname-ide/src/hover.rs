//! A name taken apart.

use benchname_grammar::{Language, Name, Part, Role, Span};
use benchname_source::{Hole, HoleKind, Template};

use crate::View;
use crate::prose::{Inline, Paragraph, code, words};
use crate::view::part_at;

/// How many other names a hover lists.
const MOST_LISTED: usize = 8;

/// What to show for the source at `span`.
pub struct Hover {
    /// The component under the cursor, or else the whole name.
    pub span: Span,
    /// The text.
    pub paragraphs: Vec<Paragraph>,
}

/// Explains the name at `offset`.
pub fn hover(view: View, offset: usize) -> Option<Hover> {
    let mut names = view.names_at(offset).map(|(_, name)| name);
    let name = names.next()?;
    let part = part_at(name, offset);
    let printed = name.printed();
    let mut paragraphs = vec![Paragraph::Name(printed.clone()), Paragraph::List(components(name))];
    paragraphs.extend(unknowns(view, name));
    paragraphs.extend(part.map(|part| Paragraph::Line(role(view, name, part))));

    let mut others: Vec<_> = names.map(Template::printed).filter(|it| *it != printed).collect();
    others.dedup();
    paragraphs
        .extend(listing("Also part of:", others.into_iter().map(|it| vec![code(it)]).collect()));
    paragraphs.extend(listing("Lines up with:", peers(view, name)));

    let spans = part.map(|part| name.locate(part.span)).into_iter().chain([name.extent()]);
    let span = spans.into_iter().find(|span| span.touches(offset)).unwrap_or(Span::at(offset));
    Some(Hover { span, paragraphs })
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

fn unknowns(view: View, name: &Template) -> Vec<Paragraph> {
    let mut seen = Vec::new();
    let holes = name.holes(name.whole()).map(|(_, hole)| hole).filter(|hole| {
        let is_new = !seen.contains(&&hole.label);
        seen.push(&hole.label);
        is_new
    });
    let holes: Vec<_> = holes.take(2 * MOST_LISTED).collect();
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

/// The package's benchmarks with the same method and parameters, in another language or with
/// other facets.
fn peers(view: View, name: &Template) -> Vec<Vec<Inline>> {
    let libraries = &view.settings().libraries;
    let column = |name: &Name| -> (Language, Vec<String>) {
        (name.language(), name.subject(libraries).facets.into_iter().map(String::from).collect())
    };
    let own = name.parsed.name();
    let own_column = column(&own);
    let lines_up = |other: &Name| {
        // An unknown value may be any value.
        let agree = |a: &str, b: &str| {
            a == b || [a, b].iter().any(|it| it.contains(benchname_grammar::HOLE))
        };
        other.method() == own.method()
            && other.parameters().len() == own.parameters().len()
            && own
                .parameters()
                .iter()
                .all(|it| other.parameter(&it.name).is_some_and(|value| agree(value, &it.value)))
            && column(other) != own_column
    };
    let found = view.package().flat_map(|file| {
        let sound = file.document().facts().distinct().filter(|it| it.parsed.faults().is_empty());
        sound.filter(|other| lines_up(&other.parsed.name())).map(move |other| (file, other))
    });
    let link = |(index, (file, other)): (usize, (View, &Template))| {
        if index > MOST_LISTED {
            return Vec::new();
        }
        let (path, span) = (file.file().path.clone(), other.origin());
        vec![
            code(other.printed()),
            words(" in "),
            Inline::Link(file.place(span), path, file.line(span)),
        ]
    };
    found.enumerate().map(link).collect()
}

fn listing(title: &str, mut items: Vec<Vec<Inline>>) -> Vec<Paragraph> {
    if items.len() > MOST_LISTED + 1 {
        let more = items.drain(MOST_LISTED..).count();
        items.push(vec![words(format!("and {more} more"))]);
    }
    if items.is_empty() {
        Vec::new()
    } else {
        vec![Paragraph::Line(vec![words(title)]), Paragraph::List(items)]
    }
}
