//! JavaScript: calls of stdlib's harness.

pub(crate) mod exports;
mod format_call;
mod imports;
mod library;
mod makers;
mod members;

use std::cell::LazyCell;

use benchname_grammar::{Language, Span};

use crate::program::expr::{Expr, Kind, Operand, Sink, Target};
use crate::program::number::{self, Number, Operation, Precision, Width};
use crate::program::{
    Call, Definition, Effect, FormatWriter, Frontend, Harness, Lowering, NodeKinds,
};
use crate::program::{Lower, Maker, Semantics, Syntax};
use crate::syntax::formats::{Conversion, Dialect, Token};
use crate::syntax::literal::{Escapes, Quoting};
use crate::syntax::words::find_word;
use crate::syntax::{self, Node};

struct JavaScript;

pub(super) const FRONTEND: Frontend = Frontend {
    language: Language::JavaScript,
    parser: tree_sitter_javascript::LANGUAGE,
    queries: &[include_str!("../../../queries/javascript.scm")],
    classifications: &[include_str!("../../../queries/javascript.kinds")],
    kinds: NodeKinds {
        identifiers: &[
            "identifier",
            "shorthand_property_identifier",
            "shorthand_property_identifier_pattern",
        ],
        parentheses: &["parenthesized_expression"],
        accesses: &["member_expression", "subscript_expression"],
        declarators: &[],
        argument_lists: &["arguments"],
        keyword_arguments: &["pair"],
        spreads: &["spread_element"],
        separators: &[],
    },
    syntax: Syntax {
        quoting: Quoting::new('\'', Escapes::Backslash),
        comment_prefix: "//",
        statement_end: ";",
        ..Syntax::USUAL
    },
    semantics: Semantics {
        shares_lists: true,
        logic_gives_operand: true,
        is_empty_text_false: true,
        integer_width: Width::InFloat,
        list_separator: Some(","),
        print_float,
        // V8, stdlib and the `libm` crate all have FreeBSD's versions of these functions.
        power: libm::pow,
        ..Semantics::USUAL
    },
    lower: &JavaScript,
    types: None,
    harness: Some(&JavaScript),
    preprocessor: None,
};

impl Lower for JavaScript {
    fn operation(&self, operator: &str) -> Option<Operation> {
        match operator {
            "/" => Some(Operation::Divide),
            "%" => Some(Operation::Remainder),
            _ => Operation::of_common(operator),
        }
    }

    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
        let operator = || node.field("operator").map(|operator| operator.kind());
        let kind = match node.kind() {
            "string" | "template_string" => return string(cx, node),
            "number" => Kind::Number(number(cx.text(node))?),
            "true" | "false" => Kind::Boolean(node.kind() == "true"),
            "null" | "undefined" => Kind::Null,
            "identifier" if cx.text(node) == "pkg" && cx.resolve(node.span()).is_none() => {
                Kind::UndeclaredPackage
            }
            "array" => cx.list(node),
            "object" => object(cx, node)?,
            "binary_expression" => match (operator()?, node.field("left")?, node.field("right")?) {
                ("+", ..) => Kind::Plus(
                    Operation::Add,
                    cx.operands(&syntax::chain(node, |operand| syntax::sides(operand, "+"))),
                ),
                ("|", left, right) if cx.text(right) == "0" => {
                    cx.lower(left)
                        .then(Operation::ToInteger(Width::Signed32))
                        .then(Operation::ToInteger(Width::InFloat))
                        .kind
                }
                (operator, left, right) => cx.binary(operator, [left, right])?,
            },
            "unary_expression" => cx.unary(operator()?, node.field("argument")?)?,
            "ternary_expression" => cx.conditional(
                ["condition", "consequence", "alternative"].map(|field| node.field(field)),
            )?,
            "subscript_expression" => Kind::Element {
                list: cx.boxed(node.field("object")?),
                index: cx.boxed(node.field("index")?),
                first: 0,
            },
            "member_expression" => {
                let (object, property) = (node.field("object")?, node.field("property")?);
                let package = || imports::resolve(cx, node).package_json().map(Kind::Package);
                match cx.text(property) {
                    "length" => Kind::Length(cx.boxed(object)),
                    "name" => package().unwrap_or_else(|| cx.member(object, property)),
                    _ => cx.member(object, property),
                }
            }
            "arrow_function" | "function_expression" => {
                Kind::Function(cx.scopes.function_with(node.span())?)
            }
            "new_expression" => Kind::Call,
            "call_expression" | "import_statement" => match imports::loaded_path(cx, node) {
                Some(path) => Kind::Module(path.into()),
                None => return library::call(cx, node).or(Some(Expr::new(node, Kind::Call))),
            },
            _ => return None,
        };
        Some(Expr::new(node, kind))
    }

    fn define<'t>(&self, cx: &Lowering<'_, 't>, definition: &Definition<'t>) -> Option<Expr> {
        if definition.effect == Effect::Mutate {
            return Some(cx.lower(members::assigned(definition.identifier)));
        }
        let Some(member) = definition.member else { return cx.defined(definition) };
        let package = imports::defined(cx, definition).package_json().map(Kind::Package);
        let own = || {
            Some(cx.member(definition.value?, member))
                .filter(|_| definition.effect <= Effect::Assign)
        };
        Some(Expr::new(definition.identifier, package.or_else(own)?))
    }

    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>> {
        let uses_other_library = LazyCell::new(|| imports::uses_other_library(cx));
        let sink = |call: &Call| {
            let callee = call.callee.filter(|_| call.target.is_none())?;
            let import = imports::resolve(cx, callee);
            (import.harness_module().is_some()
                || (import.is_undeclared("bench") && !*uses_other_library))
                .then_some(())?;
            harness_call(cx, call.node, callee)
        };
        cx.calls.iter().map(sink).collect()
    }

    fn result<'t>(&self, function: Node<'t>) -> Option<Node<'t>> {
        function.field("body").filter(|body| body.kind() != "statement_block")
    }

    /// The harness prints whole lines.
    fn is_silent<'t>(&self, _: &Lowering<'_, 't>, _: &Call<'t>) -> bool {
        true
    }

    fn only_reads<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        call.callee.is_some_and(|callee| library::only_reads(cx, callee))
    }

    fn maker<'t>(&self, cx: &Lowering<'_, 't>, callee: Node<'t>) -> Option<Maker> {
        makers::of(cx, &imports::resolve(cx, callee))
    }

    fn loads(&self, cx: &Lowering) -> Vec<(String, Span)> {
        let nodes = cx.calls.iter().map(|call| call.node).chain(cx.loads.iter().copied());
        let mut loads: Vec<_> =
            nodes.filter_map(|node| Some((imports::loaded_path(cx, node)?, node.span()))).collect();
        loads.sort_by_key(|&(_, span)| span);
        loads
    }
}

