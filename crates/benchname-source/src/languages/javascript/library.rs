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
    (!cx.has_reflection).then_some(())?;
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

/// The last parts of the paths of stdlib's functions that only read the lists they are given. These
/// describe a shape, or make an array that has one.
const READERS: [&str; 14] = [
    "array",
    "bernoulli",
    "ctor",
    "discrete-uniform",
    "dtype-resolve-str",
    "empty",
    "filled",
    "filled-by",
    "numel",
    "ones",
    "shape2strides",
    "uniform",
    "zero-to",
    "zeros",
];

/// True if `callee` is known to change no list that it is given, and to return none of them.
pub(super) fn only_reads<'t>(cx: &Lowering<'_, 't>, callee: Node<'t>) -> bool {
    let is_reader = |path: &str| {
        // `zeros2d` and `fillednd-by` are `zeros` and `filled-by` for nested arrays.
        let path = ["2d", "3d", "4d", "5d", "nd"].iter().fold(path.to_owned(), |path, rank| {
            path.strip_suffix(rank)
                .map_or_else(|| path.replace(&format!("{rank}-by"), "-by"), str::to_owned)
        });
        let ends_with = |name: &&str| {
            path.strip_suffix(name)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '-']))
        };
        READERS.iter().any(ends_with)
    };
    let import = imports::resolve(cx, callee);
    let method = callee.field("property").map(|method| cx.text(method));
    match method {
        Some(method) => {
            ["includes", "indexOf"].contains(&method)
                || ["console.log", "JSON.stringify"].contains(&cx.text(callee))
        }
        None => import.format_dialect().is_some() || import.stdlib_path().is_some_and(is_reader),
    }
}
