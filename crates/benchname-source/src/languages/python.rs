//! Python: `print`, with `+`, f-strings, `%` and `format`.

use benchname_grammar::{Language, Span};

use crate::program::expr::{Expr, Kind, Operand, Sink, Type};
use crate::program::number::{self, Number, Operation, Precision, Rounding, Width};
use crate::program::{Call, Definition, Effect, Frontend, Lowering, NodeKinds};
use crate::program::{Lower, Semantics, Syntax};
use crate::syntax::edit::Edit;
use crate::syntax::formats::{Dialect, Specifier, braces};
use crate::syntax::literal::{Escapes, Quoting};
use crate::syntax::{self, Node};

struct Python;

const TO_INTEGER: Operation = Operation::ToInteger(Width::Signed64);
const TO_FLOAT: Operation = Operation::ToFloat(Precision::Double);

pub(super) const FRONTEND: Frontend = Frontend {
    language: Language::Python,
    parser: tree_sitter_python::LANGUAGE,
    queries: &[include_str!("../../queries/python.scm")],
    classifications: &[include_str!("../../queries/python.kinds")],
    kinds: NodeKinds {
        identifiers: &["identifier"],
        parentheses: &["parenthesized_expression"],
        accesses: &["attribute", "subscript"],
        declarators: &[],
        argument_lists: &["argument_list"],
        keyword_arguments: &["keyword_argument", "pair"],
        spreads: &["dictionary_splat", "list_splat"],
        separators: &["line_continuation"],
    },
    syntax: Syntax { quoting: Quoting::new('"', Escapes::Python), ..Syntax::USUAL },
    semantics: Semantics {
        shares_lists: true,
        logic_gives_operand: true,
        is_empty_text_false: true,
        // In this range Rust prints a number as Python does.
        print_float: |value| {
            (value == 0.0 || (1e-4..1e16).contains(&value.abs())).then(|| format!("{value:?}"))
        },
        ..Semantics::USUAL
    },
    lower: &Python,
    types: None,
    harness: None,
    preprocessor: None,
};

impl Lower for Python {
    fn operation(&self, operator: &str) -> Option<Operation> {
        match operator {
            "/" => Some(Operation::Divide),
            "//" => Some(Operation::FloorDivide),
            "%" => Some(Operation::Modulo),
            _ => Operation::of_common(operator),
        }
    }

    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), cx.text(node));
        let operator = || node.field("operator").map(|operator| operator.kind());
        let kind = match node.kind() {
            "string" => return string(cx, node),
            "concatenated_string" => return Some(Expr::list(span, cx.operands(&node.parts()), "")),
            "integer" => {
                Kind::Number(Number::Integer(number::parse_integer(text)?, Width::Signed64))
            }
            "float" => {
                Kind::Number(Number::float(text.replace('_', "").parse().ok()?, Precision::Double)?)
            }
            "true" | "false" => Kind::Boolean(text == "True"),
            "none" => Kind::Null,
            "list" | "tuple" | "expression_list" => cx.list(node),
            "dictionary" => {
                let has_plain_key =
                    |entry: &Node| entry.field("key").is_some_and(|key| key.kind() == "string");
                node.parts().iter().all(has_plain_key).then(|| cx.list(node))?
            }
            // A generator that is not consumed at once runs at an unknown time.
            "generator_expression"
                if !["argument_list", "call"].contains(&node.parent()?.kind()) =>
            {
                return None;
            }
            "list_comprehension" | "generator_expression" => {
                let [body, clause] = *node.parts() else { return None };
                let [variable, items] = *clause.parts() else { return None };
                cx.map([variable, items, body])?
            }
            "subscript" => {
                let [list, index] = *node.parts() else { return None };
                let index = Some(index).filter(|index| index.kind() != "slice")?;
                Kind::Element { list: cx.boxed(list), index: cx.boxed(index), first: 0 }
            }
            "binary_operator" | "boolean_operator" => match operator()? {
                "+" => Kind::Plus(
                    Operation::Add,
                    cx.operands(&syntax::chain(node, |operand| syntax::sides(operand, "+"))),
                ),
                "%" => return percent(cx, node),
                operator => cx.binary(operator, [node.field("left")?, node.field("right")?])?,
            },
            "comparison_operator" => match (node.field("operators")?.kind(), &*node.parts()) {
                // The file runs as a script.
                ("==", &[left, right])
                    if cx.text(left) == "__name__" && cx.text(right).contains("__main__") =>
                {
                    Kind::Boolean(true)
                }
                // Equal numbers and strings need not be one object.
                ("is" | "is not", &[_, right])
                    if !matches!(right.kind(), "none" | "true" | "false") =>
                {
                    return None;
                }
                (operator, &[left, right]) => cx.binary(operator, [left, right])?,
                _ => return None,
            },
            "unary_operator" => cx.unary(operator()?, node.field("argument")?)?,
            "not_operator" => cx.unary("not", node.field("argument")?)?,
            "conditional_expression" => {
                let [then, test, otherwise] = *node.parts() else { return None };
                cx.conditional([test, then, otherwise].map(Some))?
            }
            "identifier" | "attribute" => match origin(cx, node)?.as_str() {
                "sys.stdout" => Kind::Stream { is_stdout: true },
                "sys.stderr" => Kind::Stream { is_stdout: false },
                _ => return None,
            },
            "call" => return call(cx, node).or(Some(Expr::new(node, Kind::Call))),
            _ => return None,
        };
        Some(Expr { span, kind })
    }

    /// A default value is evaluated once, where its function is defined, and all calls share it.
    fn define<'t>(&self, cx: &Lowering<'_, 't>, definition: &Definition<'t>) -> Option<Expr> {
        let expr = cx.defined(definition)?;
        let is_same_at_each_call =
            || expr.is_plain() && cx.variables_in(expr.span).all(|id| cx.variables[id].is_settled);
        (definition.effect != Effect::Parameter || is_same_at_each_call()).then_some(expr)
    }

    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>> {
        cx.each_whole_call(|call| sink(cx, call))
    }

    fn is_silent<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        const FUNCTIONS: [&str; 18] = [
            "abs",
            "enumerate",
            "float",
            "format",
            "int",
            "len",
            "list",
            "max",
            "min",
            "pow",
            "range",
            "repr",
            "round",
            "sorted",
            "str",
            "sum",
            "tuple",
            "zip",
        ];
        const METHODS: [&str; 8] =
            ["append", "flush", "format", "join", "lower", "replace", "strip", "upper"];
        let method = call.callee.and_then(|callee| callee.field("attribute"));
        let is_library = |name: String| FUNCTIONS.contains(&&*name) || name.starts_with("math.");
        method.is_some_and(|method| METHODS.contains(&cx.text(method)))
            || call.callee.and_then(|callee| origin(cx, callee)).is_some_and(is_library)
    }
}