impl Harness for JavaScript {
    fn import(&self, cx: &Lowering) -> Option<Span> {
        let mut definitions = cx.definitions.iter();
        definitions
            .find(|definition| imports::defined(cx, definition).harness_module().is_some())
            .map(|definition| definition.span)
    }

    fn may_be_used(&self, source: &str) -> bool {
        let starts_call = |word: Span| source[word.end..].trim_start().starts_with('(');
        find_word(source, "bench").any(starts_call) || imports::may_import_harness(source)
    }

    fn escapes(&self, cx: &Lowering) -> Vec<Span> {
        imports::harness_escapes(cx)
    }

    fn is_stdlib(&self, cx: &Lowering) -> bool {
        let is_stdlib = |callee| {
            let import = imports::resolve(cx, callee);
            import.harness_module().is_some_and(|path| path.starts_with("@stdlib/"))
                || import.format_dialect() == Some(Dialect::Stdlib)
        };
        cx.calls.iter().filter_map(|call| call.callee).any(is_stdlib)
    }

    fn member_used_by<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<&'t str> {
        members::used_by(cx, node)
    }

    fn format_writer<'a>(&self, cx: &'a Lowering) -> FormatWriter<'a> {
        format_call::writer(cx)
    }
}

/// The sink that a call of the harness is, unless its name is only half typed.
fn harness_call<'t>(cx: &Lowering<'_, 't>, call: Node<'t>, callee: Node<'t>) -> Option<Sink> {
    // Of a call with a syntax error, only the name is captured.
    let is_whole = call.start_byte() == callee.start_byte();
    let arguments = if is_whole { call.field("arguments")?.parts() } else { vec![call] };
    let (&name, rest) = arguments.split_first()?;
    let after = cx.source[name.end_byte()..].trim_start();
    if name.has_error() || (call.has_error() && !after.starts_with([',', ')', '/'])) {
        return None;
    }
    let printed = cx.lower(name);
    let is_specifier = |token: &Token| matches!(token, Token::Specifier(token) if token.conversion != Conversion::Invalid);
    let wanted = match &printed.kind {
        Kind::Literal(literal) => {
            Dialect::Stdlib.read(&literal.string).into_iter().filter(is_specifier).count()
        }
        _ => 0,
    };
    let is_value = |argument: &Node| {
        !["arrow_function", "function_expression", "object"].contains(&argument.kind())
    };
    let filling = rest
        .split_last()
        .and_then(|(_, before)| before.get(..wanted))
        .filter(|arguments| arguments.iter().all(is_value));
    let arguments = filling.into_iter().flatten().map(|argument| argument.span()).collect();
    let target = Target::Harness { arguments, callback: rest.last().map(|&last| cx.lower(last)) };
    Some(Sink { target, ..Sink::new(callee.span().hull(call.span()), printed, None) })
}

fn print_float(value: f64) -> Option<String> {
    Some(match number::scientific(value) {
        _ if value == 0.0 => "0".to_owned(),
        (_, -6..21) => value.to_string(),
        (digits, exponent) => format!("{digits}e{exponent:+}"),
    })
}

fn string<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let quote = cx.text(node).chars().next()?;
    let quoting = Quoting { interpolates: quote == '`', ..Quoting::new(quote, Escapes::Backslash) };
    let parts = if quote == '`' { node.parts() } else { Vec::new() };
    let substitutions = parts.into_iter().filter(|part| part.kind() == "template_substitution");
    let inserts = substitutions.filter_map(|substitution| {
        Some(Operand::at(substitution.span(), cx.lower(substitution.first()?)))
    });
    Some(cx.string(node, cx.inside(node, 1, 1)?, quoting, inserts.collect()))
}

fn number(literal: &str) -> Option<Number> {
    let is_octal = matches!(literal.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let value =
        number::parse_integer(literal).map(|value| value as f64).or_else(|| literal.parse().ok());
    let number = Number::float(value.filter(|_| !is_octal)?, Precision::Double)?;
    Some(
        number
            .as_integer()
            .and_then(|value| Number::integer(value, Width::InFloat))
            .unwrap_or(number),
    )
}

/// An object whose keys are all written out.
fn object<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Kind> {
    let is_plain = |part: &Node| match part.field("key") {
        Some(key) => matches!(key.kind(), "property_identifier" | "string"),
        None => part.kind() == "shorthand_property_identifier",
    };
    let Kind::List(mut members) = node.parts().iter().all(is_plain).then(|| cx.list(node))? else {
        return None;
    };
    members.iter_mut().for_each(|member| member.keyword = member.keyword.or(Some(member.place)));
    Some(Kind::List(members)).filter(|_| node.named_children().count() > 0)
}
