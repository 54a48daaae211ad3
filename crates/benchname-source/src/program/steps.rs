//! Arranges the definitions, calls, exits, loops and choices of each function as a tree of steps.
//! One step holds another if its code does.

use std::cmp::Reverse;
use std::iter::Peekable;

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::captures::{Captures, Construct};
use super::model::{Choice, Clause, Code, Effect, Loop, Program, Step, StepKind, Test};
use crate::limits;
use crate::syntax::Node;

/// A step that has no other steps in it yet.
struct Flat<'t> {
    function: usize,
    span: Span,
    kind: StepKind<'t>,
    /// For a loop or a choice: the code that runs once in front of it.
    first: Option<Span>,
    /// The code that runs last: the update of a loop, or the `finally` of a cleanup.
    last: Option<Span>,
}

/// Gives each function its steps. Returns the callbacks of loops, where they are written or named.
/// Fails with the offset at which loops and choices nest too deep.
pub(super) fn arrange<'t>(
    program: &mut Program<'t>,
    found: &mut Captures<'t>,
) -> Result<FxHashSet<Span>, usize> {
    let mut callbacks = FxHashSet::default();
    let flat = |span, kind| Flat { function: 0, span, kind, first: None, last: None };
    let mut all = Vec::new();
    let mut constructs: Vec<_> = found.constructs.values().collect();
    constructs
        .sort_by_key(|it| (it.node.start_byte(), Reverse(it.node.end_byte()), it.node.size()));
    let mut loop_calls = FxHashSet::default();
    for construct in constructs {
        let kind = if construct.part("loop").or(construct.part("loop.endless")).is_some() {
            let Some(it) = construct.as_loop(program) else { continue };
            if let Some(callback) = construct.part("loop.callback") {
                callbacks.insert(callback.span());
                loop_calls.insert(construct.node.span());
            }
            StepKind::Loop(Box::new(it))
        } else if construct.part("choice").or(construct.part("switch")).is_some() {
            StepKind::Choice(Box::new(construct.as_choice()))
        } else {
            continue;
        };
        let span_of = |name| construct.part(name).map(Node::span);
        let first = span_of("loop.items").or(span_of("subject"));
        all.push(Flat { first, last: span_of("loop.update"), ..flat(construct.span(), kind) });
    }
    let cleanup =
        |&(whole, last)| Flat { last: Some(last), ..flat(whole, StepKind::Cleanup(Vec::new())) };
    all.extend(found.cleanups.iter().map(cleanup));
    let writes = program.definitions.iter().enumerate();
    let writes = writes.filter(|it| !matches!(it.1.effect, Effect::Parameter | Effect::Item));
    all.extend(writes.map(|(index, it)| flat(it.span, StepKind::Write(index))));
    let resets = found.resets.iter().filter_map(|&it| Some((it, program.resolve(it)?)));
    all.extend(resets.map(|(span, variable)| flat(span, StepKind::Reset(variable))));
    // Of the patterns that match one exit, the one with a value counts.
    found.exits.sort_by_key(|&(_, span, value)| (span, value.is_none()));
    found.exits.dedup_by_key(|it| it.1);
    let exits = found.exits.iter();
    all.extend(exits.map(|&(exit, span, value)| {
        flat(span, StepKind::Exit(exit, value.map(Code::new).map(Box::new)))
    }));
    let calls =
        program.calls.iter().enumerate().filter(|it| !loop_calls.contains(&it.1.node.span()));
    all.extend(calls.map(|(index, it)| flat(it.node.span(), StepKind::Call(index))));

    for step in &mut all {
        step.function = function_around(program, step.span);
    }
    // Of steps with one span, an exit holds a write, which holds a choice, which holds a call.
    let rank = |kind: &StepKind| match kind {
        StepKind::Exit(..) => 0,
        StepKind::Write(_) | StepKind::Reset(_) => 1,
        StepKind::Choice(_) | StepKind::Loop(_) | StepKind::Cleanup(_) => 2,
        StepKind::Call(_) => 3,
    };
    all.sort_by_key(|it| (it.function, it.span.start, Reverse(it.span.end), rank(&it.kind)));
    let mut nester = Nester { program, rest: all.into_iter().peekable(), too_deep: None };
    while let Some(function) = nester.rest.peek().map(|it| it.function) {
        let steps = nester.steps_in(function, Span::new(0, usize::MAX), None, [0, 0]);
        nester.program.functions[function].steps = steps;
    }
    nester.too_deep.map_or(Ok(callbacks), Err)
}

