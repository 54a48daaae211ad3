//! Runs a loop: iteration by iteration if those are known and few, and else once for all of them.

use benchname_grammar::Span;

use super::calls::Passed;
use super::evaluator::Evaluator;
use super::state::{BindingId, Notes, State, UNSET, VARIES};
use super::text::HoleKind;
use super::value::{Content, Value};
use crate::limits;
use crate::program::expr::{Kind, Type};
use crate::program::number::Number;
use crate::program::{Effect, Loop, StepKind, VariableId};

/// What is needed to undo an attempt to run a loop.
struct Checkpoint {
    state: State,
    printed: usize,
    breaks: usize,
    returns: usize,
    timed_uses: usize,
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_loop(&mut self, span: Span, the_loop: &'e Loop<'t>) {
        self.made_in_operands = 0..0;
        let (start, breaks) = (self.branch_point(span), self.exits.breaks.len());
        if the_loop.callback.is_some()
            && self.is_timed()
            && let Some(call) = self.cx.program.call_at(span)
        {
            self.record_call(call);
            return;
        }
        // A callback gets the list itself after the item and its index.
        let may_change_list = the_loop.callback.is_some_and(|callback| {
            self.cx.functions[callback].parameters.len() > 2 || !self.follows(callback)
        });
        the_loop.items.iter().filter(|_| may_change_list).for_each(|items| self.run_escape(items));
        // C wraps the statements of a macro in `do { … } while ( 0 )`.
        let is_zero = |test| matches!(self.cx.code(test).kind, Kind::Number(Number::Integer(0, _)));
        let mut is_done = the_loop.tests_last && the_loop.test.as_ref().is_some_and(is_zero);
        if is_done {
            self.run_iteration(span, the_loop, VARIES, None);
        } else if let most @ 1.. = self.most_iterations(span, the_loop) {
            let checkpoint = self.checkpoint();
            self.iterated_loops += 1;
            is_done = self.run_each_iteration(span, the_loop, most).is_some();
            self.iterated_loops -= 1;
            if !is_done {
                self.undo(checkpoint);
            }
        }
        if !is_done {
            self.run_any_iteration(span, the_loop);
        }
        let mut ends = Vec::from_iter(self.take_state());
        ends.extend(self.exits.breaks.drain(breaks..));
        self.join(ends, start);
        // Languages differ on what the variable of a loop holds afterwards.
        for &item in &the_loop.item {
            self.state.slots.set(self.cx.definitions[item].variable, VARIES);
        }
    }

    /// How many iterations of a loop are worth following.
    fn most_iterations(&mut self, span: Span, the_loop: &Loop) -> usize {
        let (cx, function) = (self.cx, &self.cx.functions[self.function()]);
        // Half of the budget is kept for finding the names without their values.
        if self.is_exhaustive
            || self.tracer.is_some()
            || function.has_jump
            || self.abandoned.contains(&span)
            || self.has_used(2)
        {
            return 0;
        }
        let prints_names =
            |callee: Option<usize>| callee.is_some_and(|id| cx.functions[id].prints_names);
        let mut calls = cx.calls_in(span).inspect(|_| self.steps += 1);
        if prints_names(the_loop.callback)
            || calls.any(|call| {
                prints_names(call.target)
                    || call.sink.as_ref().is_some_and(|sink| !sink.is_message())
            })
        {
            limits::ITERATIONS
        } else if function.times && !function.prints_names {
            0
        } else {
            limits::SILENT_ITERATIONS
        }
    }

    fn checkpoint(&mut self) -> Checkpoint {
        let (breaks, returns) = (self.exits.breaks.len(), self.exits.returns.len());
        let timed_uses = self.tracer.as_ref().map_or(0, |tracer| tracer.uses.len());
        Checkpoint { state: self.fork(), printed: self.printed.len(), breaks, returns, timed_uses }
    }

    fn undo(&mut self, checkpoint: Checkpoint) {
        (self.state, self.is_reached, self.has_overflowed) = (checkpoint.state, true, false);
        for printed in self.printed.drain(checkpoint.printed..) {
            self.counts.entry(printed.site).and_modify(|count| *count -= 1);
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.uses.truncate(checkpoint.timed_uses);
        }
        self.exits.returns.truncate(checkpoint.returns);
        self.exits.breaks.truncate(checkpoint.breaks);
    }

    /// Runs each iteration. `None` if they are not known, or more than `most`.
    fn run_each_iteration(
        &mut self,
        span: Span,
        the_loop: &'e Loop<'t>,
        most: usize,
    ) -> Option<()> {
        let Loop { items, test, test_steps, .. } = the_loop;
        let list = items.as_ref().map(|code| self.noted(|this| this.eval(this.cx.code(code))));
        let items = match &list {
            Some((list, _)) => Some(self.elements(list)?),
            None if test.is_none() && !the_loop.is_endless => return None,
            None => None,
        };
        // A test such as `i-- > 0` uses the value from before its own step.
        let is_plain_test = test_steps
            .iter()
            .all(|step| matches!(step.kind, StepKind::Call(_) | StepKind::Branching(_)));
        for index in 0..=most {
            self.steps += the_loop.written.len() / 4;
            for &variable in &the_loop.written {
                let binding = self.of_iteration(self.state.slots.get(variable));
                self.state.slots.set(variable, binding);
            }
            if !self.is_reached || items.as_ref().is_some_and(|items| index == items.len()) {
                return Some(());
            }
            if let Some(test) = test.as_ref().filter(|_| index > 0 || !the_loop.tests_last) {
                self.run_steps(test_steps);
                match self.noted(|this| this.truth(this.cx.code(test))).0.filter(|_| is_plain_test)
                {
                    Some(true) => {}
                    Some(false) => return Some(()),
                    None if index == 0 => return None,
                    None => break,
                }
            }
            let item = list.as_ref().zip(items.as_ref()).map(|((list, list_notes), items)| {
                let (value, mut notes) = self.noted(|this| this.follow(list.span, items[index]));
                notes.reads.extend(&list_notes.reads);
                notes.depend_on_call(list_notes.outermost_call);
                let binding = self.bind(list.span, (value, notes));
                self.of_iteration(binding)
            });
            self.run_iteration(span, the_loop, item.unwrap_or(VARIES), Some(index));
            let is_same_list = list.as_ref().is_none_or(|(list, _)| self.elements(list) == items);
            if self.has_overflowed || self.has_used(2) || (self.is_reached && !is_same_list) {
                break;
            }
        }
        self.abandoned.insert(span);
        None
    }

