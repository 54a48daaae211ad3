//! The known functions of JavaScript and of stdlib. They are identified by their modules, and not
//! by their local names.

use super::imports;
use crate::program::Lowering;
use crate::program::expr::{Expr, Kind, Operand};
use crate::program::number::{Operation, Rounding};
use crate::syntax::Node;

/// A call of a pure function or method.
pub(super) fn call<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let (span, callee) = (node.span(), node.field("function")?);
    let (import, arguments) = (imports::resolve(cx, callee), cx.arguments(node));
    if let Some(dialect) = import.format_dialect() {
        return Some(Expr::format(span, dialect, cx.lowered(&arguments)));
    }
    if cx.has_reflection {
        return None;
    }
    if let Some(operation) = import.math_function().and_then(operation) {
        return cx.computed(node, &[operation]);
    }
    let package = import.stdlib_package(cx).unwrap_or_default();
    if let Some(operation) = package.strip_prefix("math/base/special/").and_then(operation) {
        // Unlike those of `Math`, stdlib's `min` and `max` take just two arguments.
        return if arguments.len() > 2 { None } else { cx.computed(node, &[operation]) };
    }
    let method = callee.field("property").map(|property| cx.text(property));
    let object = || callee.field("object").map(|object| cx.boxed(object));
    let kind = match (method, &*arguments) {
        (None, [value]) if import.is_undeclared("String") => Kind::Stringify(cx.boxed(value.value)),
        (None, [shape]) if package == "ndarray/base/numel" => {
            Kind::Reduce(Operation::Multiply, cx.boxed(shape.value))
        }
        (None, []) if package == "ndarray/orders" => Kind::List(
            ["row-major", "column-major"]
                .map(|order| Operand::bare(Expr::implied(span, order)))
                .into(),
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

/// stdlib's functions that only read the lists that they are given, with `/` for each `-`.
const READERS: [&str; 5] = [
    "ndarray/base/dtype/resolve/str",
    "ndarray/base/numel",
    "ndarray/base/shape2strides",
    "ndarray/base/strides2offset",
    "strided/base/dtype/resolve/str",
];

/// True if `callee` is known to change no list that it is given, and to return none of them.
pub(super) fn only_reads<'t>(cx: &Lowering<'_, 't>, callee: Node<'t>) -> bool {
    if let Some(method) = callee.field("property") {
        return ["includes", "indexOf"].contains(&cx.text(method))
            || ["console.log", "JSON.stringify"].contains(&cx.text(callee));
    }
    let import = imports::resolve(cx, callee);
    // With a third argument, `shape2strides` writes its result there.
    let has_output = callee.parent().is_some_and(|call| cx.arguments(call).len() > 2);
    import.format_dialect().is_some()
        || (!has_output && import.stdlib_package(cx).is_some_and(|path| READERS.contains(&&*path)))
}
