//! Blanks that fill a field or a Fortran `character` variable, and the functions that remove them.

use std::sync::Arc;

use benchname_grammar::{HOLE, Span};

use super::evaluator::Evaluator;
use super::flaw::{BlankCause, Flaw, FlawKind, Limit, Truncation};
use super::text::{Origin, Piece, Text};
use crate::limits;
use crate::syntax::edit::Edit;

/// A variable of at least this length counts as a buffer, which an unknown value doesn't fill.
const BUFFER_LENGTH: usize = 32;

impl Evaluator<'_, '_> {
    /// Pads or truncates `value` for the variable at `identifier`, whose `length` is declared at
    /// `written`.
    pub(super) fn fit(
        &mut self,
        value: &Text,
        length: usize,
        written: Option<Span>,
        identifier: Span,
    ) -> Text {
        let variable = self.label(identifier);
        let is_formatted = value.slots.iter().any(|slot| slot.companion.is_some())
            || value.pieces.iter().any(is_blank);
        let mut text = trim_end(value);
        let needs = text.len();
        let resize = written.map(|span| Edit::new(span, needs.to_string()));
        let untrimmed = || {
            let cause = BlankCause::Untrimmed { variable: variable.clone(), length };
            let trimmed = format!("trim( {} )", &self.cx.source[identifier]);
            Flaw::new(FlawKind::Blank(cause), identifier).fixed(Edit::new(identifier, trimmed))
        };
        if text.has_holes() {
            if is_formatted || length >= BUFFER_LENGTH {
                text.push("", identifier, Origin::Blank(Arc::new(untrimmed())));
            }
        } else if needs > length {
            let kept = text.string.floor_char_boundary(length);
            let span =
                written.or_else(|| text.locate(Span::new(kept, needs))).unwrap_or(identifier);
            let cut = Truncation::Variable { variable, length, text: text.string.clone() };
            self.notes.flaws.push(Flaw::new(FlawKind::Truncated(cut), span).guessed(resize));
            text = text.slice(Span::new(0, kept));
        } else if needs < length {
            let flaw = resize.map_or_else(untrimmed, |edit| {
                let cause = BlankCause::LongConstant { variable: variable.clone(), length, needs };
                Flaw::new(FlawKind::Blank(cause), edit.span).fixed(edit)
            });
            text.append(blanks((length - needs).min(limits::NAME_LENGTH / 2), flaw));
        } else {
            for piece in &mut text.pieces {
                if let Origin::Literal { length, .. } = &mut piece.origin {
                    *length = written.or(*length);
                }
            }
        }
        text
    }

    /// `text` in a field of `width` characters, where `flaw` explains the blanks.
    pub(super) fn pad(&mut self, text: Text, width: usize, on_right: bool, flaw: Flaw) -> Text {
        /// A field of at least this width is taken to pad some of the values that vary.
        const WIDE: usize = 3;
        if width > limits::NAME_LENGTH {
            return self.past(Limit::NameLength, flaw.span);
        }
        let missing = width.saturating_sub(text.string.chars().count());
        let blanks = match text.has_holes() {
            true if width >= WIDE => blanks(0, flaw),
            false if missing > 0 => blanks(missing, flaw),
            _ => return text,
        };
        let (mut first, second) = if on_right { (text, blanks) } else { (blanks, text) };
        first.append(second);
        first
    }
}

pub(super) fn blanks(count: usize, flaw: Flaw) -> Text {
    Text::of(" ".repeat(count), flaw.span, Origin::Blank(Arc::new(flaw)))
}

fn is_blank(piece: &Piece) -> bool {
    matches!(piece.origin, Origin::Blank(_))
}

pub(super) fn trim_end(whole: &Text) -> Text {
    let end = whole.string.trim_end_matches(' ').len();
    let mut text = whole.slice(Span::new(0, end));
    text.pieces.retain(|piece| !is_blank(piece) || piece.range.start < end);
    text
}

/// Moves the blanks in front of a value to its end.
pub(super) fn adjust_left(whole: &Text) -> Text {
    let start = whole.len() - whole.string.trim_start_matches(' ').len();
    let mut text = whole.slice(Span::new(start, whole.len()));
    text.pieces.retain(|piece| !is_blank(piece) || piece.range.end > 0);
    if !text.string.contains(HOLE) {
        text.append(whole.slice(Span::new(0, start)));
    }
    text
}
