//! The calls and statements with which C and C++ print.

use crate::program::expr::{Expr, Kind, Sink, Style, Type};
use crate::program::{Call, Lowering};
use crate::syntax::formats::Dialect;
use crate::syntax::{self, Node};

/// Manipulators that print nothing, and change no string or integer.
const HARMLESS: [&str; 9] = [
    "boolalpha",
    "dec",
    "defaultfloat",
    "fixed",
    "left",
    "right",
    "scientific",
    "setfill",
    "setprecision",
];

/// Manipulators that change how the operands after them print.
const ALTERING: [&str; 7] = ["hex", "oct", "setbase", "setw", "showbase", "showpos", "uppercase"];

/// The name of a function or an object of the library, without its namespace.
pub(super) fn library_name<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> &'t str {
    cx.library_name(node).trim_start_matches("::").trim_start_matches("std::")
}

/// For each call of the program: the sink that it is, if any.
pub(super) fn sinks(cx: &Lowering) -> Vec<Option<Sink>> {
    // All manipulators but `setw` stay in force after their statement.
    let is_lasting = |word: &str| word != "setw" && ALTERING.contains(&word);
    let may_be_altered = cx.identifiers.iter().any(|used| is_lasting(&cx.source[used.span]))
        || [".setf", ".flags", ".width"]
            .iter()
            .any(|method| cx.source.contains(&format!("cout{method}")));
    let counts_bytes = cx.source.contains("%n");
    cx.each_whole_call(|call| match call.callee {
        Some(callee) => output_call(cx, call, callee, counts_bytes),
        None => insertion(cx, call.node, may_be_altered),
    })
}

/// A call such as `printf( … )`. If `counts_bytes`, its format may store how much is printed.
fn output_call<'t>(
    cx: &Lowering<'_, 't>,
    call: &Call<'t>,
    callee: Node<'t>,
    counts_bytes: bool,
) -> Option<Sink> {
    let span = call.node.span();
    let function = library_name(cx, callee);
    let is_standard = cx.text(callee).starts_with("std::");
    let (stream_at, dialect) = match function {
        "printf" => (None, Some(Dialect::C)),
        "fprintf" => (Some(0), Some(Dialect::C)),
        "print" | "println" if is_standard => (None, Some(Dialect::Braces)),
        "fputs" | "putc" | "fputc" => (Some(1), None),
        "puts" | "putchar" | "cout.put" => (None, None),
        _ => return None,
    };
    let mut operands = cx.lowered(&cx.arguments(call.node));
    let stream = match stream_at {
        Some(at) => Some((at < operands.len()).then(|| operands.remove(at))?.expr),
        None => None,
    };
    let printed = match dialect {
        Some(dialect) => Expr::format(span, dialect, operands),
        None => match operands.into_iter().next()?.expr {
            // A number stands for a character here.
            Expr { span, kind: Kind::Number(_) } => Expr { span, kind: Kind::Unknown(Type::Text) },
            text => text,
        },
    };
    let printed = if matches!(function, "puts" | "println") { printed.line() } else { printed };
    let is_cast_away =
        cx.source[..span.start].trim_end().trim_end_matches([')', ' ']).ends_with("void");
    let is_result_used = !call.is_statement && !is_cast_away;
    let is_measured = is_result_used || (dialect == Some(Dialect::C) && counts_bytes);
    Some(Sink { is_measured, ..Sink::new(span, printed, stream) })
}

/// A statement such as `std::cout << a << b`. If `is_altered`, earlier ones may have changed how
/// values print.
fn insertion<'t>(cx: &Lowering<'_, 't>, node: Node<'t>, mut is_altered: bool) -> Option<Sink> {
    let chain = syntax::chain(node, |operand| syntax::sides(operand, "<<"));
    let (&stream, items) = chain.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let mut operands = cx.operands(items);
    let mut style = Style::Listed("<<");
    for (operand, &item) in operands.iter_mut().zip(items) {
        let word = library_name(cx, item.field("function").unwrap_or(item));
        let is_manipulator = HARMLESS.contains(&word) || ALTERING.contains(&word);
        // What a manipulator does to an operand depends on their order.
        style = if is_manipulator { Style::Fixed } else { style };
        is_altered |= ALTERING.contains(&word);
        operand.expr = match word {
            "endl" => Expr::implied(item.span(), "\n"),
            _ if is_manipulator || word == "flush" => Expr::implied(item.span(), ""),
            _ if is_altered && !operand.expr.is_spelled_out() => {
                Expr::new(item, Kind::Unknown(Type::Unknown))
            }
            _ => continue,
        };
    }
    let printed = Expr::new(node, Kind::Concat { operands, style, separator: None });
    Some(Sink::new(node.span(), printed, Some(cx.lower(stream))))
}

/// Whether `call` is one of a function of the C library, or of stdlib, that prints nothing.
pub(super) fn is_silent<'t>(cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
    const FUNCTIONS: [&str; 23] = [
        "abs",
        "calloc",
        "cbrt",
        "ceil",
        "clock",
        "fabs",
        "fflush",
        "floor",
        "format",
        "free",
        "gettimeofday",
        "malloc",
        "max",
        "min",
        "pow",
        "rand",
        "round",
        "snprintf",
        "sprintf",
        "sqrt",
        "srand",
        "time",
        "to_string",
    ];
    const METHODS: [&str; 6] = ["at", "c_str", "flush", "length", "push_back", "size"];
    let Some(callee) = call.callee else { return false };
    let function = library_name(cx, callee);
    let is_of_strings =
        ["mem", "strc", "strl", "strn", "string"].iter().any(|prefix| function.starts_with(prefix));
    let is_known =
        [&FUNCTIONS[..], &HARMLESS, &ALTERING].iter().any(|names| names.contains(&function));
    is_known
        || is_of_strings
        || function.starts_with("stdlib_")
        || callee.field("field").is_some_and(|method| METHODS.contains(&cx.text(method)))
}