/// The qualified name of `node`, such as `math.floor`, unless this file defines it.
fn origin<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<String> {
    let mut members = Vec::new();
    let mut node = cx.unaliased(node);
    while let Some(member) = node.field("attribute").filter(|_| members.len() < 4) {
        members.push(cx.text(member));
        node = cx.unaliased(node.field("object")?);
    }
    let root = match cx.variable(node.span()) {
        None => (node.kind() == "identifier").then(|| cx.text(node).to_owned())?,
        Some(variable) => {
            let [only] = *variable.definitions else { return None };
            let imported = Some(&cx.definitions[only])
                .filter(|definition| definition.value.is_none())?
                .identifier
                .parent()?;
            let name = match imported.kind() {
                "aliased_import" => imported.field("name")?,
                "dotted_name" => imported,
                _ => return None,
            };
            let module = imported.parent()?.field("module_name");
            module.into_iter().chain([name]).map(|part| cx.text(part)).collect::<Vec<_>>().join(".")
        }
    };
    Some(members.into_iter().rev().fold(root, |path, member| path + "." + member))
}

fn sink<'t>(cx: &Lowering<'_, 't>, call: &Call<'t>) -> Option<Sink> {
    let (span, callee) = (call.node.span(), call.callee?);
    let method = cx.unaliased(callee);
    if method.field("attribute").is_some_and(|attribute| cx.text(attribute) == "write") {
        let printed = cx.lower(cx.arguments(call.node).first()?.value);
        let sink = Sink::new(span, printed, Some(cx.lower(method.field("object")?)));
        return Some(Sink { is_measured: !call.is_statement, ..sink });
    }
    origin(cx, callee).filter(|name| name == "print" || name == "builtins.print")?;
    let mut arguments = cx.arguments(call.node);
    let mut option =
        |keyword| cx.take_keyword(&mut arguments, keyword).filter(|value| value.kind() != "none");
    let (separator, end, file, _) = (option("sep"), option("end"), option("file"), option("flush"));
    // `**options` prints nothing, but may hold the separator and the end.
    let options = arguments
        .pop_if(|argument| argument.value.kind() == "dictionary_splat")
        .map(|argument| argument.value);
    let last = arguments.last().map_or(span, |argument| argument.place);
    let blank = || {
        let removal = Edit::new(Span::at(last.end), ", sep=\"\"");
        Expr { span, kind: Kind::Separator { function: callee.span(), removal } }
    };
    let separator = separator.or(options).map_or_else(blank, |separator| cx.lower(separator));
    let items = Expr::separated(span, cx.lowered(&arguments), ",", Some(separator));
    let printed = match end {
        Some(end) => items.followed_by(cx.lower(end)),
        None => items.line(),
    };
    Some(Sink::new(span, printed, file.map(|file| cx.lower(file))))
}