/// The innermost function that holds more than `span`, or whose body `span` is.
fn function_around(program: &Program, span: Span) -> usize {
    let mut around = program
        .scopes
        .outwards(program.scopes.at(span.start))
        .map(|it| program.scopes.function_of(it));
    around.find(|&it| program.functions[it].span.covers(span)).unwrap_or(0)
}

struct Nester<'p, 't> {
    program: &'p mut Program<'t>,
    rest: Peekable<std::vec::IntoIter<Flat<'t>>>,
    too_deep: Option<usize>,
}

impl<'t> Nester<'_, 't> {
    /// The next steps that lie within `span`. `depths` count the loops and choices around them,
    /// and the other steps.
    fn steps_in(
        &mut self,
        function: usize,
        span: Span,
        branch: Option<Span>,
        depths: [usize; 2],
    ) -> Vec<Step<'t>> {
        let mut steps = Vec::new();
        while let Some(next) =
            self.rest.next_if(|it| it.function == function && span.covers(it.span))
        {
            let Flat { span, mut kind, first, last, .. } = next;
            let is_construct = matches!(kind, StepKind::Choice(_) | StepKind::Loop(_));
            let mut depths = depths;
            depths[usize::from(!is_construct)] += 1;
            if depths[0] > limits::NESTING {
                self.too_deep.get_or_insert(span.start);
                continue;
            }
            if let StepKind::Write(index) = kind {
                self.program.definitions[index].branch = branch;
            }
            // No expression is lowered this deep, so the steps in it only have to run at all.
            let mut inner = if depths[1] > limits::DEPTH && !is_construct {
                Vec::new()
            } else {
                let branch = if is_construct { Some(span) } else { branch };
                limits::with_stack(|| self.steps_in(function, span, branch, depths))
            };
            if is_construct {
                let own =
                    inner.extract_if(.., |it| !first.is_some_and(|first| first.covers(it.span)));
                self.distribute(&mut kind, own.collect(), span, last);
            } else if let (StepKind::Cleanup(steps), Some(last)) = (&mut kind, last) {
                steps.extend(inner.extract_if(.., |it| last.covers(it.span)));
            }
            // Most choices are conditions inside an expression, and do nothing.
            let is_idle = |it: &Clause| it.steps.is_empty() && it.test_steps.is_empty();
            match &kind {
                StepKind::Choice(choice) if choice.clauses.iter().all(is_idle) => {
                    steps.extend(inner)
                }
                _ => steps.push(Step { span, inner, kind }),
            }
        }
        steps
    }

    /// Puts each of `steps` into the part of a loop or a choice that holds its code.
    fn distribute(
        &mut self,
        kind: &mut StepKind<'t>,
        steps: Vec<Step<'t>>,
        whole: Span,
        update: Option<Span>,
    ) {
        let holds = |code: Option<&Code>, step: &Step| {
            code.is_some_and(|it| it.node.span().covers(step.span))
        };
        for step in steps {
            match kind {
                StepKind::Loop(it) if holds(it.test.as_ref(), &step) => it.test_steps.push(step),
                StepKind::Loop(it) if update.is_some_and(|it| it.covers(step.span)) => {
                    it.update_steps.push(step)
                }
                StepKind::Loop(it) => it.body.push(step),
                StepKind::Choice(choice) => {
                    let clauses = &mut choice.clauses;
                    let index =
                        clauses.partition_point(|it| it.start <= step.span.start).saturating_sub(1);
                    let end = clauses.get(index + 1).map_or(whole.end, |it| it.start);
                    let Some(clause) = clauses.get_mut(index) else { continue };
                    if let StepKind::Write(index) = step.kind {
                        self.program.definitions[index].branch = Some(Span::new(clause.start, end));
                    }
                    let is_test = holds(clause.test.code(), &step);
                    if is_test { &mut clause.test_steps } else { &mut clause.steps }.push(step);
                }
                _ => {}
            }
        }
    }
}

