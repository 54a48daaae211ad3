//! Annotations for GitHub Actions.

use std::io::{self, Write};

use benchname_grammar::Span;
use benchname_lint::{Fix, Severity};
use benchname_results::visible;
use benchname_source::{Edit, apply};
use benchname_workspace::commands::Report;

use super::count;
use super::escape::visible_source;
use super::located::{Located, ShownFile, each};
use super::paths::from_repository_root;

/// GitHub shows this many annotations of each level for a step. The others are only in its log.
const MOST_SHOWN: usize = 10;

/// The most places of one fix that an annotation shows.
const MOST_PLACES: usize = 4;

/// Edits on one line that lie further apart than this many bytes are shown as two places.
const LONGEST_PLACE: usize = 400;

/// Writes the errors, the warnings and then the hints. If GitHub will not show them all, a notice
/// says so. It comes before the hints, which are notices too.
pub(super) fn write(out: &mut dyn Write, reports: &[Report]) -> io::Result<()> {
    let levels = [Severity::Error, Severity::Warning, Severity::Hint];
    let totals = levels.map(|level| {
        let diagnostics = reports.iter().flat_map(|report| &report.diagnostics);
        diagnostics.filter(|diagnostic| diagnostic.finding.severity == level).count()
    });
    let has_overflow = totals.iter().any(|&total| total > MOST_SHOWN);
    let mut hidden = Vec::new();
    for (level, total) in levels.into_iter().zip(totals) {
        let has_notice = has_overflow && level == Severity::Hint;
        let room = MOST_SHOWN - usize::from(has_notice);
        if total > room {
            hidden.push(count(total - room, &format!("more {}", level.as_str())));
        }
        if has_notice {
            writeln!(
                out,
                "::notice title=benchname::GitHub shows only {MOST_SHOWN} annotations of each \
                 level. The log of this step lists the rest: {}.",
                hidden.join(", ")
            )?;
        }
        let mut written = 0;
        each(reports, from_repository_root, |at| {
            if at.diagnostic.finding.severity != level {
                return Ok(());
            }
            written += 1;
            annotation(out, at, written <= room)
        })?;
    }
    Ok(())
}

fn annotation(out: &mut dyn Write, at: &Located, is_shown: bool) -> io::Result<()> {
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
    if !is_shown {
        // The log has the message, but not the properties.
        let (path, rule) = (visible(&at.source.path), finding.rule.name);
        message = format!("{path}:{line}:{column}: {rule}: {message}");
    }
    if let Some(fix) = at.diagnostic.fixes.first() {
        let (title, lines) = (visible(&fix.title), corrected_lines(at.source, fix));
        let safety = if fix.safe { "" } else { " (unsafe)" };
        message += &format!("\n\n{title}{safety}:\n{}", lines.join("\n"));
    }
    writeln!(out, ",title=benchname ({})::{}", finding.rule.name, data(&message))
}

/// The lines that `fix` changes, as they will be, without their indentation.
fn corrected_lines(source: &ShownFile, fix: &Fix) -> Vec<String> {
    let line = |offset| source.lines.line(offset);
    let is_one_place = |a: &Edit, b: &Edit| {
        line(a.span.end) == line(b.span.start) && b.span.end - a.span.start <= LONGEST_PLACE
    };
    let mut places = fix.edits.chunk_by(is_one_place);
    let mut lines = Vec::new();
    for edits in places.by_ref().take(MOST_PLACES) {
        let window = source.window(edits[0].span.hull(edits[edits.len() - 1].span));
        let inside = edits.iter().filter(|edit| window.span.covers(edit.span)).map(|edit| {
            let [start, end] =
                [edit.span.start, edit.span.end].map(|offset| offset - window.span.start);
            Edit::new(Span::new(start, end), &edit.text)
        });
        let text = apply(&source.text[window.span], &inside.collect::<Vec<_>>());
        let text = [window.before, &text, window.after].concat();
        let filled = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        lines.extend(filled.map(visible_source));
    }
    lines.extend(places.next().map(|_| "…".to_owned()));
    lines
}
