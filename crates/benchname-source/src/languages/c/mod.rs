//! C and C++: `printf`, `puts` and `std::cout`.

mod arrays;
mod macros;
mod output;
mod tokens;
mod types;
mod uses;

use benchname_grammar::{Language, Span};

use self::output::library_name;
use crate::program::expr::{Expr, Kind, Operand, Sink, Type};
use crate::program::number::{Operation, Rounding, Width};
use crate::program::{
    Call, Declared, Definition, Effect, Frontend, Lowering, NodeKinds, Preprocessor, Program,
    Types, Use, Variable,
};
use crate::program::{Lower, Semantics, Syntax};
use crate::syntax::formats::Dialect;
use crate::syntax::literal::{Escapes, Quoting};
use crate::syntax::source_map::Expanded;
use crate::syntax::{self, Node};

struct C {
    is_cpp: bool,
}

const STRING: Quoting = Quoting::new('"', Escapes::C);

/// The macro that stdlib's build defines as the name of the package.
const PACKAGE_MACRO: &str = "STDLIB_BENCH_NAME";

pub(super) const FRONTEND: Frontend = Frontend {
    language: Language::C,
    parser: tree_sitter_c::LANGUAGE,
    queries: &[include_str!("../../../queries/c.scm")],
    classifications: &[include_str!("../../../queries/c.kinds")],
    kinds: NodeKinds {
        identifiers: &["field_identifier", "identifier"],
        parentheses: &["condition_clause", "parenthesized_expression", "subscript_argument_list"],
        accesses: &["field_expression", "pointer_expression", "subscript_expression"],
        declarators: &[
            "array_declarator",
            "function_declarator",
            "init_declarator",
            "optional_parameter_declaration",
            "parameter_declaration",
            "parenthesized_declarator",
            "pointer_declarator",
            "reference_declarator",
        ],
        argument_lists: &["argument_list"],
        keyword_arguments: &[],
        spreads: &["initializer_pair", "parameter_pack_expansion"],
        separators: &[],
    },
    syntax: Syntax { quoting: STRING, comment_prefix: "//", statement_end: ";", ..Syntax::USUAL },
    semantics: Semantics { integer_width: Width::Unsigned64, ..Semantics::USUAL },
    lower: &C { is_cpp: false },
    types: Some(&C { is_cpp: false }),
    harness: None,
    preprocessor: Some(&C { is_cpp: false }),
};

pub(super) const CPP_FRONTEND: Frontend = Frontend {
    language: Language::Cpp,
    parser: tree_sitter_cpp::LANGUAGE,
    queries: &[FRONTEND.queries[0], include_str!("../../../queries/cpp.scm")],
    classifications: &[FRONTEND.classifications[0], include_str!("../../../queries/cpp.kinds")],
    lower: &C { is_cpp: true },
    types: Some(&C { is_cpp: true }),
    preprocessor: Some(&C { is_cpp: true }),
    ..FRONTEND
};

