//! What is known of the functions of JavaScript and of stdlib. They are told by where they come
//! from, whatever their local names.

use super::imports;
use crate::program::Lowering;
use crate::program::expr::{Expr, Kind, Operand};
use crate::program::number::{Operation, Rounding};
use crate::syntax::Node;
use crate::syntax::words::words;

/// A call of a pure function or method.
pub(super) fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let (span, callee) = (node.span(), node.field("function")?);
    let (import, arguments) = (imports::resolve(cx, callee), cx.arguments(node));
    if let Some(dialect) = import.format_dialect() {
        return Some(Expr::format(span, dialect, cx.lowered(&arguments)));
    }
    if let Some(operation) = import.math_function().and_then(operation) {
        return cx.computed(node, &[operation]);
    }
    let method = callee.field("property").map(|property| cx.text(property));
    let object = || callee.field("object").map(|object| cx.boxed(object));
    let kind = match (method, &*arguments) {
        (None, [value]) if import.is_undeclared("String") => Kind::Stringify(cx.boxed(value.value)),
        (None, [shape]) if import.is_of_stdlib("ndarray", "base/numel") => {
            Kind::Reduce(Operation::Multiply, cx.boxed(shape.value))
        }
        (None, []) if import.is_of_stdlib("ndarray", "orders") => Kind::List(
            ["row-major", "column-major"].map(|it| Operand::bare(Expr::implied(span, it))).into(),
        ),
        (Some("toString"), []) => Kind::Stringify(object()?),
        (Some("join"), [separator]) => {
            Kind::Join { list: object()?, separator: cx.boxed(separator.value) }
        }
        (Some("join"), []) => Kind::Join {
            list: object()?,
            separator: Box::new(Expr::implied(node.field("arguments")?.span(), ",")),
        },
        _ => return None,
    };
    Some(Expr { span, kind })
}

fn operation(function: &str) -> Option<Operation> {
    Some(match function {
        "abs" => Operation::Absolute,
        "cbrt" => Operation::CubeRoot,
        "ceil" => Operation::Round(Rounding::Up),
        "floor" => Operation::Round(Rounding::Down),
        "max" => Operation::Maximum,
        "min" => Operation::Minimum,
        "pow" => Operation::Power,
        "round" => Operation::Round(Rounding::HalfUp),
        "sqrt" => Operation::SquareRoot,
        "trunc" => Operation::Round(Rounding::TowardsZero),
        _ => return None,
    })
}

/// Whether `callee` leaves the lists alone that it is given. The functions of stdlib are taken to,
/// apart from those whose names say that they write to an argument.
pub(super) fn keeps_lists<'t>(cx: &Lowering<'_, 't>, callee: Node<'t>) -> bool {
    const WRITING: [&str; 21] = [
        "append", "assign", "blas", "define", "fill", "inmap", "lapack", "merge", "mutate",
        "place", "pop", "prepend", "push", "put", "remove", "reverse", "set", "shift", "shuffle",
        "sort", "strided",
    ];
    const METHODS: [&str; 8] =
        ["concat", "includes", "indexOf", "join", "log", "push", "slice", "stringify"];
    let import = imports::resolve(cx, callee);
    let writes =
        |name: &str| words(name).any(|it| WRITING.iter().any(|word| name[it].starts_with(word)));
    import.stdlib_path().is_some_and(|path| !writes(path) && !writes(cx.text(callee)))
        || import.is_undeclared("String")
        || import.format_dialect().is_some()
        || callee.field("property").is_some_and(|it| METHODS.contains(&cx.text(it)))
}
