//! Runs the steps of a function, one after the other.

use benchname_grammar::Span;

use super::evaluator::{Detail, Evaluator, Exits};
use super::state::{Giver, State, UNSET, VARIES};
use crate::limits;
use crate::program::{Code, Exit, Step, StepKind};

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_steps(&mut self, steps: &'e [Step<'t>]) {
        self.run_all(steps, Giver::Statement);
    }

    fn run_all(&mut self, steps: &'e [Step<'t>], giver: Giver) {
        for step in steps {
            self.steps += 1;
            if self.is_exhausted() {
                self.observed.exhausted_at.get_or_insert(step.span.start);
                self.is_reached = false;
            }
            if !self.is_reached {
                return;
            }
            limits::with_stack(|| self.run_step(step, giver));
        }
    }

    fn run_step(&mut self, step: &'e Step<'t>, giver: Giver) {
        if let StepKind::Cleanup(last) = &step.kind {
            return self.run_with_cleanup(&step.inner, last);
        }
        let first = self.bindings.len();
        self.run_all(&step.inner, Giver::Other);
        if !self.is_reached {
            return;
        }
        // Languages differ on what an operand is that another operand changes.
        self.made_in_operands = first..self.bindings.len();
        self.statement = step.span.start;
        let program = self.cx.program;
        match &step.kind {
            StepKind::Write(index) => self.write(&program.definitions[*index], giver),
            StepKind::Reset(variable) => self.state.slots.set(*variable, UNSET),
            StepKind::Call(index) => self.run_call(&program.calls[*index]),
            StepKind::Choice(choice) => self.run_choice(step.span, choice),
            StepKind::Loop(it) => self.run_loop(step.span, it),
            StepKind::Cleanup(_) => {}
            StepKind::Exit(..) if self.detail == Detail::EverySink => {}
            StepKind::Exit(exit, value) => self.leave(step.span, *exit, value.as_deref()),
        }
        self.made_in_operands = 0..0;
    }

    /// Runs `body`, and then `last` on each path that leaves it.
    fn run_with_cleanup(&mut self, body: &'e [Step<'t>], last: &'e [Step<'t>]) {
        let outer = std::mem::take(&mut self.exits);
        self.run_steps(body);
        let end = self.take_state();
        let Exits { breaks, continues, returns } = std::mem::replace(&mut self.exits, outer);
        for state in breaks {
            let state = self.run_from(state, last);
            self.exits.breaks.extend(state);
        }
        for state in continues {
            let state = self.run_from(state, last);
            self.exits.continues.extend(state);
        }
        for (state, result) in returns {
            let state = self.run_from(state, last);
            self.exits.returns.extend(state.map(|it| (it, result)));
        }
        if let Some(state) = end {
            (self.state, self.is_reached) = (state, true);
            self.run_steps(last);
        }
    }

    /// The state after `steps` have run in `state`, if they come to their end.
    fn run_from(&mut self, state: State, steps: &'e [Step<'t>]) -> Option<State> {
        (self.state, self.is_reached) = (state, true);
        self.run_steps(steps);
        self.take_state()
    }

    fn leave(&mut self, span: Span, exit: Exit, value: Option<&'e Code<'t>>) {
        let result = value.map_or(VARIES, |code| {
            let expr = self.cx.code(code);
            let noted = self.noted(|this| this.eval(expr));
            self.bind(expr.span, Giver::Other, noted)
        });
        let state = self.fork();
        match exit {
            Exit::Break => self.exits.breaks.push(state),
            Exit::Continue => self.exits.continues.push(state),
            Exit::Return => self.exits.returns.push((state, result)),
            Exit::Stop => self.end_lines_with_hole(span),
        }
        self.is_reached = false;
    }
}
