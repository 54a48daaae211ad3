//! Runs tree-sitter, on as little of a source as it has to.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use benchname_grammar::{Language, Span};
use tree_sitter::{InputEdit, Node, ParseOptions, ParseState, Parser, Point, Range, Tree};

use crate::{SourceError, languages};

/// The syntax of a source. Names need only its outline; the rest is parsed when it is asked for.
#[derive(Clone)]
pub(crate) struct Trees {
    language: Language,
    outline: Tree,
    /// What the outline leaves out, in order.
    omitted: Vec<Span>,
    whole: Arc<OnceLock<Option<Tree>>>,
}

impl Trees {
    /// Parses `text`. Of an `earlier` version, with its text, what is the same is used again.
    pub(crate) fn new(
        language: Language,
        text: &str,
        earlier: Option<(&Self, &str)>,
    ) -> Result<Self, SourceError> {
        let old = earlier.map(|(trees, old_text)| {
            let mut tree = trees.outline.clone();
            tree.edit(&difference(&with_line_feeds(old_text), &with_line_feeds(text)));
            tree
        });
        let omitted = gaps(text, languages::frontend(language).inert_spans(text));
        // Recovery depends on what is reused, and the same text must always give the same names.
        let is_sound = |tree: &Tree| {
            let root = tree.root_node();
            !root.has_error() && omitted.iter().all(|&gap| is_between_statements(root, gap))
        };
        let quick = (old.is_some() || !omitted.is_empty())
            .then(|| run(language, text, &omitted, old.as_ref()));
        let (outline, omitted) = match quick.flatten().filter(is_sound) {
            Some(tree) => (tree, omitted),
            None => (parse(language, text)?, Vec::new()),
        };
        Ok(Self { language, outline, omitted, whole: Arc::default() })
    }

    pub(crate) fn outline(&self) -> Node<'_> {
        self.outline.root_node()
    }

    /// `text` is what this was made from.
    pub(crate) fn whole(&self, text: &str) -> Option<Node<'_>> {
        if self.omitted.is_empty() {
            return Some(self.outline());
        }
        self.whole.get_or_init(|| parse(self.language, text).ok()).as_ref().map(Tree::root_node)
    }

    /// The stretch around `offset` that the outline leaves out.
    pub(crate) fn omitted_at(&self, offset: usize) -> Option<Span> {
        let after = self.omitted.partition_point(|it| it.start <= offset);
        self.omitted[..after].last().copied().filter(|it| it.contains(offset))
    }

    /// The smallest node around `span`.
    pub(crate) fn node_at(&self, text: &str, span: Span) -> Option<Node<'_>> {
        let root =
            if self.omitted_at(span.start).is_some() { self.whole(text)? } else { self.outline() };
        root.descendant_for_byte_range(span.start, span.end)
    }
}

pub(crate) fn parse(language: Language, text: &str) -> Result<Tree, SourceError> {
    run(language, text, &[], None).ok_or(SourceError::Unparsable)
}

fn run(language: Language, text: &str, omitted: &[Span], old: Option<&Tree>) -> Option<Tree> {
    /// Recovery from errors can take quadratic time. No sound file of the largest size needs this.
    const PATIENCE: Duration = Duration::from_secs(5);
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    let bytes = with_line_feeds(text);
    let deadline = Instant::now() + PATIENCE;
    PARSER.with_borrow_mut(|parser| {
        parser.set_language(&languages::frontend(language).grammar()).ok()?;
        parser.set_included_ranges(&ranges(&bytes, omitted)).ok()?;
        let mut check = |state: &ParseState| {
            let is_lost = state.has_error() && Instant::now() > deadline;
            if is_lost { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut check);
        parser.parse_with_options(
            &mut |at, _| bytes.get(at..).unwrap_or_default(),
            old,
            Some(options),
        )
    })
}

/// The `spans` in order, joined where only blanks are between them.
fn gaps(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    /// The parser goes through its list of ranges for many a token.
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

/// Whether the parser bears out the glance that left out `gap`.
fn is_between_statements(root: Node, gap: Span) -> bool {
    let around = root.descendant_for_byte_range(gap.start, gap.end);
    around.is_some_and(|it| it == root || it.kind() == "statement_block")
}

/// All but what is `omitted`.
fn ranges(bytes: &[u8], omitted: &[Span]) -> Vec<Range> {
    let gaps = omitted.iter().flat_map(|it| [it.start, it.end]);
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
