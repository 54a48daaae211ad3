//! A finding with everything that the output formats need to show it.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use benchname_grammar::Span;
use benchname_source::LineIndex;
use benchname_workspace::commands::{Diagnostic, Report};

/// The most bytes of a line that are shown on each side of a span.
const MOST_CONTEXT: usize = 200;

/// The most bytes of a span that are shown.
const LONGEST_SPAN: usize = 2000;

/// A file's text, with its path as the format wants it.
pub(super) struct ShownFile<'r> {
    pub(super) path: String,
    pub(super) text: &'r str,
    pub(super) lines: LineIndex<'r>,
}

/// A diagnostic in its file. Lines and columns start at 1.
pub(super) struct Located<'r> {
    pub(super) source: &'r ShownFile<'r>,
    pub(super) diagnostic: &'r Diagnostic,
    /// The file of each place that the finding points to.
    pub(super) related: Vec<&'r ShownFile<'r>>,
    pub(super) start: (usize, usize),
    pub(super) end: (usize, usize),
}

/// The part of a text that is shown for a span.
pub(super) struct Window {
    pub(super) span: Span,
    /// `…` if the first line starts before the window, and else empty.
    pub(super) before: &'static str,
    /// `…` if the last line goes on after it, and else empty.
    pub(super) after: &'static str,
}

impl ShownFile<'_> {
    /// The lines of `span`, cut to a bounded length. Without the bound, the output for many
    /// findings on one line would grow quadratically.
    pub(super) fn window(&self, span: Span) -> Window {
        let line_of = |offset| self.lines.span(self.lines.line(offset));
        let whole = line_of(span.start).hull(line_of(span.end)).hull(span);
        let start = self.text.floor_char_boundary(span.start.saturating_sub(MOST_CONTEXT));
        let end = span.end.min(span.start + LONGEST_SPAN) + MOST_CONTEXT;
        let span =
            Span::new(start.max(whole.start), self.text.ceil_char_boundary(end).min(whole.end));
        let mark = |is_cut| if is_cut { "…" } else { "" };
        Window { span, before: mark(span.start > whole.start), after: mark(span.end < whole.end) }
    }
}

/// Visits every diagnostic. `show_path` gives the paths of the files.
pub(super) fn each(
    reports: &[Report],
    show_path: fn(&Path) -> String,
    mut visit: impl FnMut(&Located) -> io::Result<()>,
) -> io::Result<()> {
    let source_of =
        |path, text| ShownFile { path: show_path(path), text, lines: LineIndex::new(text) };
    for report in reports.iter().filter(|report| !report.diagnostics.is_empty()) {
        let source = &source_of(&report.path, &report.text);
        let mut others = HashMap::new();
        for diagnostic in &report.diagnostics {
            let places = &diagnostic.finding.related;
            for (place, text) in places.iter().zip(&diagnostic.related_texts) {
                others.entry(place.file).or_insert_with(|| source_of(&place.path, text));
            }
            let related = places.iter().map(|place| &others[&place.file]).collect();
            let span = diagnostic.finding.span;
            let (start, end) = (source.lines.position(span.start), source.lines.position(span.end));
            visit(&Located { source, diagnostic, related, start, end })?;
        }
    }
    Ok(())
}
