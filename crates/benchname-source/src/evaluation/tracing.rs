//! Runs one benchmark on a copy of the state, and records what reaches its timed code.
//!
//! A trace changes nothing that a name depends on, and has a step budget of its own. It follows
//! each loop once. A timed call is taken not to change its arguments, so a trace has the values of
//! the first iteration, apart from the numbers and strings that the loop itself writes.

use std::sync::Arc;

use benchname_grammar::Span;

use super::calls::Passed;
use super::evaluator::{Evaluator, Frame};
use super::foreign::{made_by, returned};
use super::state::State;
use super::trace::{Access, TimedUse, TracedValue};
use crate::program::{Call, Definition, Effect, FunctionId, Step, Variable};

/// The state of a trace that is being made.
pub(super) struct Tracer {
    /// The function that is traced.
    root: FunctionId,
    /// The index of the first frame whose variables don't change before the benchmark runs.
    first_frame: usize,
    /// The timed code that is running.
    pub(super) region: Option<Span>,
    pub(super) is_in_condition: bool,
    pub(super) uses: Vec<TimedUse>,
    /// The functions that were run for a caller that is not followed.
    visited: Vec<FunctionId>,
}

/// The most uses that one trace holds. A benchmark with more has no trace.
const MOST_USES: usize = 256;

impl<'e, 't> Evaluator<'e, 't> {
    /// Traces a call of `root`. `first_frame` is as in [`Tracer`].
    pub(super) fn trace(
        &mut self,
        root: FunctionId,
        passed: &[Passed],
        first_frame: usize,
    ) -> Option<Arc<[TimedUse]>> {
        if self.tracer.is_some() || !self.cx.functions[root].times {
            return None;
        }
        let kept = self.bindings.len();
        let mut copy = Self::with_bindings(self.input, std::mem::take(&mut self.bindings));
        copy.state = State { slots: self.state.slots.clone(), ..copy.state };
        copy.frames = self.frames.iter().map(|frame| Frame { guard: 0, ..frame.clone() }).collect();
        (copy.next_list, copy.steps) = (self.next_list, self.tracing_steps);
        let (uses, visited) = (Vec::new(), vec![root]);
        copy.tracer =
            Some(Tracer { root, first_frame, region: None, is_in_condition: false, uses, visited });
        copy.call_function(root, self.cx.functions[root].span, passed, None);
        self.tracing_steps = copy.steps;
        self.bindings = copy.bindings;
        self.bindings.truncate(kept);
        let uses = copy.tracer?.uses;
        (copy.observed.exhausted_at.is_none() && uses.len() <= MOST_USES).then(|| uses.into())
    }

    pub(super) fn is_timed(&self) -> bool {
        self.tracer.as_ref().is_some_and(|tracer| tracer.region.is_some())
    }

    /// Runs one step of a trace.
    pub(super) fn trace_step(&mut self, step: &'e Step<'t>) {
        let id = self.function();
        let timed = &self.cx.program.functions[id].timed;
        let Some(tracer) = &mut self.tracer else { return };
        let outer = tracer.region;
        if outer.is_none() {
            let is_over = timed.last().is_some_and(|last| last.end <= step.span.start);
            if is_over && id == tracer.root {
                return;
            }
            tracer.region = timed.iter().copied().find(|region| region.covers(step.span));
        }
        self.run_step(step);
        if let Some(tracer) = &mut self.tracer {
            tracer.region = outer;
        }
    }

    /// Sets whether a condition is being evaluated, and returns what held before.
    pub(super) fn set_in_condition(&mut self, is_in_condition: bool) -> bool {
        let tracer = self.tracer.as_mut();
        tracer.is_some_and(|tracer| std::mem::replace(&mut tracer.is_in_condition, is_in_condition))
    }

