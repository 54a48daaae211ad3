//! C and C++: `printf`, `puts` and `std::cout`.

mod define;
mod outline;

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::{Frontend, Sink};
use crate::expr::{Expr, Kind, Operand, Type};
use crate::formats::Dialect;
use crate::glance;
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Declaration, Program};
use crate::syntax::{self, Syntax};

pub(super) struct C {
    pub(super) is_cpp: bool,
}

const STRING: Quoting = Quoting::new('"', Escapes::Backslash);

const PRINTERS: [&str; 8] =
    ["printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "cout.put"];

/// What goes into a stream and prints nothing.
const MANIPULATORS: [&str; 8] =
    ["boolalpha", "dec", "defaultfloat", "fixed", "flush", "left", "right", "scientific"];

impl Frontend for C {
    fn language(&self) -> Language {
        if self.is_cpp { Language::Cpp } else { Language::C }
    }

    fn grammar(&self) -> tree_sitter::Language {
        if self.is_cpp { tree_sitter_cpp::LANGUAGE } else { tree_sitter_c::LANGUAGE }.into()
    }

    fn queries(&self) -> &'static [&'static str] {
        const BOTH: [&str; 2] =
            [include_str!("../../../queries/c.scm"), include_str!("../../../queries/cpp.scm")];
        if self.is_cpp { &BOTH } else { &BOTH[..1] }
    }

    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
        let span = node.span();
        let text = program.text(node);
        Some(match node.kind() {
            "string_literal" => {
                program.literal(span, program.inside(node, text.find('"')? + 1, 1)?, STRING)
            }
            "char_literal" => program.literal(
                span,
                program.inside(node, text.find('\'')? + 1, 1)?,
                Quoting::CHARACTER,
            ),
            "raw_string_literal" => program.literal(
                span,
                node.part("raw_string_content")?.span(),
                Quoting::new('"', Escapes::Raw),
            ),
            "concatenated_string" => adjacent(program, span, program.operands(&node.parts())),
            "preproc_arg" => define::body(program, span.start)?,
            "number_literal" => program.number(node, text),
            "cast_expression" => match program.lower(node.field("value")?) {
                inner if program.text(node.field("type")?).contains('*') => inner,
                inner => Expr { span: inner.span, kind: Kind::Unknown(Type::Number) },
            },
            // `std::string name( "sin" )` and `std::string name{ "sin" }`
            "argument_list" | "initializer_list" => match node.parts().as_slice() {
                [only] if only.kind().contains("string") => program.lower(*only),
                _ => return None,
            },
            "binary_expression" if self.is_cpp => {
                let operands = syntax::chain(node, |it| syntax::sides(it, "+"));
                // Unless one of the first two is a `std::string`, this is no concatenation.
                let is_joined = !operands.get(..2)?.iter().all(|&it| is_primitive(program, it));
                Expr::new(node, Kind::Plus(is_joined.then(|| program.operands(&operands))?))
            }
            "user_defined_literal" => program.lower(node.part("string_literal")?),
            "call_expression" => return call(program, node),
            _ => return None,
        })
    }

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink> {
        let span = call.node.span();
        let Some(callee) = call.callee else { return stream(program, call.node) };
        let function = unqualified(program, callee);
        let is_printer = PRINTERS.contains(&function);
        if !is_printer && !["std::print", "std::println"].contains(&program.text(callee)) {
            return None;
        }
        let arguments = syntax::arguments(call.node);
        let is_stdout =
            |at: usize| arguments.get(at).is_some_and(|it| program.text(it.value) == "stdout");
        let first = || arguments.first().map(|it| program.lower(it.value));
        let printed = match function {
            "printf" => Expr::format(span, Dialect::C, program.arguments(&arguments)),
            "fprintf" if is_stdout(0) => {
                Expr::format(span, Dialect::C, program.arguments(&arguments[1..]))
            }
            "fputs" | "putc" | "fputc" if is_stdout(1) => first()?,
            "puts" => first()?.line(),
            "putchar" | "cout.put" => first()?,
            "print" => Expr::format(span, Dialect::Braces, program.arguments(&arguments)),
            "println" => Expr::format(span, Dialect::Braces, program.arguments(&arguments)).line(),
            _ => return None,
        };
        Some(Sink { span, printed })
    }

    fn is_buffer<'t>(&self, program: &Program<'t>, declaration: &Declaration<'t>) -> bool {
        let Declaration { declarator, statement, .. } = *declaration;
        let is_literal = declarator.field("value").is_some_and(|it| it.kind().contains("string"));
        let kind =
            declarator.field("declarator").filter(|_| declarator.kind() == "init_declarator");
        let is_writable = match kind.unwrap_or(declarator).kind() {
            "array_declarator" => true,
            "pointer_declarator" => !is_literal,
            // C++ can take anything by reference.
            _ => self.is_cpp && statement.kind() != "preproc_def",
        };
        is_writable && !type_of(program, declaration).contains("const")
    }

    fn may_overflow<'t>(&self, _: &Program<'t>, declaration: &Declaration<'t>) -> bool {
        let declarator = declaration.declarator;
        let is_sized = |node: Node| node.field("size").is_some();
        is_sized(declarator) || declarator.field("declarator").is_some_and(is_sized)
    }

    fn inert_spans(&self, source: &str) -> Vec<Span> {
        let spans = (!self.is_cpp).then(|| outline::inert(source)).flatten();
        spans.unwrap_or_else(|| glance::leading_comments(source))
    }

    fn is_movable(&self, code: &str, glue: &str) -> bool {
        let function = code.trim_start_matches("std::").split('(').next();
        glue != "+" || matches!(function, Some("string" | "to_string"))
    }
}