    /// `binding`, or a copy of it, marked as belonging to one iteration.
    fn of_iteration(&mut self, id: BindingId) -> BindingId {
        let binding = &self.bindings[id];
        if id <= VARIES || (binding.notes.is_of_iteration && binding.value.is_derived) {
            return id;
        }
        let mut copy = binding.clone();
        copy.notes.is_of_iteration = true;
        (copy.value.is_derived, copy.value.hole) = (true, HoleKind::Varies);
        self.keep(copy)
    }

    /// Runs the body once, with everything unknown that an iteration may change.
    fn run_any_iteration(&mut self, span: Span, the_loop: &'e Loop<'t>) {
        // A range has no lists in it, and may be long.
        let items = the_loop.items.as_ref().map(|code| self.cx.code(code));
        if let Some(items) = items.filter(|items| !matches!(items.kind, Kind::Range { .. })) {
            let (list, _) = self.noted(|this| this.eval(items));
            self.invalidate_nested(&list);
        }
        self.steps += the_loop.written.len() / 4;
        for &variable in &the_loop.written {
            // A write to an element or a member leaves the origin as it is, and timed code is traced
            // with the objects of its first iteration.
            let has_origin = self.bindings[self.state.slots.get(variable)].value.origin.is_some();
            if !has_origin || (!self.is_timed() && self.is_assigned_in(variable, span)) {
                self.invalidate_variable(variable);
            }
        }
        loop {
            for slot in self.changed_in_loops.get(&span).cloned().unwrap_or_default() {
                self.invalidate_variable(slot);
            }
            let (before, start) = (self.checkpoint(), self.branch_point(span));
            self.run_steps(&the_loop.test_steps);
            self.run_iteration(span, the_loop, VARIES, None);
            // If calls have changed more, the body was run with values that don't hold.
            let mut changed = self.state.slots.differences(&before.state.slots);
            changed.retain(|&slot| match before.state.slots.get(slot) {
                _ if !self.is_reached => false,
                UNSET => self.cx.variables.get(slot).is_some_and(|variable| variable.is_static),
                binding if self.is_timed() && self.bindings[binding].value.origin.is_some() => {
                    false
                }
                binding => binding != VARIES,
            });
            if changed.is_empty() {
                let ends = self.take_state().into_iter().chain([before.state]);
                return self.join(ends.collect(), start);
            }
            self.changed_in_loops.entry(span).or_default().extend(changed);
            self.undo(before);
        }
    }

    fn is_assigned_in(&mut self, variable: VariableId, span: Span) -> bool {
        let variable = &self.cx.program.variables[variable];
        self.steps += variable.definitions.len() / 8;
        self.cx.definitions_of(variable).any(|write| {
            span.covers(write.span) && !matches!(write.effect, Effect::Mutate | Effect::Push)
        })
    }

    fn run_iteration(
        &mut self,
        span: Span,
        the_loop: &'e Loop<'t>,
        item: BindingId,
        index: Option<usize>,
    ) {
        let (start, continues) = (self.branch_point(span), self.exits.continues.len());
        let count = the_loop.item.len();
        let parts = match count {
            1 => Some(vec![item]),
            _ => self.elements(&self.bindings[item].value).filter(|parts| parts.len() == count),
        };
        if parts.is_none() && the_loop.callback.is_none() {
            self.invalidate_binding(item);
        }
        for (at, &definition) in the_loop.item.iter().enumerate() {
            let part = self.of_iteration(parts.as_ref().map_or(VARIES, |parts| parts[at]));
            self.set_variable(self.cx.definitions[definition].variable, part);
        }
        self.run_steps(&the_loop.body);
        if let Some(callback) = the_loop.callback.filter(|&id| self.is_reached && self.follows(id))
        {
            let width = self.cx.front.semantics.integer_width;
            let index = index.and_then(|index| Number::integer(index.try_into().ok()?, width));
            let index =
                Value::new(span, index.map_or(Content::Unknown(Type::Integer), Content::Number));
            let index = self.bind(span, (index, Notes::default()));
            // Further parameters get what is not followed, such as the list itself.
            let passed = [Some(item), Some(self.of_iteration(index)), None]
                .map(|binding| Passed { keyword: None, binding });
            let result = self.call_function(callback, span, &passed, None);
            self.invalidate_binding(result);
        }
        let mut ends = Vec::from_iter(self.take_state());
        ends.extend(self.exits.continues.drain(continues..));
        self.join(ends, start);
        self.run_steps(&the_loop.update_steps);
    }
}
