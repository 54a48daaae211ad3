//! Evaluated text, with the source of each of its parts.

use std::sync::Arc;

use benchname_grammar::{HOLE, Span};

use super::flaw::Flaw;
use crate::program::expr::Style;
use crate::syntax::literal::{Literal, Quoting};

/// Text with its sources. A field called `range` indexes the string, and any other span indexes the
/// source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    pub(crate) string: String,
    /// In order, and covering the whole string. A piece may be empty.
    pub(crate) pieces: Vec<Piece>,
    /// Outer ones first.
    pub(crate) slots: Vec<Slot>,
    pub(crate) references: Vec<Reference>,
    /// Outer ones first.
    pub(crate) derived: Vec<Derived>,
}

/// A range whose text is known, but is computed or looked up rather than written there. It is a
/// value in an expansion, and a hole in a template.
#[derive(Clone, Debug)]
pub(crate) struct Derived {
    pub(crate) range: Span,
    pub(crate) source: Span,
    /// The code that labels its hole.
    pub(crate) label: Span,
    pub(crate) kind: HoleKind,
    /// For a joined list: the separator, and where that is written.
    pub(crate) separator: Option<(String, Span)>,
    /// How many of the slots that have exactly its range lie inside it.
    pub(crate) inner_slots: usize,
}

impl Derived {
    pub(crate) fn new(source: Span, kind: HoleKind) -> Self {
        Self {
            range: Span::default(),
            source,
            label: source,
            kind,
            separator: None,
            inner_slots: 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) range: Span,
    pub(crate) source: Span,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// Spelled in a literal: byte for byte, or as one escaped character. `length` is a declared
    /// length that has to change with the text.
    Literal {
        quoting: Quoting,
        length: Option<Span>,
    },
    Hole(Arc<Hole>),
    /// The name of the package.
    Package,
    /// Known, but not spelled in a string.
    Computed,
    /// Padding that the language adds. The piece is empty if the amount is unknown.
    Blank(Arc<Flaw>),
}

/// A part of a name that is only known when the benchmark runs.
#[derive(Clone, Debug)]
pub struct Hole {
    /// The expression, shortened and without braces. It is for display only.
    pub label: String,
    /// Why the value is not known.
    pub kind: HoleKind,
    /// If the value is a joined list: what it is joined with, and where that is written.
    pub separator: Option<(String, Span)>,
}

/// Why the value of a [`Hole`] is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HoleKind {
    /// The expression itself computes it.
    Expression,
    /// The code at this span gives it to a variable.
    Assigned(Span),
    /// A variable that a loop, a branch or another function changes.
    Varies,
    /// A parameter of a function that has an unknown caller.
    Parameter,
    /// A variable that the file doesn't define.
    Undeclared,
    /// A `package.json` that is missing or has no name.
    Package,
    /// A `pkg` that the file doesn't define, which by convention is the name of the package.
    UndeclaredPackage,
    /// Whatever a call, a branch or a loop may add to a line that is still open.
    RestOfLine,
    /// A specifier that has no argument.
    Missing,
    /// The analysis stopped at one of its limits.
    Limit,
}

impl HoleKind {
    /// True if the hole stands for the name of a package.
    pub fn is_package(self) -> bool {
        matches!(self, Self::Package | Self::UndeclaredPackage)
    }
}

/// The position of an operand, which a fix can move or remove as a whole.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) range: Span,
    /// A specifier, an interpolation or an item of a list.
    pub(crate) place: Place,
    /// What moves with it: a specifier's argument, or an item's edit descriptor.
    pub(crate) companion: Option<Place>,
    pub(crate) expression: Span,
    pub(crate) style: Style,
    /// The start of its statement, or of its run of consecutive statements. Operands can be swapped
    /// only within one run, because variables may change outside it.
    pub(crate) statement: usize,
    /// A literal or a nested concatenation, which is edited rather than moved.
    pub(crate) is_open: bool,
    /// True if the operand is a literal or a plain variable, or has no call and a known value.
    pub(crate) is_movable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) span: Span,
    /// The span with its comma or operator on one side, if the operand can be removed.
    pub(crate) cut: Option<Span>,
}

