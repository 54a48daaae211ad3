//! Makes unknown what code that is not followed may change. A list is forgotten as soon as such
//! code may get hold of it.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::evaluator::Evaluator;
use super::state::{BindingId, VARIES};
use super::value::{Content, Value};
use crate::program::expr::{Expr, Type};
use crate::program::{Call, Code, Definition, Step, StepKind, VariableId};

impl<'e, 't> Evaluator<'e, 't> {
    /// Makes a variable unknown, and the list that it holds.
    pub(super) fn forget(&mut self, id: VariableId) {
        self.forget_content_of(id);
        self.state.slots.set(id, VARIES);
    }

    pub(super) fn forget_content_of(&mut self, id: VariableId) {
        self.forget_content_in(self.state.slots.get(id));
    }

    /// Makes the content of a binding's value unknown, if that is a list.
    pub(super) fn forget_content_in(&mut self, binding: BindingId) {
        let value = &self.bindings[binding].value;
        if value.ty() == Type::List {
            self.forget_content(&value.clone());
        }
    }

    /// Makes the content of `value` unknown, if it is a list, and that of the lists in it.
    pub(super) fn forget_content(&mut self, value: &Value) {
        self.forget_elements_content(value);
        if let Content::List(slot) = value.content {
            self.state.slots.set(slot, VARIES);
        }
    }

    /// Makes the content of the lists in `value` unknown, as when code gets hold of any of them.
    pub(super) fn forget_elements_content(&mut self, value: &Value) {
        let mut pending = self.content_of(value).unwrap_or_default().to_vec();
        while let Some(element) = pending.pop() {
            let inner = &self.bindings[element.binding].value;
            self.steps += 1;
            if let Content::List(slot) = inner.content {
                pending.extend_from_slice(self.content_of(inner).unwrap_or_default());
                self.state.slots.set(slot, VARIES);
            }
        }
    }

    /// Makes the content of what `expr` gives unknown.
    pub(super) fn forget_list(&mut self, expr: &Expr) {
        let (value, _) = self.noted(|this| this.eval(expr));
        self.forget_content(&value);
    }

    /// Forgets the lists in an expression that is not followed, since its value may be any of them.
    /// The step of a call in it has dealt with the call's arguments.
    pub(super) fn forget_operands(&mut self, span: Span) {
        if !self.has_made_lists() {
            return;
        }
        let (program, mut start) = (self.cx.program, span.start);
        let calls = program.calls_in(span).map(|it| it.node.span());
        for call in calls.chain([Span::at(span.end)]) {
            let before = program.variables_in(Span::new(start, call.start.max(start)));
            self.steps += 1 + before.len() / 8;
            before.flatten().for_each(|it| self.forget_content_of(it));
            start = start.max(call.end);
        }
        self.forget_results(span);
    }

    /// Whether a variable or a followed call within `span` gives a list.
    fn mentions_list(&mut self, span: Span) -> bool {
        if !self.has_made_lists() {
            return false;
        }
        let variables = self.cx.program.variables_in(span);
        self.steps += variables.len() / 8;
        let held = variables.flatten().map(|it| self.state.slots.get(it));
        let is_list = |it: BindingId| matches!(self.bindings[it].value.content, Content::List(_));
        held.chain(self.results_in(span)).any(is_list)
    }

    fn has_made_lists(&self) -> bool {
        self.next_list > self.cx.variables.len()
    }

    /// The bindings of the latest results of the followed calls within `span`.
    fn results_in(&self, span: Span) -> impl Iterator<Item = BindingId> {
        let followed = self.cx.calls_in(span).filter(|it| it.target.is_some());
        followed.filter_map(|it| self.results.get(&it.node.span()).copied())
    }

    /// For a definition that is not followed: forgets the list that it stores, and one that it
    /// changes through a call, as `sizes()[0] = 1` does.
    pub(super) fn forget_lists_of(&mut self, definition: &Definition<'t>) {
        if self.is_exhausted() || !self.mentions_list(definition.span) {
            return;
        }
        if let Some(given) = definition.given {
            self.forget_list(&self.cx.lower(given));
        }
        let end = definition.given.map_or(definition.span.end, |it| it.start_byte());
        self.forget_results(Span::new(definition.span.start, end.max(definition.span.start)));
    }

    fn forget_results(&mut self, span: Span) {
        for result in Vec::from_iter(self.results_in(span)) {
            self.forget_content_in(result);
        }
    }

    /// Makes the lists unknown that `call` is given, unless it is known to leave them alone.
    pub(super) fn forget_arguments(&mut self, call: &'e Call<'t>) {
        let cx = self.cx;
        let keeps_lists = || {
            let ask = || cx.front.keeps_lists(cx, call);
            call.target.is_none() && *call.keeps_lists.get_or_init(ask)
        };
        if call.sink.is_some()
            || call.keeps_lists.get() == Some(&true)
            || !self.mentions_list(call.node.span())
            || keeps_lists()
        {
            return;
        }
        for argument in self.arguments(call) {
            self.forget_list(&argument.expr);
        }
    }

    fn forget_list_of(&mut self, code: &Code<'t>) {
        if self.mentions_list(code.node.span()) {
            self.forget_list(self.cx.code(code));
        }
    }

    /// Makes unknown all that `steps` may write, in the functions that they call too.
    pub(super) fn forget_writes(&mut self, steps: &'e [Step<'t>]) {
        let program = self.cx.program;
        let (mut pending, mut seen) = (vec![steps], FxHashSet::default());
        while let Some(steps) = pending.pop().filter(|_| !self.is_exhausted()) {
            let mut visit = |step: &'e Step<'t>| {
                self.steps += 1;
                let callee = match &step.kind {
                    StepKind::Write(index) => {
                        self.forget_lists_of(&program.definitions[*index]);
                        self.forget(program.definitions[*index].variable);
                        None
                    }
                    StepKind::Call(index) => {
                        self.forget_arguments(&program.calls[*index]);
                        program.calls[*index].target
                    }
                    StepKind::Loop(it) => {
                        it.items.iter().for_each(|items| self.forget_list_of(items));
                        it.callback
                    }
                    StepKind::Exit(_, Some(result)) => {
                        self.forget_list_of(result);
                        None
                    }
                    _ => None,
                };
                let callee = callee.filter(|&it| seen.insert(it));
                pending.extend(callee.map(|it| program.functions[it].steps.as_slice()));
            };
            steps.iter().for_each(|step| step.visit(&mut visit));
        }
    }
}
