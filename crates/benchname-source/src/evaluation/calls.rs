//! Runs calls: of the file's own functions, and of code that is not seen.

use benchname_grammar::Span;

use super::evaluator::{Detail, Evaluator, Exits, Frame};
use super::state::{BindingId, Giver, Notes, UNSET, VARIES};
use super::text::HoleKind;
use super::value::{Content, Value};
use crate::limits;
use crate::program::expr::{Operand, Type};
use crate::program::{Call, FunctionId};

/// An argument of a call.
pub(super) struct Passed {
    pub(super) keyword: Option<Span>,
    /// `None` for one that stands for any number of arguments.
    pub(super) binding: Option<BindingId>,
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_call(&mut self, call: &'e Call<'t>) {
        let span = call.node.span();
        let result = match (&call.sink, call.target) {
            (Some(sink), _) => {
                self.run_sink(sink);
                VARIES
            }
            (None, Some(function)) if self.detail != Detail::EverySink => {
                let passed: Vec<_> = self.arguments(call).iter().map(|it| self.pass(it)).collect();
                self.call_function(function, span, &passed, true)
            }
            _ => {
                self.forget_arguments(call);
                self.run_unseen_code(call);
                VARIES
            }
        };
        self.results.insert(span, result);
    }

    pub(super) fn arguments(&self, call: &'e Call<'t>) -> &'e [Operand] {
        call.arguments.get_or_init(|| self.cx.lowered(&self.cx.arguments(call.node)))
    }

    fn pass(&mut self, argument: &Operand) -> Passed {
        self.statement = argument.expr.span.start;
        let noted = self.noted(|this| this.eval(&argument.expr));
        if argument.is_spread {
            self.forget_elements_content(&noted.0);
        }
        let binding = self.bind(argument.expr.span, Giver::Statement, noted);
        Passed { keyword: argument.keyword, binding: (!argument.is_spread).then_some(binding) }
    }

    /// Runs `function` for the call at `span`, and gives the binding of its result. The call is
    /// one of a name's callers if `is_caller` and the name depends on an argument.
    pub(super) fn call_function(
        &mut self,
        id: FunctionId,
        span: Span,
        passed: &[Passed],
        is_caller: bool,
    ) -> BindingId {
        let function = &self.cx.program.functions[id];
        let mut inputs = Vec::new();
        if function.reads_clock && self.detail == Detail::Values && !self.loops.is_empty() {
            inputs = passed.iter().map(|it| self.input_of(it.binding.unwrap_or(VARIES))).collect();
            if let Some(last) = self.printed.last_mut().filter(|it| it.inputs.is_empty()) {
                last.inputs.clone_from(&inputs);
            }
        }
        let is_list =
            |it: &Passed| it.binding.is_none_or(|it| self.bindings[it].value.ty() == Type::List);
        if function.only_times && self.state.lines.is_empty() && !passed.iter().any(is_list) {
            self.note_messages(id);
            return VARIES;
        }
        let is_recursive =
            self.frames.len() > limits::DEPTH || self.frames.iter().any(|it| it.function == id);
        // Timed code has many turns, and its result is never known.
        let is_timed = function.reads_clock
            && self.follows_turns()
            && !self.known.printing.contains(&function.span);
        if is_recursive || is_timed {
            if is_recursive && function.prints {
                self.recursive.insert(id);
                self.end_lines_with_hole(span);
            }
            for binding in passed.iter().filter_map(|it| it.binding) {
                self.forget_content_in(binding);
            }
            // The variables of a call that is running are not those of this one.
            let own: Vec<_> =
                function.variables.iter().map(|&it| (it, self.state.slots.get(it))).collect();
            self.forget_writes(&function.steps);
            for (variable, binding) in own {
                if !self.is_static(variable) {
                    self.state.slots.set(variable, binding);
                }
            }
            return VARIES;
        }
        self.frames.push(Frame { function: id, call: Some(span), guard: self.state.guard, inputs });
        self.bind_parameters(id, passed, is_caller);
        self.run_function(id)
    }

    /// Counts the sinks of a function that only times as run, and those of its callees.
    fn note_messages(&mut self, id: FunctionId) {
        let (program, mut pending) = (self.cx.program, vec![id]);
        while let Some(id) = pending.pop() {
            let function = &program.functions[id];
            if function.prints && self.passed_over.insert(id) {
                pending.extend(&function.callees);
                for sink in program.calls_in(function.span).filter_map(|it| it.sink.as_ref()) {
                    self.observed.reached.insert(sink.span.start);
                    self.observed.other_output.insert(sink.span.start);
                }
            }
        }
    }

    fn bind_parameters(&mut self, id: FunctionId, passed: &[Passed], is_caller: bool) {
        let program = self.cx.program;
        self.made_in_operands = 0..0;
        let positional: Vec<_> = passed.iter().filter(|it| it.keyword.is_none()).collect();
        // R matches keywords first, so one in front shifts the positions.
        let is_shifted =
            passed.windows(2).any(|it| it[0].keyword.is_some() && it[1].keyword.is_none());
        let mut is_lost = false;
        let mut unnamed_lists: Vec<_> = passed.iter().filter_map(|it| it.binding).collect();
        unnamed_lists.retain(|&it| self.bindings[it].value.ty() == Type::List);
        for (position, parameter) in program.functions[id].parameters.iter().enumerate() {
            let Some(definition) = parameter.map(|it| &program.definitions[it]) else {
                // It may take any number of arguments.
                is_lost = true;
                continue;
            };
            is_lost |= positional.get(position).is_some_and(|it| it.binding.is_none());
            let name = program.variables[definition.variable].name;
            let named = passed
                .iter()
                .find(|it| it.keyword.is_some_and(|span| &program.folded[span] == name));
            let given = match named.or(positional.get(position).copied()) {
                _ if named.is_none() && (is_lost || is_shifted) => None,
                // JavaScript takes the default for `undefined`.
                Some(it) => it.binding.filter(|&it| {
                    definition.value.is_none()
                        || !matches!(self.bindings[it].value.content, Content::Null)
                }),
                None => {
                    definition.value.map(|_| self.evaluate_definition(definition, Giver::Statement))
                }
            };
            unnamed_lists.retain(|&it| Some(it) != given);
            let mut binding = self.bindings[given.unwrap_or(VARIES)].clone();
            if given.is_none_or(|it| it == VARIES) {
                binding.value.hole = HoleKind::Parameter;
            }
            binding.frame = self.frames.len() - 1;
            binding.notes.depend_on_call(is_caller.then_some(binding.frame));
            let binding = self.keep(binding);
            self.state.slots.set(definition.variable, binding);
        }
        // The function may reach the other arguments in a way that is not followed.
        for binding in unnamed_lists {
            self.forget_content_in(binding);
        }
    }

    /// Runs `function` as unknown code would call it.
    pub(super) fn run_for_unknown_caller(&mut self, id: FunctionId) {
        let program = self.cx.program;
        let (outer, was_reached) = (self.fork(), std::mem::replace(&mut self.is_reached, true));
        let loops = std::mem::take(&mut self.loops);
        self.state.guard = self.add_guard(self.guards[outer.guard].clone());
        self.state.lines.clear();
        (self.state.may_start_line, self.state.is_start_unknown) =
            (true, program.functions[id].escapes);
        self.frames.push(Frame {
            function: id,
            call: None,
            guard: self.state.guard,
            inputs: Vec::new(),
        });
        let unknown = Value::hole(Span::default(), HoleKind::Parameter, Type::Unknown);
        let unknown = self.bind(Span::default(), Giver::Other, (unknown, Notes::default()));
        for &parameter in program.functions[id].parameters.iter().flatten() {
            self.state.slots.set(program.definitions[parameter].variable, unknown);
        }
        for &variable in &program.functions[id].variables {
            if self.is_static(variable) {
                self.state.slots.set(variable, VARIES);
            }
        }
        self.run_function(id);
        // Its caller may go on with the line.
        if program.functions[id].escapes || program.functions[id].is_called {
            self.end_lines_with_hole(program.functions[id].span);
        }
        self.end_lines();
        (self.state, self.is_reached, self.loops) = (outer, was_reached, loops);
    }

    /// Runs the function of the last frame, ends that frame, and gives the binding of the result.
    pub(super) fn run_function(&mut self, id: FunctionId) -> BindingId {
        let program = self.cx.program;
        let function = &program.functions[id];
        let outer = std::mem::take(&mut self.exits);
        let parting = self.parting(function.span);
        self.run_steps(&function.steps);
        for &child in &function.children {
            if program.functions[child].is_entry
                && self.is_reached
                && self.detail != Detail::EverySink
            {
                let unknown = Passed { keyword: None, binding: None };
                self.call_function(child, program.functions[child].span, &[unknown], false);
            }
        }
        let last = function
            .result
            .get_or_init(|| Some(self.cx.lower(self.cx.front.result(function.node?)?)));
        let last = last.as_ref().filter(|_| self.is_reached).map_or(VARIES, |expr| {
            let noted = self.noted(|this| this.eval(expr));
            self.bind(expr.span, Giver::Other, noted)
        });
        let Exits { breaks, continues, mut returns } = std::mem::take(&mut self.exits);
        returns.extend(self.take_state().map(|state| (state, last)));
        returns.extend(breaks.into_iter().chain(continues).map(|state| (state, VARIES)));
        let (states, results): (Vec<_>, Vec<_>) = returns.into_iter().unzip();
        self.meet(states, parting);
        if results.len() > 1 {
            for &result in &results {
                self.forget_content_in(result);
            }
        }
        for &child in &function.children {
            let it = &program.functions[child];
            let is_unseen =
                it.escapes || !(it.is_called || it.is_entry) || self.recursive.contains(&child);
            if it.prints && (is_unseen || self.detail == Detail::EverySink) {
                limits::with_stack(|| self.run_for_unknown_caller(child));
            }
        }
        self.steps += function.variables.len() / 4 + function.children.len() / 4;
        for &variable in &function.variables {
            if !self.is_static(variable) {
                self.state.slots.set(variable, UNSET);
            }
        }
        self.exits = outer;
        self.frames.pop();
        <[_; 1]>::try_from(results).map_or(VARIES, |[only]| only)
    }
}
