//! Julia: `@printf` and `println`, with `$`, `*` and `string`.

use benchname_grammar::{Language, Span};

use crate::program::expr::{Expr, Kind, Operand, Sink};
use crate::program::number::{self, Number, Operation, Precision, Rounding, Width};
use crate::program::{Call, Declared, Frontend, Lowering, NodeKinds};
use crate::program::{Lower, Semantics, Syntax};
use crate::syntax::formats::Dialect;
use crate::syntax::literal::{Escapes, Quoting};
use crate::syntax::{self, Node};

struct Julia;

const STRING: Quoting = Quoting { interpolates: true, ..Quoting::new('"', Escapes::Bytes) };
const TO_INTEGER: Operation = Operation::ToInteger(Width::Signed64);

pub(super) const FRONTEND: Frontend = Frontend {
    language: Language::Julia,
    parser: tree_sitter_julia::LANGUAGE,
    queries: &[include_str!("../../queries/julia.scm")],
    classifications: &[include_str!("../../queries/julia.kinds")],
    kinds: NodeKinds {
        identifiers: &["identifier"],
        parentheses: &["parenthesized_expression"],
        accesses: &["field_expression", "index_expression"],
        declarators: &["named_argument", "typed_expression"],
        argument_lists: &["argument_list", "macro_argument_list"],
        keyword_arguments: &["named_argument", "named_field"],
        spreads: &["splat_expression"],
        separators: &[],
    },
    syntax: Syntax {
        concatenation: ("*", Operation::Multiply),
        quoting: STRING,
        has_transpose: true,
        ..Syntax::USUAL
    },
    semantics: Semantics {
        shares_lists: true,
        converts_added_elements: true,
        logic_gives_operand: true,
        assigns_to_outer_variables: true,
        print_float,
        ..Semantics::USUAL
    },
    lower: &Julia,
    types: None,
    harness: None,
    preprocessor: None,
};

