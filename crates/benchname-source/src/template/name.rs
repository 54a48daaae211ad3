//! A name as far as it can be known, tied to the source that spells it.

use std::sync::Arc;

use benchname_grammar::{HOLE, Parsed, Record, Role, Span};
use rustc_hash::FxHashSet;

use super::expansion::Expansion;
use super::tap_line::is_name_constant;
use crate::benchmark::BenchmarkCode;
use crate::evaluation::flaw::{Flaw, FlawKind};
use crate::evaluation::printed::{Followed, Printed};
use crate::evaluation::text::{Hole, HoleKind, Origin, Text};

/// One name that a statement prints.
///
/// A `range` is a span of the name's text, as in [`Template::parsed`]. Other spans are the source's.
#[derive(Clone, Debug)]
pub struct Template {
    /// The call or statement that emits the name.
    pub site: Span,
    /// The code that gives the name: the first argument in JavaScript, and else the statement.
    pub expression: Span,
    /// The calls that pass parts of the name down to the site, the innermost first.
    pub callers: Vec<Span>,
    /// The name, with [`HOLE`] for each unknown stretch.
    pub parsed: Parsed,
    /// The problems in the code that prints it.
    pub flaws: Vec<Flaw>,
    /// The names that it prints, with their values. None if it never runs.
    pub expansions: Vec<Expansion>,
    /// The code of its benchmark. Known for JavaScript and C, if that code is found.
    pub benchmark: Option<Arc<BenchmarkCode>>,
    /// If this name has a word from a list: the same name with a hole for that word.
    pub(crate) general: Option<Arc<Template>>,
    /// Where the separators of joined lists are written.
    pub(crate) joints: Vec<Span>,
    /// The variables whose values went into it.
    pub(crate) trail: Vec<Followed>,
    pub(super) may_hide_language: bool,
    /// All that the statement prints.
    pub(crate) text: Text,
    /// The range of the name in that text.
    pub(crate) name: Span,
}

