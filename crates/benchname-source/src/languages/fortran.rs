//! Fortran: `print`, `write`, and `character` variables of a fixed length.

use std::cmp::Ordering;

use benchname_grammar::{Language, Span};

use crate::program::expr::{Expr, Kind, Operand, Sink, Type};
use crate::program::number::{Number, Operation, Precision, Rounding, Width};
use crate::program::{
    Call, Declaration, Declared, Definition, Frontend, Lowering, NodeKinds, Program, Types, Use,
    Variable,
};
use crate::program::{Lower, Semantics, Syntax};
use crate::syntax::formats::Dialect;
use crate::syntax::literal::{Escapes, Quoting};
use crate::syntax::{self, Node};

struct Fortran;

/// The kinds of node that only read a variable that is their child.
const READERS: [&str; 21] = [
    "array_literal",
    "assignment_statement",
    "case_value_range_list",
    "character_length",
    "concatenation_expression",
    "extent_specifier",
    "format_identifier",
    "function_result",
    "init_declarator",
    "kind",
    "logical_expression",
    "loop_control_expression",
    "math_expression",
    "output_item_list",
    "parenthesized_expression",
    "relational_expression",
    "selector",
    "size",
    "unary_expression",
    "unit_identifier",
    "variable_modification",
];

/// The intrinsic functions that benchmarks use. They change no argument.
const INTRINSICS: [&str; 19] = [
    "abs", "adjustl", "ceiling", "cmplx", "dble", "dcmplx", "floor", "int", "len", "len_trim",
    "max", "min", "mod", "nint", "product", "real", "size", "sqrt", "trim",
];

const TO_INTEGER: Operation = Operation::ToInteger(Width::Signed32);

pub(super) const FRONTEND: Frontend = Frontend {
    language: Language::Fortran,
    parser: tree_sitter_fortran::LANGUAGE,
    queries: &[include_str!("../../queries/fortran.scm")],
    classifications: &[include_str!("../../queries/fortran.kinds")],
    kinds: NodeKinds {
        identifiers: &["identifier", "name", "statement_label", "statement_label_reference"],
        parentheses: &["format_identifier", "parenthesized_expression", "selector"],
        accesses: &["call_expression", "derived_type_member_expression"],
        declarators: &["sized_declarator"],
        argument_lists: &["argument_list"],
        keyword_arguments: &["keyword_argument"],
        spreads: &["implied_do_loop_expression"],
        separators: &[],
    },
    syntax: Syntax {
        concatenation: ("//", Operation::Add),
        quoting: Quoting::new('\'', Escapes::Fortran),
        comment_prefix: "!",
        ignores_case: true,
        overlong_lines,
        ..Syntax::USUAL
    },
    semantics: Semantics { integer_width: Width::Signed32, ..Semantics::USUAL },
    lower: &Fortran,
    types: Some(&Fortran),
    harness: None,
    preprocessor: None,
};

