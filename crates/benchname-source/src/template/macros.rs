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

/// The spans of the trail are not mapped, because they are compared with the expanded program.
pub(super) fn map_template(map: &Expanded, name: &mut Template) {
    name.site = map.outside_macros(name.site);
    name.expression = map.outside_macros(name.expression);
    name.callers.iter_mut().for_each(|caller| *caller = map.outside_macros(*caller));
    name.joints.iter_mut().for_each(|joint| *joint = map.original(*joint));
    name.flaws.iter_mut().for_each(|flaw| map_flaw(map, flaw));
    name.text.pieces.iter_mut().for_each(|piece| map_piece(map, piece));
    name.text.slots.iter_mut().for_each(|slot| map_slot(map, slot));
    name.text
        .references
        .iter_mut()
        .for_each(|reference| reference.identifier = map.original(reference.identifier));
    name.expansions.iter_mut().for_each(|expansion| map_expansion(map, expansion));
    if let Some(general) = &mut name.general {
        map_template(map, Arc::make_mut(general));
    }
}

pub(super) fn map_flaw(map: &Expanded, flaw: &mut Flaw) {
    flaw.span = map.original(flaw.span);
    if let Some(Change(ChangeKind::Code(edits))) = &flaw.change {
        let edits = edits.iter().map(|edit| Some(Edit::new(map.exact(edit.span)?, &edit.text)));
        flaw.change = edits.collect::<Option<_>>().map(|edits| Change(ChangeKind::Code(edits)));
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
    // If the comma comes from another macro, the operand can still move. A fix that removes it
    // fails verification.
    let mapped = |place: Place| {
        let span = map.original(place.span);
        Place { span, cut: place.cut.map(|cut| map.exact(cut).unwrap_or(span)) }
    };
    (slot.place, slot.companion) = (mapped(slot.place), slot.companion.map(mapped));
    slot.expression = map.original(slot.expression);
}

fn map_expansion(map: &Expanded, expansion: &mut Expansion) {
    let mapped = |&(range, source): &(Span, Span)| Some((range, map.exact(source)?));
    expansion.spellings = expansion.spellings.iter().filter_map(mapped).collect();
}