/// A range of the text that came through a variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reference {
    pub(crate) range: Span,
    pub(crate) identifier: Span,
    pub(crate) is_parameter: bool,
}

impl Place {
    /// The place at `index` in a list of `spans`.
    pub(crate) fn in_list(spans: &[Span], index: usize) -> Self {
        let span = spans[index];
        let cut = match index.checked_sub(1) {
            Some(previous) => Some(Span::new(spans[previous].end, span.end)),
            None => spans.get(1).map(|next| Span::new(span.start, next.start)),
        };
        Self { span, cut: cut.filter(|cut| cut.start <= cut.end && cut.covers(span)) }
    }
}

impl Piece {
    /// The source that spells the part of `range` that lies in this piece.
    pub(crate) fn source_of(&self, range: Span) -> Span {
        if !self.is_verbatim() {
            return self.source;
        }
        let map = |at: usize| at.clamp(self.range.start, self.range.end) - self.range.start;
        Span::new(map(range.start), map(range.end)).shifted(self.source.start)
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.origin, Origin::Literal { .. })
    }

    pub(crate) fn is_verbatim(&self) -> bool {
        self.is_literal() && self.range.len() == self.source.len()
    }
}

impl Text {
    pub(crate) fn of(string: impl Into<String>, source: Span, origin: Origin) -> Self {
        let string = string.into();
        let pieces = vec![Piece { range: Span::new(0, string.len()), source, origin }];
        Self { string, pieces, ..Self::default() }
    }

    /// An empty text with capacity for about this many pieces.
    pub(crate) fn with_room(pieces: usize) -> Self {
        let string = String::with_capacity(8 * pieces);
        Self { string, pieces: Vec::with_capacity(pieces), ..Self::default() }
    }

    pub(crate) fn literal(literal: &Literal) -> Self {
        let origin = Origin::Literal { quoting: literal.quoting, length: None };
        let piece = |&(range, source)| Piece { range, source, origin: origin.clone() };
        let pieces = literal.pieces.iter().map(piece).collect();
        Self { string: literal.string.clone(), pieces, ..Self::default() }
    }

    pub(crate) fn hole(source: Span, hole: Hole) -> Self {
        Self::of(HOLE, source, Origin::Hole(Arc::new(hole)))
    }

    pub(crate) fn len(&self) -> usize {
        self.string.len()
    }

    pub(crate) fn whole(&self) -> Span {
        Span::new(0, self.len())
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.string.contains(HOLE)
    }

    /// The number of its entries, as an estimate of the cost of copying it.
    pub(crate) fn parts(&self) -> usize {
        self.pieces.len() + self.slots.len() + self.references.len() + self.derived.len()
    }

    /// Notes that all of it is `derived`.
    pub(crate) fn mark_derived(&mut self, derived: Derived) {
        let range = self.whole();
        let inner_slots = self.slots.iter().filter(|slot| slot.range == range).count();
        self.derived.insert(0, Derived { range, inner_slots, ..derived });
    }

    /// Notes that all of it came through a variable.
    pub(crate) fn add_reference(&mut self, reference: Option<Reference>) {
        let range = self.whole();
        self.references.extend(reference.map(|reference| Reference { range, ..reference }));
    }

    pub(crate) fn push(&mut self, string: &str, source: Span, origin: Origin) {
        let range = Span::new(0, string.len()).shifted(self.len());
        self.string.push_str(string);
        self.pieces.push(Piece { range, source, origin });
    }

