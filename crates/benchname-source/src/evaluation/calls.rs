//! Runs calls: of the file's own functions, and of code that is not seen.

use std::sync::Arc;

use benchname_grammar::{Language, Span};

use super::evaluator::{Evaluator, Exits, Frame};
use super::printed::Invocation;
use super::state::{BindingId, Notes, UNSET, VARIES};
use super::text::HoleKind;
use super::trace::{Access, TracedValue};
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

impl Passed {
    /// Any number of unknown arguments.
    pub(super) const ANY: Self = Self { keyword: None, binding: None };
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_call(&mut self, call: &'e Call<'t>) {
        match &call.sink {
            Some(_) if self.tracer.is_some() => return,
            Some(sink) => return self.run_sink(sink),
            None => {}
        }
        // In C, a function of this file may stand in for the package's, and have its name.
        if let Some(callee) = call.callee.filter(|_| call.target.is_some() && self.is_timed())
            && self.cx.front.harness.is_none()
        {
            let name = TracedValue::Global(self.cx.text(callee).into());
            self.record_use(callee.span(), &name, Access::Call, Vec::new());
        }
        let span = call.node.span();
        let Some(id) = call.target.filter(|&id| self.follows(id)) else {
            self.run_foreign_call(call);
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
        let mut frame =
            Frame { function: id, call: Some(span), guard: self.state.guard, invocation: None };
        let has_benchmark = function.times && self.tracer.is_none();
        let is_factory = has_benchmark && self.cx.front.harness.is_some();
        if has_benchmark && !is_factory {
            frame.invocation = self.start_benchmark(id, span, passed);
        }
        let is_idle = function.times || call.is_some_and(|call| call.is_statement);
        if is_idle && !is_factory && self.tracer.is_none() && !self.may_change_names(id, passed) {
            self.note_messages(id);
            return VARIES;
        }
        if self.frames.len() > limits::DEPTH {
            self.observed.exhausted_at.get_or_insert(span.start);
            return VARIES;
        }
        let invocation = is_factory.then(|| self.invocation(id, span, passed));
        self.frames.push(frame);
        self.bind_parameters(id, passed, call.is_some());
        let mut result = self.run_body(id);
        let declared =
            function.node.and_then(|node| self.cx.front.lower.result_type(self.cx, node));
        if declared.is_some() && result > VARIES {
            let mut returned = self.bindings[result].clone();
            returned.value = self.converted(declared, returned.value);
            result = self.keep(returned);
        }
        if let Some(mut made) = invocation.filter(|_| self.bindings[result].value.is_unknown()) {
            // The factory's variables still have the values that its benchmark will see.
            if let Some(&TracedValue::Function(benchmark)) =
                self.bindings[result].value.origin.as_deref()
            {
                made.timed = self.trace(benchmark, &[Passed::ANY], self.frames.len() - 1);
            }
            let value = Value::new(span, Content::Benchmark(Arc::new(made)));
            result = self.bind(span, (value, Notes::default()));
        }
        self.end_frame(id);
        result
    }

    fn may_change_names(&self, id: FunctionId, passed: &[Passed]) -> bool {
        let function = &self.cx.functions[id];
        let may_be_list = |argument: &Passed| {
            argument.binding.is_none_or(|binding| self.bindings[binding].value.ty() == Type::List)
        };
        function.prints_names
            || function.has_outer_state
            || !self.state.lines.is_empty()
            || passed.iter().any(may_be_list)
    }

    /// Without a harness, a name is printed and then its benchmark runs, or a function prints the
    /// name of its own timed code. Returns the invocation in the second case.
    fn start_benchmark(
        &mut self,
        id: FunctionId,
        span: Span,
        passed: &[Passed],
    ) -> Option<Arc<Invocation>> {
        let function = &self.cx.program.functions[id];
        let is_awaited = if function.prints_names {
            !function.timed.is_empty()
        } else {
            self.printed.last().is_some_and(|last| last.invocation.is_none())
        };
        if !is_awaited {
            return None;
        }
        let mut invocation = self.invocation(id, span, passed);
        if self.cx.front.language == Language::C {
            invocation.timed = self.trace(id, passed, 0);
        }
        let invocation = Some(Arc::new(invocation));
        if function.prints_names {
            return invocation;
        }
        self.printed.last_mut()?.invocation = invocation;
        None
    }

    pub(super) fn invocation(&self, id: FunctionId, call: Span, passed: &[Passed]) -> Invocation {
        let bindings = passed.iter().map(|argument| argument.binding.unwrap_or(VARIES));
        let values = bindings.clone().map(|binding| self.traced(&self.bindings[binding].value, 0));
        let fingerprints = bindings.map(|binding| self.fingerprint(binding)).collect();
        Invocation { function: id, call, values: values.collect(), fingerprints, timed: None }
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
        let result = self.run_body(id);
        self.end_frame(id);
        result
    }

    fn run_body(&mut self, id: FunctionId) -> BindingId {
        let (cx, program) = (self.cx, self.cx.program);
        let function = &program.functions[id];
        let outer = std::mem::take(&mut self.exits);
        let start = self.branch_point(function.span);
        self.run_steps(&function.steps);
        for &child in &function.children {
            if program.functions[child].is_entry && self.is_reached && self.follows(child) {
                self.call_function(child, program.functions[child].span, &[Passed::ANY], None);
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
        self.exits = outer;
        <[_; 1]>::try_from(results).map_or(VARIES, |[only]| only)
    }

    fn end_frame(&mut self, id: FunctionId) {
        let (program, function) = (self.cx.program, &self.cx.program.functions[id]);
        self.steps += function.variables.len() / 4 + function.children.len() / 4;
        for &variable in function.variables.iter().filter(|&&id| !program.variables[id].is_static) {
            self.state.slots.set(variable, UNSET);
        }
        self.frames.pop();
    }
}