fn string<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let parts = node.parts();
    let (open, close) =
        (*parts.first()?, *parts.last().filter(|part| part.kind() == "string_end")?);
    let prefix = Some(cx.text(open).to_ascii_lowercase()).filter(|prefix| !prefix.contains('b'))?;
    let escapes = if prefix.contains('r') { Escapes::Raw } else { Escapes::Python };
    let doubled = if prefix.contains('f') { "{}" } else { "" };
    let quoting = Quoting { doubled, ..Quoting::new(prefix.chars().last()?, escapes) };
    let interpolations = parts.iter().filter(|part| part.kind() == "interpolation");
    let inserts =
        interpolations.filter_map(|&part| Some(Operand::at(part.span(), interpolation(cx, part)?)));
    let content = Span::new(open.end_byte(), close.start_byte());
    Some(cx.string(node, content, quoting, inserts.collect()))
}

fn interpolation<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let inner = node.field("expression")?;
    let rest = cx.source.get(inner.end_byte()..node.end_byte() - 1)?;
    let options = Span::new(node.end_byte() - 1 - rest.trim_start().len(), node.end_byte() - 1);
    Some(match &cx.source[options] {
        "" => cx.lower(inner),
        // `{len=}` prints the expression too.
        text if text.starts_with('=') => {
            let value = Expr::new(inner, Kind::Unknown(Type::Text));
            Expr::implied(inner.span(), &format!("{}=", cx.text(inner))).followed_by(value)
        }
        _ => {
            let specifier = Specifier { span: node.span(), ..braces::options(cx.source, options) };
            Expr::new(inner, Kind::Formatted(cx.boxed(inner), specifier))
        }
    })
}

fn percent<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let (left, right) = syntax::sides(node, "%")?;
    let arguments = match right.kind() {
        "tuple" => cx.lowered(&cx.items(right)),
        _ => vec![Operand { is_spread: true, ..Operand::at(right.span(), cx.lower(right)) }],
    };
    let kind = Kind::Format { dialect: Dialect::Python, template: cx.boxed(left), arguments };
    Some(Expr::new(node, kind))
}

/// A call of a method of strings, or of a pure function of the library.
fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let callee = node.field("function")?;
    let arguments = cx.arguments(node);
    let only = || match &*arguments {
        [] => node
            .field("arguments")
            .filter(|arguments| arguments.kind() == "generator_expression")
            .map(|generator| cx.boxed(generator)),
        [only] => (only.keyword.is_none() && !only.is_spread).then(|| cx.boxed(only.value)),
        _ => None,
    };
    let object = || callee.field("object").map(|object| cx.boxed(object));
    let computed = |operations: &[Operation]| cx.computed(node, operations);
    let method = callee.field("attribute").map(|method| cx.text(method));
    let kind = match (origin(cx, callee).unwrap_or_default().as_str(), method) {
        ("str", _) => Kind::Stringify(only()?),
        ("len", _) => Kind::Length(only()?),
        ("math.prod", _) => Kind::Reduce(Operation::Multiply, only()?),
        ("sum", _) => Kind::Reduce(Operation::Add, only()?),
        ("list" | "tuple", _) => Some(only()?.kind)
            .filter(|kind| matches!(kind, Kind::Range { .. } | Kind::Map { .. }))?,
        ("range", _) => {
            let mut bounds = cx.positional(&arguments)?.into_iter().map(Box::new);
            let zero = Box::new(Expr::number(callee.span(), Number::Integer(0, Width::Signed64)));
            let start = if arguments.len() > 1 { bounds.next()? } else { zero };
            Kind::Range { start, end: bounds.next()?, step: bounds.next(), has_end: false }
        }
        ("int" | "math.trunc", _) => return computed(&[TO_INTEGER]),
        ("float", _) => return computed(&[TO_FLOAT]),
        ("abs", _) => return computed(&[Operation::Absolute]),
        ("round", _) => return computed(&[Operation::Round(Rounding::HalfToEven), TO_INTEGER]),
        // A wildcard import may have brought another `pow`.
        ("pow", _) if !cx.source.contains("import *") => return computed(&[Operation::Power]),
        ("math.pow", _) => return computed(&[Operation::Power, TO_FLOAT]),
        ("math.floor", _) => return computed(&[Operation::Round(Rounding::Down), TO_INTEGER]),
        ("math.ceil", _) => return computed(&[Operation::Round(Rounding::Up), TO_INTEGER]),
        ("math.sqrt", _) => return computed(&[Operation::SquareRoot]),
        ("open", _) => Kind::Stream { is_stdout: false },
        (_, Some("join")) => Kind::Join { separator: object()?, list: only()? },
        (_, Some("format")) => Kind::Format {
            dialect: Dialect::Braces,
            template: object()?,
            arguments: cx.lowered(&arguments),
        },
        _ => return None,
    };
    Some(Expr::new(node, kind))
}
