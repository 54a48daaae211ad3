//! Fortran's formatted and list-directed output.

use benchname_grammar::Span;

use super::padding::blanks;
use super::{Evaluator, Value, is_spelled_out};
use crate::Edit;
use crate::expr::{Expr, Operand, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::formats::fortran::{self, Descriptor, Edit as Action};
use crate::lines::starts_tap_line;
use crate::text::{Origin, Place, Provenance, Slot, Style, Text};

impl Evaluator<'_, '_> {
    pub(super) fn descriptors(&mut self, template: &Expr, items: &[Operand]) -> Value {
        if &self.program.source[template.span] == "*" {
            return self.list_directed(template.span, items);
        }
        let format = self.eval(template).text;
        let Some(descriptors) = fortran::read(&format.string) else {
            // No item can move without its descriptor.
            return self.concat(items, Style::Fixed, None, Vec::new());
        };
        // Each item past the format's end starts a line, which for lines of TAP is meant.
        let is_line_each = matches!(*descriptors, [Descriptor { edit: Action::Data { .. }, .. }])
            && items.len() > 1
            && items[1..].iter().any(|it| starts_tap_line(&self.eval(&it.expr).text.string));
        if is_line_each {
            let newline = Text::of("\n", template.span, Origin::Computed);
            return self.concat(items, Style::Fixed, Some(&newline), Vec::new());
        }
        let source = |it: &Descriptor| format.locate(it.span).unwrap_or(template.span);
        let spans: Vec<_> = descriptors.iter().map(source).collect();
        let places: Vec<_> = items.iter().map(|item| item.place).collect();
        let mut text = Text::default();
        let mut next = 0;
        for (index, descriptor) in descriptors.iter().enumerate() {
            let written = Place::in_list(&spans, index);
            match (descriptor.edit, items.get(next)) {
                (Action::Data { .. } | Action::Stop, None) => break,
                (Action::Stop, _) => {}
                (Action::Newline, _) => text.push("\n", written.span, Origin::Computed),
                (Action::Text, _) => {
                    text.append(
                        format.slice(Span::new(descriptor.span.start + 1, descriptor.span.end - 1)),
                    );
                }
                (Action::Blank, _) => {
                    let flaw = Flaw::new(FlawKind::Blank, written.span, "this `X` prints a blank");
                    let remove = written.cut.map(|cut| Edit::new(cut, ""));
                    text.append(blanks(
                        1,
                        remove.into_iter().fold(flaw, |it, edit| it.fixed("Remove it", edit)),
                    ));
                }
                // An array takes an unknown number of descriptors.
                (Action::Data { .. }, Some(item)) if item.is_spread => {
                    text.append(self.concat(&items[next..], Style::Fixed, None, Vec::new()).text);
                    return Value { text, ty: Type::Text };
                }
                (Action::Data { .. }, Some(item)) => {
                    let field = self.field(item, descriptor.edit, written.span);
                    let slot = self.slot(item, Place::in_list(&places, next), Style::Listed(","));
                    let companion = Some(Place {
                        cut: written.cut.filter(|_| !descriptor.is_repeated),
                        ..written
                    });
                    text.append_in(
                        Slot { companion, is_open: is_spelled_out(&item.expr), ..slot },
                        field,
                    );
                    next += 1;
                }
            }
        }
        // Fortran would start a new line for the rest. They are read as they are meant.
        if next < items.len() {
            let values: Vec<_> = items[next..].iter().map(|item| self.eval(&item.expr)).collect();
            let message = format!(
                "the format has room for {next} of the {} items, so the line breaks here",
                items.len()
            );
            let mut flaw = Flaw::new(FlawKind::FormatArguments, items[next].place, message);
            if let Some(last) = spans.last() {
                let more = format!(",{}", fitting(&values));
                flaw = flaw.guessed(
                    "Add the missing edit descriptors",
                    Edit::new(Span::at(last.end), more),
                );
            }
            self.flaws.push(flaw);
            text.append(self.concat(&items[next..], Style::Fixed, None, values).text);
        }
        Value { text, ty: Type::Text }
    }

    fn field(&mut self, item: &Operand, action: Action, written: Span) -> Text {
        let value = self.eval(&item.expr);
        let Action::Data { letter, width, has_precision } = action else { return value.text };
        let spelled = &self.program.source[written];
        let code = super::label(&self.program.source[item.expr.span]);
        let mismatch = match (letter, value.ty) {
            ('a', Type::Integer) => Some(("a string", "an integer", "I0")),
            ('i', Type::Text) => Some(("an integer", "a string", "A")),
            _ => None,
        };
        if let Some((needs, is, right)) = mismatch {
            let message = format!("`{spelled}` needs {needs}, but `{code}` is {is}");
            let flaw = Flaw::new(FlawKind::FormatArguments, written, message);
            self.flaws.push(flaw.guessed(format!("Use `{right}`"), Edit::new(written, right)));
            return value.text;
        }
        let is_plain = "aig".contains(letter) && !has_precision;
        let text = if is_plain {
            value.text
        } else {
            self.hole(item.expr.span, Provenance::Expression, value.ty).text
        };
        // With a precision, the width is most often just what the digits need.
        let is_padded = !has_precision && (letter != 'a' || !text.has_holes());
        let Some(width) = width.filter(|_| is_padded) else { return text };
        let narrow = match letter {
            'a' => spelled.chars().take(1).collect(),
            _ => spelled.replacen(&width.to_string(), if letter == 'l' { "1" } else { "0" }, 1),
        };
        let (title, edit) = (format!("Use `{narrow}`"), Edit::new(written, narrow));
        if letter == 'a' && text.len() > width && text.string.is_char_boundary(width) {
            if text.string.trim_end().len() > width {
                let message = format!("`{spelled}` prints only {width} characters of `{code}`");
                self.flaws
                    .push(Flaw::new(FlawKind::Truncated, written, message).guessed(title, edit));
            }
            return text.slice(Span::new(0, width));
        }
        let message = format!("`{spelled}` fills the value with blanks to {width} characters");
        self.pad(
            text,
            width,
            false,
            Flaw::new(FlawKind::Blank, written, message).fixed(title, edit),
        )
    }

    /// `print *`, which puts a blank first and pads numbers as the compiler sees fit.
    fn list_directed(&mut self, star: Span, items: &[Operand]) -> Value {
        if items.is_empty() {
            return Value { text: Text::default(), ty: Type::Text };
        }
        let values: Vec<_> = items.iter().map(|item| self.eval(&item.expr)).collect();
        let format = format!("'({})'", fitting(&values));
        let message = "list-directed output starts with a blank";
        let mut flaw = Flaw::new(FlawKind::Blank, star, message);
        if !items.iter().any(|item| item.is_spread) {
            flaw = flaw.fixed(format!("Use the format `{format}`"), Edit::new(star, format));
        }
        let mut text = blanks(1, flaw);
        text.append(self.concat(items, Style::Listed(","), None, values).text);
        Value { text, ty: Type::Text }
    }
}

/// The edit descriptors that print `values` with nothing added.
fn fitting(values: &[Value]) -> String {
    let descriptor = |value: &Value| match value.ty {
        Type::Text => "A",
        Type::Integer => "I0",
        _ if value.text.render(value.text.whole()).eq_ignore_ascii_case("{name}") => "A",
        _ => "G0",
    };
    values.iter().map(descriptor).collect::<Vec<_>>().join(",")
}
