//! Lists and objects. Their elements are in a slot of the state, which all their aliases share.

use benchname_grammar::Span;

use super::evaluator::Evaluator;
use super::state::{BindingId, Notes, VARIES};
use super::text::{Derived, Hole, HoleKind, Origin, Text};
use super::value::{Content, Element, Value};
use crate::limits;
use crate::program::VariableId;
use crate::program::expr::{Expr, Kind, Operand, Style, Type};
use crate::program::number::{Number, Operation, Width};

impl Evaluator<'_, '_> {
    pub(super) fn list(&mut self, span: Span, operands: &[Operand]) -> Value {
        let elements = operands.iter().map(|operand| {
            let key = operand
                .keyword
                .map(|keyword| self.cx.source[keyword].trim_matches(['\'', '"']).to_owned());
            Element { key, binding: self.bind_element(operand.place, &operand.expr) }
        });
        let elements = elements.collect();
        self.new_list(span, elements)
    }

    /// `list`, if none of its elements may be a list.
    pub(super) fn flat(&mut self, span: Span, list: &Expr) -> Value {
        let list = self.eval(list);
        let is_single = |element: &Element| {
            !matches!(self.bindings[element.binding].value.ty(), Type::List | Type::Unknown)
        };
        let is_flat = self.content_of(&list).is_some_and(|elements| elements.iter().all(is_single));
        if is_flat { list } else { Value::unknown(span, Type::List) }
    }

    /// `list`, if none of its elements is converted to the type of another.
    pub(super) fn uniform(&mut self, span: Span, list: &Expr) -> Value {
        let list = self.eval(list);
        let elements = self.content_of(&list).into_iter().flatten();
        if self.have_one_type(&Vec::from_iter(elements.map(|element| element.binding))) {
            return list;
        }
        self.invalidate_nested(&list);
        Value::unknown(span, Type::List)
    }

    /// True if the values are of one type, apart from text, which prints the same in any list.
    pub(super) fn have_one_type(&mut self, bindings: &[BindingId]) -> bool {
        let mut typed = bindings.iter().filter(|&&id| self.bindings[id].value.ty() != Type::Text);
        let Some(&first) = typed.next() else { return true };
        let mut pending: Vec<_> = typed.map(|&other| (first, other)).collect();
        while let Some((a, b)) = pending.pop() {
            let (a, b) = (&self.bindings[a].value, &self.bindings[b].value);
            self.steps += 1;
            if a.ty() != b.ty() || self.has_used(1) {
                return false;
            }
            if a.ty() == Type::List {
                let (Some(a), Some(b)) = (self.content_of(a), self.content_of(b)) else {
                    return false;
                };
                pending.extend(a.iter().zip(b).map(|(a, b)| (a.binding, b.binding)));
            }
        }
        true
    }

    /// `list`, with unknown elements added until it has `size` of them.
    pub(super) fn sized(&mut self, span: Span, list: &Expr, size: &Expr) -> Value {
        let size = self.indirectly(|this| this.eval(size)).number().and_then(Number::as_integer);
        let size = size.and_then(|size| usize::try_from(size).ok());
        let list = self.eval(list);
        match (self.content_of(&list), size) {
            (Some(elements), Some(size @ ..=limits::ELEMENTS)) => {
                let mut elements = elements.to_vec();
                elements.resize(size, Element { key: None, binding: VARIES });
                self.new_list(span, elements)
            }
            _ => Value::unknown(span, Type::List),
        }
    }

    pub(super) fn bind_element(&mut self, place: Span, expr: &Expr) -> BindingId {
        let noted = self.noted(|this| this.eval(expr));
        self.notes.is_of_iteration |= noted.1.is_of_iteration;
        self.bind(place, noted)
    }

    pub(super) fn new_list(&mut self, span: Span, elements: Vec<Element>) -> Value {
        self.next_list += 1;
        self.set_elements(span, self.next_list, elements);
        Value::new(span, Content::List(self.next_list))
    }

    pub(super) fn set_elements(&mut self, span: Span, slot: usize, elements: Vec<Element>) {
        self.steps += elements.len() / 8;
        let content = (Value::new(span, Content::Elements(elements)), Notes::default());
        let binding = self.bind(span, content);
        self.state.slots.set(slot, binding);
    }

    /// A list whose elements are computed, and not literals.
    fn derived_list(&mut self, span: Span, values: Vec<Value>) -> Value {
        self.steps += values.len();
        let element =
            |value| Element { key: None, binding: self.bind(span, (value, Notes::default())) };
        let elements = values.into_iter().map(element).collect();
        self.new_list(span, elements).derived(span)
    }

