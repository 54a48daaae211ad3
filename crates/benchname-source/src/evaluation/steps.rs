//! Runs the steps of a function, one after the other.

use benchname_grammar::Span;

use super::evaluator::Evaluator;
use super::state::{UNSET, VARIES};
use crate::limits;
use crate::program::{Exit, LazyExpr, Step, StepKind};

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_steps(&mut self, steps: &'e [Step<'t>]) {
        for step in steps {
            self.steps += 1;
            if self.has_used(1) {
                self.observed.exhausted_at.get_or_insert(step.span.start);
                self.is_reached = false;
            }
            if !self.is_reached {
                return;
            }
            limits::with_stack(|| match self.tracer {
                Some(_) => self.trace_step(step),
                None => self.run_step(step),
            });
            // A jump may lead to any step, and anything may run before the next one.
            if self.cx.functions[self.function()].has_jump {
                self.is_reached = true;
                self.may_print(step.span, false);
            }
        }
    }

    pub(super) fn run_step(&mut self, step: &'e Step<'t>) {
        let first = self.bindings.len();
        self.run_steps(&step.inner);
        if !self.is_reached {
            return;
        }
        // Languages differ on the value of an operand that another operand changes.
        self.made_in_operands = first..self.bindings.len();
        self.statement = step.span.start;
        let program = self.cx.program;
        match &step.kind {
            StepKind::Write(index) => self.write(&program.definitions[*index]),
            StepKind::Reset(variable) => self.state.slots.set(*variable, UNSET),
            StepKind::Call(index) => self.run_call(&program.calls[*index]),
            StepKind::Branching(branching) => self.run_branching(step.span, branching),
            StepKind::Loop(the_loop) => self.run_loop(step.span, the_loop),
            StepKind::Escape(code) => self.run_escape(code),
            StepKind::Unknown(region) if program.calls_in(step.span).next().is_some() => {
                self.may_print(step.span, program.functions[*region].prints);
            }
            StepKind::Exit(exit, value) if !self.is_exhaustive => {
                self.leave(step.span, *exit, value.as_deref());
            }
            StepKind::Unknown(_) | StepKind::Exit(..) => {}
        }
        self.made_in_operands = 0..0;
    }

    fn leave(&mut self, span: Span, exit: Exit, value: Option<&'e LazyExpr<'t>>) {
        let result = value.map_or(VARIES, |code| self.bind_value_of(self.cx.code(code)));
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
