//! Turns a concatenation into the call of a format function that prints the same.

use benchname_grammar::Span;

use super::draft::{Draft, Tools};
use crate::evaluation::Observed;
use crate::program::Lowering;
use crate::program::expr::{Kind, Operand};
use crate::syntax::literal::Quoting;

pub(super) fn convert<'n>(
    tools: Tools,
    cx: &Lowering,
    observed: &Observed,
    span: Span,
) -> Option<Draft<'n>> {
    let source = cx.source;
    let Kind::Plus(_, operands) = cx.lower(cx.root.named_around(span)).kind else {
        return None;
    };
    let mut gaps = operands.windows(2).map(|pair| &source[pair[0].place.end..pair[1].place.start]);
    if gaps.any(|gap| gap.trim() != cx.front.syntax.concatenation.0) {
        return None;
    }
    let quoting_of = |operand: &Operand| match &operand.expr.kind {
        Kind::Literal(literal) => Some(literal.quoting),
        _ => None,
    };
    let first = operands.iter().filter_map(quoting_of).find(|quoting| !quoting.interpolates);
    let quoting = Quoting { doubled: "%", ..first.unwrap_or(cx.front.syntax.quoting) };

    let mut format = String::new();
    let mut arguments = vec![String::new()];
    // The operands before the first string may be added as numbers, so they stay one argument.
    let added = observed
        .summands
        .get(&span)
        .copied()
        .or_else(|| operands.iter().position(|operand| quoting_of(operand).is_some()))?;
    let (sum, rest) = operands.split_at(if added < 2 { 0 } else { added });
    if let [first, .., last] = sum {
        format.push_str("%s");
        arguments.push(source[first.place.hull(last.place)].to_owned());
    }
    for Operand { place, expr, .. } in rest {
        let parentheses = [place.start..expr.span.start, expr.span.end..place.end];
        let is_plain = parentheses
            .iter()
            .all(|gap| source[gap.clone()].chars().all(|c| c.is_whitespace() || "()".contains(c)));
        match &expr.kind {
            Kind::Literal(_) if !is_plain => return None,
            Kind::Literal(literal) if literal.quoting.quote == quoting.quote => {
                format.push_str(&source[expr.span.start + 1..expr.span.end - 1].replace('%', "%%"));
            }
            Kind::Literal(literal) => format.push_str(&quoting.encode(&literal.string)?),
            kind => {
                let is_integer =
                    observed.exhausted_at.is_none() && observed.integers.get(place) == Some(&true);
                format.push_str(if is_integer { "%d" } else { "%s" });
                // Code that is not followed may need its parentheses, as `( a, b )` does.
                let may_be_list = matches!(kind, Kind::Unknown(_) | Kind::TooDeep)
                    && source[expr.span].contains(',');
                arguments.push(
                    source[if is_plain && !may_be_list { expr.span } else { *place }].to_owned(),
                );
            }
        }
    }
    arguments[0] = format!("{0}{format}{0}", quoting.quote);
    let mut draft = Draft::default();
    // The call has the same value as the concatenation.
    let call = draft.format_call(tools, span, &arguments)?;
    draft.neutral_edits.push(call);
    Some(draft)
}
