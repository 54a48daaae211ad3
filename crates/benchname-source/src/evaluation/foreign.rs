//! Values that come from other files. Their content is unknown, but their origin is tracked: the
//! module, and the members and calls that lead from it to the value.

use std::sync::Arc;

use benchname_grammar::Span;

use super::evaluator::Evaluator;
use super::state::Notes;
use super::trace::{Access, TracedArray, TracedValue};
use super::value::{Content, Element, Value};
use crate::program::expr::{Expr, Kind, Type};
use crate::program::{Call, Effect, Maker, MakerInput, Variable};

/// The most members and calls that are tracked between a module and a value.
const LONGEST_CHAIN: usize = 8;
/// How deep the lists and objects in an argument are read.
const DEEPEST: usize = 3;
/// A longer list is not read.
const MOST_ELEMENTS: usize = 32;

impl<'e, 't> Evaluator<'e, 't> {
    /// JavaScript's benchmarks get their inputs from code that also builds their names.
    pub(super) fn tracks_origins(&self) -> bool {
        self.tracer.is_some() || self.cx.front.harness.is_some()
    }

    /// Runs a call that is not followed, and keeps the origin of its result.
    pub(super) fn run_foreign_call(&mut self, call: &'e Call<'t>) {
        let span = call.node.span();
        let result = if self.is_timed() {
            self.record_call(call)
        } else {
            let result = self.origin_of_result(call);
            self.invalidate_arguments(call);
            result
        };
        if let Some(origin) = result {
            let binding = self.bind(span, (Value::foreign(span, origin), Notes::default()));
            self.results.insert(span, binding);
        } else {
            self.results.remove(&span);
        }
    }

    fn origin_of_result(&mut self, call: &'e Call<'t>) -> Option<TracedValue> {
        if !self.tracks_origins() || call.target.is_some() || !self.is_opaque(call) {
            return None;
        }
        if let Some(maker) = self.maker(call) {
            return Some(made_by(maker, &self.traced_arguments(call)));
        }
        // Evaluating the callee could invalidate a list that the call only reads.
        let first = self.cx.variables_in(call.callee?.span()).next()?;
        let is_import = self.cx.variables[first].is_constant;
        if !is_import && self.bindings[self.state.slots.get(first)].value.origin.is_none() {
            return None;
        }
        let callee = self.traced_callee(call);
        // Only what the package's own functions are given says something about a benchmark.
        let is_local = matches!(callee.chain().last(), Some(TracedValue::Module(path)) if !path.starts_with('@'));
        let arguments = if is_local { self.traced_arguments(call) } else { Vec::new() };
        returned(callee, &arguments)
    }

    /// False for a call that the front end lowers to arithmetic or text.
    pub(super) fn is_opaque(&self, call: &Call<'t>) -> bool {
        let lower = || matches!(self.cx.lower(call.node).kind, Kind::Call | Kind::Unknown(_));
        *call.is_opaque.get_or_init(lower)
    }

    pub(super) fn maker(&self, call: &Call<'t>) -> Option<Maker> {
        *call.maker.get_or_init(|| self.cx.front.lower.maker(self.cx, call.callee?))
    }

    pub(super) fn traced_callee(&mut self, call: &'e Call<'t>) -> TracedValue {
        let Some(node) = call.callee else { return TracedValue::Unknown };
        let callee = call.callee_expr.get_or_init(|| self.cx.lower(node));
        let (value, _) = self.noted(|this| this.eval(callee));
        value.origin.map_or(TracedValue::Unknown, Arc::unwrap_or_clone)
    }

    /// The arguments of `call`, up to one that stands for any number of them.
    pub(super) fn traced_arguments(&mut self, call: &'e Call<'t>) -> Vec<TracedValue> {
        let mut values = Vec::new();
        for argument in self.arguments(call) {
            if argument.is_spread {
                values.push(TracedValue::Unknown);
                break;
            }
            values.push(self.traced_argument(&argument.expr));
        }
        values
    }

    fn traced_argument(&mut self, expr: &Expr) -> TracedValue {
        let (value, _) = self.noted(|this| this.eval(expr));
        let traced = self.traced(&value, 0);
        let Kind::Reference(Some(id)) = expr.kind else { return traced };
        let variable = &self.cx.variables[id];
        // A pointer has the type of its elements, and is volatile once it is passed on.
        let is_unset = variable.definitions.is_empty() && !variable.declarations.is_empty();
        if self.cx.front.types.is_some() && (variable.is_volatile || is_unset) {
            return self.declared_array(variable).unwrap_or(TracedValue::Unknown);
        }
        let mut writes = self.cx.definitions_of(variable);
        if traced == TracedValue::Unknown && writes.any(|write| write.effect == Effect::Update) {
            return TracedValue::Scalar;
        }
        traced
    }

    /// The array that a variable is declared as, or that is allocated for it.
    fn declared_array(&mut self, variable: &Variable<'t>) -> Option<TracedValue> {
        let length = self.cx.front.types?.array_length(self.cx, variable)?;
        // The length is evaluated later than the array was made.
        if !self.cx.variables_in(length.span).all(|id| self.cx.variables[id].is_settled) {
            return None;
        }
        let shape = vec![self.noted(|this| this.eval(&length)).0.number()?.as_float()];
        let array = TracedArray { shape, dtype: TracedValue::Unknown, order: TracedValue::Scalar };
        Some(TracedValue::Array(Arc::new(array)))
    }

