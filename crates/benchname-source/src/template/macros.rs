//! Moves the spans of a name from the text with its macros expanded to the text as it is written.

use std::sync::Arc;

use benchname_grammar::Span;

use super::expansion::Expansion;
use super::name::Template;
use crate::evaluation::flaw::{Change, ChangeKind, Flaw};
use crate::evaluation::text::{HoleKind, Origin, Piece, Place, Slot};
use crate::program::expr::Style;
use crate::syntax::edit::Edit;
use crate::syntax::source_map::Expanded;

/// The trail keeps its spans, since it is compared with the program.
pub(super) fn map_template(map: &Expanded, name: &mut Template) {
    name.site = map.outside_macros(name.site);
    name.expression = map.outside_macros(name.expression);
    name.callers.iter_mut().for_each(|it| *it = map.outside_macros(*it));
    name.joints.iter_mut().for_each(|it| *it = map.original(*it));
    name.flaws.iter_mut().for_each(|it| map_flaw(map, it));
    name.text.pieces.iter_mut().for_each(|it| map_piece(map, it));
    name.text.slots.iter_mut().for_each(|it| map_slot(map, it));
    name.text.references.iter_mut().for_each(|it| it.identifier = map.original(it.identifier));
    name.expansions.iter_mut().for_each(|it| map_expansion(map, it));
    if let Some(general) = &mut name.general {
        map_template(map, Arc::make_mut(general));
    }
}

pub(super) fn map_flaw(map: &Expanded, flaw: &mut Flaw) {
    flaw.span = map.original(flaw.span);
    if let Some(Change(ChangeKind::Code(edits))) = &flaw.change {
        let edits = edits.iter().map(|it| Some(Edit::new(map.exact(it.span)?, &it.text)));
        flaw.change = edits.collect::<Option<_>>().map(|it| Change(ChangeKind::Code(it)));
    }
}

fn map_piece(map: &Expanded, piece: &mut Piece) {
    match &mut piece.origin {
        Origin::Literal { .. } if map.exact(piece.source).is_none() => {
            piece.origin = Origin::Computed
        }
        Origin::Hole(hole) => {
            if let HoleKind::Assigned(span) = hole.kind {
                Arc::make_mut(hole).kind = HoleKind::Assigned(map.original(span));
            }
        }
        _ => {}
    }
    piece.source = map.original(piece.source);
}

fn map_slot(map: &Expanded, slot: &mut Slot) {
    let is_written = |place: Place| map.exact(place.span).is_some();
    if !is_written(slot.place) || !slot.companion.is_none_or(is_written) {
        slot.style = Style::Fixed;
    }
    // Where the comma is in another macro, an operand can move. Cutting it fails to verify.
    let mapped = |it: Place| {
        let span = map.original(it.span);
        Place { span, cut: it.cut.map(|cut| map.exact(cut).unwrap_or(span)) }
    };
    (slot.place, slot.companion) = (mapped(slot.place), slot.companion.map(mapped));
    slot.expression = map.original(slot.expression);
}

fn map_expansion(map: &Expanded, expansion: &mut Expansion) {
    let mapped = |&(range, source): &(Span, Span)| Some((range, map.exact(source)?));
    expansion.spellings = expansion.spellings.iter().filter_map(mapped).collect();
}