    /// The elements or members of `value`, if they are known.
    pub(super) fn content_of(&self, value: &Value) -> Option<&[Element]> {
        let Content::List(slot) = value.content else { return None };
        match &self.bindings[self.state.slots.get(slot)].value.content {
            Content::Elements(elements) => Some(elements),
            _ => None,
        }
    }

    /// The bindings of the elements of `value`, if it is a list that is known.
    pub(super) fn elements(&self, value: &Value) -> Option<Vec<BindingId>> {
        self.content_of(value)?
            .iter()
            .map(|element| element.key.is_none().then_some(element.binding))
            .collect()
    }

    pub(super) fn range(
        &mut self,
        span: Span,
        ends: [&Expr; 2],
        step: Option<&Expr>,
        has_end: bool,
    ) -> Value {
        let [start, end] = ends.map(|end| self.eval(end).number());
        let step =
            step.map_or(Some(Number::Integer(1, Width::Small)), |step| self.eval(step).number());
        let numbers = match (start, end, step) {
            (Some(start), Some(end), Some(step)) => numbers_in_range([start, end, step], has_end),
            _ => None,
        };
        let Some(numbers) = numbers else { return Value::unknown(span, Type::List) };
        let values =
            numbers.into_iter().map(|number| Value::computed(span, Some(number), Type::Number));
        self.derived_list(span, values.collect())
    }

    pub(super) fn map(
        &mut self,
        span: Span,
        variable: VariableId,
        items: &Expr,
        body: &Expr,
    ) -> Value {
        let list = self.eval(items);
        let Some(items) = self.elements(&list) else {
            self.invalidate_nested(&list);
            self.invalidate_operands(body.span);
            return Value::unknown(span, Type::List);
        };
        let mut elements = Vec::new();
        for item in items {
            let copy = self.keep(self.bindings[item].clone());
            self.set_variable(variable, copy);
            elements.push(Element { key: None, binding: self.bind_element(body.span, body) });
        }
        self.state.slots.set(variable, VARIES);
        self.new_list(span, elements).derived(span)
    }

    pub(super) fn length(&mut self, span: Span, list: &Expr) -> Value {
        let value = self.eval(list);
        let width = self.cx.front.semantics.integer_width;
        let number = |count: usize| Number::integer(count.try_into().ok()?, width);
        match (self.elements(&value), &value.content) {
            (Some(elements), _) => {
                // An empty list is usually filled later.
                let is_derived = value.is_derived || elements.is_empty();
                Value { is_derived, ..Value::computed(span, number(elements.len()), Type::Integer) }
            }
            (_, Content::Text(text)) => {
                let count = value.string().filter(|text| text.is_ascii()).map(|_| text.len());
                Value::computed(span, count.and_then(number), Type::Integer)
            }
            // An object's own `length` may be anything.
            _ => match self.content_of(&value).and_then(|members| member(members, "length")) {
                Some(binding) => self.follow(span, binding).derived(span),
                None => self.foreign_member(span, &value, "length"),
            },
        }
    }

    pub(super) fn element(&mut self, span: Span, list: &Expr, index: &Expr, first: i64) -> Value {
        let index = self.indirectly(|this| this.eval(index));
        let whole = self.eval(list);
        let Some(elements) = self.content_of(&whole) else {
            let value = match index.string() {
                Some(name) => self.foreign_member(span, &whole, name),
                None => Value::unknown(span, Type::Unknown),
            };
            return self.looked_up(span, value);
        };
        let position = index
            .number()
            .and_then(Number::as_integer)
            .and_then(|index| usize::try_from(index.checked_sub(first)?).ok());
        let binding = match (index.string(), position.and_then(|at| elements.get(at))) {
            (Some(key), _) => member(elements, key),
            (None, Some(Element { key: None, binding })) => Some(*binding),
            _ => None,
        };
        // The only element of a list does not vary with the index.
        let is_only = elements.len() == 1 && position.is_some();
        let Some(binding) = binding else {
            let mut value = Value::unknown(span, Type::Unknown);
            if index.is_unknown() {
                value.origin = self.common_origin(elements);
            }
            self.invalidate_nested(&whole);
            return self.looked_up(span, value);
        };
        let mut value = self.follow(span, binding);
        if let Kind::Reference(Some(variable)) = list.kind {
            value = self.as_declared(variable, value, list.span);
        }
        if is_only && !whole.is_derived { value } else { self.looked_up(span, value) }
    }

    pub(super) fn reduce(&mut self, span: Span, operation: Operation, list: &Expr) -> Value {
        let list = self.eval(list);
        let values = self.elements(&list).map(|all| {
            all.into_iter().map(|binding| self.follow(span, binding)).collect::<Vec<_>>()
        });
        match values {
            Some(values) => self.arithmetic(span, operation, &values),
            None => Value::unknown(span, Type::Number),
        }
    }

