//! Blanks that fill a field or a Fortran `character` variable, and the functions that remove them.

use std::sync::Arc;

use benchname_grammar::{HOLE, Span};

use super::{Evaluator, Value};
use crate::expr::Type;
use crate::flaw::{Flaw, FlawKind};
use crate::program::Variable;
use crate::text::{Origin, Piece, Text};
use crate::{Edit, limits};

/// What a declaration says of a variable's values.
pub(crate) enum Declared {
    Integer,
    Character {
        length: usize,
        /// Where the length is written, if it is that of one constant alone.
        constant_length: Option<Span>,
    },
}

/// From this length on, a variable is taken for a buffer that its unknown value doesn't fill.
const BUFFER_LENGTH: usize = 32;

impl<'t> Evaluator<'_, 't> {
    /// `value` as a variable of the declared type holds it.
    pub(super) fn declared(
        &mut self,
        variable: &Variable<'t>,
        identifier: Span,
        value: Value,
    ) -> Value {
        let mut declarations = variable.declarations.iter();
        match declarations.find_map(|it| self.program.front.declared(self.program, it)) {
            None => value,
            Some(Declared::Integer) => Value { ty: Type::Integer, ..value },
            Some(Declared::Character { length, constant_length }) => {
                let text = self.fit(value, length, constant_length, identifier);
                Value { text, ty: Type::Text }
            }
        }
    }

    fn fit(
        &mut self,
        value: Value,
        length: usize,
        written: Option<Span>,
        identifier: Span,
    ) -> Text {
        let name = &self.program.source[identifier];
        let is_formatted = value.text.slots.iter().any(|slot| slot.companion.is_some())
            || value.text.pieces.iter().any(is_blank);
        let mut text = trim_end(value).text;
        let needed = text.len();
        let resize = written.map(|span| Edit::new(span, needed.to_string()));
        let title = format!("Change the length to {needed}");
        let trim = || {
            let message = format!("`{name}` is filled with blanks to its length of {length}");
            Flaw::new(FlawKind::Blank, identifier, message)
                .fixed("Wrap it in `trim`", Edit::new(identifier, format!("trim( {name} )")))
        };
        if text.has_holes() {
            if is_formatted || length >= BUFFER_LENGTH {
                text.push("", identifier, Origin::Blank(Arc::new(trim())));
            }
        } else if needed > length {
            let kept = (0..=length).rev().find(|&at| text.string.is_char_boundary(at)).unwrap_or(0);
            let (whole, cut) = (&text.string, &text.string[..kept]);
            let message =
                format!("`{name}` holds {length} characters, so `{whole}` prints as `{cut}`");
            let span =
                written.or_else(|| text.locate(Span::new(kept, needed))).unwrap_or(identifier);
            let flaw = Flaw::new(FlawKind::Truncated, span, message);
            self.flaws.push(resize.into_iter().fold(flaw, |flaw, edit| flaw.guessed(&title, edit)));
            text = text.slice(Span::new(0, kept));
        } else if needed < length {
            let flaw = resize.map_or_else(trim, |edit| {
                let message =
                    format!("`{name}` holds {length} characters, so blanks follow its {needed}");
                Flaw::new(FlawKind::Blank, edit.span, message).fixed(title, edit)
            });
            text.append(blanks((length - needed).min(limits::NAME_LENGTH / 2), flaw));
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
        /// A value that varies will at times be shorter than a field this wide.
        const WIDE: usize = 3;
        if width > limits::NAME_LENGTH {
            return self.too_long(flaw.span).text;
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

pub(crate) fn blanks(count: usize, flaw: Flaw) -> Text {
    Text::of(&" ".repeat(count), flaw.span, Origin::Blank(Arc::new(flaw)))
}

fn is_blank(piece: &Piece) -> bool {
    matches!(piece.origin, Origin::Blank(_))
}

pub(super) fn trim_end(value: Value) -> Value {
    let end = value.text.string.trim_end_matches(' ').len();
    let mut text = value.text.slice(Span::new(0, end));
    text.pieces.retain(|piece| !is_blank(piece) || piece.range.start < end);
    Value { text, ty: Type::Text }
}

/// Moves the blanks in front of a value to its end.
pub(super) fn adjust_left(value: Value) -> Value {
    let whole = &value.text;
    let start = whole.len() - whole.string.trim_start_matches(' ').len();
    let mut text = whole.slice(Span::new(start, whole.len()));
    text.pieces.retain(|piece| !is_blank(piece) || piece.range.end > 0);
    if !text.string.contains(HOLE) {
        text.append(whole.slice(Span::new(0, start)));
    }
    Value { text, ty: Type::Text }
}
