//! Evaluates the expressions of every language.

use std::cmp::Ordering;

use benchname_grammar::{HOLE, Span};

use super::evaluator::Evaluator;
use super::flaw::{BlankCause, Flaw, FlawKind, Limit};
use super::padding;
use super::state::VARIES;
use super::text::{HoleKind, Origin, Place, Slot, Text};
use super::trace::TracedValue;
use super::value::{Content, Value};
use crate::limits;
use crate::program::OWN_PACKAGE;
use crate::program::expr::{Expr, Kind, Operand, Style, Type};
use crate::program::number::{Number, Operation};
use crate::syntax::formats::Dialect;

/// The bytes that the longest integer prints as. A hole in a buffer is given as many.
const LONGEST_INTEGER: usize = 20;

impl Evaluator<'_, '_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Value {
        let span = expr.span;
        if self.depth >= limits::DEPTH || self.steps > self.expression_ends_at {
            return Value::text(span, self.past(Limit::Depth, span));
        }
        self.depth += 1;
        let mut value = limits::with_stack(|| self.fold(expr));
        self.depth -= 1;
        self.steps += 1;
        if let Content::Text(text) = &mut value.content {
            self.steps += text.parts() / 8 + text.len() / 256;
            self.shorten(text, span);
        }
        value
    }

    pub(super) fn text(&mut self, expr: &Expr) -> Text {
        let value = self.eval(expr);
        self.print(value)
    }

    fn fold(&mut self, expr: &Expr) -> Value {
        let span = expr.span;
        let text = match &expr.kind {
            Kind::Literal(literal) => Text::literal(literal),
            Kind::Implied(text) => Text::of(text, span, Origin::Computed),
            Kind::Separator { function, removal } => {
                let remedy = removal.text.trim_start_matches([',', ' ']).to_owned();
                let cause = BlankCause::Separator { function: self.label(*function), remedy };
                padding::blanks(
                    1,
                    Flaw::new(FlawKind::Blank(cause), *function).fixed(removal.clone()),
                )
            }
            Kind::Package(path) => match (self.cx.package_names)(path) {
                Some(name) => Text::of(name.replace(HOLE, ""), span, Origin::Package),
                None => self.hole(span, HoleKind::Package),
            },
            Kind::OwnPackage(fallback) => match ((self.cx.package_names)(OWN_PACKAGE), fallback) {
                (Some(name), _) => Text::of(name.replace(HOLE, ""), span, Origin::Package),
                (None, Some(fallback)) => self.text(fallback),
                (None, None) => self.hole(span, HoleKind::Package),
            },
            Kind::Concat { operands, style, separator } => {
                let separator = separator.as_ref().map(|expr| self.text(expr));
                self.concat(operands, *style, separator.as_ref(), Vec::new())
            }
            Kind::Format { dialect: Dialect::Fortran, template, arguments } => {
                self.descriptors(template, arguments)
            }
            Kind::Formatted(value, specifier) => self.formatted(value, specifier),
            Kind::Bounded { text, size } => self.bounded(text, size),
            Kind::Join { list, separator } => self.join_list(span, list, separator),
            Kind::Stringify(inner) => self.text(inner),
            Kind::TrimEnd(inner) => padding::trim_end(&self.text(inner)),
            Kind::AdjustLeft(inner) => padding::adjust_left(&self.text(inner)),
            Kind::TooDeep => self.past(Limit::Depth, span),
            _ => return self.fold_other(expr),
        };
        Value::text(span, text)
    }

    /// Evaluates the kinds of expression whose value may not be text.
    fn fold_other(&mut self, expr: &Expr) -> Value {
        let span = expr.span;
        let boolean = |truth: Option<bool>| {
            let content = truth
                .map_or(Content::Unknown(Type::Boolean), |truth| Content::Boolean(truth, None));
            Value::new(span, content).derived(span)
        };
        match &expr.kind {
            Kind::Number(number) => Value::new(span, Content::Number(*number)),
            Kind::Boolean(truth) => Value::new(span, Content::Boolean(*truth, Some(span))),
            Kind::Null => Value::new(span, Content::Null),
            Kind::Stream { is_stdout } => {
                Value::new(span, Content::Stream { is_stdout: *is_stdout })
            }
            Kind::Reference(variable) => self.read(span, *variable),
            Kind::Module(path) => Value::foreign(span, TracedValue::Module(path.clone())),
            Kind::Function(id) => Value::foreign(span, TracedValue::Function(*id)),
            Kind::UndeclaredPackage => {
                Value::hole(span, HoleKind::UndeclaredPackage, Type::Unknown)
            }
            Kind::Plus(operation, operands) => self.plus(span, *operation, operands),
            Kind::Format { dialect, template, arguments } => {
                self.format(span, *dialect, template, arguments)
            }
            Kind::List(operands) => self.list(span, operands),
            Kind::Flat(list) => self.flat(span, list),
            Kind::Uniform(list) => self.uniform(span, list),
            Kind::Sized { list, size } => self.sized(span, list, size),
            Kind::Range { start, end, step, has_end } => {
                self.indirectly(|this| this.range(span, [start, end], step.as_deref(), *has_end))
            }
            Kind::Map { variable, items, body } => self.map(span, *variable, items, body),
            Kind::Length(list) => self.indirectly(|this| this.length(span, list)),
            Kind::Element { list, index, first } => self.element(span, list, index, *first),
            Kind::Arithmetic(operation, operands) => {
                let values = self.operands(operands);
                self.arithmetic(span, *operation, &values)
            }
            Kind::Elementwise(operation, operands) => {
                let values = self.operands(operands);
                self.elementwise(span, *operation, values)
            }
            Kind::Reduce(operation, list) => {
                self.indirectly(|this| this.reduce(span, *operation, list))
            }
            Kind::Compare(accepted, sides) => {
                let values = self.operands(&**sides);
                boolean(compare(accepted, &values[0], &values[1]))
            }
            Kind::Not(inner) => boolean(self.truth(inner).map(|truth| !truth)),
            Kind::Conditional(parts) => self.conditional(span, parts),
            Kind::Call => {
                let binding = self.results.get(&span).copied().unwrap_or(VARIES);
                let value = self.follow(span, binding);
                // Even an unknown result belongs to the iteration that the arguments belong to.
                self.depend_on_variables_in(span);
                self.looked_up(span, value)
            }
            Kind::Unknown(ty) => {
                if matches!(ty, Type::Unknown | Type::List) {
                    self.invalidate_operands(span);
                }
                Value::unknown(span, *ty)
            }
            _ => Value::unknown(span, Type::Text),
        }
    }

    pub(super) fn depend_on_variables_in(&mut self, span: Span) {
        let program = self.cx.program;
        if self.iterated_loops > 0 {
            self.steps += program.identifiers_in(span).len() / 8;
            program
                .variables_in(span)
                .for_each(|id| self.depend_on_iteration(self.state.slots.get(id)));
        }
    }

    /// `value` as the result of the look-up or call at `span`.
    pub(super) fn looked_up(&mut self, span: Span, value: Value) -> Value {
        let value = value.derived(span);
        // Only known text can be edited where it is written.
        if !matches!(value.content, Content::Text(_) | Content::List(_)) {
            self.notes.reads.retain(|read| !span.covers(read.0));
        }
        value
    }

    fn operands(&mut self, operands: &[Expr]) -> Vec<Value> {
        self.indirectly(|this| operands.iter().map(|operand| this.eval(operand)).collect())
    }

    /// Whether `test` holds, if that is known.
    pub(super) fn truth(&mut self, test: &Expr) -> Option<bool> {
        match self.indirectly(|this| this.eval(test)).content {
            Content::Boolean(truth, _) => Some(truth),
            Content::Number(number) => Some(number.as_float() != 0.0),
            Content::Null => Some(false),
            Content::Text(text) if text.string.is_empty() => {
                Some(!self.cx.front.semantics.is_empty_text_false)
            }
            Content::Text(text) => text.string.contains(|c| c != HOLE).then_some(true),
            _ => None,
        }
    }

    fn conditional(&mut self, span: Span, [test, then, otherwise]: &[Expr; 3]) -> Value {
        let Some(truth) = self.truth(test) else {
            // The result may be either, so a change to it may be a change to either.
            for branch in [then, otherwise] {
                let value = self.indirectly(|this| this.eval(branch));
                self.invalidate(&value);
            }
            return Value::unknown(span, Type::Unknown);
        };
        let (taken, other) = if truth { (then, otherwise) } else { (otherwise, then) };
        let value = self.eval(taken);
        // With declared types, the result has the type that both branches are converted to.
        if let Some(number) = value.number().filter(|_| self.cx.front.types.is_some()) {
            let other = self.indirectly(|this| this.eval(other)).number();
            let promoted = other.and_then(|other| number.promoted(other));
            return self.looked_up(span, Value::computed(span, promoted, Type::Number));
        }
        self.looked_up(span, value)
    }

    pub(super) fn arithmetic(
        &mut self,
        span: Span,
        operation: Operation,
        values: &[Value],
    ) -> Value {
        let numbers: Option<Vec<Number>> = values.iter().map(Value::number).collect();
        // Python adds and repeats lists, and the result shares their elements.
        values.iter().for_each(|value| self.invalidate_nested(value));
        let ty = match numbers {
            None if operation
                .gives_integer(values.iter().all(|value| value.ty() == Type::Integer)) =>
            {
                Type::Integer
            }
            // Python and Julia repeat strings and lists with the same operators.
            None if !values.iter().all(|value| value.ty().is_numeric()) => Type::Unknown,
            _ => Type::Number,
        };
        let result =
            numbers.and_then(|numbers| operation.apply(&numbers, self.cx.front.semantics.power));
        Value::computed(span, result, ty)
    }

    /// `known` has the values of the first operands, where those are evaluated already.
    pub(super) fn concat(
        &mut self,
        operands: &[Operand],
        style: Style,
        separator: Option<&Text>,
        known: Vec<Value>,
    ) -> Text {
        let places: Vec<_> = operands.iter().map(|operand| operand.place).collect();
        let mut known = known.into_iter();
        let mut text = Text::default();
        for (index, operand) in operands.iter().enumerate() {
            if text.len() > limits::NAME_LENGTH {
                break;
            }
            if let Some(separator) = separator.filter(|_| index > 0) {
                text.append(separator.clone());
            }
            let value = known.next().unwrap_or_else(|| self.eval(&operand.expr));
            if matches!(style, Style::Listed(_)) && !matches!(operand.expr.kind, Kind::Literal(_)) {
                *self.observed.integers.entry(operand.place).or_insert(true) &= value.is_whole();
            }
            let place = match style {
                Style::Listed(_) => Place::in_list(&places, index),
                _ => Place { span: operand.place, cut: Some(operand.place) },
            };
            let is_open = style == Style::Fixed || operand.expr.is_spelled_out();
            let slot = Slot { is_open, ..self.slot(&operand.expr, place, style) };
            let printed = self.print(value);
            self.append_operand(&mut text, &operand.expr, slot, printed);
        }
        text
    }

    /// Appends what the operand `expr` prints, with its `slot`.
    pub(super) fn append_operand(
        &mut self,
        text: &mut Text,
        expr: &Expr,
        slot: Slot,
        printed: Text,
    ) {
        if !slot.is_open && !expr.is_plain() && printed.has_holes() {
            self.unknown_operands.insert(slot.expression);
        }
        text.slots.push(Slot { range: printed.whole().shifted(text.len()), ..slot });
        text.append(printed);
    }

    pub(super) fn slot(&self, operand: &Expr, place: Place, style: Style) -> Slot {
        Slot {
            range: Span::default(),
            place,
            companion: None,
            expression: operand.span,
            style,
            statement: self.statement,
            is_open: false,
            is_movable: operand.is_plain() || operand.is_pure(),
        }
    }

    fn plus(&mut self, span: Span, operation: Operation, operands: &[Operand]) -> Value {
        let style = Style::Listed(self.cx.front.syntax.concatenation.0);
        let mut values: Vec<Value> = Vec::new();
        for operand in operands {
            if values.last().is_none_or(|value| value.ty() != Type::Text) {
                values.push(self.eval(&operand.expr));
            }
        }
        if values.last().is_none_or(|value| value.ty() != Type::Text) {
            let sum = self.arithmetic(span, operation, &values);
            return self.looked_up(span, sum);
        }
        let added = values.len() - 1;
        let most = self.observed.summands.entry(span).or_default();
        *most = added.max(*most);
        if added < 2 {
            return Value::text(span, self.concat(operands, style, None, values));
        }
        let rest = values.split_off(added);
        let sum =
            self.arithmetic(operands[0].place.hull(operands[added - 1].place), operation, &values);
        let mut text = self.print(sum);
        text.append(self.concat(&operands[added..], style, None, rest));
        Value::text(span, text)
    }

    /// What `snprintf` writes into `size` bytes.
    fn bounded(&mut self, text: &Expr, size: &Expr) -> Text {
        let size = self.indirectly(|this| this.eval(size)).number().and_then(Number::as_integer);
        let whole = self.text(text);
        let room = size.and_then(|size| usize::try_from(size).ok()?.checked_sub(1));
        let Some(room) = room else { return self.hole(text.span, HoleKind::Expression) };
        let holes = whole.string.matches(HOLE).count();
        if whole.len() + holes * (LONGEST_INTEGER - HOLE.len_utf8()) <= room {
            return whole;
        }
        let end = whole.string.find(HOLE).map_or(room, |hole| hole.min(room));
        let mut cut = whole.slice(Span::new(0, whole.string.floor_char_boundary(end)));
        if end < room {
            cut.append(self.hole(text.span, HoleKind::Expression));
        }
        cut
    }
}

/// True if the ordering of the two values is one of `accepted`. `None` if it is unknown.
pub(super) fn compare(accepted: &[Ordering], a: &Value, b: &Value) -> Option<bool> {
    let is_equality =
        accepted == [Ordering::Equal] || accepted == [Ordering::Less, Ordering::Greater];
    let is_equal = match (&a.content, &b.content) {
        (Content::Number(a), Content::Number(b)) => {
            return Some(accepted.contains(&a.compare(*b)?));
        }
        _ if !is_equality => return None,
        (Content::Boolean(a, _), Content::Boolean(b, _)) => a == b,
        (Content::Text(_), Content::Text(_)) => a.string()?.trim_end() == b.string()?.trim_end(),
        (Content::Null, Content::Text(_) | Content::List(_))
        | (Content::Text(_) | Content::List(_), Content::Null) => false,
        _ => return None,
    };
    // Fortran ignores blanks at the end, and the others do not.
    let is_ambiguous = is_equal && a.string() != b.string();
    (!is_ambiguous)
        .then(|| accepted.contains(if is_equal { &Ordering::Equal } else { &Ordering::Less }))
}
