//! Fortran's formatted and list-directed output.

use benchname_grammar::Span;

use super::evaluator::Evaluator;
use super::flaw::{BlankCause, Flaw, FlawKind, FormatFlaw, Truncation, ValueType};
use super::padding::blanks;
use super::text::{HoleKind, Origin, Place, Slot, Text};
use super::value::Value;
use crate::program::expr::{Expr, Operand, Style, Type};
use crate::syntax::edit::Edit;
use crate::syntax::formats::fortran::{self, Descriptor, DescriptorKind};
use crate::syntax::tap::starts_tap_line;

impl Evaluator<'_, '_> {
    pub(super) fn descriptors(&mut self, template: &Expr, items: &[Operand]) -> Text {
        if &self.cx.source[template.span] == "*" {
            return self.list_directed(template.span, items);
        }
        let format = self.text(template);
        let Some(descriptors) = fortran::read(&format.string) else {
            // An item can't move without its descriptor, and the width of a number is unknown.
            let values = items.iter().map(|item| self.unless_number(item)).collect();
            return self.concat(items, Style::Fixed, None, values);
        };
        // Each item past the format's end starts a line. For lines of TAP, that is intended.
        let is_line_each =
            matches!(*descriptors, [Descriptor { edit: DescriptorKind::Data { .. }, .. }])
                && items.len() > 1
                && items[1..].iter().any(|item| {
                    starts_tap_line(&self.indirectly(|this| this.text(&item.expr)).string)
                });
        if is_line_each {
            let newline = Text::of("\n", template.span, Origin::Computed);
            return self.concat(items, Style::Fixed, Some(&newline), Vec::new());
        }
        let source =
            |descriptor: &Descriptor| format.locate(descriptor.span).unwrap_or(template.span);
        let spans: Vec<_> = descriptors.iter().map(source).collect();
        let places: Vec<_> = items.iter().map(|item| item.place).collect();
        let mut text = Text::default();
        let mut next = 0;
        for (index, descriptor) in descriptors.iter().enumerate() {
            let written = Place::in_list(&spans, index);
            match (descriptor.edit, items.get(next)) {
                (DescriptorKind::Data { .. } | DescriptorKind::Stop, None) => break,
                (DescriptorKind::Stop, _) => {}
                (DescriptorKind::Newline, _) => text.push("\n", written.span, Origin::Computed),
                (DescriptorKind::Text, _) => {
                    text.append(
                        format.slice(Span::new(descriptor.span.start + 1, descriptor.span.end - 1)),
                    );
                }
                (DescriptorKind::Blank, _) => {
                    let flaw = Flaw::new(FlawKind::Blank(BlankCause::Skip), written.span);
                    text.append(blanks(1, flaw.fixed(written.cut.map(|cut| Edit::new(cut, "")))));
                }
                // An array takes an unknown number of descriptors.
                (DescriptorKind::Data { .. }, Some(item)) if item.is_spread => {
                    text.append(self.concat(&items[next..], Style::Fixed, None, Vec::new()));
                    return text;
                }
                (DescriptorKind::Data { .. }, Some(item)) => {
                    let field = self.field(item, descriptor.edit, written.span);
                    let slot =
                        self.slot(&item.expr, Place::in_list(&places, next), Style::Listed(","));
                    let companion = Some(Place {
                        cut: written.cut.filter(|_| !descriptor.is_repeated),
                        ..written
                    });
                    self.append_operand(
                        &mut text,
                        &item.expr,
                        Slot { companion, is_open: item.expr.is_spelled_out(), ..slot },
                        field,
                    );
                    next += 1;
                }
            }
        }
        // Fortran would start a new line for the remaining items. They are kept on this one, as the
        // author intended.
        if next < items.len() {
            let values: Vec<_> = items[next..].iter().map(|item| self.eval(&item.expr)).collect();
            let kind =
                FlawKind::Format(FormatFlaw::TooManyItems { room: next, items: items.len() });
            let more = spans
                .last()
                .map(|last| Edit::new(Span::at(last.end), format!(",{}", self.fitting(&values))));
            self.notes.flaws.push(Flaw::new(kind, items[next].place).guessed(more));
            text.append(self.concat(&items[next..], Style::Fixed, None, values));
        }
        text
    }