impl Lower for Julia {
    fn operation(&self, operator: &str) -> Option<Operation> {
        match operator {
            "/" => Some(Operation::Divide),
            "÷" => Some(Operation::TruncateDivide),
            "%" => Some(Operation::Remainder),
            "^" => Some(Operation::Power),
            _ => Operation::of_common(operator),
        }
    }

    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), cx.text(node));
        let kind = match (node.kind(), &*node.parts()) {
            ("string_literal", parts) => {
                let (content, indent) = if text.starts_with("\"\"\"") {
                    dedented(cx.source, cx.inside(node, 3, 3)?)
                } else {
                    (cx.inside(node, 1, 1)?, 0)
                };
                let inserts = parts.iter().filter(|part| part.kind() == "string_interpolation");
                let inserts = inserts.filter_map(|insert| {
                    Some(Operand::at(insert.span(), cx.lower(insert.first()?)))
                });
                return Some(cx.string(
                    node,
                    content,
                    Quoting { indent, ..STRING },
                    inserts.collect(),
                ));
            }
            ("character_literal", _) => {
                return Some(cx.literal(span, cx.inside(node, 1, 1)?, Quoting::CHARACTER));
            }
            // A literal in another base has no sign, and may wrap around.
            ("integer_literal", _) if !text.contains(['x', 'o', 'b']) => {
                Kind::Number(Number::Integer(number::parse_integer(text)?, Width::Signed64))
            }
            ("float_literal", _) => {
                Kind::Number(Number::float(text.replace('_', "").parse().ok()?, Precision::Double)?)
            }
            ("boolean_literal", _) => Kind::Boolean(text == "true"),
            ("identifier" | "field_expression", _) if stream(cx, node).is_some() => {
                stream(cx, node)?
            }
            ("identifier", _) if text == "nothing" => Kind::Null,
            ("vector_expression", _) => Kind::Uniform(Box::new(Expr::new(node, cx.list(node)))),
            ("tuple_expression", _) => cx.list(node),
            ("comprehension_expression", &[body, clause]) => {
                let [binding] = *clause.parts() else { return None };
                let [variable, _, items] = *binding.parts() else { return None };
                cx.map([variable, items, body])?
            }
            ("range_expression", &[first, end]) => {
                let (start, step) = match *first.parts() {
                    [start, step] if first.kind() == "range_expression" => (start, Some(step)),
                    _ => (first, None),
                };
                let step = step.map(|step| cx.boxed(step));
                Kind::Range { start: cx.boxed(start), end: cx.boxed(end), step, has_end: true }
            }
            ("index_expression", &[list, indices]) => {
                let [index] = *indices.parts() else { return None };
                // In `Int[1]`, a type stands in front of a vector.
                let is_variable = list.kind() != "identifier" || cx.variable(list.span()).is_some();
                is_variable.then(|| Kind::Element {
                    list: cx.boxed(list),
                    index: cx.boxed(index),
                    first: 1,
                })?
            }
            ("field_expression", &[object, key]) => cx.member(object, key),
            ("binary_expression", &[left, operator, right]) => match cx.text(operator) {
                "*" => Kind::Plus(
                    Operation::Multiply,
                    cx.operands(&syntax::chain(node, |operand| factors(cx, operand))),
                ),
                // The grammar groups `2n^2` and `2^2^3` from the left, and Julia from the right.
                "^" | ".^"
                    if left.kind().starts_with("juxtaposition")
                        || left.kind() == "binary_expression" =>
                {
                    return None;
                }
                // These also compare the types of numbers.
                "===" | "!==" if cx.text(right) != "nothing" => return None,
                operator => match operator.strip_prefix('.') {
                    Some(each) => Kind::Elementwise(self.operation(each)?, cx.all([left, right])),
                    None => cx.binary(operator, [left, right])?,
                },
            },
            ("juxtaposition_expression", &[left, right]) => cx.binary("*", [left, right])?,
            ("unary_expression", &[operator, operand]) => cx.unary(cx.text(operator), operand)?,
            ("ternary_expression", &[test, then, otherwise]) => {
                cx.conditional([test, then, otherwise].map(Some))?
            }
            ("call_expression" | "macrocall_expression", _) => {
                return call(cx, node).or(Some(Expr::new(node, Kind::Call)));
            }
            _ => return None,
        };
        Some(Expr { span, kind })
    }

    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>> {
        cx.each_whole_call(|call| {
            let (span, function) = (call.node.span(), library_name(cx, call.callee?));
            let is_printer = matches!(function, "@printf" | "print" | "println" | "write");
            let mut operands = is_printer.then(|| cx.lowered(&cx.arguments(call.node)))?;
            let is_stream = match (function, &*operands) {
                (_, [first, ..]) if matches!(first.expr.kind, Kind::Stream { .. }) => true,
                ("@printf", [first, second, ..]) => {
                    !first.expr.is_spelled_out() && second.expr.is_spelled_out()
                }
                ("write", [_, ..]) => true,
                _ => false,
            };
            let stream = is_stream.then(|| operands.remove(0).expr);
            let printed = match function {
                "@printf" => Expr::format(span, Dialect::Julia, operands),
                "println" => Expr::list(span, operands, ",").line(),
                _ => Expr::list(span, operands, ","),
            };
            Some(Sink::new(span, printed, stream))
        })
    }

    fn result<'t>(&self, function: Node<'t>) -> Option<Node<'t>> {
        function.parts().pop()
    }

    fn result_type<'t>(&self, _: &Lowering<'_, 't>, function: Node<'t>) -> Option<Declared> {
        let mut heads = std::iter::successors(function.first(), |node| node.first())
            .take_while(|node| node.kind() != "call_expression");
        heads.any(|node| node.kind() == "typed_expression").then_some(Declared::Opaque)
    }

    fn is_silent<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        const FUNCTIONS: [&str; 23] = [
            "@sprintf", "Float64", "Int", "Int64", "abs", "cbrt", "ceil", "collect", "div",
            "floor", "flush", "isqrt", "join", "length", "max", "min", "prod", "push!", "round",
            "sqrt", "string", "sum", "trunc",
        ];
        call.callee.is_some_and(|callee| FUNCTIONS.contains(&library_name(cx, callee)))
    }
}