impl<'t> Test<'t> {
    fn code(&self) -> Option<&Code<'t>> {
        match self {
            Self::Is(code) | Self::IsNot(code) | Self::Equals(code) => Some(code),
            _ => None,
        }
    }
}

impl<'t> Construct<'t> {
    fn all(&self, name: &str) -> impl Iterator<Item = Node<'t>> {
        self.parts.iter().filter(move |it| it.0 == name).map(|it| it.1)
    }

    fn part(&self, name: &str) -> Option<Node<'t>> {
        self.all(name).next()
    }

    fn span(&self) -> Span {
        let start =
            self.all("before").map(|it| it.end_byte()).max().unwrap_or(self.node.start_byte());
        let end = self.all("after").map(|it| it.start_byte()).min().unwrap_or(self.node.end_byte());
        Span::new(start, end.max(start))
    }

    /// `None` for a call whose callback is no function of this file.
    fn as_loop(&self, program: &Program<'t>) -> Option<Loop<'t>> {
        let callback = match self.part("loop.callback") {
            Some(callback) => Some(program.function_at(callback.span())?),
            None => None,
        };
        let takes_item = |&identifier: &Span| {
            let mut definitions = program.variable(identifier)?.definitions.iter().copied();
            definitions.find(|&it| {
                let it = &program.definitions[it];
                it.effect == Effect::Item && it.identifier.span() == identifier
            })
        };
        let identifiers = self.all("loop.item").flat_map(|it| program.identifiers_in(it.span()));
        let last_test = self.part("loop.test.last");
        let test = self.part("loop.test").or(last_test);
        // Two lists, as in Julia's `for a in x, b in y`, are not followed.
        let items = self.part("loop.items").filter(|_| self.all("loop.items").count() == 1);
        Some(Loop {
            test: test.map(Code::new),
            tests_last: last_test.is_some(),
            items: items.map(Code::new),
            item: identifiers.filter_map(takes_item).collect(),
            callback,
            is_endless: self.part("loop.endless").is_some() && test.is_none(),
            ..Loop::default()
        })
    }

    fn as_choice(&self) -> Choice<'t> {
        let clause =
            |start, test| Clause { start, test, test_steps: Vec::new(), steps: Vec::new() };
        let mut clauses = Vec::new();
        if self.part("subject").is_none() {
            clauses.push(clause(self.span().start, Test::Unknown));
        }
        for &(capture, node) in &self.parts {
            clauses.extend(match capture {
                "else" => Some(clause(node.start_byte(), Test::Otherwise)),
                "catch" => Some(clause(node.start_byte(), Test::Failed)),
                "clause" => Some(clause(node.start_byte(), Test::Unknown)),
                _ => None,
            });
        }
        // Of two patterns that match one clause, the one that says more counts.
        clauses.sort_by_key(|it| (it.start, matches!(it.test, Test::Unknown)));
        clauses.dedup_by_key(|it| it.start);
        let mut tested = FxHashSet::default();
        for &(capture, node) in &self.parts {
            let test = match capture {
                "test" => Test::Is(Code::new(node)),
                "test.not" => Test::IsNot(Code::new(node)),
                "case" => Test::Equals(Code::new(node)),
                _ => continue,
            };
            let index =
                clauses.partition_point(|it| it.start <= node.start_byte()).saturating_sub(1);
            if let Some(clause) = clauses.get_mut(index) {
                // A case with several values is not followed.
                clause.test = if tested.insert(index) { test } else { Test::Unknown };
            }
        }
        let subject = self.part("subject").map(Code::new);
        Choice { subject, clauses, falls_through: self.part("switch").is_some() }
    }
}