/// The words in front of a variable's name where it is declared.
fn type_of<'t>(program: &Program<'t>, declaration: &Declaration<'t>) -> &'t str {
    let before = &program.source[..declaration.identifier.start_byte()];
    before.rsplit([';', ',', '(', '{', '}', '\n']).next().unwrap_or_default()
}

/// Whether `node` is known to be a number, a character or a pointer.
fn is_primitive<'t>(program: &Program<'t>, node: Node<'t>) -> bool {
    let declares_primitive = |it: &Declaration<'t>| {
        let mut words = type_of(program, it).split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| ["char", "define", "int"].contains(&word))
    };
    match node.kind() {
        "char_literal" | "concatenated_string" | "number_literal" | "string_literal" => true,
        "identifier" => program
            .variable(node.span())
            .is_some_and(|variable| variable.declarations.first().is_some_and(declares_primitive)),
        _ => false,
    }
}

fn unqualified<'t>(program: &Program<'t>, node: Node<'t>) -> &'t str {
    program.text(node).trim_start_matches("::").trim_start_matches("std::")
}

/// Adjacent literals and macros. One such as `PRId64` completes the specifier in front of it.
fn adjacent(program: &Program, span: Span, mut operands: Vec<Operand>) -> Expr {
    for Operand { expr, .. } in &mut operands {
        if let Some(letter) =
            program.source[expr.span].strip_prefix("PRI").and_then(|it| it.get(..1))
        {
            *expr = Expr::known(expr.span, letter, Type::Text);
        }
    }
    Expr::list(span, operands, "")
}

fn call<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let callee = node.field("function")?;
    let arguments = syntax::arguments(node);
    if callee.field("field").is_some_and(|method| program.text(method) == "c_str") {
        return Some(program.lower(callee.field("argument")?));
    }
    let format = |skipped| {
        Some(Expr::format(node.span(), Dialect::C, program.arguments(arguments.get(skipped..)?)))
    };
    match (unqualified(program, callee), arguments.as_slice()) {
        ("string" | "to_string", [only]) => {
            Some(Expr::new(node, Kind::Stringify(program.boxed(only.value))))
        }
        ("format", _) if program.text(callee) == "std::format" => {
            Some(Expr::format(node.span(), Dialect::Braces, program.arguments(&arguments)))
        }
        // These stand for what they write to their first argument.
        ("strcpy", [_, text]) => Some(program.lower(text.value)),
        ("sprintf", _) => format(1),
        ("snprintf", _) => format(2),
        _ => None,
    }
}

fn stream<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Sink> {
    let chain = syntax::chain(node, |it| syntax::sides(it, "<<"));
    let (_, items) = chain.split_first().filter(|it| unqualified(program, *it.0) == "cout")?;
    let mut operands = program.operands(items);
    for (operand, &item) in operands.iter_mut().zip(items) {
        let word = unqualified(program, item);
        let is_manipulator = MANIPULATORS.contains(&word)
            || ["setw(", "setprecision(", "setfill("].iter().any(|it| word.starts_with(it));
        if is_manipulator || word == "endl" {
            operand.expr =
                Expr::known(item.span(), if is_manipulator { "" } else { "\n" }, Type::Text);
        }
    }
    Some(Sink { span: node.span(), printed: Expr::list(node.span(), operands, "<<") })
}
