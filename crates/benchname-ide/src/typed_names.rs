//! Which names the user is typing, and which of their findings have to wait.

use benchname_grammar::Span;
use benchname_lint::Finding;
use benchname_source::{Edit, Template};
use benchname_workspace::editor::NameIndex;

use crate::continuation::Cursor;
use crate::view::View;

/// The names that have a part on the lines where the user is typing.
pub struct TypedNames<'v> {
    view: View<'v>,
    index: &'v NameIndex,
    /// Where the last keys went, each with its line. Whole lines are taken, since a half-typed
    /// statement may be parsed as ending anywhere.
    cursors: Vec<(usize, Span)>,
    has_paused: bool,
}

impl<'v> TypedNames<'v> {
    /// `has_paused` is true once the user has pressed no key for a while.
    pub fn new(
        view: View<'v>,
        index: &'v NameIndex,
        cursors: Vec<(usize, Span)>,
        has_paused: bool,
    ) -> Self {
        Self { view, index, cursors, has_paused }
    }

    /// Whether a finding should not be shown yet. After a pause, it waits only if typing on at a
    /// cursor could mend it.
    pub fn holds_back(&self, finding: &Finding) -> bool {
        let Some(name) = finding.name.map(|index| &self.view.names()[index]) else {
            return !self.has_paused
                || self.is_on_lines(finding.span)
                || self.is_side_effect(finding);
        };
        if !self.is_on_lines(finding.span) && !self.includes(name) {
            return self.view.document().has_syntax_error() && self.is_side_effect(finding);
        }
        if !self.has_paused || self.view.document().has_syntax_error() {
            return true;
        }
        if !self.is_on_lines(finding.span) && self.is_side_effect(finding) {
            return true;
        }
        self.cursors.iter().any(|&(offset, line)| {
            !self.is_past(name, offset, line)
                && Cursor::new(self.view, name, offset).could_mend(finding, self.index)
        })
    }

    /// Whether the inlay hint at `offset` should not be shown yet.
    pub fn holds_back_hint(&self, offset: usize) -> bool {
        let mut names = self.view.names().iter();
        !self.has_paused && names.any(|name| name.origin().end == offset && self.includes(name))
    }

    fn is_on_lines(&self, span: Span) -> bool {
        self.cursors.iter().any(|&(_, line)| line.adjoins(span))
    }

    fn includes(&self, name: &Template) -> bool {
        code_of(name).any(|span| self.is_on_lines(span))
    }

    /// True if `finding`, on another line, comes from a half-typed statement. That runs into the
    /// statements after it, which are then misread.
    fn is_side_effect(&self, finding: &Finding) -> bool {
        self.cursors.iter().any(|&(_, line)| {
            let blank = [Edit::new(line, " ".repeat(line.len()))];
            let Some(without_line) = self.view.edited(&blank) else { return false };
            if self.view.document().has_syntax_error() && !without_line.document.has_syntax_error()
            {
                return true;
            }
            !self.view.findings_after(&blank).iter().any(|other| other.span == finding.span)
        })
    }

    /// True if the cursor at `offset` has left the code of `name` behind, or is on another line.
    fn is_past(&self, name: &Template, offset: usize, line: Span) -> bool {
        let on_line = code_of(name).filter(|&span| line.adjoins(span));
        let Some(end) = on_line.map(|span| span.end).max() else { return true };
        let text = self.view.document().text();
        let Some(between) = text.get(end..offset) else { return false };
        let is_closed = end == name.expression.end && text[..end].ends_with([')', ';']);
        is_closed || between.contains([',', ')', ';'])
    }
}

/// The source that gives `name`: its words, its expression, and the calls that lead to it.
fn code_of(name: &Template) -> impl Iterator<Item = Span> {
    let words = name.parsed.parts().iter().map(|part| name.locate(part.span));
    words.chain([name.expression]).chain(name.callers.iter().copied())
}
