//! Fortran: `print`, `write`, and `character` variables of a fixed length.

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::{Frontend, Sink};
use crate::eval::padding::Declared;
use crate::expr::{Expr, Kind, Operand, Type};
use crate::formats::Dialect;
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Declaration, Program};
use crate::syntax::{self, Syntax};

pub(super) struct Fortran;

impl Frontend for Fortran {
    fn language(&self) -> Language {
        Language::Fortran
    }

    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_fortran::LANGUAGE.into()
    }

    fn queries(&self) -> &'static [&'static str] {
        &[include_str!("../../queries/fortran.scm")]
    }

    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), program.text(node));
        Some(match node.kind() {
            "string_literal" => {
                let open = text.find(['\'', '"'])?;
                let quoting = Quoting::new(text[open..].chars().next()?, Escapes::Fortran);
                program.literal(span, program.inside(node, open + 1, 1)?, quoting)
            }
            "number_literal" => program.number(node, text),
            "concatenation_expression" => Expr::list(
                span,
                program.operands(&syntax::chain(node, |it| syntax::sides(it, "//"))),
                "//",
            ),
            "call_expression" => {
                let only = syntax::arguments(node).first().map(|it| program.boxed(it.value))?;
                match program.word(node.first()?) {
                    "trim" => Expr::new(node, Kind::TrimEnd(only)),
                    "adjustl" => Expr::new(node, Kind::AdjustLeft(only)),
                    _ => return None,
                }
            }
            "format_identifier" => program.lower(node.first()?),
            "statement_label_reference" => Expr::new(node, Kind::Reference),
            "format_statement" => program.literal(
                span,
                program.inside(node, text.find('(')?, 0)?,
                Quoting::new(' ', Escapes::Raw),
            ),
            // It stands for what it writes to a variable.
            "write_statement" => output(program, node)?,
            _ => return None,
        })
    }

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink> {
        let node = call.node;
        let unit = node.part("unit_identifier").or_else(|| option(program, node, "unit"));
        let is_stdout =
            unit.is_some_and(|unit| ["*", "6", "output_unit"].contains(&program.word(unit)));
        if node.kind() != "print_statement" && !(node.kind() == "write_statement" && is_stdout) {
            return None;
        }
        let stays = option(program, node, "advance")
            .is_some_and(|it| program.word(it).contains("no"))
            || format_of(program, node).is_some_and(|it| program.text(it).contains("$)"));
        let printed = output(program, node)?;
        Some(Sink { span: node.span(), printed: if stays { printed } else { printed.line() } })
    }

    fn declared<'t>(
        &self,
        program: &Program<'t>,
        declaration: &Declaration<'t>,
    ) -> Option<Declared> {
        let Declaration { statement, declarator, .. } = *declaration;
        let ty = statement.field("type")?;
        if program.word(ty).starts_with("integer") {
            return Some(Declared::Integer);
        }
        let own = declarator.part("character_length").and_then(|it| program.inside(it, 1, 0));
        if !program.word(ty).starts_with("character")
            || (declarator.kind() == "sized_declarator" && own.is_none())
        {
            return None;
        }
        let shared = || {
            let kind = ty.field("kind")?;
            Some(option(program, kind, "len").or(kind.first())?.span())
        };
        let written = own.or_else(shared)?.trimmed(program.source);
        let parts = statement.parts();
        let is_constant = parts.iter().any(|&part| program.word(part) == "parameter");
        let is_alone = parts.iter().filter(|part| part.kind().contains("declarator")).count() == 1;
        let constant_length = (is_constant && (is_alone || own.is_some())).then_some(written);
        match program.source[written].parse() {
            Ok(length) => Some(Declared::Character { length, constant_length }),
            Err(_) => Some(Declared::Character {
                length: named_length(program, written)?,
                constant_length: None,
            }),
        }
    }

    fn is_buffer<'t>(&self, program: &Program<'t>, declaration: &Declaration<'t>) -> bool {
        let mut attributes =
            declaration.statement.parts().into_iter().map(|part| program.word(part));
        !attributes.any(|it| it == "parameter" || it.replace(' ', "") == "intent(in)")
    }

    /// Code past column 132 is an error, and in fixed form code past column 72 is dropped.
    fn longest_line(&self, source: &str) -> Option<usize> {
        let is_fixed = |line: &str| {
            line.starts_with(['c', 'C', '*', '!', '#'])
                || line.chars().take(5).all(|c| c == ' ' || c.is_ascii_digit())
        };
        let has_margin = source.lines().any(|line| line.starts_with("      "));
        Some(if has_margin && source.lines().all(is_fixed) { 72 } else { 132 })
    }

    fn glue(&self) -> &'static str {
        "//"
    }

    fn quoting(&self) -> Quoting {
        Quoting::new('\'', Escapes::Fortran)
    }
}

/// The value of `keyword=` among the children of `node`.
fn option<'t>(program: &Program<'t>, node: Node<'t>, keyword: &str) -> Option<Node<'t>> {
    program.take_keyword(&mut syntax::items(node), keyword)
}

/// A length that is given by an integer constant.
fn named_length(program: &Program, identifier: Span) -> Option<usize> {
    match program.variable(identifier)?.definitions.as_slice() {
        [only] => program.text(only.value?).parse().ok(),
        _ => None,
    }
}

/// What a `print` or `write` statement puts out, without the end of the line.
fn output<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let format = format_of(program, node)?;
    let items = node.part("output_item_list").map(Node::parts).unwrap_or_default();
    let template = match program.text(format) {
        "*" => Expr::new(format, Kind::Unknown(Type::Text)),
        _ => program.lower(format),
    };
    let operands = program.operands(&items).into_iter().zip(&items);
    let operands = operands.map(|(it, &item)| Operand { is_spread: is_array(program, item), ..it });
    let operands = [Operand::bare(template)].into_iter().chain(operands);
    Some(Expr::format(node.span(), Dialect::Fortran, operands.collect()))
}

fn format_of<'t>(program: &Program<'t>, statement: Node<'t>) -> Option<Node<'t>> {
    statement.part("format_identifier").or_else(|| option(program, statement, "fmt"))
}

/// Whether an item of an output list stands for several values.
fn is_array<'t>(program: &Program<'t>, item: Node<'t>) -> bool {
    let declares_array = |it: &Declaration<'t>| {
        let head = program.folded.get(it.statement.start_byte()..it.identifier.start_byte());
        it.declarator.part("size").is_some()
            || it.declarator.field("left").is_some_and(|left| left.part("size").is_some())
            || head.is_some_and(|head| head.contains("dimension"))
    };
    match item.kind() {
        "array_literal" | "implied_do_loop_expression" => true,
        "identifier" => program
            .variable(item.span())
            .is_some_and(|variable| variable.declarations.iter().take(2).any(declares_array)),
        _ => false,
    }
}
