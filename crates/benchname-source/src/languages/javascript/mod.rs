//! JavaScript: calls of stdlib's harness.

pub(crate) mod concatenation;
pub(crate) mod format_call;
mod imports;
mod outline;
mod timed;

use std::sync::LazyLock;

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::{Frontend, Sink};
use crate::expr::{Expr, Kind, Operand, Type};
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Definition, Program};
use crate::syntax::{self, Syntax};

pub(crate) struct JavaScript;

impl Frontend for JavaScript {
    fn language(&self) -> Language {
        Language::JavaScript
    }

    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_javascript::LANGUAGE.into()
    }

    fn queries(&self) -> &'static [&'static str] {
        &[include_str!("../../../queries/javascript.scm")]
    }

    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
        let kind = match node.kind() {
            "string" | "template_string" => return string(program, node),
            "number" => return Some(number(program, node)),
            "true" | "false" => return Some(Expr::known(node.span(), node.kind(), Type::Boolean)),
            "call_expression" => return call(program, node),
            "binary_expression" => match node.field("operator")?.kind() {
                "+" => {
                    Kind::Plus(program.operands(&syntax::chain(node, |it| syntax::sides(it, "+"))))
                }
                "-" | "*" | "/" | "%" | "**" => Kind::Unknown(Type::Number),
                _ => return None,
            },
            "array" => return program.list(node),
            "subscript_expression" => Kind::Element(program.boxed(node.field("object")?)),
            "member_expression" => match program.text(node.field("property")?) {
                "length" => Kind::Length(program.boxed(node.field("object")?)),
                _ => Kind::Package(imports::resolve(program, node).package_json()?),
            },
            _ => return None,
        };
        Some(Expr::new(node, kind))
    }

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink> {
        let callee = call.callee.filter(|&callee| imports::is_harness(program, callee))?;
        let is_whole = call.node.start_byte() == callee.start_byte();
        let name = if is_whole { call.node.field("arguments")?.first()? } else { call.node };
        let after = program.source[name.end_byte()..].trim_start();
        let is_typed =
            !name.has_error() && (after.starts_with([',', ')', '/']) || !call.node.has_error());
        is_typed.then(|| Sink {
            span: callee.span().hull(call.node.span()),
            printed: program.lower(name),
        })
    }

    fn define<'t>(&self, program: &Program<'t>, definition: &Definition<'t>) -> Option<Expr> {
        let value = definition.value?;
        if definition.member.is_none() {
            return Some(program.lower(value));
        }
        let path = imports::defined(program, definition).package_json()?;
        Some(Expr::new(definition.identifier, Kind::Package(path)))
    }

    fn is_inert(&self, source: &str, node: Node, kind: u16) -> bool {
        static BLOCK: LazyLock<u16> =
            LazyLock::new(|| JavaScript.grammar().id_for_node_kind("statement_block", true));
        kind == *BLOCK && !node.has_error() && timed::is_body(source, node.span())
    }

    fn inert_spans(&self, source: &str) -> Vec<Span> {
        outline::inert(source)
    }

    fn quoting(&self) -> Quoting {
        Quoting::new('\'', Escapes::Backslash)
    }
}

fn string<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let quote = program.text(node).chars().next()?;
    let quoting = Quoting { interpolates: quote == '`', ..Quoting::new(quote, Escapes::Backslash) };
    let parts = if quote == '`' { node.parts() } else { Vec::new() };
    let substitutions = parts.into_iter().filter(|part| part.kind() == "template_substitution");
    let inserts =
        substitutions.filter_map(|it| Some(Operand::at(it.span(), program.lower(it.first()?))));
    Some(program.string(node, program.inside(node, 1, 1)?, quoting, inserts.collect()))
}

fn number<'t>(program: &Program<'t>, node: Node<'t>) -> Expr {
    let digits = program.text(node);
    let is_octal = digits.starts_with('0') && !digits.starts_with("0.");
    // In this range Rust prints a number as JavaScript does.
    match digits.parse::<f64>() {
        Ok(value) if (1e-6..1e21).contains(&value) && !is_octal => {
            let ty = if value.fract() == 0.0 { Type::Integer } else { Type::Number };
            Expr::known(node.span(), &value.to_string(), ty)
        }
        _ => program.number(node, digits),
    }
}

fn call<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let callee = node.field("function")?;
    let arguments = syntax::arguments(node);
    if let Some(dialect) = imports::resolve(program, callee).format_dialect() {
        return Some(Expr::format(node.span(), dialect, program.arguments(&arguments)));
    }
    let method = callee.field("property").map(|property| program.text(property));
    let object = || callee.field("object").map(|object| program.boxed(object));
    let kind = match (method, arguments.as_slice()) {
        (None, [value]) if program.text(callee) == "String" => {
            Kind::Stringify(program.boxed(value.value))
        }
        (Some("toString"), []) => Kind::Stringify(object()?),
        (Some("join"), [separator]) => {
            Kind::Join { list: object()?, separator: program.boxed(separator.value) }
        }
        (Some("join"), []) => {
            let parentheses = node.field("arguments")?.span();
            Kind::Join {
                list: object()?,
                separator: Box::new(Expr::known(parentheses, ",", Type::Text)),
            }
        }
        _ => return None,
    };
    Some(Expr::new(node, kind))
}
