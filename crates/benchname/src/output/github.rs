//! Annotations for GitHub Actions.

use std::io::{self, Write};

use benchname_grammar::Span;
use benchname_lint::{Fix, Severity};
use benchname_results::visible;
use benchname_source::{Edit, apply};

use super::escape::visible_source;
use super::located::{Located, Source};

/// The most places of one fix that an annotation shows.
const MOST_PLACES: usize = 4;

/// Edits on one line that lie further apart than this many bytes are shown as two places.
const LONGEST_PLACE: usize = 400;

pub(super) fn write(out: &mut dyn Write, at: &Located) -> io::Result<()> {
    let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
    let finding = &at.diagnostic.finding;
    let command = match finding.severity {
        Severity::Hint => "notice",
        severity => severity.as_str(),
    };
    let ((line, column), (end_line, end_column)) = (at.start, at.end);
    write!(out, "::{command} file={},line={line},endLine={end_line}", property(&at.source.path))?;
    // GitHub takes columns only for an annotation on one line.
    if line == end_line {
        write!(out, ",col={column},endColumn={end_column}")?;
    }
    let mut message = visible(&finding.message);
    if let Some(fix) = at.diagnostic.fixes.first() {
        let (title, lines) = (visible(&fix.title), corrected_lines(at.source, fix));
        let safety = if fix.safe { "" } else { " (unsafe)" };
        message += &format!("\n\n{title}{safety}:\n{}", lines.join("\n"));
    }
    writeln!(out, ",title=benchname ({})::{}", finding.rule.name, data(&message))
}

/// The lines that `fix` changes, as they will be, without their indentation.
fn corrected_lines(source: &Source, fix: &Fix) -> Vec<String> {
    let line = |offset| source.lines.line(offset);
    let is_one_place = |a: &Edit, b: &Edit| {
        line(a.span.end) == line(b.span.start) && b.span.end - a.span.start <= LONGEST_PLACE
    };
    let mut places = fix.edits.chunk_by(is_one_place);
    let mut lines = Vec::new();
    for edits in places.by_ref().take(MOST_PLACES) {
        let window = source.window(edits[0].span.hull(edits[edits.len() - 1].span));
        let inside = edits.iter().filter(|edit| window.span.covers(edit.span)).map(|edit| {
            let [start, end] = [edit.span.start, edit.span.end].map(|it| it - window.span.start);
            Edit::new(Span::new(start, end), &edit.text)
        });
        let text = apply(&source.text[window.span], &inside.collect::<Vec<_>>());
        let text = [window.before, &text, window.after].concat();
        let filled = text.split(['\r', '\n']).map(str::trim).filter(|it| !it.is_empty());
        lines.extend(filled.map(visible_source));
    }
    lines.extend(places.next().map(|_| "…".to_owned()));
    lines
}