impl Template {
    /// The name at the range `name` of `text`, which is what is `printed` with some holes in it.
    pub(super) fn new(
        printed: &Printed,
        text: Text,
        name: Span,
        mut line_flaws: Vec<Flaw>,
        source: &str,
    ) -> Self {
        // Wrong arguments may be the cause of a broken line, so only they are reported.
        if printed.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Format(_))) {
            line_flaws.retain(|flaw| !matches!(flaw.kind, FlawKind::TapLine(_)));
        }
        Self {
            site: printed.site,
            expression: printed.argument.unwrap_or(printed.site),
            callers: printed.callers().to_vec(),
            parsed: benchname_grammar::parse(&text.string[name]),
            flaws: [printed.flaws.clone(), line_flaws].concat(),
            expansions: Vec::new(),
            benchmark: None,
            general: None,
            joints: printed.joints.clone(),
            trail: printed.trail.clone(),
            may_hide_language: printed.argument.is_none()
                && starts_with_unknown_language(&text, name, source),
            name,
            text,
        }
    }

    /// This name, with a hole for any word that comes from a list.
    pub fn as_written(&self) -> &Self {
        self.general.as_deref().unwrap_or(self)
    }

    /// The range of the whole name.
    pub fn whole(&self) -> Span {
        Span::new(0, self.name.len())
    }

    fn absolute(&self, range: Span) -> Span {
        range.shifted(self.name.start)
    }

    /// A part of the name, with each hole written as `{label}`.
    pub fn render(&self, range: Span) -> String {
        self.text.render(self.absolute(range))
    }

    /// The name as it prints, with each hole written as `{label}`.
    pub fn printed(&self) -> String {
        self.text.render(self.name)
    }

    /// The name's components as plain data.
    pub fn record(&self) -> Record {
        self.parsed.record_with(|range| self.render(range))
    }

    /// Where a part of the name is written.
    pub fn locate(&self, range: Span) -> Span {
        let text = self.parsed.text();
        let next = text[range.end..].chars().next().filter(|_| range.is_empty());
        let range = Span::new(range.start, range.end + next.map_or(0, char::len_utf8));
        self.text.locate(self.absolute(range)).unwrap_or(self.expression)
    }

    /// If `range` starts with a constant that is defined elsewhere: the identifier of that constant
    /// at the site.
    pub fn mention(&self, range: Span) -> Option<Span> {
        let start = self.absolute(range).start;
        let outermost =
            self.text.references.iter().rfind(|reference| reference.range.start == start)?;
        let is_elsewhere = !self.site.covers(self.locate(range));
        (is_elsewhere && !outermost.is_parameter).then_some(outermost.identifier)
    }

    /// The source that spells `range`, if that is one stretch of one literal.
    pub fn spelling(&self, range: Span) -> Option<Span> {
        let range = self.absolute(range);
        let mut pieces = self.text.pieces_in(range).filter(|piece| !piece.range.is_empty());
        let first = pieces.next().filter(|piece| piece.is_literal())?.source_of(range);
        pieces.try_fold(first, |span, piece| {
            (piece.is_literal() && piece.source.start == span.end)
                .then(|| span.hull(piece.source_of(range)))
        })
    }

    /// The offset in the name that the source at `offset` spells, or stands for.
    pub fn offset_at(&self, offset: usize) -> Option<usize> {
        let pieces = || self.text.pieces_in(self.name).filter(|piece| !piece.range.is_empty());
        let spelled = pieces()
            .find(|piece| piece.is_literal() && piece.source.contains(offset))
            .map(|piece| {
                piece.range.start
                    + if piece.is_verbatim() { offset - piece.source.start } else { 0 }
            });
        let operand = || {
            let mut slots = self.text.slots.iter().rev().filter(|slot| !slot.is_open);
            let slot = slots
                .find(|slot| slot.place.span.contains(offset) || slot.expression.contains(offset));
            slot.map(|slot| slot.range.start)
        };
        // A cursor on the closing quote is at the end of the last word.
        let behind = || {
            let piece = pieces().find(|piece| piece.is_literal() && piece.source.end == offset)?;
            self.text.string[..piece.range.end].char_indices().last().map(|(at, _)| at)
        };
        let at = spelled.or_else(operand).or_else(behind)?;
        self.name.contains(at).then(|| at - self.name.start)
    }

    /// The holes in `range`, each with its own range.
    pub fn holes(&self, range: Span) -> impl Iterator<Item = (Span, &Hole)> {
        self.text.pieces_in(self.absolute(range)).filter_map(|piece| match &piece.origin {
            Origin::Hole(hole) => Some((
                Span::new(0, piece.range.len()).shifted(piece.range.start - self.name.start),
                &**hole,
            )),
            _ => None,
        })
    }

    /// The code of the operand that gives all of `range`.
    pub fn operand(&self, range: Span) -> Option<Span> {
        let mut slots = self.text.slots.iter();
        slots
            .find(|slot| slot.range == self.absolute(range) && !slot.is_open)
            .map(|slot| slot.expression)
    }

    /// The code of the one operand of the site that fills the value at `range`. A list that is
    /// joined with commas also fills the value that it starts.
    pub fn argument(&self, range: Span) -> Option<Span> {
        let range = self.absolute(range);
        let mut slots = self.text.slots.iter().filter(|slot| {
            let is_joined = slot.range.start == range.start
                && !slot.is_open
                && self.joints.iter().any(|&joint| slot.expression.covers(joint));
            self.site.covers(slot.expression)
                && !slot.range.is_empty()
                && (range.covers(slot.range) || is_joined)
        });
        let first = slots.next()?;
        slots.all(|slot| first.range.covers(slot.range)).then_some(first.expression)
    }

    /// Whether some of `range` comes through a variable.
    pub fn is_referenced(&self, range: Span) -> bool {
        self.text.references.iter().any(|reference| reference.range.overlaps(self.absolute(range)))
    }

    /// True if the blank at `offset` is padding that the language adds.
    pub fn is_inserted(&self, offset: usize) -> bool {
        let piece = self.text.piece_at(self.name.start + offset);
        piece.is_some_and(|piece| matches!(piece.origin, Origin::Blank(_)))
    }

    /// Where the separator is written, if joining a list puts `range` between two elements.
    pub fn joint(&self, range: Span) -> Option<Span> {
        let source = self.locate(range);
        self.joints.iter().copied().find(|joint| joint.covers(source))
    }

    /// The part of the site that gives the name, without the function that prints it.
    pub fn extent(&self) -> Span {
        let pieces = self.text.pieces.iter().map(|piece| piece.source);
        let operands = self.text.slots.iter().map(|slot| slot.expression);
        let references = self.text.references.iter().map(|reference| reference.identifier);
        let own = pieces.chain(operands).chain(references);
        let own = own.filter(|&span| self.site.covers(span) && span != self.site);
        own.reduce(Span::hull).filter(|_| self.expression == self.site).unwrap_or(self.expression)
    }

    /// The code that distinguishes this name from the others of its site: its outermost caller, or
    /// its expression.
    pub fn origin(&self) -> Span {
        self.callers.last().copied().unwrap_or(self.expression)
    }

    /// The ranges of the operands that give a value as a whole, in order.
    pub fn operands(&self) -> impl Iterator<Item = Span> {
        let slots =
            self.text.slots.iter().filter(|slot| !slot.is_open && self.name.covers(slot.range));
        slots.map(|slot| Span::new(0, slot.range.len()).shifted(slot.range.start - self.name.start))
    }

    /// The ranges at which the name from a `package.json` stands.
    pub fn package_names(&self) -> impl Iterator<Item = Span> {
        let pieces =
            self.text.pieces_in(self.name).filter(|piece| matches!(piece.origin, Origin::Package));
        pieces.map(|piece| {
            Span::new(0, piece.range.len())
                .shifted(piece.range.start.saturating_sub(self.name.start))
        })
    }

    /// The distinct known values that `parameter` takes, in order. A hole is not a value.
    pub fn values_of(&self, parameter: &str) -> Vec<String> {
        let mut seen = FxHashSet::default();
        let values = self
            .expansions
            .iter()
            .filter_map(|printed| Some(&printed.text[printed.value(parameter)?]));
        values
            .filter(|value| !value.contains(HOLE) && seen.insert(*value))
            .map(str::to_owned)
            .collect()
    }

    /// Whether `range` is the name from a `package.json`.
    pub fn is_package(&self, range: Span) -> bool {
        let range = self.absolute(range);
        self.text
            .pieces_in(range)
            .any(|piece| piece.range == range && matches!(piece.origin, Origin::Package))
    }

    /// The same, also where that name is not known.
    pub fn stands_for_package(&self, range: Span) -> bool {
        self.is_package(range)
            || self.holes(range).any(|(at, hole)| at == range && hole.kind.is_package())
    }

    /// Whether a hole may stand for components that the name doesn't show.
    pub fn may_hide_components(&self) -> bool {
        let text = self.parsed.text();
        self.parsed.parts().iter().any(|part| {
            let mut kinds = self.holes(part.span).map(|(_, hole)| hole.kind);
            match part.role {
                Role::Value => {
                    kinds.any(|kind| matches!(kind, HoleKind::RestOfLine | HoleKind::Limit))
                }
                // A package's name is one word, but an undeclared `NAME` may well hold a facet.
                Role::Base if part.span.start == 0 && text[part.span].chars().eq([HOLE]) => {
                    !kinds.all(HoleKind::is_package)
                }
                _ => text[part.span].contains(HOLE),
            }
        })
    }

    /// The first hole that keeps the name's structure from being checked: one outside a value, or
    /// the unknown rest of its line. The name of the package counts as one word, and so do an
    /// undeclared `NAME` and, in a pasted fragment, any undeclared variable that stands alone.
    pub fn hidden_structure(&self, is_fragment: bool) -> Option<(Span, &Hole)> {
        let values: Vec<_> = self.parsed.words(Role::Value).map(|(_, value)| value).collect();
        let is_alone = |range: Span| self.parsed.parts().iter().any(|part| part.span == range);
        let follows_equals = |text: &str| text.ends_with('=') || text.rfind('[') > text.rfind(']');
        self.holes(self.whole()).find(|&(range, hole)| match hole.kind {
            HoleKind::RestOfLine => true,
            HoleKind::Package
            | HoleKind::UndeclaredPackage
            | HoleKind::Missing
            | HoleKind::Limit => false,
            _ if values[..values.partition_point(|value| value.start <= range.start)]
                .last()
                .is_some_and(|value| value.covers(range)) =>
            {
                false
            }
            _ if follows_equals(&self.parsed.text()[..range.start]) => false,
            HoleKind::Undeclared => {
                !(is_name_constant(&hole.label) || (is_fragment && is_alone(range)))
            }
            _ => true,
        })
    }

    /// Whether the name starts with a hole that may well hold its language.
    pub fn may_hide_language(&self) -> bool {
        self.may_hide_language
    }

    /// True if `range` has a hole that this file computes, and that may therefore hold several
    /// words.
    pub fn is_computed(&self, range: Span) -> bool {
        self.holes(range)
            .any(|(_, hole)| hole.kind != HoleKind::Undeclared && !hole.kind.is_package())
    }
}

/// Whether the `name` in `text` starts with a hole that may hold a language.
fn starts_with_unknown_language(text: &Text, name: Span, source: &str) -> bool {
    let Some(piece) = text.piece_at(name.start).filter(|_| !name.is_empty()) else { return false };
    let Origin::Hole(hole) = &piece.origin else { return false };
    // An undeclared variable is taken to be one word, which is a language only in front of `::`.
    let rest = &text.string[piece.range.end..];
    let is_placed_as_language = rest.starts_with("::") || rest.starts_with(HOLE);
    match hole.kind {
        HoleKind::Undeclared => is_placed_as_language && !is_name_constant(&source[piece.source]),
        kind => !kind.is_package(),
    }
}
