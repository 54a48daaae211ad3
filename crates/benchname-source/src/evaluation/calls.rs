//! Runs calls: of the file's own functions, and of code that is not seen.

use std::sync::Arc;

use benchname_grammar::Span;

use super::evaluator::{Evaluator, Exits, Frame};
use super::printed::{GivenValue, Invocation};
use super::state::{BindingId, Notes, UNSET, VARIES};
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
        if let Some(sink) = &call.sink {
            return self.run_sink(sink);
        }
        let span = call.node.span();
        let Some(id) = call.target.filter(|&id| self.follows(id)) else {
            self.invalidate_arguments(call);
            return self.run_unseen_code(call);
        };
        let passed: Vec<_> =
            self.arguments(call).iter().map(|operand| self.pass(operand)).collect();
        let result = self.call_function(id, span, &passed, Some(call));
        self.results.insert(span, result);
    }

    pub(super) fn follows(&self, function: FunctionId) -> bool {
        self.cx.functions[function].is_followed && !self.is_exhaustive
    }

    pub(super) fn arguments(&self, call: &'e Call<'t>) -> &'e [Operand] {
        call.arguments.get_or_init(|| self.cx.lowered(&self.cx.arguments(call.node)))
    }

    fn pass(&mut self, argument: &Operand) -> Passed {
        self.statement = argument.expr.span.start;
        let binding = self.bind_value_of(&argument.expr);
        self.bindings[binding].is_exclusive = true;
        Passed { keyword: argument.keyword, binding: (!argument.is_spread).then_some(binding) }
    }

    /// Runs the function `id` for the code at `span`, and returns the binding of its result. `call`
    /// is `None` for a callback or an entry point, which is not one of a name's callers.
    pub(super) fn call_function(
        &mut self,
        id: FunctionId,
        span: Span,
        passed: &[Passed],
        call: Option<&Call>,
    ) -> BindingId {
        let function = &self.cx.program.functions[id];
        let invocation = function.times.then(|| Arc::new(self.invocation(id, span, passed)));
        let has_harness = self.cx.front.harness.is_some();
        // Without a harness, a name is printed and then its benchmark runs.
        if let Some(last) =
            self.printed.last_mut().filter(|_| !has_harness && !function.prints_names)
        {
            last.invocation = last.invocation.take().or(invocation.clone());
        }
        let is_list = |argument: &Passed| {
            argument.binding.is_none_or(|binding| self.bindings[binding].value.ty() == Type::List)
        };
        let has_effect = function.prints_names
            || function.has_outer_state
            || !self.state.lines.is_empty()
            || passed.iter().any(is_list);
        let mut result = VARIES;
        if !has_effect && (function.times || call.is_some_and(|call| call.is_statement)) {
            self.note_messages(id);
        } else if self.frames.len() > limits::DEPTH {
            self.observed.exhausted_at.get_or_insert(span.start);
        } else {
            let (guard, invocation) = (self.state.guard, invocation.clone());
            self.frames.push(Frame { function: id, call: Some(span), guard, invocation });
            self.bind_parameters(id, passed, call.is_some());
            result = self.run_function(id);
        }
        match invocation.filter(|_| has_harness && self.bindings[result].value.is_unknown()) {
            Some(made) => {
                self.bind(span, (Value::new(span, Content::Benchmark(made)), Notes::default()))
            }
            None => result,
        }
    }

    fn invocation(&self, function: FunctionId, call: Span, passed: &[Passed]) -> Invocation {
        let bindings = passed.iter().map(|argument| argument.binding.unwrap_or(VARIES));
        let number = |binding: BindingId| Some(self.bindings[binding].value.number()?.as_float());
        let given = |binding: BindingId| {
            let value = &self.bindings[binding].value;
            let shape = || self.elements(value)?.into_iter().map(number).collect::<Option<_>>();
            let text = || value.string().map(|text| GivenValue::Text(text.to_owned()));
            let known = number(binding).map(GivenValue::Number).or_else(text);
            known.or_else(|| shape().map(GivenValue::Shape)).unwrap_or(GivenValue::Unknown)
        };
        let fingerprints = bindings.clone().map(|binding| self.fingerprint(binding)).collect();
        Invocation { function, call, values: bindings.map(given).collect(), fingerprints }
    }

    /// Notes that the sinks of a function that is not run print other lines than names.
    fn note_messages(&mut self, id: FunctionId) {
        let (program, mut pending) = (self.cx.program, vec![id]);
        while let Some(id) = pending.pop() {
            let function = &program.functions[id];
            if function.prints && self.skipped.insert(id) {
                pending.extend(&function.callees);
                let sinks = program.calls_in(function.span).filter_map(|call| call.sink.as_ref());
                self.observed.other_output.extend(sinks.map(|sink| sink.span.start));
            }
        }
    }

    fn bind_parameters(&mut self, id: FunctionId, passed: &[Passed], is_caller: bool) {
        let program = self.cx.program;
        self.made_in_operands = 0..0;
        let positional: Vec<_> = passed.iter().filter(|given| given.keyword.is_none()).collect();
        // R matches keywords first, so one in front shifts the positions.
        let mut is_lost =
            passed.windows(2).any(|pair| pair[0].keyword.is_some() && pair[1].keyword.is_none());
        let mut unnamed: Vec<_> = passed.iter().filter_map(|given| given.binding).collect();
        for (position, parameter) in program.functions[id].parameters.iter().enumerate() {
            let Some(definition) = parameter.map(|index| &program.definitions[index]) else {
                // It may take any number of arguments.
                is_lost = true;
                continue;
            };
            is_lost |= positional.get(position).is_some_and(|given| given.binding.is_none());
            let name = program.variables[definition.variable].name;
            let is_named =
                |given: &&Passed| given.keyword.is_some_and(|key| &program.folded[key] == name);
            let named = passed.iter().find(is_named);
            let given = match named.or(positional.get(position).copied()) {
                _ if named.is_none() && is_lost => None,
                // JavaScript takes the default for `undefined`.
                Some(given) => given.binding.filter(|&binding| {
                    definition.value.is_none()
                        || !matches!(self.bindings[binding].value.content, Content::Null)
                }),
                None => definition.value.map(|_| self.evaluate_definition(definition)),
            };
            unnamed.retain(|&binding| Some(binding) != given);
            let mut binding = self.bindings[given.unwrap_or(VARIES)].clone();
            if given.is_none_or(|given| given == VARIES) {
                binding.value.hole = HoleKind::Parameter;
            }
            binding.frame = self.frames.len() - 1;
            binding.notes.depend_on_call(is_caller.then_some(binding.frame));
            let binding = self.keep(binding);
            self.set_variable(definition.variable, binding);
        }
        // The function may reach the other arguments in a way that is not followed.
        unnamed.into_iter().for_each(|binding| self.invalidate_binding(binding));
    }

    /// Runs the function `id` as unknown code would call it.
    fn run_for_unknown_caller(&mut self, id: FunctionId) {
        let program = self.cx.program;
        let function = &program.functions[id];
        let (outer, was_reached) = (self.fork(), std::mem::replace(&mut self.is_reached, true));
        let loops = std::mem::take(&mut self.iterated_loops);
        self.state.guard = self.add_guard(self.guards[outer.guard].clone());
        self.state.lines.clear();
        (self.state.may_start_line, self.state.is_start_unknown) = (true, function.escapes);
        let guard = self.state.guard;
        self.frames.push(Frame { function: id, call: None, guard, invocation: None });
        let unknown = Value::hole(Span::default(), HoleKind::Parameter, Type::Unknown);
        let unknown = self.bind(Span::default(), (unknown, Notes::default()));
        for &parameter in function.parameters.iter().flatten() {
            self.state.slots.set(program.definitions[parameter].variable, unknown);
        }
        for &variable in function.variables.iter().filter(|&&id| program.variables[id].is_static) {
            self.state.slots.set(variable, VARIES);
        }
        self.run_function(id);
        // Its caller may go on with the line.
        if function.escapes || function.is_called {
            self.end_lines_with_hole(function.span);
        }
        self.end_lines();
        (self.state, self.is_reached, self.iterated_loops) = (outer, was_reached, loops);
    }

    /// Runs the function of the last frame, ends that frame, and returns the binding of the result.
    pub(super) fn run_function(&mut self, id: FunctionId) -> BindingId {
        let (cx, program) = (self.cx, self.cx.program);
        let function = &program.functions[id];
        let outer = std::mem::take(&mut self.exits);
        let start = self.branch_point(function.span);
        self.run_steps(&function.steps);
        for &child in &function.children {
            if program.functions[child].is_entry && self.is_reached && self.follows(child) {
                let unknown = Passed { keyword: None, binding: None };
                self.call_function(child, program.functions[child].span, &[unknown], None);
            }
        }
        let last = || {
            Some(cx.lower(cx.front.lower.result(function.node.filter(|_| !function.is_unknown)?)?))
        };
        let last = function.result.get_or_init(last).as_ref().filter(|_| self.is_reached);
        let last = last.map_or(VARIES, |expr| self.bind_value_of(expr));
        let Exits { breaks, continues, mut returns } = std::mem::take(&mut self.exits);
        returns.extend(self.take_state().map(|state| (state, last)));
        returns.extend(breaks.into_iter().chain(continues).map(|state| (state, VARIES)));
        let (states, results): (Vec<_>, Vec<_>) = returns.into_iter().unzip();
        self.join(states, start);
        if results.len() > 1 {
            results.iter().for_each(|&result| self.invalidate_binding(result));
        }
        for &id in &function.children {
            let child = &program.functions[id];
            let has_unknown_caller = child.escapes || !(child.is_called || child.is_entry);
            if child.prints && (has_unknown_caller || self.is_exhaustive) {
                limits::with_stack(|| self.run_for_unknown_caller(id));
            }
        }
        self.steps += function.variables.len() / 4 + function.children.len() / 4;
        for &variable in function.variables.iter().filter(|&&id| !program.variables[id].is_static) {
            self.state.slots.set(variable, UNSET);
        }
        self.exits = outer;
        self.frames.pop();
        <[_; 1]>::try_from(results).map_or(VARIES, |[only]| only)
    }
}
