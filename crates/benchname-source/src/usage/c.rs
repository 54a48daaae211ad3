//! Finds the loop that a C benchmark times, and the functions that it calls.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::timed::Timed;
use crate::syntax::Node;

/// The functions that read a clock.
const CLOCKS: [&str; 9] = [
    "tic",
    "toc",
    "now",
    "time",
    "clock",
    "clock_gettime",
    "gettimeofday",
    "timespec_get",
    "omp_get_wtime",
];

/// The calls and the timed loops of a C file.
pub(super) struct Functions<'d> {
    root: Node<'d>,
    /// Each function that the file defines, by its name.
    defined: FxHashMap<&'d str, Span>,
    /// Each call by name, with its offset, in order.
    calls: Vec<(usize, &'d str)>,
    /// The loops that stand between two readings of the clock in their block, in order.
    loops: Vec<Span>,
}

impl<'d> Functions<'d> {
    pub(super) fn new(root: Node<'d>, text: &'d str) -> Self {
        let (mut defined, mut calls, mut loops) = (FxHashMap::default(), Vec::new(), Vec::new());
        // Each loop that is a statement of a block, with that block.
        let mut candidates = Vec::new();
        root.walk(|node| {
            match node.kind() {
                "function_definition" => {
                    let name =
                        std::iter::successors(Some(node), |it| it.field("declarator")).last();
                    defined.extend(name.map(|it| (&text[it.span()], node.span())));
                }
                "call_expression" => {
                    // In BLAS, `API_SUFFIX(c_daxpy)( … )` calls `c_daxpy`.
                    let callee =
                        node.field("function").and_then(|it| match it.field("arguments") {
                            Some(arguments) => arguments.first(),
                            None => Some(it),
                        });
                    calls.extend(callee.map(|it| (node.start_byte(), &text[it.span()])));
                }
                "compound_statement" => {
                    let is_loop = |it: &Node| {
                        matches!(it.kind(), "for_statement" | "while_statement" | "do_statement")
                    };
                    candidates.extend(
                        node.parts().into_iter().filter(is_loop).map(|it| (it.span(), node.span())),
                    );
                }
                _ => {}
            }
            true
        });
        let clocks: Vec<_> =
            calls.iter().filter(|it| CLOCKS.contains(&it.1)).map(|it| it.0).collect();
        let has_clock = |start, end| {
            clocks.get(clocks.partition_point(|&it| it < start)).is_some_and(|&it| it < end)
        };
        for (span, block) in candidates {
            let is_timed = has_clock(block.start, span.start) && has_clock(span.end, block.end);
            loops.extend((is_timed && !has_clock(span.start, span.end)).then_some(span));
        }
        loops.sort_unstable();
        Self { root, defined, calls, loops }
    }

    fn calls_in(&self, span: Span) -> impl Iterator<Item = &'d str> {
        let from = &self.calls[self.calls.partition_point(|it| it.0 < span.start)..];
        from.iter().take_while(move |it| it.0 < span.end).map(|it| it.1)
    }

    /// What runs after the name at `site` is printed, up to the end of its block or the `next`
    /// site. If nothing is timed there and the file has only one timed loop, that one counts.
    pub(super) fn timed(&self, site: Span, next: Option<Span>) -> Option<Timed<'d>> {
        let node = Some(self.root.named_around(site));
        let block = std::iter::successors(node, |it| it.parent())
            .find(|it| it.kind() == "compound_statement");
        let end =
            block.map_or(site.end, |it| it.end_byte()).min(next.map_or(usize::MAX, |it| it.start));
        let (mut pending, mut seen) =
            (vec![Span::new(site.end, end.max(site.end))], FxHashSet::default());
        let mut loops = Vec::new();
        while let Some(code) = pending.pop() {
            let from = &self.loops[self.loops.partition_point(|it| it.start < code.start)..];
            loops.extend(from.iter().take_while(|it| it.start < code.end));
            let called = self.calls_in(code).filter(|&it| seen.insert(it));
            pending.extend(called.filter_map(|it| self.defined.get(it)));
        }
        if loops.is_empty() {
            let &[only] = self.loops.as_slice() else { return None };
            loops.push(only);
        }
        let functions = loops.into_iter().flat_map(|it| self.calls_in(it)).collect();
        Some(Timed { functions, ..Timed::default() })
    }
}
