//! Finds the places where a name may be printed in a way that the evaluator doesn't follow.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::name::Template;
use super::tap_line::Line;
use crate::evaluation::printed::Printed;
use crate::evaluation::text::{Hole, HoleKind, Origin, Text};
use crate::program::Lowering;
use crate::syntax::tap;

/// A name for each such place, with a hole for all but its language. `names` are those that were
/// found, `other_output` the starts of the sinks that are known to print something else, and
/// `unclear` the sinks whose line has an unknown start.
pub(super) fn find(
    cx: &Lowering,
    names: &[Template],
    other_output: &FxHashSet<usize>,
    mut unclear: Vec<Span>,
) -> Vec<Template> {
    let mut known = Vec::from_iter(cx.ignored.iter().copied());
    let sinks = cx.calls.iter().filter_map(|it| it.sink.as_ref()).map(|it| it.span);
    known.extend(sinks.filter(|it| other_output.contains(&it.start)));
    let pieces = names.iter().flat_map(|name| &name.text.pieces);
    known.extend(pieces.filter(|it| it.is_literal()).map(|it| it.source));
    known.sort_unstable();
    known.dedup_by(|next, last| {
        let is_joined = next.start <= last.end;
        last.end = last.end.max(if is_joined { next.end } else { 0 });
        is_joined
    });
    let is_known = |offset: usize| {
        let before = &known[..known.partition_point(|it| it.start <= offset)];
        before.last().is_some_and(|it| it.contains(offset))
    };
    let places: Vec<_> = cx.front.harness_escapes(cx).map_or_else(
        || {
            let prefixes = tap::language_prefixes(cx.source).filter(|it| !is_known(it.1.start));
            let place = |(hash, prefix)| Some((string_from(cx, hash)?, &cx.source[prefix]));
            prefixes.filter_map(place).collect()
        },
        |escapes| escapes.into_iter().map(|it| (it, "")).collect(),
    );
    unclear.sort_unstable();
    unclear.dedup();
    let all = places.into_iter().chain(unclear.into_iter().map(|it| (it, "")));
    all.map(|(site, prefix)| unknown_name(cx, site, prefix)).collect()
}

/// The text of the string that starts at `offset`, if one does.
fn string_from(cx: &Lowering, offset: usize) -> Option<Span> {
    let node = cx.root.around(Span::new(offset, offset + 1));
    let is_first =
        cx.source[node.start_byte().min(offset)..offset].bytes().all(|it| b"\"'".contains(&it));
    (is_first && node != cx.root && !node.is_comment()).then(|| node.span())
}

fn unknown_name(cx: &Lowering, site: Span, prefix: &str) -> Template {
    let mut text = Text::of(prefix, site, Origin::Computed);
    let hole = Hole { label: "…".to_owned(), kind: HoleKind::RestOfLine, separator: None };
    text.append(Text::hole(site, hole));
    let line = Line { name: text.whole(), flaws: Vec::new() };
    Template::new(Printed { site, text, ..Printed::default() }, line, cx.source)
}