    pub(super) fn elementwise(
        &mut self,
        span: Span,
        operation: Operation,
        values: Vec<Value>,
    ) -> Value {
        let mut lists = (0..values.len()).filter(|&at| values[at].ty() == Type::List);
        let (Some(at), other) = (lists.next(), lists.next()) else {
            return self.arithmetic(span, operation, &values);
        };
        let Some(elements) = self.elements(&values[at]).filter(|_| other.is_none()) else {
            return Value::unknown(span, Type::List);
        };
        let results = elements.into_iter().map(|element| {
            let mut operands = values.clone();
            operands[at] = self.bindings[element].value.clone();
            self.arithmetic(span, operation, &operands)
        });
        let results = results.collect();
        self.derived_list(span, results)
    }

    pub(super) fn join_list(&mut self, span: Span, list: &Expr, separator: &Expr) -> Text {
        let glue = self.text(separator);
        let written = glue.locate(glue.whole()).filter(|_| !glue.has_holes());
        self.notes.joints.extend(written);
        if let Some(operands) = self.written_elements(list) {
            return self.concat(operands, Style::Listed(","), Some(&glue), Vec::new());
        }
        let value = self.eval(list);
        let separator = written.map(|written| (glue.string.clone(), written));
        let Some(elements) = self.elements(&value) else {
            return Text::hole(
                span,
                Hole { separator, ..self.describe(span, HoleKind::Expression) },
            );
        };
        let mut text = self.joined(list.span, &elements, &glue);
        if value.is_derived || elements.is_empty() {
            text.mark_derived(Derived { separator, ..Derived::new(span, HoleKind::Expression) });
        }
        text
    }

    /// The elements of `list`, if it is written out and each prints as it would alone.
    fn written_elements<'x>(&mut self, list: &'x Expr) -> Option<&'x [Operand]> {
        match &list.kind {
            Kind::List(operands) if operands.iter().all(|operand| operand.keyword.is_none()) => {
                Some(operands)
            }
            Kind::Uniform(inner) if !self.noted(|this| this.eval(list)).0.is_unknown() => {
                self.written_elements(inner)
            }
            _ => None,
        }
    }

    fn joined(&mut self, span: Span, elements: &[BindingId], glue: &Text) -> Text {
        let mut text = Text::with_room(2 * elements.len());
        for (index, &element) in elements.iter().enumerate() {
            if text.len() > limits::NAME_LENGTH {
                break;
            }
            if index > 0 {
                text.append_slice(glue, glue.whole());
            }
            let value = self.follow(span, element);
            text.append(self.print(value));
        }
        self.steps += elements.len();
        text
    }

    /// The text of the list in `slot`, in a language that prints just its elements.
    pub(super) fn print_list(&mut self, span: Span, slot: usize) -> Option<Text> {
        let glue = Text::of(self.cx.front.semantics.list_separator?, span, Origin::Computed);
        let elements = self.elements(&Value::new(span, Content::List(slot)))?;
        let is_flat =
            elements.iter().all(|&binding| self.bindings[binding].value.ty() != Type::List);
        is_flat.then(|| self.joined(span, &elements, &glue))
    }
}

/// The numbers of a range, if they are whole and not too many.
fn numbers_in_range([start, end, step]: [Number; 3], has_end: bool) -> Option<Vec<Number>> {
    let (first, last, stride) = (start.as_integer()?, end.as_integer()?, step.as_integer()?);
    let last = last.checked_sub(if has_end { 0 } else { stride.signum() })?;
    let is_empty = if stride > 0 { last < first } else { last > first };
    let strides = last.checked_sub(first)?.checked_div(stride)?;
    if is_empty {
        // R counts down where the others have an empty range, so that is not followed.
        return (!has_end).then(Vec::new);
    }
    if usize::try_from(strides).ok()? >= limits::ELEMENTS {
        return None;
    }
    let typed = start.promoted(end)?.promoted(step)?;
    let number = |index: i64| {
        let value = first.checked_add(index.checked_mul(stride)?)?;
        Number::Integer(value, Width::Small).promoted(typed)
    };
    (0..=strides).map(number).collect()
}

/// The member with this key, if there is just one. The languages differ on which of two counts.
fn member(members: &[Element], key: &str) -> Option<BindingId> {
    let mut found = members.iter().filter(|element| element.key.as_deref() == Some(key));
    match (found.next(), found.next()) {
        (Some(only), None) => Some(only.binding),
        _ => None,
    }
}
