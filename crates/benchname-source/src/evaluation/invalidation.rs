//! Makes a list unknown as soon as code that is not followed may get hold of it.

use benchname_grammar::Span;

use super::evaluator::Evaluator;
use super::state::{BindingId, VARIES};
use super::value::{Content, Value};
use crate::program::expr::Expr;
use crate::program::{Call, LazyExpr, Maker, VariableId};

impl<'e, 't> Evaluator<'e, 't> {
    /// Makes a variable unknown, and the list that it holds.
    pub(super) fn invalidate_variable(&mut self, id: VariableId) {
        self.invalidate_binding(self.state.slots.get(id));
        self.state.slots.set(id, VARIES);
    }

    pub(super) fn invalidate_binding(&mut self, binding: BindingId) {
        if let Content::List(slot) = self.bindings[binding].value.content {
            self.invalidate(&Value::new(Span::default(), Content::List(slot)));
        }
    }

    /// Makes the elements of `value` unknown, if it is a list, and those of the lists in it.
    pub(super) fn invalidate(&mut self, value: &Value) {
        self.invalidate_nested(value);
        if let Content::List(slot) = value.content {
            self.state.slots.set(slot, VARIES);
        }
    }

    /// Invalidates the lists in `value`, as when code gets hold of any of its elements.
    pub(super) fn invalidate_nested(&mut self, value: &Value) {
        let bindings = |this: &Self, list: &Value| {
            Vec::from_iter(
                this.content_of(list).into_iter().flatten().map(|element| element.binding),
            )
        };
        let mut pending = bindings(self, value);
        while let Some(element) = pending.pop() {
            let inner = &self.bindings[element].value;
            self.steps += 1;
            if let Content::List(slot) = inner.content {
                pending.extend(bindings(self, inner));
                self.state.slots.set(slot, VARIES);
            }
        }
    }

    /// Invalidates the list that `expr` evaluates to.
    pub(super) fn invalidate_value_of(&mut self, expr: &Expr) {
        let (value, _) = self.noted(|this| this.eval(expr));
        self.invalidate(&value);
    }

    /// Runs a step that stores a value where it is not followed.
    pub(super) fn run_escape(&mut self, code: &LazyExpr<'t>) {
        if self.is_timed() || self.mentions_list(code.node.span()) {
            self.invalidate_value_of(self.cx.code(code));
        }
    }

    /// Invalidates the lists in an expression that is not followed, since its value may be any of
    /// them. The step of a call in it has dealt with that call's own operands.
    pub(super) fn invalidate_operands(&mut self, span: Span) {
        if !self.has_made_lists() {
            return;
        }
        let (program, function) = (self.cx.program, self.function());
        let mut lists = Vec::from_iter(self.results_in(span));
        let calls = program
            .calls_in(span)
            .filter(|call| call.function == function && span.covers(call.node.span()));
        let mut start = span.start;
        for call in calls.map(|call| call.node.span()).chain([Span::at(span.end)]) {
            lists.extend(self.bindings_in(Span::new(start, call.start.max(start))));
            start = start.max(call.end);
        }
        self.steps += 1 + program.identifiers_in(span).len() / 8;
        lists.into_iter().for_each(|binding| self.invalidate_binding(binding));
    }

    /// Invalidates the lists that `call` is given or is called on, unless it is known to read them.
    pub(super) fn invalidate_arguments(&mut self, call: &'e Call<'t>) {
        let cx = self.cx;
        if !cx.front.semantics.shares_lists
            || call.only_reads.get() == Some(&true)
            || !self.mentions_list(call.node.span())
        {
            return;
        }
        let only_reads = || {
            call.target.is_none() && (!self.is_opaque(call) || cx.front.lower.only_reads(cx, call))
        };
        if *call.only_reads.get_or_init(only_reads) {
            return;
        }
        if let Some(Maker::Array { shared, .. }) = self.maker(call) {
            if let Some(kept) = shared.and_then(|position| self.arguments(call).get(position)) {
                self.invalidate_value_of(&kept.expr);
            }
            return;
        }
        call.callee.into_iter().for_each(|callee| self.invalidate_operands(callee.span()));
        match self.arguments(call) {
            [] => self
                .invalidate_operands(Span::new(call.node.start_byte() + 1, call.node.end_byte())),
            arguments => {
                arguments.iter().for_each(|argument| self.invalidate_value_of(&argument.expr))
            }
        }
    }

    /// True if a variable or a followed call within `span` gives a list.
    fn mentions_list(&mut self, span: Span) -> bool {
        if !self.has_made_lists() {
            return false;
        }
        self.steps += self.cx.identifiers_in(span).len() / 8;
        let mut bindings = self.bindings_in(span).chain(self.results_in(span));
        bindings.any(|binding| matches!(self.bindings[binding].value.content, Content::List(_)))
    }

    fn has_made_lists(&self) -> bool {
        self.next_list > self.cx.variables.len()
    }

    /// The bindings of the variables within `span`. Those in a nested function are left out: that
    /// is either followed when it is called, or its variables count as captured.
    fn bindings_in(&self, span: Span) -> impl Iterator<Item = BindingId> {
        let function = self.function();
        let own = self.cx.identifiers_in(span).iter().filter(move |used| used.function == function);
        own.filter_map(|identifier| Some(self.state.slots.get(identifier.variable?)))
    }

    /// The bindings of the latest results of the followed calls within `span`.
    fn results_in(&self, span: Span) -> impl Iterator<Item = BindingId> {
        let followed = self.cx.calls_in(span).filter(|call| call.target.is_some());
        followed.filter_map(|call| self.results.get(&call.node.span()).copied())
    }
}
