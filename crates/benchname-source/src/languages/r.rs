//! R: `cat` and `writeLines`, with `paste` and `sprintf`.

use benchname_grammar::{Language, Span};

use crate::program::expr::{Expr, Kind, Operand, Sink, Style};
use crate::program::number::{self, Number, Operation, Precision, Rounding, Width};
use crate::program::{Argument, Call, Frontend, Lowering, NodeKinds};
use crate::program::{Lower, Semantics, Syntax};
use crate::syntax::Node;
use crate::syntax::edit::Edit;
use crate::syntax::formats::Dialect;
use crate::syntax::literal::{Escapes, Quoting};

struct R;

const TO_INTEGER: Operation = Operation::ToInteger(Width::Signed32);
const TO_FLOAT: Operation = Operation::ToFloat(Precision::Double);

pub(super) const FRONTEND: Frontend = Frontend {
    language: Language::R,
    parser: tree_sitter_r::LANGUAGE,
    queries: &[include_str!("../../queries/r.scm")],
    classifications: &[include_str!("../../queries/r.kinds")],
    kinds: NodeKinds {
        identifiers: &["identifier"],
        parentheses: &["braced_expression", "parenthesized_expression"],
        accesses: &["extract_operator", "subset", "subset2"],
        declarators: &[],
        argument_lists: &["arguments"],
        keyword_arguments: &["argument"],
        spreads: &["dots"],
        separators: &["comma"],
    },
    syntax: Syntax::USUAL,
    semantics: Semantics { integer_width: Width::Signed32, print_float, ..Semantics::USUAL },
    lower: &R,
    types: None,
    harness: None,
    preprocessor: None,
};

impl Lower for R {
    fn operation(&self, operator: &str) -> Option<Operation> {
        match operator {
            "/" => Some(Operation::Divide),
            "%/%" => Some(Operation::FloorDivide),
            "%%" => Some(Operation::Modulo),
            "^" => Some(Operation::Power),
            _ => Operation::of_common(operator),
        }
    }

    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), cx.text(node));
        let operator = || node.field("operator").map(|operator| cx.text(operator));
        let kind = match node.kind() {
            "string" => {
                let content =
                    Span::new(node.field("open")?.end_byte(), node.field("close")?.start_byte());
                let escapes =
                    if text.starts_with(['r', 'R']) { Escapes::Raw } else { Escapes::Bytes };
                return Some(cx.literal(
                    span,
                    content,
                    Quoting::new(text.chars().last()?, escapes),
                ));
            }
            "float" => Kind::Number(Number::float(text.parse().ok()?, Precision::Double)?),
            "integer" => {
                let number =
                    Number::float(text.trim_end_matches('L').parse().ok()?, Precision::Double)?;
                Kind::Number(Number::integer(number.as_integer()?, Width::Signed32)?)
            }
            "true" | "false" => Kind::Boolean(text == "TRUE"),
            "null" => Kind::Null,
            "binary_operator" => {
                let sides = [node.field("lhs")?, node.field("rhs")?];
                match (operator()?, self.operation(operator()?)) {
                    (":", _) => range(span, cx.lower(sides[0]), cx.lower(sides[1]), None),
                    (_, Some(Operation::Power)) => {
                        let power =
                            Expr { span, kind: Kind::Elementwise(Operation::Power, cx.all(sides)) };
                        Kind::Elementwise(TO_FLOAT, vec![power])
                    }
                    (_, Some(operation)) => Kind::Elementwise(operation, cx.all(sides)),
                    (operator, None) => cx.binary(operator, sides)?,
                }
            }
            "unary_operator" => cx.unary(operator()?, node.field("rhs")?)?,
            "if_statement" => cx.conditional(
                ["condition", "consequence", "alternative"].map(|field| node.field(field)),
            )?,
            "extract_operator" => cx.member(node.field("lhs")?, node.field("rhs")?),
            "subset" | "subset2" => {
                let [index] = cx.positional(&cx.arguments(node))?.try_into().ok()?;
                Kind::Element {
                    list: cx.boxed(node.field("function")?),
                    index: Box::new(index),
                    first: 1,
                }
            }
            "call" => return call(cx, node).or(Some(Expr::new(node, Kind::Call))),
            _ => return None,
        };
        Some(Expr { span, kind })
    }

    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>> {
        cx.each_whole_call(|call| sink(cx, call))
    }

    fn result<'t>(&self, function: Node<'t>) -> Option<Node<'t>> {
        let body = function.field("body")?;
        if body.kind() == "braced_expression" { body.parts().pop() } else { Some(body) }
    }

    fn is_silent<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        const FUNCTIONS: [&str; 27] = [
            "abs",
            "as.character",
            "as.integer",
            "as.numeric",
            "c",
            "ceiling",
            "floor",
            "flush",
            "flush.console",
            "format",
            "invisible",
            "length",
            "list",
            "max",
            "min",
            "paste",
            "paste0",
            "prod",
            "return",
            "round",
            "seq",
            "seq_along",
            "seq_len",
            "sprintf",
            "sqrt",
            "stdout",
            "sum",
        ];
        call.callee.is_some_and(|callee| FUNCTIONS.contains(&cx.library_name(callee)))
    }
}

