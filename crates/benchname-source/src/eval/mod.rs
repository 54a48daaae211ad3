//! The one evaluator, which folds the expressions of every language into text with holes.

mod descriptors;
mod format;
pub(crate) mod padding;
mod variables;

use benchname_grammar::{HOLE, Span};
use tree_sitter::Node;

use crate::expr::{Expr, Kind, Operand, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::formats::Dialect;
use crate::program::{Program, RegionId};
use crate::text::{Hole, Origin, Place, Provenance, Slot, Style, Text};
use crate::{PackageNames, limits};

pub(crate) struct Value {
    pub(crate) text: Text,
    pub(crate) ty: Type,
}

/// A variable whose value went into a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Followed {
    /// Where it is read.
    pub(crate) identifier: Span,
    /// The code that gave it the value.
    pub(crate) definition: Span,
    /// The index in the trail of the variable that the value went into next.
    pub(crate) parent: Option<usize>,
}

/// Evaluates what one statement prints, for one choice of callers.
pub(crate) struct Evaluator<'e, 't> {
    pub(crate) program: &'e Program<'t>,
    package_names: &'e PackageNames,
    /// For some functions, the call whose arguments their parameters get.
    callers: &'e [(RegionId, Node<'t>)],
    /// A function that is not among those, and whose caller would tell more.
    pub(crate) wanted: Option<RegionId>,
    pub(crate) flaws: Vec<Flaw>,
    /// Where the separators of the lists that were joined are written.
    pub(crate) joints: Vec<Span>,
    /// The definitions that were followed, each after the one that led to it.
    pub(crate) trail: Vec<Followed>,
    /// The index there of the one that is being evaluated.
    following: Option<usize>,
    pub(crate) steps: usize,
    depth: usize,
    frame: usize,
    /// The definitions that are being evaluated, by their start.
    active: Vec<usize>,
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(crate) fn new(
        program: &'e Program<'t>,
        package_names: &'e PackageNames,
        callers: &'e [(RegionId, Node<'t>)],
    ) -> Self {
        let (flaws, active) = (Vec::new(), Vec::new());
        Self {
            program,
            package_names,
            callers,
            wanted: None,
            flaws,
            joints: Vec::new(),
            trail: Vec::new(),
            following: None,
            steps: 0,
            depth: 0,
            frame: 0,
            active,
        }
    }

    /// Evaluates an expression of another statement than the current one.
    pub(crate) fn eval_in(&mut self, frame: usize, expr: &Expr) -> Value {
        let outer = std::mem::replace(&mut self.frame, frame);
        let value = self.eval(expr);
        self.frame = outer;
        value
    }

    pub(crate) fn eval(&mut self, expr: &Expr) -> Value {
        self.nested(expr.span, |this| this.fold(expr))
    }

    /// Runs `fold` one level down, within the limits.
    fn nested(&mut self, span: Span, fold: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.depth >= limits::DEPTH || self.steps > limits::STEPS_PER_NAME {
            return self.too_complex(span);
        }
        self.depth += 1;
        let mut value = fold(self);
        self.depth -= 1;
        self.steps += 1 + value.text.pieces.len() / 4 + value.text.len() / 256;
        if value.text.len() > limits::NAME_LENGTH {
            let text = &value.text;
            let room = (0..=limits::NAME_LENGTH - HOLE.len_utf8()).rev();
            let end = room.into_iter().find(|&at| text.string.is_char_boundary(at));
            value.text = text.slice(Span::new(0, end.unwrap_or(0)));
            value.text.append(self.too_long(span).text);
        }
        value
    }

    fn fold(&mut self, expr: &Expr) -> Value {
        let span = expr.span;
        match &expr.kind {
            Kind::Literal(text) => Value { text: text.clone(), ty: Type::Text },
            Kind::Known(text, ty) => Value { text: text.clone(), ty: *ty },
            Kind::Reference => self.reference(span),
            Kind::Package(path) => match (self.package_names)(path) {
                Some(name) => Value {
                    text: Text::of(&name.replace(HOLE, ""), span, Origin::Package),
                    ty: Type::Text,
                },
                None => self.hole(span, Provenance::Package, Type::Text),
            },
            Kind::Concat { operands, style, separator } => {
                let separator = separator.as_ref().map(|it| self.eval(it).text);
                self.concat(operands, *style, separator.as_ref(), Vec::new())
            }
            Kind::Plus(operands) => self.plus(span, operands),
            Kind::Format { dialect: Dialect::Fortran, template, arguments } => {
                self.descriptors(template, arguments)
            }
            Kind::Format { dialect, template, arguments } => {
                self.format(span, *dialect, template, arguments)
            }
            Kind::Join { list, separator } => self.join(span, list, separator),
            Kind::Length(list) => self.with_elements(list, |this, elements| match elements {
                Some(all) => this.eval(&Expr::known(span, &all.len().to_string(), Type::Integer)),
                None => this.unknown(span, Type::Integer),
            }),
            // With just one element, the index makes no difference.
            Kind::Element(list) => self.with_elements(list, |this, elements| match elements {
                Some([only]) => this.eval_in(only.place.start, &only.expr),
                _ => this.unknown(span, Type::Unknown),
            }),
            Kind::Stringify(inner) => Value { ty: Type::Text, ..self.eval(inner) },
            Kind::TrimEnd(inner) => padding::trim_end(self.eval(inner)),
            Kind::AdjustLeft(inner) => padding::adjust_left(self.eval(inner)),
            Kind::List(_) => self.unknown(span, Type::Unknown),
            Kind::Unknown(ty) => self.unknown(span, *ty),
            Kind::TooComplex => self.too_complex(span),
        }
    }

    /// `known` has the values of the first operands, where those are evaluated already.
    fn concat(
        &mut self,
        operands: &[Operand],
        style: Style,
        separator: Option<&Text>,
        known: Vec<Value>,
    ) -> Value {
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
            let place = match style {
                Style::Listed(_) => Place::in_list(&places, index),
                _ => Place { span: operand.place, cut: Some(operand.place) },
            };
            let is_open = style == Style::Fixed || is_spelled_out(&operand.expr);
            text.append_in(Slot { is_open, ..self.slot(operand, place, style) }, value.text);
        }
        Value { text, ty: Type::Text }
    }

    fn slot(&self, operand: &Operand, place: Place, style: Style) -> Slot {
        let (range, expression) = (Span::default(), operand.expr.span);
        Slot { range, place, companion: None, expression, style, frame: self.frame, is_open: false }
    }

    /// The values of the operands of `+` up to the first that is sure to be a string.
    pub(crate) fn summands(&mut self, operands: &[Operand]) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::new();
        for operand in operands {
            if values.last().is_none_or(|value| value.ty != Type::Text) {
                values.push(self.eval(&operand.expr));
            }
        }
        values
    }

    fn plus(&mut self, span: Span, operands: &[Operand]) -> Value {
        let style = Style::Listed(self.program.front.glue());
        let mut values = self.summands(operands);
        if values.last().is_none_or(|value| value.ty != Type::Text) {
            let is_sum = values.iter().all(|value| value.ty.is_numeric());
            return self.unknown(span, if is_sum { Type::Number } else { Type::Unknown });
        }
        let added = values.len() - 1;
        if added < 2 {
            return self.concat(operands, style, None, values);
        }
        let sum = operands[0].place.hull(operands[added - 1].place);
        let mut text = self.unknown(sum, Type::Unknown).text;
        text.append(self.concat(&operands[added..], style, None, values.split_off(added)).text);
        Value { text, ty: Type::Text }
    }

    fn join(&mut self, span: Span, list: &Expr, separator: &Expr) -> Value {
        let glue = self.eval(separator).text;
        let written = glue.locate(glue.whole()).filter(|_| !glue.has_holes());
        self.joints.extend(written);
        let style =
            if matches!(list.kind, Kind::List(_)) { Style::Listed(",") } else { Style::Fixed };
        self.with_elements(list, |this, elements| {
            if let Some(elements) = elements {
                return this.concat(elements, style, Some(&glue), Vec::new());
            }
            let separator = written.map(|span| (glue.string.clone(), span));
            let hole = Hole { separator, ..this.describe(span, Provenance::Expression) };
            Value { text: Text::hole(span, hole), ty: Type::Text }
        })
    }

    fn unknown(&self, span: Span, ty: Type) -> Value {
        self.hole(span, Provenance::Expression, ty)
    }

    pub(crate) fn hole(&self, span: Span, provenance: Provenance, ty: Type) -> Value {
        Value { text: Text::hole(span, self.describe(span, provenance)), ty }
    }

    fn describe(&self, span: Span, provenance: Provenance) -> Hole {
        let label = match provenance {
            Provenance::Limit => "…".to_owned(),
            Provenance::Missing => "?".to_owned(),
            _ => label(&self.program.source[span]),
        };
        Hole { label, provenance, separator: None }
    }

    fn too_complex(&mut self, span: Span) -> Value {
        let depth = limits::DEPTH;
        self.limit(span, format!("this name has too many parts, or nests more than {depth} deep"))
    }

    fn too_long(&mut self, span: Span) -> Value {
        self.limit(span, format!("this name is longer than {} KiB", limits::NAME_LENGTH >> 10))
    }

    fn limit(&mut self, span: Span, reason: String) -> Value {
        if self.flaws.iter().all(|flaw| flaw.kind != FlawKind::Limit) {
            self.flaws.push(Flaw::new(FlawKind::Limit, span, reason + "; the rest is not checked"));
        }
        self.hole(span, Provenance::Limit, Type::Text)
    }
}

/// Whether the text of `expr` is written right there, so that it is edited rather than moved.
fn is_spelled_out(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        Kind::Literal(_) | Kind::Concat { .. } | Kind::Plus(_) | Kind::Format { .. }
    ) && !matches!(&expr.kind, Kind::Plus(operands) if !operands.iter().any(|it| is_spelled_out(&it.expr)))
}

/// `code` on one short line, without the braces that delimit a label.
fn label(code: &str) -> String {
    const LONGEST: usize = 48;
    let mut label = String::new();
    for (index, c) in code.chars().enumerate() {
        match c {
            _ if index == LONGEST => return label + "…",
            '{' => label.push('('),
            '}' => label.push(')'),
            _ if !c.is_whitespace() && !c.is_control() && c != HOLE => label.push(c),
            _ if !label.ends_with(' ') => label.push(' '),
            _ => {}
        }
    }
    label
}
