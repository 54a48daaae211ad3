//! Which names the user is typing.

use benchname_grammar::Span;
use benchname_lint::Finding;
use benchname_source::Template;

use crate::view::{View, meet};

/// The names that have a part on the lines where the user is typing.
pub struct TypedNames<'v> {
    view: View<'v>,
    lines: Vec<Span>,
}

impl<'v> TypedNames<'v> {
    /// Whole lines are taken, since a half-typed statement may be parsed as ending anywhere.
    pub fn new(view: View<'v>, lines: Vec<Span>) -> Self {
        Self { view, lines }
    }

    fn is_on_lines(&self, span: Span) -> bool {
        self.lines.iter().any(|&line| meet(line, span))
    }

    fn includes(&self, name: &Template) -> bool {
        let words = name.parsed.parts().iter().map(|part| name.locate(part.span));
        let mut spans = words.chain([name.expression]).chain(name.callers.iter().copied());
        spans.any(|span| self.is_on_lines(span))
    }

    fn names(&self) -> impl Iterator<Item = &Template> {
        self.view.names().iter().filter(|name| self.includes(name))
    }

    /// False if the finding is about a name that is not being typed.
    pub fn may_cause(&self, finding: &Finding) -> bool {
        self.is_on_lines(finding.span)
            || finding.name.is_none_or(|index| self.includes(&self.view.names()[index]))
    }

    /// Whether one of the names has its inlay hint at `offset`.
    pub fn has_hint_at(&self, offset: usize) -> bool {
        self.names().any(|name| name.origin().end == offset)
    }
}