fn print_float(value: f64) -> Option<String> {
    Some(match number::scientific(value) {
        (_, -4..6) => format!("{value:?}"),
        (digits, exponent) if digits.contains('.') => format!("{digits}e{exponent}"),
        (digits, exponent) => format!("{digits}.0e{exponent}"),
    })
}

fn library_name<'t>(cx: &Lowering<'_, 't>, callee: Node<'t>) -> &'t str {
    cx.library_name(callee).trim_start_matches("Base.")
}

fn stream<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Kind> {
    match library_name(cx, node) {
        "stdout" | "STDOUT" => Some(Kind::Stream { is_stdout: true }),
        "stderr" | "STDERR" | "devnull" => Some(Kind::Stream { is_stdout: false }),
        _ => None,
    }
}

fn factors<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<(Node<'t>, Node<'t>)> {
    let [left, operator, right] = *node.parts() else { return None };
    (node.kind() == "binary_expression" && cx.text(operator) == "*").then_some((left, right))
}

/// A call of a pure function of the library.
fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let (span, arguments) = (node.span(), cx.arguments(node));
    let function = library_name(cx, node.part("macro_identifier").or(node.first())?);
    let values: Vec<_> = arguments
        .iter()
        .map(|argument| argument.keyword.is_none().then_some(argument.value))
        .collect::<Option<_>>()?;
    let computed = |operations: &[Operation]| cx.computed(node, operations);
    let rounding = match function {
        "floor" => Some(Rounding::Down),
        "ceil" => Some(Rounding::Up),
        "round" => Some(Rounding::HalfToEven),
        "trunc" => Some(Rounding::TowardsZero),
        _ => None,
    };
    let kind = match (function, &*values, rounding.map(Operation::Round)) {
        (_, [_], Some(round)) => return computed(&[round]),
        (_, &[ty, value], Some(round)) if matches!(cx.text(ty), "Int" | "Int64") => {
            cx.lower(value).then(round).then(TO_INTEGER).kind
        }
        ("Int" | "Int64", ..) => return computed(&[TO_INTEGER]),
        ("Float64" | "float", ..) => return computed(&[Operation::ToFloat(Precision::Double)]),
        ("sqrt", ..) => return computed(&[Operation::SquareRoot]),
        ("isqrt", ..) => return computed(&[Operation::SquareRoot, TO_INTEGER]),
        ("abs", ..) => return computed(&[Operation::Absolute]),
        ("div", ..) => return computed(&[Operation::TruncateDivide]),
        ("min", ..) => return computed(&[Operation::Minimum]),
        ("max", ..) => return computed(&[Operation::Maximum]),
        ("length", &[list], _) => Kind::Length(cx.boxed(list)),
        ("prod", &[list], _) => Kind::Reduce(Operation::Multiply, cx.boxed(list)),
        ("sum", &[list], _) => Kind::Reduce(Operation::Add, cx.boxed(list)),
        ("collect", &[range], _) if range.kind() == "range_expression" => cx.lower(range).kind,
        ("string", &[only], _) => Kind::Stringify(cx.boxed(only)),
        ("string", ..) => return Some(Expr::list(span, cx.lowered(&arguments), ",")),
        ("@sprintf", ..) => {
            return Some(Expr::format(span, Dialect::Julia, cx.lowered(&arguments)));
        }
        ("join", &[list, separator], _) => {
            Kind::Join { list: cx.boxed(list), separator: cx.boxed(separator) }
        }
        ("open" | "IOBuffer", ..) => Kind::Stream { is_stdout: false },
        _ => return None,
    };
    Some(Expr { span, kind })
}

/// The printed part of a triple-quoted string's `content`, and the indentation that each line
/// loses.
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
