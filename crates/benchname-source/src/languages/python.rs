//! Python: `print`, with `+`, f-strings, `%` and `format`.

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::{Frontend, Sink};
use crate::Edit;
use crate::expr::{Expr, Kind, Operand, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::formats::Dialect;
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Program};
use crate::syntax::{self, Syntax};

pub(super) struct Python;

impl Frontend for Python {
    fn language(&self) -> Language {
        Language::Python
    }

    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_python::LANGUAGE.into()
    }

    fn queries(&self) -> &'static [&'static str] {
        &[include_str!("../../queries/python.scm")]
    }

    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
        let span = node.span();
        Some(match node.kind() {
            "string" => string(program, node)?,
            "concatenated_string" => Expr::list(span, program.operands(&node.parts()), ""),
            "integer" => program.number(node, program.text(node)),
            "true" | "false" => Expr::known(span, program.text(node), Type::Boolean),
            "list" | "tuple" => program.list(node)?,
            "binary_operator" => match node.field("operator")?.kind() {
                "+" => Expr::new(
                    node,
                    Kind::Plus(program.operands(&syntax::chain(node, |it| syntax::sides(it, "+")))),
                ),
                "%" => percent(program, node)?,
                _ => return None,
            },
            "call" => call(program, node)?,
            _ => return None,
        })
    }

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink> {
        let span = call.node.span();
        let function = program.text(call.callee?);
        let mut arguments = matches!(function, "print" | "sys.stdout.write")
            .then(|| syntax::arguments(call.node))?;
        if function != "print" {
            return Some(Sink { span, printed: program.lower(arguments.first()?.value) });
        }
        let mut option = |keyword| {
            program.take_keyword(&mut arguments, keyword).filter(|it| it.kind() != "none")
        };
        let (separator, end, file, _) =
            (option("sep"), option("end"), option("file"), option("flush"));
        if file.is_some_and(|file| program.text(file) != "sys.stdout") {
            return None;
        }
        // `**options` prints nothing, but may hold the separator.
        let options = arguments.pop_if(|it| it.value.kind() == "dictionary_splat");
        let last = arguments.last().map_or(span, |it| it.place);
        let separator = separator.or(options.map(|it| it.value));
        let separator = separator.map(|it| program.lower(it)).unwrap_or_else(|| {
            let flaw = Flaw::new(
                FlawKind::Blank,
                call.callee.map_or(span, Node::span),
                "`print` puts a blank between its arguments",
            );
            Expr::blank(flaw.fixed("Add `sep=\"\"`", Edit::new(Span::at(last.end), ", sep=\"\"")))
        });
        let items = Expr::separated(span, program.arguments(&arguments), ",", Some(separator));
        let printed = match end {
            Some(end) => items.followed_by(program.lower(end)),
            None => items.line(),
        };
        Some(Sink { span, printed })
    }

    fn quoting(&self) -> Quoting {
        Quoting::new('"', Escapes::Python)
    }
}

fn string<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let parts = node.parts();
    let (open, close) = (*parts.first()?, *parts.last().filter(|it| it.kind() == "string_end")?);
    let prefix = program.text(open).to_ascii_lowercase();
    let escapes = if prefix.contains('r') { Escapes::Raw } else { Escapes::Python };
    let doubled = if prefix.contains('f') { "{}" } else { "" };
    let quoting = Quoting { doubled, ..Quoting::new(prefix.chars().last()?, escapes) };
    let interpolations = parts.iter().filter(|part| part.kind() == "interpolation");
    let inserts =
        interpolations.filter_map(|&it| Some(Operand::at(it.span(), interpolation(program, it)?)));
    Some(program.string(
        node,
        Span::new(open.end_byte(), close.start_byte()),
        quoting,
        inserts.collect(),
    ))
}

fn interpolation<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let inner = node.field("expression")?;
    let options = program.source.get(inner.end_byte()..node.end_byte() - 1)?.trim();
    let unknown = Expr::new(inner, Kind::Unknown(Type::Text));
    Some(match options {
        "" | "!s" | ":d" | ":s" => program.lower(inner),
        // `{len=}` prints the expression too.
        _ if options.starts_with('=') => {
            Expr::known(inner.span(), &format!("{}=", program.text(inner)), Type::Text)
                .followed_by(unknown)
        }
        _ => unknown,
    })
}

fn percent<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let (left, right) = syntax::sides(node, "%")?;
    let template = program.lower(left);
    let arguments = match right.kind() {
        "tuple" => program.arguments(&syntax::items(right)),
        _ => vec![Operand { is_spread: true, ..Operand::at(right.span(), program.lower(right)) }],
    };
    let operands = [Operand::bare(template)].into_iter().chain(arguments).collect();
    Some(Expr::format(node.span(), Dialect::Python, operands))
}

fn call<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let callee = node.field("function")?;
    let arguments = syntax::arguments(node);
    let object = || callee.field("object").map(|object| program.lower(object));
    let kind =
        match (program.text(callee.field("attribute").unwrap_or(callee)), arguments.as_slice()) {
            ("str", [only]) => Kind::Stringify(program.boxed(only.value)),
            ("join", [list]) => {
                Kind::Join { separator: Box::new(object()?), list: program.boxed(list.value) }
            }
            ("format", _) => Kind::Format {
                dialect: Dialect::Braces,
                template: Box::new(object()?),
                arguments: program.arguments(&arguments),
            },
            _ => return None,
        };
    Some(Expr::new(node, kind))
}
