//! Runs a loop: turn by turn if its turns are known and few, and else once for all of them.

use benchname_grammar::Span;

use super::calls::Passed;
use super::evaluator::{Detail, Evaluator};
use super::state::{BindingId, Giver, Notes, State, UNSET, VARIES};
use super::value::{Content, Value};
use crate::limits;
use crate::program::expr::{Kind, Type};
use crate::program::number::Number;
use crate::program::{Effect, Loop, Step, StepKind, VariableId};

/// What is needed to undo a try at running a loop.
struct Checkpoint {
    state: State,
    printed: usize,
    returns: usize,
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_loop(&mut self, span: Span, it: &'e Loop<'t>) {
        self.made_in_operands = 0..0;
        let parting = self.parting(span);
        let breaks = self.exits.breaks.len();
        // A callback gets the list itself after the item and its index.
        let gets_list = it.callback.is_some_and(|it| self.cx.functions[it].parameters.len() > 2);
        if let Some(items) = it.items.as_ref().filter(|_| gets_list) {
            self.forget_list(self.cx.code(items));
        }
        let written = self.written_in(it);
        let most = self.most_turns(span);
        // C wraps the statements of a macro in `do { … } while ( 0 )`.
        let is_zero = |test| matches!(self.cx.code(test).kind, Kind::Number(Number::Integer(0, _)));
        let mut is_done = it.tests_last && it.test.as_ref().is_some_and(is_zero);
        if is_done {
            self.run_turn(span, it, VARIES, None);
        } else if most > 0 {
            let checkpoint = self.checkpoint();
            self.loops.push((span, true));
            is_done = self.run_turns(span, it, &written, most).is_some();
            self.loops.pop();
            if !is_done {
                self.undo(checkpoint, breaks);
            }
        }
        if !is_done {
            self.loops.push((span, false));
            self.run_any_turn(span, it, &written, breaks);
            self.loops.pop();
        }
        let mut ends = Vec::from_iter(self.take_state());
        ends.extend(self.exits.breaks.drain(breaks..));
        self.meet(ends, parting);
        // What the variable of a loop holds afterwards differs between languages.
        for &item in &it.item {
            self.state.slots.set(self.cx.definitions[item].variable, VARIES);
        }
    }

    /// How many turns of the loop at `span` are worth following.
    fn most_turns(&self, span: Span) -> usize {
        let function = self.frames.last().map(|frame| &self.cx.functions[frame.function]);
        if !self.follows_turns()
            || self.abandoned.contains(&span)
            || function.is_some_and(|it| it.has_jump)
        {
            0
        } else if self.known.printing.contains(&span) {
            limits::TURNS
        } else if function
            .is_some_and(|it| it.reads_clock && !self.known.printing.contains(&it.span))
        {
            0
        } else {
            limits::SILENT_TURNS
        }
    }

    /// The variables that the loop's own code writes.
    fn written_in(&mut self, it: &'e Loop<'t>) -> Vec<VariableId> {
        let mut written = Vec::new();
        let mut visit = |step: &Step| {
            self.steps += 1;
            if let StepKind::Write(index) = step.kind {
                let definition = &self.cx.definitions[index];
                written
                    .extend((definition.effect != Effect::Constant).then_some(definition.variable));
            }
        };
        it.test_steps
            .iter()
            .chain(&it.body)
            .chain(&it.update_steps)
            .for_each(|step| step.visit(&mut visit));
        written.sort_unstable();
        written.dedup();
        written
    }

    fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            state: self.fork(),
            printed: self.printed.len(),
            returns: self.exits.returns.len(),
        }
    }

    fn undo(&mut self, checkpoint: Checkpoint, breaks: usize) {
        (self.state, self.is_reached, self.has_overflowed) = (checkpoint.state, true, false);
        for printed in self.printed.drain(checkpoint.printed..) {
            self.counts.entry(printed.site).and_modify(|count| *count -= 1);
        }
        self.exits.returns.truncate(checkpoint.returns);
        self.exits.breaks.truncate(breaks);
    }

    /// Runs each turn. `None` if they are not known, or more than `most`.
    fn run_turns(
        &mut self,
        span: Span,
        it: &'e Loop<'t>,
        written: &[VariableId],
        most: usize,
    ) -> Option<()> {
        let list = it.items.as_ref().map(|code| self.noted(|this| this.eval(this.cx.code(code))));
        let items = match &list {
            Some((list, _)) => Some(self.elements(list)?),
            None if it.test.is_none() && !it.is_endless => return None,
            None => None,
        };
        for &variable in written {
            let binding = self.of_turn(self.state.slots.get(variable));
            self.state.slots.set(variable, binding);
        }
        for turn in 0..=most {
            if !self.is_reached || items.as_ref().is_some_and(|items| turn == items.len()) {
                return Some(());
            }
            if let Some(test) = it.test.as_ref().filter(|_| turn > 0 || !it.tests_last) {
                self.run_steps(&it.test_steps);
                // A test such as `i-- > 0` uses the value from before its own step.
                let truth = self.noted(|this| this.truth(this.cx.code(test))).0;
                match truth.filter(|_| {
                    it.test_steps
                        .iter()
                        .all(|it| matches!(it.kind, StepKind::Call(_) | StepKind::Choice(_)))
                }) {
                    Some(true) => {}
                    Some(false) => return Some(()),
                    None if turn == 0 => return None,
                    None => break,
                }
            }
            let item = list.as_ref().zip(items.as_ref()).map(|((list, notes), items)| {
                let mut noted = self.noted(|this| this.follow(list.span, items[turn]));
                noted.1.reads.extend(&notes.reads);
                noted.1.depend_on_call(notes.outermost_call);
                let binding = self.bind(list.span, Giver::Other, noted);
                self.of_turn(binding)
            });
            self.run_turn(span, it, item.unwrap_or(VARIES), Some(turn));
            let is_same_list = list.as_ref().is_none_or(|(list, _)| self.elements(list) == items);
            if self.has_overflowed || (self.is_reached && !is_same_list) {
                break;
            }
        }
        self.abandoned.insert(span);
        None
    }

    /// A copy of `binding` that is marked as belonging to one turn.
    fn of_turn(&mut self, binding: BindingId) -> BindingId {
        if binding <= VARIES {
            return binding;
        }
        let mut copy = self.bindings[binding].clone();
        copy.notes.is_of_turn = true;
        copy.value.is_derived = true;
        self.keep(copy)
    }

    /// Runs the body once, with everything unknown that a turn may change.
    fn run_any_turn(
        &mut self,
        span: Span,
        it: &'e Loop<'t>,
        written: &[VariableId],
        breaks: usize,
    ) {
        // A range has no lists in it, and may be long.
        let items = it.items.as_ref().map(|code| self.cx.code(code));
        if let Some(items) = items.filter(|it| !matches!(it.kind, Kind::Range { .. })) {
            let (list, _) = self.noted(|this| this.eval(items));
            self.forget_elements_content(&list);
        }
        written.iter().for_each(|&variable| self.forget(variable));
        loop {
            for slot in self.changed_in_loops.get(&span).cloned().unwrap_or_default() {
                self.forget(slot);
            }
            let (before, parting) = (self.checkpoint(), self.parting(span));
            self.run_steps(&it.test_steps);
            self.run_turn(span, it, VARIES, None);
            // Calls may have changed more. Then the turn was run with values that don't hold.
            let mut changed = if self.is_reached {
                self.state.slots.differences(&before.state.slots)
            } else {
                Vec::new()
            };
            changed.retain(|&slot| match before.state.slots.get(slot) {
                UNSET => self.is_static(slot),
                binding => binding != VARIES,
            });
            if changed.is_empty() {
                let ends = self.take_state().into_iter().chain([before.state]);
                return self.meet(ends.collect(), parting);
            }
            self.changed_in_loops.entry(span).or_default().extend(changed);
            self.undo(before, breaks);
        }
    }

    /// Whether `slot` is a variable that keeps its value from one call to the next.
    pub(super) fn is_static(&self, slot: usize) -> bool {
        let first = self.cx.variables.get(slot).and_then(|it| self.cx.definitions_of(it).next());
        first.is_some_and(|it| it.effect == Effect::Constant)
    }

    fn run_turn(&mut self, span: Span, it: &'e Loop<'t>, item: BindingId, turn: Option<usize>) {
        let (parting, continues) = (self.parting(span), self.exits.continues.len());
        let parts = match it.item.len() {
            1 => vec![item],
            count => {
                let elements =
                    self.elements(&self.bindings[item].value).filter(|it| it.len() == count);
                let part = |at: usize| elements.as_ref().map_or(VARIES, |it| it[at]);
                (0..count).map(|at| self.of_turn(part(at))).collect()
            }
        };
        for (&definition, part) in it.item.iter().zip(parts) {
            self.state.slots.set(self.cx.definitions[definition].variable, part);
        }
        self.run_steps(&it.body);
        if let Some(callback) =
            it.callback.filter(|_| self.is_reached && self.detail != Detail::EverySink)
        {
            let index = turn
                .and_then(|it| Number::integer(it.try_into().ok()?, self.cx.front.integer_width()));
            let index =
                Value::new(span, index.map_or(Content::Unknown(Type::Integer), Content::Number));
            let index = self.bind(span, Giver::Other, (index, Notes::default()));
            let passed = [item, self.of_turn(index)]
                .map(|binding| Passed { keyword: None, binding: Some(binding) });
            // Further parameters get what is not followed, such as the list itself.
            let passed = passed.into_iter().chain([Passed { keyword: None, binding: None }]);
            self.call_function(callback, span, &passed.collect::<Vec<_>>(), false);
        }
        let mut ends = Vec::from_iter(self.take_state());
        ends.extend(self.exits.continues.drain(continues..));
        self.meet(ends, parting);
        self.run_steps(&it.update_steps);
    }
}