impl Lower for Fortran {
    fn operation(&self, operator: &str) -> Option<Operation> {
        if operator == "/" { Some(Operation::Quotient) } else { Operation::of_common(operator) }
    }

    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
        let (span, text) = (node.span(), cx.word(node));
        let operator = || node.field("operator").map(|operator| cx.word(operator));
        let kind = match node.kind() {
            "string_literal" => {
                let open = text.find(['\'', '"'])?;
                let quoting = Quoting::new(text[open..].chars().next()?, Escapes::Fortran);
                return Some(cx.literal(span, cx.inside(node, open + 1, 1)?, quoting));
            }
            "format_statement" => {
                return Some(cx.literal(
                    span,
                    cx.inside(node, text.find('(')?, 0)?,
                    Quoting::new(' ', Escapes::Raw),
                ));
            }
            "concatenation_expression" => {
                let operands =
                    cx.operands(&syntax::chain(node, |operand| syntax::sides(operand, "//")));
                return Some(Expr::list(span, operands, "//"));
            }
            "number_literal" => Kind::Number(number(text)?),
            // It prints as `T` or `F`.
            "boolean_literal" => {
                Kind::Not(Box::new(Expr { span, kind: Kind::Boolean(text != ".true.") }))
            }
            // A type in front converts the elements.
            "array_literal" if node.field("type").is_none() => {
                Kind::Flat(Box::new(Expr::new(node, cx.list(node))))
            }
            "math_expression" if is_misgrouped(node) => return None,
            "loop_control_expression" => {
                let mut bounds = node.parts().into_iter().skip(1).map(|bound| cx.boxed(bound));
                Kind::Range {
                    start: bounds.next()?,
                    end: bounds.next()?,
                    step: bounds.next(),
                    has_end: true,
                }
            }
            "math_expression"
            | "relational_expression"
            | "logical_expression"
            | "unary_expression" => match node.field("argument") {
                Some(operand) => cx.unary(operator()?, operand)?,
                None => cx.binary(operator()?, [node.field("left")?, node.field("right")?])?,
            },
            "call_expression" => return call(cx, node).or(Some(Expr::new(node, Kind::Call))),
            _ => return None,
        };
        Some(Expr { span, kind })
    }

    fn define<'t>(&self, cx: &Lowering<'_, 't>, definition: &Definition<'t>) -> Option<Expr> {
        match definition.value? {
            write if write.kind() != "write_statement" => cx.defined(definition),
            write if is_character(cx, definition.identifier) => output(cx, write),
            // The variable holds the number of a unit, and stays as it is.
            _ => Some(cx.reference(definition.identifier.span())),
        }
    }

    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>> {
        cx.each_whole_call(|call| {
            let node = call.node;
            let stream = match node.kind() {
                "print_statement" => None,
                "write_statement" => Some(stream(
                    cx,
                    node.part("unit_identifier").or_else(|| option(cx, node, "unit"))?,
                )?),
                _ => return None,
            };
            let stays = option(cx, node, "advance")
                .is_some_and(|advance| cx.word(advance).contains("no"))
                || format_of(cx, node).is_some_and(|format| cx.text(format).contains("$)"));
            let printed = output(cx, node)?;
            Some(Sink::new(node.span(), if stays { printed } else { printed.line() }, stream))
        })
    }

    /// Fortran forbids output from a function while another output statement runs, and it is rare
    /// otherwise.
    fn is_silent<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        const SUBROUTINES: [&str; 5] =
            ["cpu_time", "flush", "random_number", "random_seed", "system_clock"];
        call.node.kind() != "subroutine_call"
            || call.callee.is_some_and(|callee| SUBROUTINES.contains(&cx.library_name(callee)))
    }
}

impl Types for Fortran {
    fn declared<'t>(&self, cx: &Lowering<'_, 't>, variable: &Variable<'t>) -> Option<Declared> {
        let typed = variable
            .declarations
            .iter()
            .take(2)
            .find_map(|declaration| Some((declaration, declaration.statement.field("type")?)));
        let Some((declaration, ty)) = typed else {
            // Without a declaration, the first letter gives the type.
            return Some(if variable.name.starts_with(|c| ('i'..='n').contains(&c)) {
                Declared::Integer(Width::Signed32)
            } else {
                Declared::Opaque
            });
        };
        match cx.word(ty).replace(' ', "").as_str() {
            "integer" => Some(Declared::Integer(Width::Signed32)),
            "real" => Some(Declared::Float(Precision::Single)),
            "doubleprecision" | "real(8)" | "real*8" | "real(kind=8)" => {
                Some(Declared::Float(Precision::Double))
            }
            // A number that doesn't fit its kind is an error in the program.
            other if other.starts_with("integer") => Some(Declared::Integer(Width::Signed64)),
            other if other.starts_with("character") => character(cx, declaration, ty),
            _ => Some(Declared::Opaque),
        }
    }

    fn use_of<'t>(
        &self,
        cx: &Lowering<'_, 't>,
        variable: &Variable<'t>,
        identifier: Node<'t>,
    ) -> Use {
        let is_input = |declaration: &Declaration<'t>| {
            let mut attributes = declaration.statement.named_children().map(|part| cx.word(part));
            attributes
                .any(|attribute| attribute == "value" || attribute.replace(' ', "") == "intent(in)")
        };
        if variable.declarations.iter().any(is_input) {
            return Use::Read;
        }
        // An element or a substring counts as a use of its variable.
        let is_callee =
            |node: &Node| node.parent().is_some_and(|parent| parent.kind() == "call_expression");
        let mut around = std::iter::successors(Some(identifier), |node| node.parent());
        let Some(operand) = around.find(|node| !is_callee(node)) else { return Use::Other };
        let Some(parent) = operand.parent() else { return Use::Other };
        match parent.kind() {
            "argument_list" => {
                let Some(call) = parent.parent().and_then(|call| cx.call_at(call.span())) else {
                    return Use::Read;
                };
                let only_reads = |callee: Node<'t>| {
                    call.node.kind() == "call_expression"
                        && (is_array(cx, callee)
                            || is_character(cx, callee)
                            || INTRINSICS.contains(&cx.library_name(callee)))
                };
                let position = parent.parts().iter().position(|&argument| argument == operand);
                match position.filter(|_| !call.callee.is_some_and(only_reads)) {
                    Some(position) => Use::Argument { call: call.node.span(), position },
                    None => Use::Read,
                }
            }
            kind if READERS.contains(&kind) => Use::Read,
            _ => Use::Other,
        }
    }

    fn can_grow<'t>(&self, program: &Program<'t>, variable: &Variable<'t>) -> bool {
        // The length of a constant is checked, and changed with its text.
        variable.is_constant
            || !variable
                .declarations
                .iter()
                .any(|declaration| program.word(declaration.statement).starts_with("character"))
    }
}

