//! A finding with its source, underlined, and its fixes.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use benchname_grammar::Span;
use benchname_lint::{Fix, Severity};
use benchname_results::visible;
use benchname_source::LineIndex;

use super::{Located, relative};

/// A fix whose edits lie further apart is named, and not shown.
const LONGEST_PATCH: usize = 400;

pub(super) fn write(out: &mut dyn Write, at: &Located) -> io::Result<()> {
    let finding = &at.diagnostic.finding;
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::NOTE.with_name("hint"),
    };
    let mut group = level.primary_title(&finding.message).id(finding.rule.name).element(marked(
        at.path,
        at.text,
        at.lines,
        finding.span,
        AnnotationKind::Primary,
        None,
    ));
    if let (Some(related), Some((text, lines))) = (&finding.related, at.related) {
        let path = relative(&related.path);
        let label = Some(related.message.as_str());
        group =
            group.element(marked(&path, text, lines, related.span, AnnotationKind::Context, label));
    }
    let fixes = at.diagnostic.fixes.iter().map(|fix| suggestion(at, fix));
    let groups: Vec<_> = [group].into_iter().chain(fixes).collect();
    writeln!(out, "{}\n", Renderer::styled().render(&groups))
}

/// The whole lines around `span`, and the offset at which they start.
fn snippet<'s, T: Clone>(text: &str, lines: &LineIndex, span: Span) -> (Snippet<'s, T>, usize) {
    let first = lines.line(span.start);
    let whole = lines.span(first).hull(lines.span(lines.line(span.end))).hull(span);
    // The renderer doesn't take a lone CR for the end of a line.
    let source =
        text[whole].split("\r\n").map(|it| it.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    (Snippet::source(source).line_start(first + 1), whole.start)
}

fn marked<'s>(
    path: &str,
    text: &str,
    lines: &LineIndex,
    span: Span,
    kind: AnnotationKind,
    label: Option<&'s str>,
) -> Snippet<'s, Annotation<'s>> {
    let (snippet, start) = snippet(text, lines, span);
    snippet
        .path(visible(path))
        .annotation(kind.span(span.start - start..span.end - start).label(label))
}

fn suggestion<'s>(at: &Located, fix: &'s Fix) -> Group<'s> {
    let title = format!("{}{}", visible(&fix.title), if fix.safe { "" } else { " (unsafe)" });
    let group = Group::with_title(Level::HELP.secondary_title(title));
    let reach = fix.edits.iter().map(|edit| edit.span).reduce(Span::hull).unwrap_or_default();
    let lines =
        at.lines.span(at.lines.line(reach.start)).hull(at.lines.span(at.lines.line(reach.end)));
    if lines.len() > LONGEST_PATCH {
        return group;
    }
    let (snippet, start) = snippet(at.text, at.lines, reach);
    let patches =
        fix.edits.iter().map(|it| Patch::new(it.span.start - start..it.span.end - start, &it.text));
    group.element(snippet.patches(patches))
}