    pub(crate) fn append(&mut self, other: Self) {
        let by = self.len();
        self.string.push_str(&other.string);
        let Self { pieces, slots, references, derived, .. } = other;
        let derived = derived.into_iter();
        self.derived.extend(derived.map(|part| Derived { range: part.range.shifted(by), ..part }));
        self.pieces.extend(
            pieces.into_iter().map(|piece| Piece { range: piece.range.shifted(by), ..piece }),
        );
        self.slots
            .extend(slots.into_iter().map(|slot| Slot { range: slot.range.shifted(by), ..slot }));
        let references = references.into_iter();
        self.references.extend(
            references
                .map(|reference| Reference { range: reference.range.shifted(by), ..reference }),
        );
    }

    /// A part of the text. It keeps only the slots that lie wholly inside.
    pub(crate) fn slice(&self, range: Span) -> Self {
        let mut slice = Self::default();
        slice.append_slice(self, range);
        slice
    }

    /// Appends a [slice](Self::slice) of `other`.
    pub(crate) fn append_slice(&mut self, other: &Self, range: Span) {
        let by = self.len();
        let clip = |inner: Span| {
            let map = |at: usize| at.clamp(range.start, range.end) - range.start;
            Span::new(map(inner.start), map(inner.end)).shifted(by)
        };
        self.string.push_str(&other.string[range]);
        self.pieces.extend(other.pieces_in(range).map(|piece| Piece {
            range: clip(piece.range),
            source: piece.source_of(range),
            origin: piece.origin.clone(),
        }));
        let slots = other.slots.iter().filter(|slot| range.covers(slot.range));
        self.slots.extend(slots.map(|slot| Slot { range: clip(slot.range), ..slot.clone() }));
        let derived = other
            .derived
            .iter()
            .filter(|part| range.overlaps(part.range) || range.covers(part.range));
        self.derived
            .extend(derived.map(|part| Derived { range: clip(part.range), ..part.clone() }));
        let references =
            other.references.iter().filter(|reference| range.overlaps(reference.range));
        self.references.extend(
            references.map(|reference| Reference { range: clip(reference.range), ..*reference }),
        );
    }

    /// The pieces with a byte in `range`, and the empty ones in it or at its ends.
    pub(crate) fn pieces_in(&self, range: Span) -> impl Iterator<Item = &Piece> {
        let first = self.pieces.partition_point(|piece| piece.range.end < range.start);
        let near =
            self.pieces[first..].iter().take_while(move |piece| piece.range.start <= range.end);
        near.filter(move |piece| {
            piece.range.is_empty() || (piece.range.overlaps(range) && !range.is_empty())
        })
    }

    /// The piece that holds the byte at `offset`.
    pub(crate) fn piece_at(&self, offset: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.range.end <= offset))
    }

    /// The text in `range`, with each hole written as `{label}`.
    pub(crate) fn render(&self, range: Span) -> String {
        let mut rendered = String::with_capacity(range.len());
        for (at, c) in self.string[range].char_indices() {
            let piece = (c == HOLE).then(|| self.piece_at(range.start + at)).flatten();
            match piece.map(|piece| &piece.origin) {
                Some(Origin::Hole(hole)) => rendered.extend(["{", &hole.label, "}"]),
                _ => rendered.push(c),
            }
        }
        rendered
    }

    /// The source of `range`. That is in a constant's definition if the constant holds all of
    /// `range`, and otherwise in the expression that combines the parts.
    pub(crate) fn locate(&self, range: Span) -> Option<Span> {
        let last = range.end.checked_sub(1).filter(|_| !range.is_empty())?;
        let place_of = |offset: usize| {
            let piece = self.piece_at(offset)?;
            let around =
                self.slots.iter().filter(|slot| slot.range.contains(offset) && !slot.is_open);
            let slot = match around.clone().find(|slot| !slot.range.covers(range)) {
                None if !piece.is_literal() => around.clone().next_back(),
                outermost => outermost,
            };
            Some(slot.map_or_else(|| piece.source_of(range), |slot| slot.place.span))
        };
        Some(place_of(range.start)?.hull(place_of(last)?))
    }
}