fn print_float(value: f64) -> Option<String> {
    let (digits, exponent) = number::scientific(value);
    let (fixed, scientific) = (value.to_string(), format!("{digits}e{exponent:+03}"));
    // `cat` rounds to seven digits, and `paste` to fifteen.
    let is_short = digits.bytes().filter(u8::is_ascii_digit).count() <= 7;
    is_short.then_some(if fixed.len() <= scientific.len() { fixed } else { scientific })
}

fn sink<'t>(cx: &Lowering<'_, 't>, call: &Call<'t>) -> Option<Sink> {
    let (span, callee) = (call.node.span(), call.callee?);
    let function =
        Some(cx.library_name(callee)).filter(|name| matches!(*name, "cat" | "writeLines"))?;
    let mut arguments = cx.arguments(call.node);
    let mut option = |keyword| cx.take_keyword(&mut arguments, keyword);
    let (separator, file, fill, _) =
        (option("sep"), option("file").or(option("con")), option("fill"), option("append"));
    let stream = |file: Node<'t>| match file.kind() {
        "string" => Expr::new(file, Kind::Stream { is_stdout: file.span().len() == 2 }),
        _ => cx.lower(file),
    };
    if function == "writeLines" {
        let end =
            separator.map_or_else(|| Expr::implied(span, "\n"), |separator| cx.lower(separator));
        let lines = arguments.first()?.value;
        let text = match elements(cx, lines) {
            Some(operands) => {
                let separator = Some(Box::new(end.clone()));
                Expr::new(lines, Kind::Concat { operands, style: Style::Fixed, separator })
            }
            None => cx.lower(lines),
        };
        let file = file.or(arguments.get(1).map(|argument| argument.value));
        return Some(Sink::new(span, text.followed_by(end), file.map(stream)));
    }
    let ends_line = separator.is_some_and(|separator| cx.text(separator).contains("\\n"))
        || fill.is_some_and(|fill| cx.text(fill).starts_with('T'));
    let removal = Edit::new(
        Span::at(arguments.last().map_or(span, |argument| argument.place).end),
        ", sep = \"\"",
    );
    let items = pasted(
        cx,
        span,
        &arguments,
        separator,
        Kind::Separator { function: callee.span(), removal },
    );
    Some(Sink::new(span, if ends_line { items.line() } else { items }, file.map(stream)))
}

/// `arguments` with `separator` between them, or else with the `usual` one.
fn pasted<'t>(
    cx: &Lowering<'_, 't>,
    span: Span,
    arguments: &[Argument<'t>],
    separator: Option<Node<'t>>,
    usual: Kind,
) -> Expr {
    // `...` may hold the separator.
    let separator = separator
        .or(arguments.iter().find(|argument| argument.is_spread).map(|argument| argument.value));
    let separator = separator.map_or(Expr { span, kind: usual }, |separator| cx.lower(separator));
    Expr::separated(span, cx.lowered(arguments), ",", Some(separator))
}

/// The arguments of `node`, if it is a call of `c`.
fn elements<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Vec<Operand>> {
    node.field("function")
        .filter(|&callee| node.kind() == "call" && cx.library_name(callee) == "c")?;
    let Kind::List(operands) = cx.list(node.field("arguments")?) else { return None };
    Some(operands)
}

