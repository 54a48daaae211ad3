//! A line that several print statements put together.

use std::cell::OnceCell;

use benchname_grammar::{HOLE, Span};
use rustc_hash::FxHashMap;

use crate::eval::Evaluator;
use crate::expr::Type;
use crate::languages::Sink;
use crate::program::{Program, RegionId};
use crate::syntax::Syntax;
use crate::text::{Origin, Provenance, Text};
use crate::{PackageNames, limits, lines};

/// How many statements, calls and callers are looked at for the rest of a line.
const HORIZON: usize = 32;

/// The print statements of a program, in the order of the source.
pub(crate) struct Output<'o, 't> {
    program: &'o Program<'t>,
    package_names: &'o PackageNames,
    sinks: &'o [Sink],
    /// The index of the first one in each function, once that has been asked.
    firsts: OnceCell<FxHashMap<RegionId, usize>>,
    /// How each one starts, once that has been asked.
    starts: Vec<OnceCell<Start>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    TapLine,
    /// Words with blanks: a function's message, but right after a name a value such as `row major`.
    Sentence,
    Other,
}

impl<'o, 't> Output<'o, 't> {
    pub(crate) fn new(
        program: &'o Program<'t>,
        package_names: &'o PackageNames,
        sinks: &'o [Sink],
    ) -> Self {
        let starts = vec![OnceCell::new(); sinks.len()];
        Self { program, package_names, sinks, firsts: OnceCell::new(), starts }
    }

    /// What the sink with this index prints, with the statements that go on with its line, and
    /// how many sinks in a row that uses up.
    pub(crate) fn line(&self, evaluator: &mut Evaluator<'_, 't>, first: usize) -> (Text, usize) {
        let regions = &self.program.regions;
        let mut print = |index: usize| {
            let Sink { span, printed } = &self.sinks[index];
            evaluator.eval_in(span.start, printed).text
        };
        let mut text = print(first);
        let (mut last, mut taken) = (first, 1);
        let unknown = loop {
            if text.string.ends_with('\n')
                || text.string.starts_with(HOLE)
                || text.len() >= limits::NAME_LENGTH
                || !lines::may_hold_name(&text.string)
            {
                break None;
            }
            let span = self.sinks[last].span;
            let next = self.next(span);
            if let Some(call) = self.helper(span, next) {
                break Some(call);
            }
            let Some(next) = next else { break self.caller(span) };
            let here = regions.at(span.start);
            let follows =
                |index: usize| regions.follows(here, regions.at(self.sinks[index].span.start));
            if self.starts_line(next) {
                break None;
            }
            if !follows(next) {
                // These may or may not add to the line, and are no lines of their own.
                let rest = (first + taken..self.sinks.len()).take(HORIZON).take_while(|&index| {
                    index >= next
                        && self.function(self.sinks[index].span) == self.function(span)
                        && !follows(index)
                        && !self.starts_line(index)
                });
                taken += rest.count();
                break Some(self.sinks[next].span);
            }
            text.append(print(next));
            taken += usize::from(next == first + taken);
            last = next;
        };
        if let Some(span) = unknown {
            text.append(evaluator.hole(span, Provenance::Varies, Type::Text).text);
            text.push("\n", span, Origin::Computed);
        }
        (text, taken)
    }

    fn function(&self, span: Span) -> RegionId {
        self.program.regions.function(self.program.regions.at(span.start))
    }

    fn starts_line(&self, index: usize) -> bool {
        self.start(index) == Start::TapLine
    }

    fn start(&self, index: usize) -> Start {
        *self.starts[index].get_or_init(|| {
            let mut evaluator = Evaluator::new(self.program, self.package_names, &[]);
            match evaluator.eval(&self.sinks[index].printed).text.string.as_str() {
                printed if lines::starts_tap_line(printed) => Start::TapLine,
                printed if lines::starts_sentence(printed) => Start::Sentence,
                _ => Start::Other,
            }
        })
    }

    /// Whether the code at `later` may run after that at `span`, in the same function.
    fn may_follow(&self, span: Span, later: Span) -> bool {
        let regions = &self.program.regions;
        self.function(span) == self.function(later)
            && !regions.exclude(regions.at(span.start), regions.at(later.start))
    }

    /// The first sink that may run after the code at `span`.
    fn next(&self, span: Span) -> Option<usize> {
        let start = self.sinks.partition_point(|sink| sink.span.start < span.end);
        (start..self.sinks.len())
            .take(HORIZON)
            .find(|&it| self.may_follow(span, self.sinks[it].span))
    }

    /// A call between `span` and the `next` sink, of a function that goes on with the line.
    fn helper(&self, span: Span, next: Option<usize>) -> Option<Span> {
        let firsts = self.firsts.get_or_init(|| {
            let sinks = self.sinks.iter().enumerate().rev();
            sinks.map(|(index, sink)| (self.function(sink.span), index)).collect()
        });
        let end = next.map_or(usize::MAX, |next| self.sinks[next].span.start);
        let calls = &self.program.calls;
        let later = calls[calls.partition_point(|call| call.node.start_byte() < span.end)..].iter();
        let goes_on =
            |function| firsts.get(&function).is_some_and(|&sink| self.start(sink) == Start::Other);
        later
            .take(HORIZON)
            .take_while(|call| call.node.start_byte() < end)
            .filter(|call| self.may_follow(span, call.node.span()))
            .find(|call| self.program.callee(call).is_some_and(goes_on))
            .map(|call| call.node.span())
    }

    /// Where a caller goes on with the line that its callee leaves open at `span`.
    fn caller(&self, span: Span) -> Option<Span> {
        self.program.callers(self.function(span)).iter().take(HORIZON).find_map(|call| {
            let next = self.next(call.span());
            let own = next.filter(|&next| !self.starts_line(next));
            self.helper(call.span(), next).or(own.map(|next| self.sinks[next].span))
        })
    }
}
