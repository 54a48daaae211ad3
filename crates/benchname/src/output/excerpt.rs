//! A finding with its source, underlined, and its fixes.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Patch, Renderer, Snippet};
use benchname_grammar::Span;
use benchname_lint::{Fix, Severity};
use benchname_results::{is_control, visible};

use super::located::{Located, ShownFile};

/// A fix whose lines are longer than this is named, and not shown.
const LONGEST_PATCH: usize = 400;

pub(super) fn write(out: &mut dyn Write, at: &Located) -> io::Result<()> {
    let finding = &at.diagnostic.finding;
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let mut elements = marked(at.source, finding.span, AnnotationKind::Primary, None);
    for (related, source) in finding.related.iter().zip(&at.related) {
        let label = Some(visible(&related.message));
        elements.extend(marked(source, related.span, AnnotationKind::Context, label));
    }
    let title = level.primary_title(visible(&finding.message)).id(finding.rule.name);
    let fixes = at.diagnostic.fixes.iter().map(|fix| suggestion(at.source, fix));
    let groups: Vec<_> = [title.elements(elements)].into_iter().chain(fixes).collect();
    // The renderer replaces the ASCII control characters of the source, but not the others.
    let is_left = |character: char| !character.is_ascii() && is_control(character);
    writeln!(out, "{}\n", Renderer::styled().render(&groups).replace(is_left, "\u{FFFD}"))
}

/// The renderer doesn't take a lone CR for the end of a line.
fn without_lone_returns(text: &str) -> String {
    text.split("\r\n").map(|it| it.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

/// The source around `span`, with `span` underlined.
fn marked(
    source: &ShownFile,
    span: Span,
    kind: AnnotationKind,
    label: Option<String>,
) -> Vec<Element<'static>> {
    let (window, (line, column)) = (source.window(span), source.lines.position(span.start));
    let shown = without_lone_returns(&source.text[window.span]);
    let offset = |at: usize| at.min(window.span.end) - window.span.start + window.before.len();
    let snippet = Snippet::source([window.before, &shown, window.after].concat())
        .line_start(line)
        .annotation(kind.span(offset(span.start)..offset(span.end)).label(label));
    let path = visible(&source.path);
    if window.before.is_empty() {
        return vec![snippet.path(path).into()];
    }
    // The renderer would count the column from the start of the window.
    vec![Origin::path(path).line(line).char_column(column).into(), snippet.into()]
}

fn suggestion<'s>(source: &ShownFile, fix: &'s Fix) -> Group<'s> {
    let title = format!("{}{}", visible(&fix.title), if fix.safe { "" } else { " (unsafe)" });
    let group = Group::with_title(Level::HELP.secondary_title(title));
    let reach = fix.edits.iter().map(|edit| edit.span).reduce(Span::hull).unwrap_or_default();
    let [first, last] = [reach.start, reach.end].map(|offset| source.lines.line(offset));
    let lines = source.lines.span(first).hull(source.lines.span(last)).hull(reach);
    if lines.len() > LONGEST_PATCH {
        return group;
    }
    let patches = fix.edits.iter().map(|edit| {
        Patch::new(edit.span.start - lines.start..edit.span.end - lines.start, &edit.text)
    });
    let snippet = Snippet::source(without_lone_returns(&source.text[lines])).line_start(first + 1);
    group.element(snippet.patches(patches))
}
