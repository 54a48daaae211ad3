//! Finds the places where a name may be printed in a way that the evaluator doesn't follow.

use benchname_grammar::Span;

use super::expansion::Expansion;
use super::name::Template;
use crate::evaluation::Observed;
use crate::evaluation::printed::Printed;
use crate::evaluation::text::{Hole, HoleKind, Origin, Text};
use crate::program::Lowering;
use crate::syntax::tap;

/// A name for each such place, which is a hole apart from its language. `unclear` are the sinks
/// whose lines may or may not be names.
pub(super) fn find(cx: &Lowering, observed: &Observed, mut unclear: Vec<Span>) -> Vec<Template> {
    let places = match cx.front.harness {
        Some(harness) => harness.escapes(cx).into_iter().map(|span| (span, "")).collect(),
        None => unprinted_comments(cx, observed),
    };
    unclear.sort_unstable();
    unclear.dedup();
    let all = places.into_iter().chain(unclear.into_iter().map(|site| (site, "")));
    all.map(|(site, prefix)| unknown_name(cx, site, prefix)).collect()
}

/// The strings that start like the line of a name, and reach no known sink. Each comes with its
/// language prefix, if it has one.
fn unprinted_comments<'t>(cx: &Lowering<'_, 't>, observed: &Observed) -> Vec<(Span, &'t str)> {
    let others = cx
        .sinks()
        .filter(|sink| sink.is_message() || observed.other_output.contains(&sink.span.start));
    let mut known: Vec<_> = others.map(|sink| sink.span).collect();
    known.extend(cx.ignored.iter().chain(&observed.printed_literals));
    known.sort_unstable();
    known.dedup_by(|next, last| last.covers(*next));
    let is_known = |offset: usize| {
        let before = &known[..known.partition_point(|span| span.start <= offset)];
        before.last().is_some_and(|span| span.contains(offset))
    };
    let hashes = memchr::memchr_iter(b'#', cx.source.as_bytes());
    let starts = hashes.filter(|&at| cx.source[..at].ends_with(['"', '\'']) && !is_known(at));
    let places = starts.filter_map(|at| {
        let node = cx.root.around(Span::new(at, at + 1));
        let is_first =
            cx.source[node.start_byte().min(at)..at].bytes().all(|byte| b"\"'".contains(&byte));
        let content = cx.source[at..].split(['"', '\'', '\r', '\n']).next()?;
        let is_string = if node.has_error() { true } else { is_first && !node.is_comment() };
        let prefix = tap::start_of_name(content).filter(|_| is_string)?;
        Some((Span::new(at, at + content.len()), prefix))
    });
    places.collect()
}

fn unknown_name(cx: &Lowering, site: Span, prefix: &str) -> Template {
    let mut text = Text::of(prefix, site, Origin::Computed);
    let hole = Hole { label: "…".to_owned(), kind: HoleKind::RestOfLine, separator: None };
    text.append(Text::hole(site, hole));
    let (name, printed) = (text.whole(), Printed { site, text, ..Printed::default() });
    let expansions = vec![Expansion::new(&printed, name)];
    Template {
        expansions,
        ..Template::new(&printed, printed.text.clone(), name, Vec::new(), cx.source)
    }
}