impl Lower for C {
    fn operation(&self, operator: &str) -> Option<Operation> {
        match operator {
            "/" => Some(Operation::Quotient),
            "%" => Some(Operation::Remainder),
            _ => Operation::of_common(operator),
        }
    }

    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), cx.text(node));
        let operator = || node.field("operator").map(|operator| operator.kind());
        let kind = match node.kind() {
            "string_literal" => {
                let inside = cx.inside(node, text.find('"')? + 1, 1)?;
                let is_null = |part: &Node| {
                    part.kind() == "escape_sequence"
                        && cx.text(*part)[1..]
                            .trim_start_matches('x')
                            .bytes()
                            .all(|byte| byte == b'0')
                };
                // A string ends at its first null character.
                let null = text.contains('0').then(|| node.parts().into_iter().find(is_null));
                let end = null.flatten().map_or(inside.end, |null| null.start_byte());
                return Some(cx.literal(span, Span::new(inside.start, end), STRING));
            }
            "char_literal" => {
                return Some(cx.literal(
                    span,
                    cx.inside(node, text.find('\'')? + 1, 1)?,
                    Quoting::CHARACTER,
                ));
            }
            "raw_string_literal" => {
                return Some(cx.literal(
                    span,
                    node.part("raw_string_content")?.span(),
                    Quoting::new('"', Escapes::Raw),
                ));
            }
            "user_defined_literal" => return Some(cx.lower(node.part("string_literal")?)),
            "concatenated_string" => {
                let mut parts = node.parts();
                parts.retain(|&part| part.start_byte() == span.start || cx.text(part) != "\"\"");
                return Some(adjacent(cx, span, cx.operands(&parts)));
            }
            "preproc_arg" => return constant_macro(cx, span.start),
            "number_literal" => Kind::Number(types::number(text)?),
            // It may print as a word or as a digit.
            "true" | "false" => {
                Kind::Not(Box::new(Expr { span, kind: Kind::Boolean(node.kind() == "false") }))
            }
            "null" => Kind::Null,
            "identifier" if text == PACKAGE_MACRO => own_package(cx, span)?,
            "identifier" | "qualified_identifier" => match text.trim_start_matches("std::") {
                "stdout" | "cout" => Kind::Stream { is_stdout: true },
                "stderr" | "cerr" | "clog" => Kind::Stream { is_stdout: false },
                _ => return None,
            },
            "initializer_list" => cx.list(node),
            "sizeof_expression" => arrays::buffer_size(cx, node)?.kind,
            "subscript_expression" => {
                let index = cx.boxed(node.field("index").or(node.field("indices"))?);
                Kind::Element { list: cx.boxed(node.field("argument")?), index, first: 0 }
            }
            "cast_expression" => {
                return Some(cast(cx.text(node.field("type")?), cx.lower(node.field("value")?)));
            }
            "unary_expression" => cx.unary(operator()?, node.field("argument")?)?,
            "conditional_expression" => cx.conditional(
                ["condition", "consequence", "alternative"].map(|field| node.field(field)),
            )?,
            "binary_expression" => {
                let sides = [node.field("left")?, node.field("right")?];
                let operands = syntax::chain(node, |operand| {
                    syntax::sides(operand, "+").filter(|_| self.is_cpp)
                });
                // Unless one of the first two is a `std::string`, `+` joins no text.
                match operands.get(..2) {
                    Some(first) if !first.iter().all(|&part| types::is_primitive(cx, part)) => {
                        Kind::Plus(Operation::Add, cx.operands(&operands))
                    }
                    _ => arrays::element_count(cx, operator()?, sides)
                        .or_else(|| cx.binary(operator()?, sides))?,
                }
            }
            "call_expression" => return call(cx, node).or(Some(Expr::new(node, Kind::Call))),
            _ => return None,
        };
        Some(Expr { span, kind })
    }

    fn define<'t>(&self, cx: &Lowering<'_, 't>, definition: &Definition<'t>) -> Option<Expr> {
        let Some(value) = definition.value else { return cx.defined(definition) };
        if value.span().covers(definition.identifier.span()) {
            return written_to_buffer(cx, value);
        }
        // `std::string name( "sin" )` and `std::string name{ "sin" }`
        let before = cx.source[..definition.identifier.start_byte()].trim_end();
        let is_string = before.ends_with("string") && !cx.source[definition.span].contains('[');
        match *value.parts() {
            [only] if is_string && value.kind().ends_with("_list") => Some(cx.lower(only)),
            _ if value.kind() == "initializer_list" && definition.effect <= Effect::Assign => {
                arrays::initializer(
                    cx,
                    cx.variables[definition.variable].declarations.first()?,
                    value,
                )
            }
            _ => cx.defined(definition),
        }
    }

    fn result_type<'t>(&self, cx: &Lowering<'_, 't>, function: Node<'t>) -> Option<Declared> {
        let trailing = function.field("declarator")?.part("trailing_return_type");
        types::of_name(cx.text(trailing.or(function.field("type"))?))
    }

    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>> {
        output::sinks(cx)
    }

    fn is_silent<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        output::is_silent(cx, call)
    }
}