/// Without a step, a range has integers.
fn range(span: Span, start: Expr, end: Expr, step: Option<Expr>) -> Kind {
    let has_step = step.is_some();
    let (start, end, step) = (Box::new(start), Box::new(end), step.map(Box::new));
    let kind = Kind::Range { start, end, step, has_end: true };
    if has_step { kind } else { Kind::Elementwise(TO_INTEGER, vec![Expr { span, kind }]) }
}

/// A call of a pure function of the library.
fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let (span, callee) = (node.span(), node.field("function")?);
    let callee =
        callee.field("rhs").filter(|_| callee.kind() == "namespace_operator").unwrap_or(callee);
    let (function, mut arguments) = (cx.library_name(callee), cx.arguments(node));
    let collapse =
        cx.take_keyword(&mut arguments, "collapse").filter(|_| function.starts_with("paste"));
    if let (Some(separator), [list]) = (collapse, &*arguments) {
        let written = elements(cx, list.value)
            .map(|elements| Expr::new(list.value, Kind::List(elements)).inside(Kind::Uniform));
        let list = Box::new(written.unwrap_or_else(|| cx.lower(list.value)));
        return Some(Expr { span, kind: Kind::Join { list, separator: cx.boxed(separator) } });
    }
    let only = |arguments: &[Argument<'t>]| {
        <[_; 1]>::try_from(cx.positional(arguments)?).ok().map(|[only]| only)
    };
    let each = |operation| Some(Kind::Elementwise(operation, vec![only(&arguments)?]));
    let round = |rounding| {
        let float = Expr { span, kind: each(TO_FLOAT)? };
        Some(Kind::Elementwise(Operation::Round(rounding), vec![float]))
    };
    let one = || Expr::number(span, Number::Integer(1, Width::Signed32));
    let kind = match function {
        "paste0" => return Some(Expr::list(span, cx.lowered(&arguments), ",")),
        "paste" => {
            let separator = cx.take_keyword(&mut arguments, "sep");
            let usual = Kind::Separator {
                function: callee.span(),
                removal: Edit::new(callee.span(), "paste0"),
            };
            return Some(pasted(cx, span, &arguments, separator, usual));
        }
        "sprintf" => {
            // Argument names are ignored, except `fmt`, which may be in any position.
            let format = cx
                .take_keyword(&mut arguments, "fmt")
                .map(|format| Operand::bare(cx.lower(format)));
            let rest = cx
                .lowered(&arguments)
                .into_iter()
                .map(|operand| Operand { keyword: None, ..operand });
            return Some(Expr::format(span, Dialect::R, format.into_iter().chain(rest).collect()));
        }
        "c" => Kind::Flat(Box::new(
            Expr { span, kind: Kind::List(elements(cx, node)?) }.inside(Kind::Uniform),
        )),
        "list" => cx.list(node.field("arguments")?),
        "seq" => {
            let step = cx.take_keyword(&mut arguments, "by").map(|step| cx.lower(step));
            let mut bounds = cx.positional(&arguments)?.into_iter();
            range(span, bounds.next()?, bounds.next()?, step.or(bounds.next()))
        }
        "seq_len" => range(span, one(), only(&arguments)?, None),
        "seq_along" => {
            range(span, one(), only(&arguments)?.inside(Kind::Flat).inside(Kind::Length), None)
        }
        // In R, `length` of a string is 1.
        "length" => Kind::Length(Box::new(only(&arguments)?.inside(Kind::Flat))),
        "prod" => {
            Expr { span, kind: Kind::Reduce(Operation::Multiply, Box::new(only(&arguments)?)) }
                .then(TO_FLOAT)
                .kind
        }
        "as.character" => Kind::Stringify(Box::new(only(&arguments)?)),
        "as.integer" => each(TO_INTEGER)?,
        "as.numeric" => each(TO_FLOAT)?,
        "floor" => round(Rounding::Down)?,
        "ceiling" => round(Rounding::Up)?,
        "round" => round(Rounding::HalfToEven)?,
        "sqrt" => each(Operation::SquareRoot)?,
        "stdout" => Kind::Stream { is_stdout: true },
        "stderr" | "file" => Kind::Stream { is_stdout: false },
        _ => return None,
    };
    Some(Expr { span, kind })
}
