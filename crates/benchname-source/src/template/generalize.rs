//! Turns what one iteration prints into a template for all of them, by putting holes in the place
//! of derived values.

use benchname_grammar::{HOLE, Span};

use super::expansion::Expansion;
use crate::evaluation::Input;
use crate::evaluation::flaw::{BlankCause, FlawKind};
use crate::evaluation::text::{Derived, Hole, Origin, Piece, Reference, Slot, Text};

/// A derived value that becomes a hole.
pub(super) struct Cut {
    /// The index of the value among those of its text.
    index: usize,
    /// Its range, with the padding whose length depends on it.
    range: Span,
}

/// The outermost derived values in `name` that are `wanted`, in order.
fn cuts(text: &Text, name: Span, wanted: impl Fn(&Derived) -> bool) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = Vec::new();
    for (index, derived) in text.derived.iter().enumerate() {
        let after = cuts.last().map_or(name.start, |last| last.range.end);
        let range = Span::new(derived.range.start.max(name.start), derived.range.end.min(name.end));
        let is_inside = name.overlaps(derived.range) || name.covers(derived.range);
        if is_inside && range.start >= after && wanted(derived) {
            let padding =
                |offset: Option<usize>| text.piece_at(offset?).filter(|piece| is_padding(piece));
            let start =
                padding(range.start.checked_sub(1)).map_or(range.start, |piece| piece.range.start);
            let end = padding(Some(range.end)).map_or(range.end, |piece| piece.range.end);
            cuts.push(Cut { index, range: Span::new(start.max(after), end.min(name.end)) });
        }
    }
    cuts
}

fn is_padding(piece: &Piece) -> bool {
    let Origin::Blank(flaw) = &piece.origin else { return false };
    matches!(flaw.kind, FlawKind::Blank(BlankCause::Width { .. } | BlankCause::Untrimmed { .. }))
}

/// All the derived values in `name`. Without them, the name is as it is written.
pub(super) fn all_values(text: &Text, name: Span) -> Vec<Cut> {
    cuts(text, name, |_| true)
}

/// The derived values that are only a parameter's value, or a part of one. Any other is a word of
/// the name or a mistake in it, and rules have to see it.
pub(super) fn parameter_values(text: &Text, name: Span, expansion: &Expansion) -> Vec<Cut> {
    cuts(text, name, |derived| {
        let mut values = expansion.pairs.iter().map(|&(_, value)| value.shifted(name.start));
        // A rule reads the separator of a joined list from its hole.
        let is_list =
            derived.separator.as_ref().is_some_and(|(separator, _)| separator.trim() == ",");
        let is_word =
            || !text.string[derived.range].contains(|c: char| c == '=' || c.is_whitespace());
        // A broken name, such as `a,len=10` or `a:len:10`, has values that the parser can't see.
        let (before, own) =
            (&text.string[name.start..derived.range.start], &text.string[derived.range]);
        let follows_word =
            before.strip_suffix([':', ' ']).is_some_and(|word| word.ends_with(char::is_alphabetic));
        let is_meant = before.ends_with('=')
            || before.rfind('[') > before.rfind(']')
            || (follows_word && own.parse::<u64>().is_ok());
        match is_list {
            true => is_meant || values.any(|value| value.touches(derived.range.start)),
            false => {
                is_word()
                    && (values.any(|value| value.covers(derived.range))
                        || (is_meant && !own.contains([':', ','])))
            }
        }
    })
}

/// The text of `name` with a hole for each of `cuts`.
pub(super) fn outline(text: &Text, name: Span, cuts: &[Cut]) -> String {
    let (mut outline, mut start) = (String::with_capacity(name.len()), name.start);
    for cut in cuts {
        outline.push_str(&text.string[start..cut.range.start]);
        outline.push(HOLE);
        start = cut.range.end;
    }
    outline + &text.string[start..name.end]
}

/// `text` with a hole for each of `cuts`, and the range that `name` has in it.
pub(super) fn apply(input: Input, text: &Text, name: Span, cuts: &[Cut]) -> (Text, Span) {
    let (mut result, mut holes, mut start) = (Text::default(), Vec::new(), 0);
    let copy = |result: &mut Text, range: Span| {
        for piece in text.pieces_in(range) {
            let part = piece.range.start.max(range.start)..piece.range.end.min(range.end);
            result.push(&text.string[part], piece.source_of(range), piece.origin.clone());
        }
    };
    for cut in cuts {
        let derived = &text.derived[cut.index];
        copy(&mut result, Span::new(start, cut.range.start));
        for padding in text.pieces_in(cut.range).filter(|piece| is_padding(piece)) {
            result.push("", padding.source, padding.origin.clone());
        }
        holes.push(Span::new(0, HOLE.len_utf8()).shifted(result.len()));
        let (label, separator) = (input.label(derived.label), derived.separator.clone());
        result.append(Text::hole(derived.source, Hole { label, kind: derived.kind, separator }));
        start = cut.range.end;
    }
    copy(&mut result, Span::new(start, text.len()));

    // An offset inside a cut goes to the `edge` of its hole.
    let offset = |offset: usize, edge: fn(Span) -> usize| {
        let before = cuts.partition_point(|cut| cut.range.start < offset);
        let Some(last) = before.checked_sub(1) else { return offset };
        offset
            .checked_sub(cuts[last].range.end)
            .map_or(edge(holes[last]), |more| holes[last].end + more)
    };
    let moved = |range: Span| {
        let own = cuts.binary_search_by_key(&range, |cut| cut.range).map(|index| holes[index]);
        own.unwrap_or_else(|_| {
            Span::new(offset(range.start, |hole| hole.start), offset(range.end, |hole| hole.end))
        })
    };
    let value_around = |range: Span| {
        let cut = cuts[..cuts.partition_point(|cut| cut.range.start <= range.start)].last()?;
        Some(&text.derived[cut.index]).filter(|derived| derived.range.covers(range))
    };
    // Of the slots that have the very range of a value, the last ones lie inside it.
    let (mut last, mut count) = (Span::default(), 0);
    for slot in text.slots.iter().rev() {
        let value = value_around(slot.range);
        let is_equal = value.is_some_and(|value| value.range == slot.range);
        if is_equal {
            (count, last) = (if last == slot.range { count + 1 } else { 1 }, slot.range);
        }
        if value.is_none_or(|value| is_equal && count > value.inner_slots) {
            result.slots.push(Slot { range: moved(slot.range), ..slot.clone() });
        }
    }
    result.slots.reverse();
    let is_outside = |range: Span| value_around(range).is_none_or(|value| value.range == range);
    let references = text.references.iter().filter(|reference| is_outside(reference.range));
    result.references.extend(
        references.map(|&reference| Reference { range: moved(reference.range), ..reference }),
    );
    // An empty value at the end of the name has its hole inside the name.
    let end = offset(name.end, |hole| hole.end).max(holes.last().map_or(0, |hole| hole.end));
    (result, Span::new(name.start, end))
}