impl Types for C {
    fn declared<'t>(&self, cx: &Lowering<'_, 't>, variable: &Variable<'t>) -> Option<Declared> {
        types::declared(cx, variable)
    }

    fn use_of<'t>(
        &self,
        cx: &Lowering<'_, 't>,
        variable: &Variable<'t>,
        identifier: Node<'t>,
    ) -> Use {
        uses::use_of(cx, variable, identifier, self.is_cpp).unwrap_or(Use::Other)
    }

    fn array_length<'t>(&self, cx: &Lowering<'_, 't>, variable: &Variable<'t>) -> Option<Expr> {
        arrays::length(cx, variable)
    }

    fn can_grow<'t>(&self, program: &Program<'t>, variable: &Variable<'t>) -> bool {
        let is_written_to = |definition: &Definition| {
            definition.value.is_some_and(|value| value.span().covers(definition.identifier.span()))
        };
        let is_appended_to = |definition: &Definition| {
            program.source[..definition.identifier.start_byte()].trim_end().ends_with('(')
        };
        !variable
            .declarations
            .iter()
            .any(|declaration| types::shape(declaration).field("size").is_some())
            && !program.definitions_of(variable).any(|definition| {
                definition.value.is_some()
                    && (is_written_to(definition) || is_appended_to(definition))
            })
    }

    fn is_movable(&self, code: &str, glue: &str) -> bool {
        let function = code.trim_start_matches("std::").split('(').next();
        glue != "+" || matches!(function, Some("string" | "to_string"))
    }
}

impl Preprocessor for C {
    fn expand(&self, source: &str) -> Option<Expanded> {
        let expanded = macros::expand(source);
        if self.is_cpp { macros::padded_for_cpp(source, expanded) } else { expanded }
    }

    fn may_be_macro(&self, program: &Program, span: Span) -> bool {
        let word = &program.source[span];
        let has_comma = |definition: &Definition| {
            definition.value.is_some_and(|value| {
                value.kind() == "preproc_arg" && program.text(value).contains(',')
            })
        };
        match program.variable(span) {
            Some(variable) => program.definitions_of(variable).any(has_comma),
            None => {
                tokens::looks_like_macro(word.split('(').next().unwrap_or(word).trim())
                    && !word.ends_with("NAME")
            }
        }
    }

    /// The grammar leaves a comment at the end of a `#define` in the body of the macro.
    fn comment_in(&self, source: &str, node: Node, offset: usize) -> Option<usize> {
        let start = Some(node.start_byte()).filter(|_| node.kind() == "preproc_arg")?;
        let (kind, span) =
            tokens::tokens(source, start).find(|&(_, span)| span.contains(offset))?;
        (kind == tokens::TokenKind::Space).then_some(span.start)
    }
}

/// The name of the package, unless the file defines the macro for it without a condition.
fn own_package(cx: &Lowering, span: Span) -> Option<Kind> {
    let Some(definition) =
        cx.variable(span).and_then(|variable| cx.definitions_of(variable).next())
    else {
        return Some(Kind::OwnPackage(None));
    };
    definition.identifier.parent()?.parent().filter(|parent| parent.kind() == "preproc_ifdef")?;
    Some(Kind::OwnPackage(definition.value.map(|value| cx.boxed(value))))
}

/// The body of a `#define` at `start`, if it is one number, or strings and macros in a row.
fn constant_macro(cx: &Lowering, start: usize) -> Option<Expr> {
    let mut words: Vec<_> = tokens::rest_of_line(cx.source, start).collect();
    if matches!(*words, [open, _, close] if &cx.source[open.1] == "(" && &cx.source[close.1] == ")")
    {
        words = vec![words[1]];
    }
    let operand = |&(kind, span): &(tokens::TokenKind, Span)| {
        Some(Operand::bare(match kind {
            tokens::TokenKind::Literal if cx.source[span].starts_with('"') => {
                cx.literal(span, Span::new(span.start + 1, span.end - 1), STRING)
            }
            tokens::TokenKind::Literal if cx.source[span].starts_with('\'') => {
                cx.literal(span, Span::new(span.start + 1, span.end - 1), Quoting::CHARACTER)
            }
            tokens::TokenKind::Number if words.len() == 1 => {
                Expr::number(span, types::number(&cx.source[span])?)
            }
            tokens::TokenKind::Word if &cx.source[span] == PACKAGE_MACRO => {
                own_package(cx, span).map_or(cx.reference(span), |kind| Expr { span, kind })
            }
            tokens::TokenKind::Word => cx.reference(span),
            _ => return None,
        }))
    };
    let mut operands: Vec<_> = words.iter().map(operand).collect::<Option<_>>()?;
    let span = operands.iter().map(|operand| operand.place).reduce(Span::hull)?;
    if operands.len() == 1 {
        operands.pop().map(|operand| operand.expr)
    } else {
        Some(adjacent(cx, span, operands))
    }
}