    /// A copy of `value` that does not depend on the state. `depth` is how deep it lies in a list.
    pub(super) fn traced(&self, value: &Value, depth: usize) -> TracedValue {
        if let Some(origin) = &value.origin {
            // Arguments that hold arguments could nest without limit.
            let has_call = origin.chain().any(|link| matches!(link, TracedValue::Returned(..)));
            return if has_call { TracedValue::Unknown } else { (**origin).clone() };
        }
        match &value.content {
            Content::Number(number) => TracedValue::Number(number.as_float()),
            Content::Boolean(truth, _) => TracedValue::Boolean(*truth),
            Content::Text(text) if !text.has_holes() => {
                let literal = match &text.pieces[..] {
                    [only] if only.is_verbatim() => Some(self.input.written_span(only.source)),
                    _ => None,
                };
                TracedValue::Text(text.string.as_str().into(), literal)
            }
            Content::List(_) => match self.content_of(value) {
                Some(elements) if depth < DEEPEST && elements.len() <= MOST_ELEMENTS => {
                    self.traced_elements(elements, depth + 1)
                }
                _ => TracedValue::Unknown,
            },
            Content::Null => TracedValue::Scalar,
            _ if matches!(value.ty(), Type::Unknown | Type::List) => TracedValue::Unknown,
            _ => TracedValue::Scalar,
        }
    }

    fn traced_elements(&self, elements: &[Element], depth: usize) -> TracedValue {
        let values = elements
            .iter()
            .map(|element| self.traced(&self.bindings[element.binding].value, depth));
        if elements.iter().all(|element| element.key.is_none()) {
            return TracedValue::List(values.collect());
        }
        let keys = elements.iter().map(|element| element.key.clone().unwrap_or_default());
        TracedValue::Object(keys.zip(values).collect())
    }

    /// The origin of a variable that nothing is assigned to: a function, or a name from elsewhere.
    pub(super) fn origin_of_name(&self, identifier: Span) -> Option<Arc<TracedValue>> {
        let variable = self.cx.variable(identifier);
        let origin = match variable.map(|variable| &variable.functions[..]) {
            None | Some([]) => TracedValue::Global(self.cx.source[identifier].into()),
            Some(&[only]) => TracedValue::Function(only),
            Some(_) => return None,
        };
        Some(Arc::new(origin))
    }

    /// The member `name` of `owner`, whose content is not known.
    pub(super) fn foreign_member(&mut self, span: Span, owner: &Value, name: &str) -> Value {
        let origin = match &owner.origin {
            Some(origin) if name == "default" => return Value::foreign(span, (**origin).clone()),
            Some(origin) if origin.chain().count() < LONGEST_CHAIN => origin.clone(),
            _ if self.is_timed() => Arc::new(TracedValue::Unknown),
            _ => return Value::unknown(span, Type::Unknown),
        };
        let member = TracedValue::Member(origin, name.into());
        self.record_use(span, &member, Access::Read, Vec::new());
        Value::foreign(span, member)
    }

    /// The origin of any one of `elements`, if one function returned them all.
    pub(super) fn common_origin(&self, elements: &[Element]) -> Option<Arc<TracedValue>> {
        let mut callees = elements.iter().map(|element| {
            match self.bindings[element.binding].value.origin.as_deref() {
                Some(TracedValue::Returned(callee, _)) => Some(callee),
                _ => None,
            }
        });
        let first = callees.next()??;
        if !callees.all(|callee| callee == Some(first)) {
            return None;
        }
        Some(Arc::new(TracedValue::Returned(first.clone(), [TracedValue::Unknown].into())))
    }
}

pub(super) fn returned(callee: TracedValue, arguments: &[TracedValue]) -> Option<TracedValue> {
    if callee == TracedValue::Unknown || callee.chain().count() >= LONGEST_CHAIN {
        return None;
    }
    Some(TracedValue::Returned(Arc::new(callee), arguments.into()))
}

pub(super) fn made_by(maker: Maker, arguments: &[TracedValue]) -> TracedValue {
    let Maker::Array { size, dtype, order, .. } = maker else { return TracedValue::Scalar };
    let size = input(size, "shape", arguments);
    let shape = size.number().map(|length| vec![length]).or_else(|| size.numbers());
    TracedValue::Array(Arc::new(TracedArray {
        shape: shape.unwrap_or_default(),
        dtype: input(dtype, "dtype", arguments),
        order: input(order, "order", arguments),
    }))
}

/// What a maker is told about one property of its array. `key` is the name of that option.
fn input(input: MakerInput, key: &str, arguments: &[TracedValue]) -> TracedValue {
    let value = match input {
        MakerInput::None => return TracedValue::Scalar,
        MakerInput::Fixed(word) => return TracedValue::Text(word.into(), None),
        MakerInput::Argument(position) => arguments.get(position),
        MakerInput::Option => arguments.last().and_then(|options| options.get(key)),
    };
    match value {
        Some(TracedValue::Scalar) | None => TracedValue::Unknown,
        Some(value) => value.clone(),
    }
}