/// True where the grammar groups operands otherwise than a compiler: in `2**3**2`, which is read
/// from the right, and in `12/-2*3`, where the sign belongs to the `2` alone.
fn is_misgrouped(node: Node) -> bool {
    let (Some(left), Some(right)) = (node.field("left"), node.field("right")) else { return false };
    let is_power = |node| syntax::sides(node, "**").is_some();
    let signed = right.field("argument");
    (is_power(node) && is_power(left))
        || signed.is_some_and(|operand| {
            ["math_expression", "unary_expression"].contains(&operand.kind())
        })
}

/// Code past column 132 is an error, and in fixed form code past column 72 is dropped.
fn overlong_lines(source: &str) -> usize {
    let is_fixed = |line: &str| {
        line.starts_with(['c', 'C', '*', '!', '#'])
            || line.chars().take(5).all(|c| c == ' ' || c.is_ascii_digit())
    };
    let has_margin = source.lines().any(|line| line.starts_with("      "));
    let longest = if has_margin && source.lines().all(is_fixed) { 72 } else { 132 };
    // A comment may exceed the limit. A `!` with no quote after it starts one.
    let code = |line: &str| match line.rsplit_once('!') {
        Some((code, comment)) if !comment.contains(['\'', '"']) => code.trim_end().len(),
        _ => line.trim_end().len(),
    };
    source.split(['\r', '\n']).filter(|line| code(line) > longest).count()
}

fn number(text: &str) -> Option<Number> {
    match text.split_once('_') {
        Some((digits, _)) => Number::integer(digits.parse().ok()?, Width::Signed64),
        None if text.contains('d') => {
            Number::float(text.replace('d', "e").parse().ok()?, Precision::Double)
        }
        None if text.contains(['.', 'e']) => Number::float(text.parse().ok()?, Precision::Single),
        None => Number::integer(text.parse().ok()?, Width::Signed32),
    }
}

/// An element of an array, or a call of an intrinsic function.
fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let callee = node.first()?;
    let only = || {
        <[_; 1]>::try_from(cx.positional(&cx.arguments(node))?).ok().map(|[only]| Box::new(only))
    };
    let computed = |operations: &[Operation]| cx.computed(node, operations);
    let kind = match cx.library_name(callee) {
        _ if is_array(cx, callee) => {
            // Neither the array nor the index may have bounds.
            let declarations = &cx.variable(callee.span())?.declarations;
            let has_bounds = declarations
                .iter()
                .any(|declaration| cx.text(declaration.statement).replace("::", "").contains(':'));
            (!has_bounds && !cx.text(node).contains(':')).then_some(())?;
            Kind::Element { list: cx.boxed(callee), index: only()?, first: 1 }
        }
        "trim" => Kind::TrimEnd(only()?),
        "adjustl" => Kind::AdjustLeft(only()?),
        // A dummy array may have another size than its argument.
        "size" | "product"
            if cx.variables_in(node.span()).any(|id| cx.is_parameter(&cx.variables[id])) =>
        {
            return None;
        }
        "size" => Kind::Length(only()?),
        "product" => Kind::Reduce(Operation::Multiply, only()?),
        "int" => return computed(&[TO_INTEGER]),
        "floor" => return computed(&[Operation::Round(Rounding::Down), TO_INTEGER]),
        "ceiling" => return computed(&[Operation::Round(Rounding::Up), TO_INTEGER]),
        "nint" => return computed(&[Operation::Round(Rounding::HalfAwayFromZero), TO_INTEGER]),
        "real" => return computed(&[Operation::ToFloat(Precision::Single)]),
        "dble" => return computed(&[Operation::ToFloat(Precision::Double)]),
        "sqrt" => return computed(&[Operation::SquareRoot]),
        "abs" => return computed(&[Operation::Absolute]),
        "mod" => return computed(&[Operation::Remainder]),
        "min" => return computed(&[Operation::Minimum]),
        "max" => return computed(&[Operation::Maximum]),
        _ => return None,
    };
    Some(Expr::new(node, kind))
}

