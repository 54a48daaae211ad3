//! Runs the clauses of a conditional or a `switch`, and joins the states of its paths.

use std::cmp::Ordering;
use std::rc::Rc;

use benchname_grammar::Span;

use super::evaluator::{Evaluator, Guard};
use super::expressions::compare;
use super::state::{State, UNSET, VARIES};
use super::value::Value;
use crate::program::expr::Expr;
use crate::program::{Branching, Clause, Test};

/// A branch point: what is needed to join the paths that split there.
#[derive(Clone, Copy)]
pub(super) struct BranchPoint {
    /// The code that holds the paths.
    pub(super) span: Span,
    guard: usize,
    /// The serial number of the next text that is printed.
    pub(super) serial: usize,
    /// How many paths had already left by `break`, `continue` or `return`.
    exits: usize,
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_branching(&mut self, span: Span, branching: &'e Branching<'t>) {
        let start = self.branch_point(span);
        let subject = branching.subject.as_ref().map(|code| self.cx.code(code));
        let subject = subject.map(|expr| (expr, self.noted(|this| this.eval(expr)).0));
        self.made_in_operands = 0..0;
        let mut entries: Vec<_> = branching.clauses.iter().map(|_| None).collect();
        let mut order: Vec<_> = branching.clauses.iter().enumerate().collect();
        order.sort_by_key(|(_, clause)| matches!(clause.test, Test::Otherwise));
        let was_in_condition = self.set_in_condition(true);
        for (index, clause) in order {
            self.run_steps(&clause.test_steps);
            if !self.is_reached {
                break;
            }
            match self.applies(clause, subject.as_ref()) {
                Ok(true) => entries[index] = self.take_state(),
                Ok(false) => {}
                Err(tested) => {
                    let guard = self.guard_for(&tested);
                    entries[index] =
                        Some(State { guard: self.add_guard(guard.clone()), ..self.fork() });
                    self.state.guard = self.add_guard(guard);
                }
            }
        }
        self.set_in_condition(was_in_condition);
        let mut ends = Vec::from_iter(self.take_state());
        let breaks = self.exits.breaks.len();
        for (clause, entry) in branching.clauses.iter().zip(entries) {
            let fallen = self.take_state();
            self.join_states(fallen.into_iter().chain(entry).collect(), start, false);
            self.run_steps(&clause.steps);
            if !branching.falls_through {
                ends.extend(self.take_state());
            }
        }
        ends.extend(self.take_state());
        if branching.falls_through {
            ends.extend(self.exits.breaks.drain(breaks..));
        }
        self.join(ends, start);
    }

    /// Whether `clause` runs. If that is unknown, the error has the code that decides it.
    fn applies(
        &mut self,
        clause: &'e Clause<'t>,
        subject: Option<&(&Expr, Value)>,
    ) -> Result<bool, Vec<Span>> {
        let (code, wanted) = match &clause.test {
            Test::Otherwise => return Ok(true),
            Test::Unknown => {
                return Err(Vec::from_iter(subject.map(|(expr, _)| expr.span)));
            }
            Test::Is(code) | Test::Equals(code) => (code, true),
            Test::IsNot(code) => (code, false),
        };
        let test = self.cx.code(code);
        let (truth, _) = self.noted(|this| match (&clause.test, subject) {
            (Test::Equals(_), Some((_, subject))) => {
                compare(&[Ordering::Equal], subject, &this.eval(test))
            }
            (Test::Equals(_), None) => None,
            _ => this.truth(test),
        });
        let tested =
            || subject.map(|(expr, _)| expr.span).into_iter().chain([code.node.span()]).collect();
        truth.filter(|_| !self.is_exhaustive).map(|truth| truth == wanted).ok_or_else(tested)
    }

    /// The guard for code that depends on the unknown conditions at `tests`.
    fn guard_for(&mut self, tests: &[Span]) -> Guard {
        let mut guard = self.guards[self.state.guard].clone();
        for id in tests.iter().flat_map(|&test| self.cx.program.variables_in(test)) {
            self.steps += 1;
            let binding = self.state.slots.get(id);
            guard.tests_iteration |= self.bindings[binding].notes.is_of_iteration;
            if self.cx.is_parameter(&self.cx.variables[id]) && !guard.tested.contains(&binding) {
                self.steps += guard.tested.len();
                Rc::make_mut(&mut guard.tested).push(binding);
            }
        }
        guard
    }

    pub(super) fn add_guard(&mut self, guard: Guard) -> usize {
        self.guards.push(guard);
        self.guards.len() - 1
    }

    pub(super) fn branch_point(&self, span: Span) -> BranchPoint {
        BranchPoint {
            span,
            guard: self.state.guard,
            serial: self.next_serial,
            exits: self.exit_count(),
        }
    }

    fn exit_count(&self) -> usize {
        self.exits.breaks.len() + self.exits.continues.len() + self.exits.returns.len()
    }

    /// Takes the current state, if this point is reachable, and marks the point unreachable.
    pub(super) fn take_state(&mut self) -> Option<State> {
        std::mem::take(&mut self.is_reached).then(|| self.fork())
    }

    /// Continues with the values that all of `states` share. They are the paths from `start` that
    /// reach this point.
    pub(super) fn join(&mut self, states: Vec<State>, start: BranchPoint) {
        self.join_states(states, start, self.exit_count() == start.exits);
    }

    fn join_states(&mut self, states: Vec<State>, start: BranchPoint, are_all_paths: bool) {
        self.is_reached = !states.is_empty();
        let Some(first) = states.first() else { return };
        self.state = first.clone();
        if are_all_paths {
            self.state.guard = start.guard;
        } else if states.len() > 1 {
            let guards = states.iter().map(|state| &self.guards[state.guard]);
            let tests_iteration = guards.clone().any(|guard| guard.tests_iteration);
            let mut tested: Vec<_> =
                guards.flat_map(|guard| guard.tested.iter().copied()).collect();
            self.steps += tested.len();
            tested.sort_unstable();
            tested.dedup();
            self.state.guard = self.add_guard(Guard { tested: Rc::new(tested), tests_iteration });
        }
        let mut unknown = Vec::new();
        for other in &states[1..] {
            for slot in self.state.slots.differences(&other.slots) {
                self.steps += 1;
                let bindings = [self.state.slots.get(slot), other.slots.get(slot)];
                let is_list = slot >= self.cx.variables.len();
                // A list that only one path has made keeps its content.
                let kept =
                    bindings.into_iter().max().filter(|_| is_list && bindings.contains(&UNSET));
                self.state.slots.set(slot, kept.unwrap_or(VARIES));
                unknown.extend(bindings);
            }
        }
        // A variable that holds one of two lists can change either.
        for binding in unknown {
            self.invalidate_binding(binding);
        }
        if states.len() > 1 {
            self.join_lines(&states, start);
        }
    }
}
