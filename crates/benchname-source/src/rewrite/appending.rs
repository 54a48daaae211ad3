//! Adds a parameter whose value is a variable to the end of a name.

use benchname_grammar::Span;

use super::draft::{Draft, Tools};
use crate::evaluation::text::Origin;
use crate::program::expr::Style;
use crate::syntax::edit::Edit;
use crate::template::Template;

/// The edits that print `prefix` and then the integer in `variable` behind `name`.
pub(super) fn append<'n>(
    tools: Tools,
    name: &'n Template,
    prefix: &str,
    variable: &str,
) -> Option<Draft<'n>> {
    let (text, source) = (&name.text, tools.document.text());
    let mut draft = Draft::default();
    let last = name.name.end.checked_sub(1)?;
    let slot = text
        .slots
        .iter()
        .find(|slot| slot.range.contains(last) && name.site.covers(slot.place.span));
    let argument = text
        .slots
        .iter()
        .filter(|slot| slot.range.end <= name.name.end)
        .filter_map(|slot| slot.companion);
    let argument = argument.map(|place| place.span).filter(|&span| name.site.covers(span)).max();
    let piece = text.piece_at(last)?;
    let in_format = match (slot.map(|slot| (slot.style, slot.place.span)), &piece.origin) {
        (Some((Style::Inline(quoting), place)), _) => Some((quoting, place.end)),
        (_, Origin::Literal { quoting, .. }) => Some((*quoting, piece.source_of(name.name).end)),
        _ => None,
    };
    match (
        in_format.filter(|(quoting, _)| quoting.doubled == "%").zip(argument),
        slot.map(|slot| slot.style),
    ) {
        (Some(((quoting, end), argument)), _) => {
            draft.edits.push(Edit::new(Span::at(end), quoting.encode(prefix)? + "%d"));
            draft.edits.push(Edit::new(Span::at(argument.end), format!(", {variable}")));
        }
        // This is possible only for the argument of a harness, which is one whole expression.
        _ if name.expression == name.site => return None,
        (_, Some(Style::Listed(glue))) => {
            let added = format!("{glue}{}{glue}{variable}", tools.literal(text, prefix)?);
            draft.edits.push(Edit::new(Span::at(name.expression.end), added));
        }
        _ => {
            let format = tools.literal(text, &format!("%s{}%d", prefix.replace('%', "%%")))?;
            let arguments = [format, source[name.expression].to_owned(), variable.to_owned()];
            let call = draft.format_call(tools, name.expression, &arguments)?;
            draft.edits.push(call);
        }
    }
    Some(draft)
}
