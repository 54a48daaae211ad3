//! Runs tree-sitter, on all of a source or on part of it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use benchname_grammar::Span;
use tree_sitter::{InputEdit, ParseOptions, ParseState, Parser, Point, Range};

use super::tree::{Grammar, Node, Tree};
use crate::limits;

/// Parses all of `text`. `None` if recovery from its errors takes more work than is allowed.
pub(crate) fn whole(grammar: &'static Grammar, text: &str) -> Option<Tree> {
    Some(Tree::new(grammar, run(grammar, text, &[], None)?, None))
}

/// Parses `text` without the `skipped` ranges, and reuses the tree of an `earlier` version of it.
///
/// `None` if the tree has an error, or a skipped range doesn't lie `between` the children of a
/// node. Error recovery depends on what is reused and skipped, so such a text needs [`whole`].
pub(crate) fn partial(
    grammar: &'static Grammar,
    text: &str,
    skipped: &[Span],
    earlier: Option<(&Tree, &str)>,
    between: impl Fn(Node) -> bool,
) -> Option<Tree> {
    let old = earlier.and_then(|(tree, old_text)| {
        let mut tree = tree.original.clone()?;
        tree.edit(&difference(&with_line_feeds(old_text), &with_line_feeds(text)));
        Some(tree)
    });
    let tree =
        run(grammar, text, skipped, old.as_ref()).filter(|it| !it.root_node().has_error())?;
    let tree = Tree::new(grammar, tree, earlier.map(|it| it.0));
    let root = tree.root();
    let mut around = skipped.iter().map(|&gap| root.around(gap));
    around.all(|it| it == root || between(it)).then_some(tree)
}

fn run(
    grammar: &'static Grammar,
    text: &str,
    skipped: &[Span],
    old: Option<&tree_sitter::Tree>,
) -> Option<tree_sitter::Tree> {
    /// The parser gets the text in pieces of this size, so that reading it again can be counted.
    const PIECE: usize = 1024;
    /// The parser reports after every hundred operations. They cost about as much as these bytes.
    const WORK_PER_REPORT: usize = 4096;
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    let bytes = with_line_feeds(text);
    let (work, allowed) = (Cell::new(0), limits::parser_work(text.len()));
    PARSER.with_borrow_mut(|parser| {
        parser.set_language(grammar.language).ok()?;
        parser.set_included_ranges(&ranges(&bytes, skipped)).ok()?;
        let mut report = |state: &ParseState| {
            work.set(work.get() + WORK_PER_REPORT);
            let is_lost = state.has_error() && work.get() > allowed;
            if is_lost { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut read = |at: usize, _| {
            let piece = bytes.get(at..text.ceil_char_boundary(at + PIECE)).unwrap_or_default();
            work.set(work.get() + piece.len());
            piece
        };
        let options = ParseOptions::new().progress_callback(&mut report);
        parser.parse_with_options(&mut read, old, Some(options))
    })
}

/// Where the brackets of `text` nest deeper than the limit. A grammar may give up there, as R's
/// does, which looks like any other syntax error.
pub(crate) fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    text.bytes().position(|byte| {
        depth += usize::from(b"([{".contains(&byte));
        depth = depth.saturating_sub(usize::from(b")]}".contains(&byte)));
        depth > limits::NESTING
    })
}

/// How many syntax errors there are below `root`.
pub(crate) fn error_count(root: Node) -> usize {
    let mut count = 0;
    root.walk(|node| {
        count += usize::from(node.is_error());
        node.has_error()
    });
    count
}

/// The `spans` in order, joined where only blanks are between them.
pub(crate) fn joined(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    /// The parser searches its list of ranges for many tokens, so a long list is slow.
    const MOST: usize = 256;
    spans.sort_unstable();
    spans.dedup_by(|next, gap| {
        let is_adjacent =
            text.get(gap.end..next.start).is_none_or(|it| it.trim_ascii_start().is_empty());
        if is_adjacent {
            gap.end = gap.end.max(next.end);
        }
        is_adjacent
    });
    spans.truncate(MOST);
    spans
}

/// The ranges that are not `skipped`.
fn ranges(bytes: &[u8], skipped: &[Span]) -> Vec<Range> {
    let gaps = skipped.iter().flat_map(|it| [it.start, it.end]);
    let bounds = [0].into_iter().chain(gaps).chain([bytes.len()]);
    let points = bounds.scan((0, Point::default()), |last, at| {
        *last = (at, advanced(last.1, &bytes[last.0..at]));
        Some(*last)
    });
    let range = |ends: &[(usize, Point)]| Range {
        start_byte: ends[0].0,
        end_byte: ends[1].0,
        start_point: ends[0].1,
        end_point: ends[1].1,
    };
    points.collect::<Vec<_>>().chunks_exact(2).map(range).collect()
}

fn advanced(from: Point, over: &[u8]) -> Point {
    Point {
        row: from.row + memchr::memchr_iter(b'\n', over).count(),
        column: memchr::memrchr(b'\n', over)
            .map_or(from.column + over.len(), |at| over.len() - at - 1),
    }
}

/// `text` with each lone CR, which the grammars don't take for a line end, turned into LF.
fn with_line_feeds(text: &str) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(text.as_bytes());
    for at in
        memchr::memchr_iter(b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"))
    {
        bytes.to_mut()[at] = b'\n';
    }
    bytes
}

/// The one edit that turns `old` into `new`.
fn difference(old: &[u8], new: &[u8]) -> InputEdit {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let same = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let point = |before: &[u8]| advanced(Point::default(), before);
    let (old_end, new_end) = (old.len() - same, new.len() - same);
    InputEdit {
        start_byte: start,
        old_end_byte: old_end,
        new_end_byte: new_end,
        start_position: point(&old[..start]),
        old_end_position: point(&old[..old_end]),
        new_end_position: point(&new[..new_end]),
    }
}
