//! Reads and writes variables.

use std::sync::Arc;

use benchname_grammar::{HOLE, Span};

use super::evaluator::Evaluator;
use super::state::{Binding, BindingId, UNSET, VARIES};
use super::text::{HoleKind, Origin, Place, Reference, Slot, Text};
use super::trace::TracedValue;
use super::value::{Content, Element, Value};
use crate::limits;
use crate::program::expr::{Expr, Kind, Style, Type};
use crate::program::number::{Number, Operation};
use crate::program::{Declared, Definition, Effect, FILE, Variable, VariableId};

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn read(&mut self, identifier: Span, id: Option<VariableId>) -> Value {
        let Some(id) = id else {
            let mut value = Value::hole(identifier, HoleKind::Undeclared, Type::Unknown);
            if self.tracks_origins() {
                value.origin = self.origin_of_name(identifier);
            }
            return self.named(value, identifier, false);
        };
        let variable = &self.cx.variables[id];
        let binding = if variable.is_constant {
            self.constant(variable, identifier)
        } else {
            self.current(id)
        };
        // The list gets an alias that is not tracked, so it is invalidated.
        if binding == VARIES {
            self.invalidate_binding(self.state.slots.get(id));
        }
        let mut value = self.follow(identifier, binding);
        if binding <= VARIES
            && self.tracks_origins()
            && self.cx.definitions_of(variable).all(|write| write.effect == Effect::Mutate)
            && (variable.owner == FILE || !variable.functions.is_empty())
        {
            value.origin = self.origin_of_name(identifier);
        }
        let definition = self.bindings[binding].definition;
        // The name depends on the calls that set this outer variable, so they count as its callers.
        let frame = self.bindings[binding].frame;
        if !variable.is_settled
            && !variable.is_constant
            && binding > VARIES
            && frame + 1 < self.frames.len()
        {
            self.notes.depend_on_call(Some(frame + 1));
        }
        let assigned = |kind| match kind {
            HoleKind::Expression if !self.cx.is_parameter(variable) => {
                HoleKind::Assigned(definition)
            }
            kind => kind,
        };
        if let Content::Text(text) = &mut value.content {
            // A Fortran buffer only converts a number to text, so the hole keeps the number's
            // label.
            let is_buffer = matches!(self.declared(id), Some(Declared::Character { .. }))
                && !text.references.is_empty();
            self.relabel(text, identifier, is_buffer, assigned);
        }
        (value.span, value.hole) = (identifier, assigned(value.hole));
        let value = self.as_declared(id, value, identifier);
        self.named(value, identifier, self.cx.is_parameter(variable))
    }

    /// Text that is just a hole or a derived value is labelled with the name of its variable.
    fn relabel(
        &self,
        text: &mut Text,
        identifier: Span,
        keeps_label: bool,
        kind: impl Fn(HoleKind) -> HoleKind,
    ) {
        let content = text.whole().trimmed(&text.string);
        if let Some(derived) = text.derived.first_mut().filter(|first| first.range.covers(content))
        {
            (derived.source, derived.kind) = (identifier, kind(derived.kind));
            derived.label = if keeps_label { derived.label } else { identifier };
            derived.inner_slots =
                text.slots.iter().filter(|slot| slot.range == derived.range).count();
            text.slots.retain(|slot| derived.range.covers(slot.range));
        } else if text.string[content].chars().eq([HOLE]) {
            text.slots.clear();
            for piece in &mut text.pieces {
                if let Origin::Hole(hole) = &mut piece.origin {
                    let hole = Arc::make_mut(hole);
                    (piece.source, hole.kind) = (identifier, kind(hole.kind));
                    if !keeps_label {
                        hole.label = self.label(identifier);
                    }
                }
            }
        }
    }

    /// Labels `value` as read from the variable at `identifier`.
    fn named(&self, mut value: Value, identifier: Span, is_parameter: bool) -> Value {
        let reference = Some(Reference { range: Span::default(), identifier, is_parameter });
        if let Content::Text(text) = &mut value.content {
            text.add_reference(reference);
        }
        Value { span: identifier, reference, ..value }
    }

    /// Converts `value` to the declared type of the variable at `identifier`, or of its elements.
    pub(super) fn as_declared(&mut self, id: VariableId, value: Value, identifier: Span) -> Value {
        match self.declared(id) {
            Some(Declared::Character { length, constant_length }) if value.ty() != Type::List => {
                let text = self.print(value);
                Value::text(identifier, self.fit(&text, length, constant_length, identifier))
            }
            declared => self.converted(declared, value),
        }
    }

    fn declared(&self, id: VariableId) -> Option<Declared> {
        let variable = &self.cx.variables[id];
        *variable.declared.get_or_init(|| self.cx.front.types?.declared(self.cx, variable))
    }

    /// Converts `value`, or the elements of a list, to a type other than Fortran's text.
    pub(super) fn converted(&mut self, declared: Option<Declared>, value: Value) -> Value {
        let (operation, ty) = match declared {
            Some(Declared::Integer(width)) => (Some(Operation::ToInteger(width)), Type::Integer),
            Some(Declared::Float(precision)) => (Some(Operation::ToFloat(precision)), Type::Number),
            Some(Declared::Opaque) => (None, Type::Unknown),
            Some(Declared::Unknown) => {
                self.invalidate(&value);
                return Value { content: Content::Unknown(Type::Unknown), ..value };
            }
            Some(Declared::Character { .. }) | None => return value,
        };
        let convert = |number: Number| operation?.apply(&[number], self.cx.front.semantics.power);
        let content = match value.content {
            Content::Number(number) => {
                convert(number).map_or(Content::Unknown(ty), Content::Number)
            }
            Content::List(_) => limits::with_stack(|| self.converted_list(declared, &value)),
            Content::Unknown(Type::Integer | Type::Number | Type::Unknown) => Content::Unknown(ty),
            // A character is a number too.
            Content::Text(_) if operation.is_some() => Content::Unknown(ty),
            other => other,
        };
        Value { content, ..value }
    }

    /// `list`, or a copy of it if any element has to be converted.
    fn converted_list(&mut self, declared: Option<Declared>, list: &Value) -> Content {
        let elements = self.content_of(list).filter(|_| !self.has_used(1));
        let Some(mut elements) = elements.map(<[_]>::to_vec) else {
            return Content::Unknown(Type::List);
        };
        self.steps += 1 + elements.len() / 8;
        let kept = self.bindings.len();
        for element in &mut elements {
            let old = &self.bindings[element.binding].value;
            let (number, is_list) = (old.number(), old.ty() == Type::List);
            if number.is_none() && !is_list {
                continue;
            }
            let value = self.converted(declared, old.clone());
            if is_list || value.number() != number {
                element.binding =
                    self.keep(Binding { value, ..self.bindings[element.binding].clone() });
            }
        }
        if self.bindings.len() == kept {
            return list.content.clone();
        }
        self.new_list(list.span, elements).content
    }

    /// The binding that a variable is sure to have here.
    pub(super) fn current(&self, id: VariableId) -> BindingId {
        let variable = &self.cx.variables[id];
        let id = self.state.slots.get(id);
        let binding = &self.bindings[id];
        let guard = &self.guards[self.state.guard];
        // A function with an unknown caller may run before or after any write to an outer variable.
        let mut known_calls = self.frames.iter().rev().scan(true, |is_known, frame| {
            std::mem::replace(is_known, *is_known && frame.call.is_some()).then_some(frame.function)
        });
        let is_timely =
            variable.is_settled || known_calls.any(|function| function == variable.owner);
        // An unknown condition may filter out some callers' values, such as an empty string.
        let is_guarded = self.frames.last().is_some_and(|frame| frame.guard != self.state.guard);
        let is_kept_out = guard.tested.contains(&id)
            || (guard.tests_iteration && binding.notes.is_of_iteration)
            || (is_guarded && binding.value.string() == Some(""));
        let is_sure = !variable.is_volatile
            && is_timely
            && !is_kept_out
            && !self.made_in_operands.contains(&id)
            && self.holds_until_traced(variable);
        if is_sure { id } else { VARIES }
    }

    /// A constant has the value of its last definition before the use, regardless of the caller. A
    /// definition in a branch applies only in that branch.
    fn constant(&mut self, variable: &Variable<'t>, identifier: Span) -> BindingId {
        let all = &variable.definitions;
        let before =
            all.partition_point(|&index| self.cx.definitions[index].span.end <= identifier.start);
        let index = match (before, all.len()) {
            _ if variable.is_volatile => return VARIES,
            (0, 2..) => return VARIES,
            // The use means an outer variable of the same name.
            (0, _) if variable.owner != FILE && !variable.is_hoisted => return VARIES,
            _ => all[before.saturating_sub(1)],
        };
        let definition = &self.cx.definitions[index];
        if definition.branch.is_some_and(|branch| !branch.covers(identifier))
            || self.active_constants.contains(&index)
        {
            return VARIES;
        }
        self.active_constants.push(index);
        let outer = std::mem::replace(&mut self.statement, definition.span.start);
        let binding = self.evaluate_definition(definition);
        self.statement = outer;
        self.active_constants.pop();
        binding
    }

    pub(super) fn value_of(&self, definition: &'e Definition<'t>) -> Option<&'e Expr> {
        definition.expr.get_or_init(|| self.cx.front.lower.define(self.cx, definition)).as_ref()
    }

    pub(super) fn evaluate_definition(&mut self, definition: &'e Definition<'t>) -> BindingId {
        let expr = self.value_of(definition);
        let unknown = Expr { span: definition.span, kind: Kind::Unknown(Type::Unknown) };
        let noted = self.noted(|this| this.eval(expr.unwrap_or(&unknown)));
        let binding = self.bind(definition.span, noted);
        self.bindings[binding].is_exclusive = !definition.is_operand;
        self.bindings[binding].concatenation = expr.and_then(concatenation);
        binding
    }

    /// Runs a definition.
    pub(super) fn write(&mut self, definition: &'e Definition<'t>) {
        let id = definition.variable;
        let binding = match definition.effect {
            Effect::Constant
                if self.cx.variables[id].is_constant || self.state.slots.get(id) != UNSET =>
            {
                return;
            }
            Effect::Constant | Effect::Assign => self.evaluate_definition(definition),
            Effect::Update => {
                let binding = self.evaluate_definition(definition);
                self.invalidate_variable(id);
                binding
            }
            Effect::Append => self.append(definition),
            Effect::Push if self.is_foreign_push(definition) => return,
            Effect::Push if self.push(definition).is_some() => return,
            Effect::Push => {
                self.value_of(definition)
                    .into_iter()
                    .for_each(|element| self.invalidate_value_of(element));
                return self.invalidate_variable(id);
            }
            Effect::Mutate => {
                self.record_assignment(definition);
                if self.bindings[self.state.slots.get(id)].value.origin.is_none() {
                    self.invalidate_variable(id);
                }
                return;
            }
            Effect::Parameter | Effect::Item | Effect::Change => {
                return self.invalidate_variable(id);
            }
        };
        self.set_variable(id, binding);
    }

    pub(super) fn set_variable(&mut self, id: VariableId, binding: BindingId) {
        let variable = &self.cx.variables[id];
        if self.cx.front.semantics.shares_lists && (variable.is_volatile || variable.is_captured) {
            self.invalidate_binding(binding);
        }
        self.state.slots.set(id, binding);
    }

    fn append(&mut self, definition: &'e Definition<'t>) -> BindingId {
        let Some(expr) = self.value_of(definition) else { return VARIES };
        let earlier = &self.bindings[self.current(definition.variable)];
        // If nothing lies between two statements, a fix may move an operand from one to the other.
        let between = self.cx.source.get(earlier.definition.end..definition.span.start);
        if between.is_some_and(|text| text.chars().all(|c| c.is_whitespace() || c == ';')) {
            self.statement = earlier.statement;
        }
        let (glue, operation) = self.cx.front.syntax.concatenation;
        let noted = self.noted(|this| {
            let identifier = definition.identifier.span();
            let old = this.follow(identifier, this.current(definition.variable));
            let mut values = [
                this.converted(
                    this.declared(definition.variable),
                    Value { span: identifier, ..old },
                ),
                this.eval(expr),
            ];
            if values.iter().all(|value| value.ty() != Type::Text) || values[0].ty() == Type::List {
                this.invalidate(&values[0]);
                return this.arithmetic(definition.span, operation, &values);
            }
            // C++ appends a number as a character.
            if this.cx.front.types.is_some() && values[1].ty().is_numeric() {
                values[1] = Value::unknown(expr.span, Type::Text);
            }
            let [mut text, more] = values.map(|value| this.print(value));
            this.steps += text.pieces.len() / 8 + text.len() / 256;
            let slot = this.slot(expr, Place { span: expr.span, cut: None }, Style::Listed(glue));
            this.append_operand(
                &mut text,
                expr,
                Slot { is_open: expr.is_spelled_out(), ..slot },
                more,
            );
            this.shorten(&mut text, definition.span);
            Value::text(definition.span, text)
        });
        let binding = self.bind(definition.span, noted);
        self.bindings[binding].is_exclusive = !definition.is_operand;
        binding
    }

    /// Runs a call of `push` that may be the method of a class. True if it is sure to be that.
    fn is_foreign_push(&mut self, definition: &'e Definition<'t>) -> bool {
        let origin = &self.bindings[self.state.slots.get(definition.variable)].value.origin;
        let is_instance = matches!(origin.as_deref(), Some(TracedValue::Returned(..)));
        if (is_instance || self.is_timed())
            && let Some(call) = self.cx.program.calls_in(definition.span).next()
        {
            self.run_foreign_call(call);
        }
        is_instance
    }

    /// Adds an element to a list that is known.
    fn push(&mut self, definition: &'e Definition<'t>) -> Option<()> {
        let expr = self.value_of(definition)?;
        let held = self.current(definition.variable);
        let list = self.bindings[held].value.clone();
        let Content::List(slot) = list.content else { return None };
        let mut elements =
            self.content_of(&list).filter(|elements| elements.len() < limits::ELEMENTS)?.to_vec();
        let (binding, _) = self.noted(|this| this.bind_element(expr.span, expr));
        if self.cx.front.semantics.converts_added_elements
            && elements.first().is_some_and(|first| !self.have_one_type(&[first.binding, binding]))
        {
            return None;
        }
        elements.push(Element { key: None, binding });
        let mut changed = self.bindings[held].clone();
        if !self.cx.front.semantics.shares_lists {
            changed.value.content = self.new_list(definition.span, elements).content;
        } else {
            self.set_elements(definition.span, slot, elements);
        }
        // The list now differs from its literal.
        changed.value.is_derived = true;
        let changed = self.keep(changed);
        self.set_variable(definition.variable, changed);
        Some(())
    }
}

/// The span of `expr`, if it joins a literal to other values with an operator.
pub(super) fn concatenation(expr: &Expr) -> Option<Span> {
    let Kind::Plus(_, operands) = &expr.kind else { return None };
    operands
        .iter()
        .any(|operand| matches!(operand.expr.kind, Kind::Literal(_)))
        .then_some(expr.span)
}