    /// False if `variable` may have another value when the harness runs the traced benchmark, which
    /// it does after the whole file has run.
    pub(super) fn holds_until_traced(&self, variable: &Variable) -> bool {
        let Some(tracer) = self.tracer.as_ref().filter(|_| self.cx.front.harness.is_some()) else {
            return true;
        };
        let mut writes = self.cx.definitions_of(variable);
        let is_open =
            self.frames[..tracer.first_frame].iter().any(|f| f.function == variable.owner);
        if !is_open {
            return writes.all(|write| {
                write.effect == Effect::Mutate
                    || [variable.owner, tracer.root].contains(&write.function)
            });
        }
        let Some(only) = self.cx.only_definition(variable) else { return false };
        let is_repeated = only.is_in_loop || only.effect == Effect::Item;
        let is_changed_later = writes.any(|write| write.span.start > only.span.end)
            && self.bindings[self.state.slots.get(only.variable)].value.origin.is_none();
        !(is_changed_later || (is_repeated && variable.is_hoisted))
    }

    /// Records a call in timed code, and returns the origin of its result.
    pub(super) fn record_call(&mut self, call: &'e Call<'t>) -> Option<TracedValue> {
        let span = call.callee?.span();
        // A macro may only wrap the name of a callee.
        let outer = call.node.parent().and_then(|parent| self.cx.call_at(parent.span()));
        let is_wrapper = outer.is_some_and(|outer| outer.callee == Some(call.node));
        if self.is_on_timer(span) || (is_wrapper && !self.is_opaque(call)) {
            return None;
        }
        let callee = self.traced_callee(call);
        self.forget_read(span);
        let arguments = self.traced_arguments(call);
        let result = match self.maker(call) {
            Some(maker) => Some(made_by(maker, &arguments)),
            None => returned(callee.clone(), &arguments),
        };
        // Asynchronous code goes on in its callbacks.
        for value in std::iter::once(&callee).chain(&arguments) {
            if let TracedValue::Function(id) = value {
                self.visit(*id, call.node.span());
            }
        }
        if !matches!(callee, TracedValue::Function(_)) {
            self.record_use(span, &callee, Access::Call, arguments);
        }
        result
    }

    /// Records the assignment to a member that `definition` makes in timed code.
    pub(super) fn record_assignment(&mut self, definition: &'e Definition<'t>) {
        let Some(left) = self.value_of(definition).filter(|_| self.is_timed()) else { return };
        let (value, _) = self.noted(|this| this.eval(left));
        self.forget_read(left.span);
        if let Some(member) = value.origin {
            self.record_use(left.span, &member, Access::Assign, Vec::new());
        }
    }

    pub(super) fn record_use(
        &mut self,
        span: Span,
        target: &TracedValue,
        access: Access,
        arguments: Vec<TracedValue>,
    ) {
        if !self.is_timed() || !self.active_constants.is_empty() || self.is_on_timer(span) {
            return;
        }
        let span = self.input.written_span(span);
        let Some(tracer) = &mut self.tracer else { return };
        let (region, is_check) = (tracer.region.unwrap_or_default(), tracer.is_in_condition);
        tracer.uses.push(TimedUse {
            target: target.clone(),
            access,
            arguments,
            is_check,
            span,
            region,
        });
    }

    /// A callee and the target of an assignment are evaluated as a member that is read.
    fn forget_read(&mut self, span: Span) {
        if let Some(tracer) = &mut self.tracer {
            tracer.uses.pop_if(|last| last.span == span && last.access == Access::Read);
        }
    }

    /// True if the code at `span` starts with what the harness passes to the benchmark.
    fn is_on_timer(&self, span: Span) -> bool {
        let Some(tracer) = self.tracer.as_ref().filter(|_| self.cx.front.harness.is_some()) else {
            return false;
        };
        let timer = self.cx.functions[tracer.root].parameters.first().copied().flatten();
        timer.is_some_and(|timer| {
            self.cx.variables_in(span).next() == Some(self.cx.definitions[timer].variable)
        })
    }

    /// Runs a function with unknown arguments, once in each trace.
    fn visit(&mut self, id: FunctionId, call: Span) {
        let Some(tracer) = self.tracer.as_mut().filter(|tracer| !tracer.visited.contains(&id))
        else {
            return;
        };
        tracer.visited.push(id);
        let before = self.fork();
        self.call_function(id, call, &[Passed::ANY], None);
        (self.state, self.is_reached) = (before, true);
    }
}