/// The length of a `character` variable of type `ty`. `None` if it is that of the value.
fn character<'t>(
    cx: &Lowering<'_, 't>,
    declaration: &Declaration<'t>,
    ty: Node<'t>,
) -> Option<Declared> {
    let Declaration { statement, declarator, identifier } = *declaration;
    let own = declarator.part("character_length").and_then(|length| cx.inside(length, 1, 0));
    let shared = || {
        let kind = ty.field("kind")?;
        Some(option(cx, kind, "len").or(kind.first())?.span())
    };
    let Some(written) = own.or_else(shared) else {
        let is_single = ty.field("kind").is_none();
        return is_single.then_some(Declared::Character { length: 1, constant_length: None });
    };
    let written = written.trimmed(cx.source);
    if matches!(cx.source[written].trim_matches(['(', ')', ' ']), "*" | ":") {
        return None;
    }
    let parts = statement.parts();
    let is_constant =
        parts.iter().any(|&part| cx.word(part) == "parameter") && !is_array(cx, identifier);
    let is_alone = parts.iter().filter(|part| part.kind().contains("declarator")).count() == 1;
    let named = || {
        let [only] = *cx.variable(written)?.definitions else { return None };
        Some(Declared::Character {
            length: cx.text(cx.definitions[only].value?).parse().ok()?,
            constant_length: None,
        })
    };
    let constant_length = (is_constant && (is_alone || own.is_some())).then_some(written);
    cx.source[written]
        .parse()
        .ok()
        .map(|length| Declared::Character { length, constant_length })
        .or_else(named)
        .or(Some(Declared::Unknown))
}

fn is_character<'t>(cx: &Lowering<'_, 't>, identifier: Node<'t>) -> bool {
    let declarations = cx.variable(identifier.span()).map(|variable| &variable.declarations);
    declarations
        .into_iter()
        .flatten()
        .take(2)
        .any(|declaration| cx.word(declaration.statement).starts_with("character"))
}

/// The stream that `unit` means. `None` for a variable that is written to.
fn stream<'t>(cx: &Lowering<'_, 't>, unit: Node<'t>) -> Option<Expr> {
    let span = unit.span();
    let stream = |is_stdout| Expr { span, kind: Kind::Stream { is_stdout } };
    match cx.word(unit) {
        "*" | "output_unit" => Some(stream(true)),
        "error_unit" => None,
        _ if is_character(cx, unit) => None,
        _ => {
            let number =
                cx.lower(unit.first().filter(|_| unit.kind() == "unit_identifier").unwrap_or(unit));
            let sides = [number, Expr::number(span, Number::Integer(6, Width::Signed32))];
            let test = Expr { span, kind: Kind::Compare(&[Ordering::Equal], Box::new(sides)) };
            Some(Expr {
                span,
                kind: Kind::Conditional(Box::new([test, stream(true), stream(false)])),
            })
        }
    }
}

/// The value of `keyword=` among the children of `node`.
fn option<'t>(cx: &Lowering<'_, 't>, node: Node<'t>, keyword: &str) -> Option<Node<'t>> {
    cx.take_keyword(&mut cx.items(node), keyword)
}

/// What a `print` or `write` statement puts out, without the end of the line.
fn output<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let format = format_of(cx, node)?;
    let items = node.part("output_item_list").map(Node::parts).unwrap_or_default();
    let template = match cx.text(format) {
        "*" => Expr::new(format, Kind::Unknown(Type::Text)),
        _ => cx.lower(format),
    };
    let operands = cx.operands(&items).into_iter().zip(&items);
    let arguments = operands
        .map(|(operand, &item)| Operand { is_spread: is_array(cx, item), ..operand })
        .collect();
    Some(Expr::new(
        node,
        Kind::Format { dialect: Dialect::Fortran, template: Box::new(template), arguments },
    ))
}

fn format_of<'t>(cx: &Lowering<'_, 't>, statement: Node<'t>) -> Option<Node<'t>> {
    statement.part("format_identifier").or_else(|| option(cx, statement, "fmt"))
}

/// Whether `item` stands for several values.
fn is_array<'t>(cx: &Lowering<'_, 't>, item: Node<'t>) -> bool {
    let declares_array = |declaration: &Declaration<'t>| {
        let head = cx.folded.get(
            Span::new(declaration.statement.start_byte(), declaration.identifier.start_byte())
                .range(),
        );
        declaration.declarator.part("size").is_some()
            || head.is_some_and(|head| head.contains("dimension"))
    };
    match item.kind() {
        "array_literal" | "implied_do_loop_expression" => true,
        "identifier" => cx
            .variable(item.span())
            .is_some_and(|variable| variable.declarations.iter().take(2).any(declares_array)),
        _ => false,
    }
}
