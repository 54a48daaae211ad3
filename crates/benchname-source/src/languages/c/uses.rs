//! The uses of a C or C++ variable that are known to only read it. Any other use may take its
//! address or a reference to it.

use super::output::library_name;
use super::tokens::looks_like_macro;
use super::types::{head, shape};
use crate::program::{Call, Lowering, Use, Variable};
use crate::syntax::Node;

/// Library functions that write to no argument, or to the first in a way that is followed.
const READERS: [&str; 27] = [
    "abs",
    "cbrt",
    "ceil",
    "floor",
    "format",
    "fprintf",
    "fputs",
    "malloc",
    "max",
    "min",
    "pow",
    "print",
    "printf",
    "println",
    "puts",
    "round",
    "setprecision",
    "setw",
    "snprintf",
    "sprintf",
    "sqrt",
    "strcat",
    "strcmp",
    "strcpy",
    "string",
    "strlen",
    "to_string",
];

/// Methods that don't change their object.
const READING_METHODS: [&str; 4] = ["c_str", "empty", "length", "size"];

/// What the code around `identifier` does with `variable`. `None` for a use that is not recognised.
pub(super) fn use_of<'t>(
    cx: &Lowering<'_, 't>,
    variable: &Variable<'t>,
    identifier: Node<'t>,
    is_cpp: bool,
) -> Option<Use> {
    let declaration = variable.declarations.first();
    let shape = declaration.map_or("", |declaration| cx.text(shape(declaration)));
    let words = declaration.map_or("", |declaration| head(cx, declaration));
    let value = declaration.and_then(|declaration| declaration.declarator.field("value"));
    let points_to_constant =
        words.contains("const") || value.is_some_and(|value| value.kind().contains("string"));
    if words.contains("const") && !shape.contains('*') {
        return Some(Use::Read);
    }
    // How many more indices it takes to get past the memory that a copy of the value can write to.
    let mut levels =
        shape.matches('[').count() + shape.matches('*').count() * usize::from(!points_to_constant);
    let mut node = identifier;
    loop {
        let parent = node.parent()?;
        let operator = || parent.field("operator").map(|operator| operator.kind());
        let copy = (levels == 0).then_some(Use::Read);
        match (parent.kind(), node.field_name()) {
            // These pass on a reference to their operand.
            ("parenthesized_expression" | "cast_expression" | "comma_expression", _) => {}
            ("conditional_expression", "consequence" | "alternative") => {}
            ("initializer_list", _) if is_cpp => {}
            ("subscript_expression", "argument") => levels = levels.saturating_sub(1),
            ("pointer_expression", _) if operator()? == "*" => levels = levels.saturating_sub(1),
            ("field_expression", _) => {
                let member = cx.text(parent.field("field")?);
                let is_reader =
                    READING_METHODS.contains(&member) || member == "at" && is_printed(parent);
                return is_reader.then_some(Use::Read);
            }
            ("binary_expression", _) => {
                return match operator()? {
                    ">>" if is_cpp && !is_number(parent.field("left")?) => None,
                    "+" | "-" => copy,
                    _ => Some(Use::Read),
                };
            }
            ("init_declarator", "value") => {
                let is_reference = cx.text(parent.field("declarator")?).contains('&');
                // A constructor may take a reference.
                let is_constructed = node.kind() == "initializer_list"
                    && !cx.text(parent.parent()?).contains(['[', '<']);
                return copy.filter(|_| !(is_reference || (is_cpp && is_constructed)));
            }
            ("for_range_loop", "right") => {
                let is_reference = cx.text(parent.field("declarator")?).contains('&');
                return (!is_reference || parent.part("type_qualifier").is_some())
                    .then_some(Use::Read);
            }
            ("return_statement", _) => {
                let function = cx.functions[cx.scopes.function_at(node.start_byte())].node?;
                return copy.filter(|_| {
                    function
                        .field("declarator")
                        .is_some_and(|head| head.kind() != "reference_declarator")
                });
            }
            ("assignment_expression" | "initializer_list" | "initializer_pair", _) => return copy,
            ("subscript_argument_list" | "subscript_expression", _) => return copy,
            ("argument_list", _) => {
                let position = parent.parts().iter().position(|&argument| argument == node)?;
                return as_argument(
                    cx,
                    cx.call_at(parent.parent()?.span())?,
                    position,
                    levels,
                    is_cpp,
                );
            }
            (
                "preproc_arg"
                | "array_declarator"
                | "case_statement"
                | "concatenated_string"
                | "condition_clause"
                | "conditional_expression"
                | "do_statement"
                | "expression_statement"
                | "for_statement"
                | "if_statement"
                | "sizeof_expression"
                | "switch_statement"
                | "unary_expression"
                | "while_statement",
                _,
            ) => return Some(Use::Read),
            _ => return None,
        }
        node = parent;
    }
}

fn is_number(node: Node) -> bool {
    node.kind() == "number_literal"
}

/// True if the call of the method `member` is an operand of `<<`.
fn is_printed(member: Node) -> bool {
    let operator = || member.parent()?.parent()?.field("operator");
    operator().is_some_and(|operator| operator.kind() == "<<")
}

/// The use of a value with `levels` of writable memory behind it, as an argument of `call`.
fn as_argument<'t>(
    cx: &Lowering<'_, 't>,
    call: &Call<'t>,
    position: usize,
    levels: usize,
    is_cpp: bool,
) -> Option<Use> {
    let callee = call.callee?;
    let (name, by_reference) =
        (library_name(cx, callee), Use::Argument { call: call.node.span(), position });
    // Only a plain buffer, as the first argument, is followed when it is written to.
    let is_written = position == 0 && ["snprintf", "sprintf", "strcat", "strcpy"].contains(&name);
    let is_pushed = callee.field("field").is_some_and(|method| cx.text(method) == "push_back");
    if (READERS.contains(&name) && !is_written)
        || name == "static_cast"
        || (is_pushed && levels == 0)
    {
        return Some(Use::Read);
    }
    let Some(function) = call.target.map(|id| &cx.functions[id]) else {
        let is_by_value = !looks_like_macro(name) && (!is_cpp || name.starts_with("stdlib_"));
        return (is_by_value && levels == 0).then_some(Use::Read);
    };
    let parameter = &cx.variables[cx.definitions[(*function.parameters.get(position)?)?].variable];
    let is_reference = cx.text(parameter.declarations.first()?.declarator).contains('&');
    Some(if levels == 0 && !is_reference { Use::Read } else { by_reference })
}
