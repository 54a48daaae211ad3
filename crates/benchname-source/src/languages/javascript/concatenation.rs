//! Names built with `+`, and the `format` call that prints the same.

use benchname_grammar::Span;
use tree_sitter::Node;

use super::format_call::FormatImport;
use crate::eval::Evaluator;
use crate::expr::{Expr, Kind, Operand, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::literal::Quoting;
use crate::program::{Effect, Program, Reach};
use crate::syntax::{self, Syntax};
use crate::text::Origin;
use crate::{Change, Edit, PackageNames};

/// The flaw of a name that is a concatenation, or a variable that was given one.
pub(crate) fn flaw(program: &Program, name: &Expr) -> Option<Flaw> {
    let is_concatenation = |expr: &Expr| matches!(&expr.kind, Kind::Plus(operands) if operands.iter().any(|it| matches!(it.expr.kind, Kind::Literal(_))));
    let span = match name.kind {
        Kind::Reference => {
            let variable = program.variable(name.span)?;
            let Reach::Definition(index) = program.reach(variable, name.span.start) else {
                return None;
            };
            let definition =
                Some(&variable.definitions[index]).filter(|it| it.effect == Effect::Assign)?;
            Some(program.lower(definition.value?)).filter(is_concatenation)?.span
        }
        _ => is_concatenation(name).then_some(name.span)?,
    };
    let flaw = Flaw::new(
        FlawKind::Concatenation,
        span,
        "the name is built with `+`; stdlib uses `format`",
    );
    Some(flaw.repaired("Convert to a `format` call", true, Change::format_call(span)))
}

/// The edits that turn the concatenation at `span` into a call, and whether they are sure to work.
pub(crate) fn convert(
    program: &Program,
    package_names: &PackageNames,
    span: Span,
) -> Option<(Vec<Edit>, bool)> {
    let source = program.source;
    let node_at = |span: Span| program.root.named_descendant_for_byte_range(span.start, span.end);
    let Kind::Plus(operands) = program.lower(node_at(span)?).kind else { return None };
    let gaps = operands.windows(2).map(|pair| &source[pair[0].place.end..pair[1].place.start]);
    if gaps.into_iter().any(|gap| gap.trim() != "+") {
        return None;
    }
    let quoting_of = |operand: &Operand| match &operand.expr.kind {
        Kind::Literal(text) => match text.pieces.first()?.origin {
            Origin::Literal { quoting, .. } => Some(quoting),
            _ => None,
        },
        _ => None,
    };
    let first = operands.iter().filter_map(quoting_of).find(|quoting| !quoting.interpolates);
    let quoting = Quoting { doubled: "%", ..first.unwrap_or(program.front.quoting()) };

    let mut format = String::new();
    let mut arguments = vec![String::new()];
    let added = Evaluator::new(program, package_names, &[]).summands(&operands).len() - 1;
    let (sum, rest) = operands.split_at(if added < 2 { 0 } else { added });
    if let [first, .., last] = sum {
        format.push_str("%s");
        arguments.push(source[first.place.hull(last.place)].to_owned());
    }
    for operand in rest {
        let Operand { place, expr, .. } = operand;
        match &expr.kind {
            Kind::Literal(_) if quoting_of(operand).is_some_and(|it| it.quote == quoting.quote) => {
                format.push_str(&source[expr.span.start + 1..expr.span.end - 1].replace('%', "%%"));
            }
            Kind::Literal(text) => format.push_str(&quoting.encode(&text.string)?),
            _ => {
                let node = node_at(expr.span)?;
                let is_count = count(program, node, &mut Vec::new()).is_some()
                    || matches!(expr.kind, Kind::Known(_, Type::Integer));
                format.push_str(if is_count { "%d" } else { "%s" });
                let parentheses = [place.start..expr.span.start, expr.span.end..place.end];
                let is_needless = node.kind() != "sequence_expression"
                    && parentheses.iter().all(|it| !source[it.clone()].contains('/'));
                arguments.push(source[if is_needless { expr.span } else { *place }].to_owned());
            }
        }
    }
    arguments[0] = format!("{0}{format}{0}", quoting.quote);
    let import = FormatImport::find(program, span.start)?;
    let call = import.call(source, span, &arguments);
    Some((import.edit.into_iter().chain([call]).collect(), import.is_sure))
}

/// What a value is by construction, so that `%d` prints it as `+` does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Count {
    Natural,
    Integer,
}

/// `assumed` lists the variables that are being judged, which may be defined in terms of themselves.
fn count<'t>(program: &Program<'t>, node: Node<'t>, assumed: &mut Vec<&'t str>) -> Option<Count> {
    const LARGEST: usize = 200;
    const MOST_VARIABLES: usize = 6;
    const MOST_DEFINITIONS: usize = 8;
    if node.byte_range().len() > LARGEST {
        return None;
    }
    let mut of = |node: Option<Node<'t>>| count(program, node?, assumed);
    match node.kind() {
        "number" => program.text(node).parse::<u32>().ok().map(|_| Count::Natural),
        "parenthesized_expression" => of(node.first()),
        "member_expression" => {
            (program.text(node.field("property")?) == "length").then_some(Count::Natural)
        }
        "binary_expression" => {
            let both = of(node.field("left"))?.max(of(node.field("right"))?);
            match node.field("operator")?.kind() {
                "*" | "+" => Some(both),
                "-" => Some(Count::Integer),
                _ => None,
            }
        }
        "call_expression" => {
            let callee = program.text(node.field("function")?);
            match (callee.trim_start_matches("Math."), syntax::arguments(node).as_slice()) {
                ("numel", _) => Some(Count::Natural),
                ("floor" | "ceil" | "round" | "trunc", [_]) => Some(Count::Integer),
                ("pow", [base, power]) if of(Some(power.value))? == Count::Natural => {
                    of(Some(base.value))
                }
                _ => None,
            }
        }
        "identifier" if assumed.contains(&program.text(node)) => Some(Count::Natural),
        "identifier" if assumed.len() < MOST_VARIABLES => {
            let variable = program.variable(node.span())?;
            let definitions =
                Some(&variable.definitions).filter(|it| it.len() <= MOST_DEFINITIONS)?;
            assumed.push(program.text(node));
            let mut all = definitions.iter().map(|definition| {
                let after = program.source[definition.identifier.end_byte()..].trim_start();
                match definition.effect {
                    Effect::Change if after.starts_with("++") => Some(Count::Natural),
                    Effect::Change if after.starts_with("*=") => {
                        count(program, definition.value?, assumed)
                    }
                    Effect::Assign | Effect::Append if definition.member.is_none() => {
                        count(program, definition.value?, assumed)
                    }
                    _ => None,
                }
            });
            let first = all.next().flatten();
            let result =
                first.and_then(|first| all.try_fold(first, |most, it| Some(most.max(it?))));
            assumed.pop();
            result
        }
        _ => None,
    }
}
