//! Runs tree-sitter.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use tree_sitter::{InputEdit, ParseOptions, ParseState, Parser, Point};

use super::tree::{Grammar, Node, Tree};
use crate::limits;

/// Parses `text`, and reuses the tree of an `earlier` version of it. `None` if recovery from its
/// syntax errors takes more work than is allowed.
pub(crate) fn parse(
    grammar: &'static Grammar,
    text: &str,
    earlier: Option<(&Tree, &str)>,
) -> Option<Tree> {
    let incremental = earlier.and_then(|(earlier, old_text)| {
        let mut old = earlier.original.clone()?;
        old.edit(&difference(&with_line_feeds(old_text), &with_line_feeds(text)));
        // Error recovery depends on what is reused, and the result must depend on the text alone.
        run(grammar, text, Some(&old)).filter(|tree| !tree.root_node().has_error())
    });
    Some(Tree::new(grammar, incremental.or_else(|| run(grammar, text, None))?))
}

fn run(
    grammar: &'static Grammar,
    text: &str,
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
    let point = |before: &[u8]| Point {
        row: memchr::memchr_iter(b'\n', before).count(),
        column: before.len() - memchr::memrchr(b'\n', before).map_or(0, |at| at + 1),
    };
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
