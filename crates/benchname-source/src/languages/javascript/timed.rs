//! The bodies of timed functions, which the harness runs once all names are given.

use benchname_grammar::Span;

/// How far into a body its `tic` may be.
const SEARCHED: usize = 4096;

/// The `b` of `( b ) {`, for the brace at `open`.
fn parameter(source: &str, open: usize) -> Option<&str> {
    let head = source[..open].trim_end().strip_suffix(')')?.trim_end();
    let before = head.trim_end_matches(char::is_alphanumeric);
    (before.trim_end().ends_with('(') && before.len() < head.len()).then(|| &head[before.len()..])
}

/// Whether `block` has one parameter and calls its `tic`.
pub(super) fn is_body(source: &str, block: Span) -> bool {
    let start = &source.as_bytes()[block.start..block.end.min(block.start + SEARCHED)];
    parameter(source, block.start).is_some_and(|timer| {
        memchr::memmem::find_iter(start, b".tic(").any(|at| start[..at].ends_with(timer.as_bytes()))
    })
}
