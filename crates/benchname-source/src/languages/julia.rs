//! Julia: `@printf` and `println`, with `$`, `*` and `string`.

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::{Frontend, Sink};
use crate::expr::{Expr, Kind, Operand, Type};
use crate::formats::Dialect;
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Program};
use crate::syntax::{self, Syntax};

pub(super) struct Julia;

impl Frontend for Julia {
    fn language(&self) -> Language {
        Language::Julia
    }

    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_julia::LANGUAGE.into()
    }

    fn queries(&self) -> &'static [&'static str] {
        &[include_str!("../../queries/julia.scm")]
    }

    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), program.text(node));
        Some(match node.kind() {
            "string_literal" => {
                let (content, indent) = if text.starts_with("\"\"\"") {
                    dedented(program.source, program.inside(node, 3, 3)?)
                } else {
                    (program.inside(node, 1, 1)?, 0)
                };
                let inserts =
                    node.parts().into_iter().filter(|part| part.kind() == "string_interpolation");
                let inserts = inserts
                    .filter_map(|it| Some(Operand::at(it.span(), program.lower(it.first()?))));
                program.string(
                    node,
                    content,
                    Quoting { indent, ..self.quoting() },
                    inserts.collect(),
                )
            }
            "character_literal" => {
                program.literal(span, program.inside(node, 1, 1)?, Quoting::CHARACTER)
            }
            "integer_literal" => program.number(node, text),
            "boolean_literal" => Expr::known(span, text, Type::Boolean),
            "vector_expression" | "tuple_expression" => program.list(node)?,
            "binary_expression" => {
                let operands = syntax::chain(node, |it| match it.parts()[..] {
                    [left, operator, right]
                        if it.kind() == "binary_expression" && program.text(operator) == "*" =>
                    {
                        Some((left, right))
                    }
                    _ => None,
                });
                Expr::new(
                    node,
                    Kind::Plus((operands.len() > 1).then(|| program.operands(&operands))?),
                )
            }
            "call_expression" | "macrocall_expression" => {
                let arguments = syntax::arguments(node);
                let callee = node.part("macro_identifier").or(node.first())?;
                match (program.text(callee), arguments.as_slice()) {
                    ("string", [only]) => {
                        Expr::new(node, Kind::Stringify(program.boxed(only.value)))
                    }
                    ("string", _) if arguments.iter().all(|it| it.keyword.is_none()) => {
                        Expr::list(span, program.arguments(&arguments), ",")
                    }
                    ("@sprintf", _) => {
                        Expr::format(span, Dialect::Julia, program.arguments(&arguments))
                    }
                    ("join", [list, separator]) => Expr::new(
                        node,
                        Kind::Join {
                            list: program.boxed(list.value),
                            separator: program.boxed(separator.value),
                        },
                    ),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink> {
        let span = call.node.span();
        let function = program.text(call.callee?);
        let arguments = matches!(function, "@printf" | "print" | "println" | "write")
            .then(|| syntax::arguments(call.node))?;
        let arguments = match arguments.first().map(|it| program.text(it.value)) {
            Some("stdout" | "STDOUT") => &arguments[1..],
            Some("stderr" | "STDERR" | "io") => return None,
            _ if function == "write" => return None,
            _ => &arguments,
        };
        let operands = program.arguments(arguments);
        let printed = match function {
            "@printf" => Expr::format(span, Dialect::Julia, operands),
            "print" | "write" => Expr::list(span, operands, ","),
            _ => Expr::list(span, operands, ",").line(),
        };
        Some(Sink { span, printed })
    }

    fn glue(&self) -> &'static str {
        "*"
    }

    fn quoting(&self) -> Quoting {
        Quoting { interpolates: true, ..Quoting::new('"', Escapes::Backslash) }
    }
}

/// What is printed of the `content` of triple quotes, and the blanks that each line loses.
fn dedented(source: &str, content: Span) -> (Span, u8) {
    let text = &source[content];
    let blanks = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let mut lines = text.split('\n').skip(1).collect::<Vec<_>>();
    let last = lines.pop();
    let filled = lines.into_iter().filter(|line| !line.trim().is_empty());
    let indent = filled.chain(last).map(blanks).min().unwrap_or(0).min(u8::MAX.into());
    let first = text.strip_prefix("\r\n").or(text.strip_prefix('\n'));
    let length = first.map_or(text.len(), |rest| rest.len() - blanks(rest).min(indent));
    (Span::new(content.end - length, content.end), u8::try_from(indent).unwrap_or(u8::MAX))
}
