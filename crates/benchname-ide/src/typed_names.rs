//! Which names the user is typing, and which of their findings have to wait.

use benchname_grammar::Span;
use benchname_lint::Finding;
use benchname_source::{Edit, HoleKind, Template};

use crate::view::View;

const DELIMITERS: [char; 3] = [':', ',', '='];

/// The rule that reports a specifier with no argument, or with no conversion letter yet.
const FORMAT_RULE: &str = "format-arguments";

/// The names that have a part on the lines where the user is typing.
pub struct TypedNames<'v> {
    view: View<'v>,
    /// Where the last keys went, each with its line. Whole lines are taken, since a half-typed
    /// statement may be parsed as ending anywhere.
    cursors: Vec<(usize, Span)>,
    has_paused: bool,
}

impl<'v> TypedNames<'v> {
    /// `has_paused` is true once the user has pressed no key for a while.
    pub fn new(view: View<'v>, cursors: Vec<(usize, Span)>, has_paused: bool) -> Self {
        Self { view, cursors, has_paused }
    }

    fn is_on_lines(&self, span: Span) -> bool {
        self.cursors.iter().any(|&(_, line)| line.adjoins(span))
    }

    fn includes(&self, name: &Template) -> bool {
        let words = name.parsed.parts().iter().map(|part| name.locate(part.span));
        let mut spans = words.chain([name.expression]).chain(name.callers.iter().copied());
        spans.any(|span| self.is_on_lines(span))
    }

    /// Whether a finding should not be shown yet. After a pause, only those wait that say no more
    /// than that the name is unfinished.
    pub fn holds_back(&self, finding: &Finding) -> bool {
        let name = finding.name.map(|index| &self.view.names()[index]);
        let is_typed =
            self.is_on_lines(finding.span) || name.is_none_or(|name| self.includes(name));
        if !is_typed || !self.has_paused {
            return is_typed;
        }
        let Some(name) = name else { return false };
        let text = self.view.document().text();
        let mut gaps = self.cursors.iter().map(|&(cursor, _)| cursor);
        let gap = gaps.find(|&cursor| self.awaits_word(name, cursor));
        if finding.rule.name == FORMAT_RULE {
            return gap.is_some_and(|gap| text[..gap].ends_with('%'))
                || name.holes(name.whole()).any(|(_, hole)| hole.kind == HoleKind::Missing);
        }
        gap.is_some_and(|gap| self.is_mended_by_word(finding, gap))
    }

    /// Whether the finding goes once any word is written at `gap`.
    fn is_mended_by_word(&self, finding: &Finding, gap: usize) -> bool {
        // After a `%`, this letter completes a specifier.
        let findings = self.view.findings_after(&[Edit::new(Span::at(gap), "s")]);
        !findings
            .iter()
            .any(|other| other.rule.name == finding.rule.name && other.name == finding.name)
    }

    /// Whether `cursor` is where a word or a specifier of `name` has been announced but not begun.
    fn awaits_word(&self, name: &Template, cursor: usize) -> bool {
        let text = self.view.document().text();
        let Some((before, after)) = text.split_at_checked(cursor) else { return false };
        let is_in_word = after.starts_with(|c: char| c.is_alphanumeric() || "%$_{".contains(c));
        (before.ends_with(DELIMITERS) || before.ends_with('%'))
            && !is_in_word
            && name.offset_at(cursor - 1).is_some()
    }

    /// Whether the inlay hint at `offset` should not be shown yet.
    pub fn holds_back_hint(&self, offset: usize) -> bool {
        let mut names = self.view.names().iter();
        !self.has_paused && names.any(|name| name.origin().end == offset && self.includes(name))
    }
}