    /// The value of `item`, or a hole if it is a number.
    fn unless_number(&mut self, item: &Operand) -> Value {
        let value = self.eval(&item.expr);
        if value.number().is_some() { Value::unknown(value.span, value.ty()) } else { value }
    }

    fn field(&mut self, item: &Operand, action: DescriptorKind, written: Span) -> Text {
        let value = self.eval(&item.expr);
        let (ty, text) = (value.ty(), self.print(value));
        let DescriptorKind::Data { letter, width, has_precision } = action else { return text };
        let (specifier, argument) =
            (self.cx.source[written].to_owned(), self.label(item.expr.span));
        let mismatch = match (letter, ty) {
            ('a', Type::Integer) => Some((ValueType::String, ValueType::Integer, "I0")),
            ('i', Type::Text) => Some((ValueType::Integer, ValueType::String, "A")),
            _ => None,
        };
        if let Some((needs, has, replacement)) = mismatch {
            let kind = FormatFlaw::WrongType { specifier, needs, argument, has, replacement };
            self.notes.flaws.push(
                Flaw::new(FlawKind::Format(kind), written).guessed(Edit::new(written, replacement)),
            );
            return text;
        }
        // A number that is too wide for its field prints as asterisks.
        let overflows =
            letter != 'a' && !text.has_holes() && width.is_some_and(|width| text.len() > width);
        let is_plain = "aig".contains(letter) && !has_precision && !overflows;
        let text = if is_plain { text } else { self.hole(item.expr.span, HoleKind::Expression) };
        // With a precision, the width is most often just what the digits need.
        let is_padded = !has_precision && !overflows && (letter != 'a' || !text.has_holes());
        let Some(width) = width.filter(|_| is_padded) else { return text };
        let narrow: String = match letter {
            'a' => specifier.chars().take(1).collect(),
            _ => specifier.replacen(&width.to_string(), if letter == 'l' { "1" } else { "0" }, 1),
        };
        let edit = Edit::new(written, &narrow);
        if letter == 'a' && text.len() > width && text.string.is_char_boundary(width) {
            if text.string.trim_end().len() > width {
                let cut = Truncation::Field { specifier, width, argument, narrow };
                self.notes.flaws.push(Flaw::new(FlawKind::Truncated(cut), written).guessed(edit));
            }
            return text.slice(Span::new(0, width));
        }
        let cause = BlankCause::Width { specifier, width, narrow: Some(narrow) };
        self.pad(text, width, false, Flaw::new(FlawKind::Blank(cause), written).fixed(edit))
    }

    /// `print *`, which puts a blank first and pads numbers as the compiler sees fit.
    fn list_directed(&mut self, star: Span, items: &[Operand]) -> Text {
        if items.is_empty() {
            return Text::default();
        }
        let values: Vec<_> = items.iter().map(|item| self.eval(&item.expr)).collect();
        let format = format!("'({})'", self.fitting(&values));
        let edit = items.iter().all(|item| !item.is_spread).then(|| Edit::new(star, &format));
        let mut text = blanks(
            1,
            Flaw::new(FlawKind::Blank(BlankCause::ListDirected { format }), star).fixed(edit),
        );
        text.append(self.concat(items, Style::Listed(","), None, values));
        text
    }

    /// The edit descriptors that print `values` without padding.
    fn fitting(&self, values: &[Value]) -> String {
        let descriptor = |value: &Value| match value.ty() {
            Type::Text => "A",
            Type::Integer => "I0",
            _ if &self.cx.folded[value.span] == "name" => "A",
            _ => "G0",
        };
        values.iter().map(descriptor).collect::<Vec<_>>().join(",")
    }
}
