//! Puts code into a name: in the place of an argument, or as a new one.

use benchname_grammar::Span;

use super::draft::{Draft, Tools};
use crate::evaluation::flaw::Insertion;
use crate::evaluation::text::{Origin, Slot};
use crate::program::Program;
use crate::program::expr::Style;
use crate::syntax::edit::Edit;
use crate::syntax::literal::Quoting;
use crate::syntax::words::{find_word, words};
use crate::template::Template;

/// True if each variable in `code` can be used by the `site` that starts at `offset`.
pub(super) fn is_in_scope(program: &Program, code: &str, site: &str, offset: usize) -> bool {
    words(code).all(|span| {
        let (word, before) = (&code[span], &code[..span.start]);
        let is_in_string = before.matches(['\'', '"']).count() % 2 == 1;
        let is_variable = !is_in_string
            && !before.trim_end().ends_with('.')
            && !word.starts_with(|c: char| c.is_ascii_digit());
        !is_variable
            || find_word(site, word).next().is_some()
            || program.variables.iter().any(|variable| {
                variable.name == word && program.lookup(variable.name, offset).is_some()
            })
    })
}

/// The edit that fills the `range` of `name` with `code`. A specifier stays as it is.
pub(super) fn replace(name: &Template, range: Span, code: &str) -> Option<Edit> {
    let argument = name.argument(range)?;
    let slot = name.text.slots.iter().find(|slot| slot.expression == argument)?;
    let is_parenthesized = slot.place.span != argument;
    let code = if is_parenthesized { code.to_owned() } else { as_operand(slot.style, code) };
    Some(Edit::new(argument, code))
}

/// `code`, in parentheses if it would otherwise come apart in a concatenation.
fn as_operand(style: Style, code: &str) -> String {
    match style {
        Style::Listed(glue) if glue != "," && code.contains(['+', '-', '*', '?', '<']) => {
            format!("({code})")
        }
        _ => code.to_owned(),
    }
}

/// Adds the edits that print `parts` at `offset` of `name`.
pub(super) fn insert(
    tools: Tools,
    name: &Template,
    offset: usize,
    parts: &[Insertion],
    draft: &mut Draft,
) -> Option<()> {
    let (text, at) = (&name.text, name.name.start + offset);
    let own_slots = || text.slots.iter().filter(|slot| name.site.covers(slot.place.span));
    let last = at.checked_sub(1)?;
    let slot = own_slots().find(|slot| slot.range.contains(last) && !slot.is_open);
    let piece = text.piece_at(last)?;
    let in_literal = match (slot, &piece.origin) {
        (Some(Slot { style: Style::Inline(quoting), place, .. }), _) => {
            Some((*quoting, place.span.end))
        }
        (None, Origin::Literal { quoting, .. }) if name.site.covers(piece.source) => {
            Some((*quoting, piece.source_of(Span::new(0, at)).end))
        }
        _ => None,
    };
    if let Some((quoting, position)) = in_literal.filter(|(quoting, _)| quoting.doubled == "%") {
        let earlier = own_slots().filter(|slot| slot.range.end <= at);
        let argument = earlier.filter_map(|slot| Some(slot.companion?.span.end)).max()?;
        let (format, arguments) = as_format(quoting, parts)?;
        draft.edits.push(Edit::new(Span::at(position), format));
        draft.edits.push(Edit::new(Span::at(argument), format!(", {}", arguments.join(", "))));
        return Some(());
    }
    // The other ways need the argument of a harness, which is one whole expression.
    if name.expression == name.site {
        return None;
    }
    let edit = match (slot, in_literal) {
        (Some(Slot { style: Style::Listed(glue), place, .. }), _) => {
            Edit::new(Span::at(place.span.end), as_operands(tools, name, glue, parts)?)
        }
        (_, Some((quoting, position))) if quoting.interpolates => {
            let mut code = String::new();
            for part in parts {
                match part {
                    Insertion::Text(text) => code += &quoting.encode(text)?,
                    Insertion::Integer(value) | Insertion::Value(value) => {
                        code += &format!("${{{value}}}");
                    }
                }
            }
            Edit::new(Span::at(position), code)
        }
        (_, Some((quoting, position))) => {
            let (operands, quote) = (as_operands(tools, name, "+", parts)?, quoting.quote);
            if position + 1 == name.expression.end {
                Edit::new(Span::at(name.expression.end), operands)
            } else {
                Edit::new(Span::at(position), format!("{quote}{operands}+{quote}"))
            }
        }
        _ if offset == name.name.len() => {
            let quoting = Quoting { doubled: "%", ..tools.document.front().syntax.quoting };
            let (format, mut arguments) = as_format(quoting, parts)?;
            arguments.insert(0, tools.document.text()[name.expression].to_owned());
            arguments.insert(0, format!("{0}%s{format}{0}", quoting.quote));
            draft.format_call(tools, name.expression, &arguments)?
        }
        _ => return None,
    };
    draft.edits.push(edit);
    Some(())
}

/// `parts` as the content of a format string, and its arguments.
fn as_format(quoting: Quoting, parts: &[Insertion]) -> Option<(String, Vec<String>)> {
    let (mut format, mut arguments) = (String::new(), Vec::new());
    for part in parts {
        match part {
            Insertion::Text(text) => format += &quoting.encode(text)?,
            Insertion::Integer(code) | Insertion::Value(code) => {
                format += if matches!(part, Insertion::Integer(_)) { "%d" } else { "%s" };
                arguments.push(code.clone());
            }
        }
    }
    Some((format, arguments))
}

/// `parts` as operands of a concatenation, each with `glue` in front.
fn as_operands(
    tools: Tools,
    name: &Template,
    glue: &'static str,
    parts: &[Insertion],
) -> Option<String> {
    let mut operands = String::new();
    for part in parts {
        operands += glue;
        operands += &match part {
            Insertion::Text(text) => tools.literal(&name.text, text)?,
            Insertion::Integer(code) | Insertion::Value(code) => {
                as_operand(Style::Listed(glue), code)
            }
        };
    }
    Some(operands)
}