/// Adjacent literals and macros. One such as `PRId64` completes the specifier in front of it.
fn adjacent(cx: &Lowering, span: Span, mut operands: Vec<Operand>) -> Expr {
    for Operand { expr, .. } in &mut operands {
        if let Some(letter) =
            cx.source[expr.span].strip_prefix("PRI").and_then(|suffix| suffix.get(..1))
        {
            let length = if cx.source[expr.span].ends_with("32") { "" } else { "l" };
            *expr = Expr::implied(expr.span, &format!("{length}{letter}"));
        }
    }
    Expr::list(span, operands, "")
}

fn cast(ty: &str, value: Expr) -> Expr {
    match types::of_name(ty) {
        _ if ty.contains('*') => value,
        Some(Declared::Integer(width)) => value.then(Operation::ToInteger(width)),
        Some(Declared::Float(precision)) => value.then(Operation::ToFloat(precision)),
        _ => Expr { span: value.span, kind: Kind::Unknown(Type::Unknown) },
    }
}

/// What `sprintf` and the like write to their first argument.
fn written_to_buffer<'t>(cx: &Lowering<'_, 't>, call: Node<'t>) -> Option<Expr> {
    let mut operands = cx.lowered(cx.arguments(call).get(1..)?);
    let size = match library_name(cx, call.field("function")?) {
        "strcpy" => return operands.pop().map(|operand| operand.expr),
        "snprintf" if !operands.is_empty() => Box::new(operands.remove(0).expr),
        _ => return Some(Expr::format(call.span(), Dialect::C, operands)),
    };
    let text = Box::new(Expr::format(call.span(), Dialect::C, operands));
    Some(Expr::new(call, Kind::Bounded { text, size }))
}

/// A call of a pure function or method of the library.
fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let (callee, arguments) = (node.field("function")?, cx.arguments(node));
    let only = || <[_; 1]>::try_from(cx.positional(&arguments)?).ok().map(|[only]| only);
    // C++ has overloads for single precision, and C converts it.
    let in_doubles = |operation: Operation| {
        let operands = cx.positional(&arguments).filter(|all| operation.takes(all.len()))?;
        let operands = operands.into_iter().map(|operand| operand.then(Operation::Widen));
        Some(Expr::new(node, Kind::Arithmetic(operation, operands.collect())))
    };
    let object = || callee.field("argument").map(|argument| cx.lower(argument));
    let kind = match (library_name(cx, callee), callee.field("field").map(|field| cx.text(field))) {
        (_, Some("c_str")) => return object(),
        (_, Some("size")) => Kind::Length(Box::new(object()?)),
        (_, Some("at")) => {
            Kind::Element { list: Box::new(object()?), index: Box::new(only()?), first: 0 }
        }
        ("string" | "to_string", _) => Kind::Stringify(Box::new(only()?)),
        ("format", _) if cx.text(callee) == "std::format" => {
            return Some(Expr::format(node.span(), Dialect::Braces, cx.lowered(&arguments)));
        }
        ("pow" | "stdlib_base_pow", _) => return in_doubles(Operation::Power),
        ("sqrt" | "stdlib_base_sqrt", _) => return in_doubles(Operation::SquareRoot),
        ("floor" | "stdlib_base_floor", _) => return in_doubles(Operation::Round(Rounding::Down)),
        ("ceil" | "stdlib_base_ceil", _) => return in_doubles(Operation::Round(Rounding::Up)),
        ("round", _) => return in_doubles(Operation::Round(Rounding::HalfAwayFromZero)),
        // BLAS wraps the names of its functions in this macro.
        ("API_SUFFIX", _) => return only(),
        ("fopen", _) => Kind::Stream { is_stdout: false },
        (function, _) => return Some(cast(function.strip_prefix("static_cast<")?, only()?)),
    };
    Some(Expr::new(node, kind))
}
