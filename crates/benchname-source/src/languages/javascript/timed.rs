//! The bodies of timed functions, which the harness runs once all names are given.
//!
//! They are most of a benchmark file and play no part in a name, so they are found by a glance at
//! the text and left out of the first parse. That parse then shows whether the glance was right.

use benchname_grammar::Span;

/// How far into a body its `tic` may be.
const SEARCHED: usize = 4096;

/// A longer body is parsed, so that no question about it takes long.
const LONGEST: usize = 16 << 10;

/// The `b` of `( b ) {`, for the brace at `open`.
fn parameter(source: &str, open: usize) -> Option<&str> {
    let head = source[..open].trim_end().strip_suffix(')')?.trim_end();
    let before = head.trim_end_matches(char::is_alphanumeric);
    (before.trim_end().ends_with('(') && before.len() < head.len()).then(|| &head[before.len()..])
}

/// Whether the block at `span` has one parameter and calls its `tic`.
pub(super) fn is_body(source: &str, span: Span) -> bool {
    let start = &source.as_bytes()[span.start..span.end.min(span.start + SEARCHED)];
    parameter(source, span.start).is_some_and(|timer| {
        memchr::memmem::find(start, format!("{timer}.tic(").as_bytes()).is_some()
    })
}

/// What is between the braces of each body, up to the first that a glance cannot make out.
pub(super) fn bodies(source: &str) -> Vec<Span> {
    let mut bodies: Vec<Span> = Vec::new();
    for tic in memchr::memmem::find_iter(source.as_bytes(), ".tic(") {
        let from = bodies.last().map_or(0, |it| it.end).max(tic.saturating_sub(SEARCHED));
        let Some(before) = source.as_bytes().get(from..tic) else { continue };
        let mut braces = memchr::memrchr_iter(b'{', before).map(|at| from + at);
        let open =
            braces.find(|&at| parameter(source, at).is_some_and(|it| source[..tic].ends_with(it)));
        let block = open.and_then(|open| Some(Span::new(open, closing(source, open)? + 1)));
        match block.filter(|&it| it.contains(tic) && is_body(source, it)) {
            Some(block) => bodies.push(Span::new(block.start + 1, block.end - 1)),
            None => break,
        }
    }
    bodies
}

fn closing(source: &str, open: usize) -> Option<usize> {
    let (bytes, mut depth) = (source.as_bytes(), 0);
    code(source, open).find(|&at| {
        depth += i32::from(bytes[at] == b'{') - i32::from(bytes[at] == b'}');
        depth == 0
    })
}

/// The offsets from `start` on that are in no string and no comment. It ends early at a template
/// or a regular expression.
fn code(source: &str, start: usize) -> impl Iterator<Item = usize> {
    let bytes = &source.as_bytes()[..source.len().min(start + LONGEST)];
    let mut at = start;
    std::iter::from_fn(move || {
        loop {
            let rest = bytes.get(at..)?;
            at += match *rest {
                [] | [b'`', ..] => return None,
                [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest)?,
                [b'/', b'*', ..] => memchr::memmem::find(&rest[2..], b"*/")? + 4,
                [b'/', ..]
                    if !source[..at]
                        .trim_end()
                        .ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c)) =>
                {
                    return None;
                }
                [quote @ (b'\'' | b'"'), ..] => {
                    let mut length = 1;
                    while *rest.get(length).filter(|&&it| it != b'\n')? != quote {
                        length += if rest[length] == b'\\' { 2 } else { 1 };
                    }
                    length + 1
                }
                _ => {
                    at += 1;
                    return Some(at - 1);
                }
            };
        }
    })
}

/// Whether the word at `span`, which is in `body`, names a member. `None` if only a parser can tell.
pub(super) fn is_member(source: &str, body: Span, span: Span) -> Option<bool> {
    let before = source[..span.start].trim_end();
    if code(source, body.start).find(|&at| at >= span.start) != Some(span.start) {
        return (!opens_key(before)).then_some(false);
    }
    (!before.ends_with(['{', ',']) && !before.ends_with("..")).then(|| before.ends_with('.'))
}

/// Whether `before` ends in a bracket and the quote of a string.
pub(super) fn opens_key(before: &str) -> bool {
    before.strip_suffix(['\'', '"', '`']).is_some_and(|it| it.trim_end().ends_with('['))
}
