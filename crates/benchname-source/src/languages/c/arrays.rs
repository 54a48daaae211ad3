//! The elements and the sizes of arrays in C and C++.

use benchname_grammar::Span;

use super::types;
use crate::limits;
use crate::program::expr::{Expr, Kind, Operand};
use crate::program::number::{Operation, Width};
use crate::program::{Declaration, Declared, Lowering, Variable};
use crate::syntax::{self, Node};

/// One level of a nested array or container.
#[derive(Clone, Copy)]
enum Dimension<'t> {
    /// With its size, if that is written.
    Array(Option<Node<'t>>),
    Vector,
}

/// The value that the braces at `list` give to the variable of `declaration`, if that is an array
/// or a vector with one pair of braces for each of its dimensions.
pub(super) fn initializer<'t>(
    cx: &Lowering<'_, 't>,
    declaration: &Declaration<'t>,
    list: Node<'t>,
) -> Option<Expr> {
    let dimensions = dimensions(cx, declaration);
    if dimensions.len() > limits::DEPTH {
        return None;
    }
    initialized(cx, list, &dimensions)
}

/// The outermost first.
fn dimensions<'t>(cx: &Lowering<'_, 't>, declaration: &Declaration<'t>) -> Vec<Dimension<'t>> {
    let around = std::iter::successors(declaration.identifier.parent(), |node| node.parent());
    let arrays = around.take_while(|node| node.kind() == "array_declarator");
    let mut dimensions: Vec<_> =
        arrays.map(|array| Dimension::Array(array.field("size"))).collect();
    let mut ty = declaration.statement.field("type");
    while let Some((dimension, element)) = ty.and_then(|ty| container(cx, ty)) {
        dimensions.push(dimension);
        ty = element.field("type");
    }
    dimensions
}

/// The dimension and the type of the elements, if `ty` is a `std::vector` or a `std::array`.
fn container<'t>(cx: &Lowering<'_, 't>, ty: Node<'t>) -> Option<(Dimension<'t>, Node<'t>)> {
    let template = if ty.kind() == "qualified_identifier" { ty.field("name")? } else { ty };
    match (cx.text(template.field("name")?), &*template.field("arguments")?.parts()) {
        ("vector", &[element]) => Some((Dimension::Vector, element)),
        ("array", &[element, size]) => Some((Dimension::Array(Some(size)), element)),
        _ => None,
    }
}

fn initialized<'t>(
    cx: &Lowering<'_, 't>,
    node: Node<'t>,
    dimensions: &[Dimension<'t>],
) -> Option<Expr> {
    let (dimension, inner) = match (node.kind(), dimensions) {
        ("initializer_list", [dimension, inner @ ..]) => (dimension, inner),
        ("initializer_list", []) => return None,
        (_, []) | ("string_literal", [_]) => return Some(cx.lower(node)),
        _ => return None,
    };
    let items = cx.items(node);
    if items.len() > limits::ELEMENTS || items.iter().any(|item| item.is_spread) {
        return None;
    }
    let mut elements = Vec::new();
    for item in items {
        elements.push(Operand::at(item.place, initialized(cx, item.value, inner)?));
    }
    let list = Expr::new(node, Kind::List(elements));
    Some(match *dimension {
        Dimension::Array(Some(size)) => {
            Expr::new(node, Kind::Sized { list: Box::new(list), size: cx.boxed(size) })
        }
        // The braces may call a constructor, with another vector or with iterators.
        Dimension::Vector if inner.is_empty() => list.inside(Kind::Flat),
        _ => list,
    })
}

/// The value of `sizeof( buffer )`, for an array of characters whose size can't change.
pub(super) fn buffer_size<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr> {
    let operand = node.field("value")?;
    let identifier = if operand.kind() == "identifier" { operand } else { operand.first()? };
    let variable = cx.variable(identifier.span())?;
    let declaration = variable.declarations.first()?;
    let [Dimension::Array(Some(size))] = *dimensions(cx, declaration) else { return None };
    let is_buffer = cx.text(declaration.statement.field("type")?) == "char"
        && types::shape(declaration).kind() == "array_declarator"
        && !cx.is_parameter(variable);
    let is_fixed = cx.variables_in(size.span()).all(|id| cx.variables[id].is_settled);
    (is_buffer && is_fixed).then(|| cx.lower(size).then(Operation::ToInteger(Width::Unsigned64)))
}

/// `sizeof( list ) / sizeof( list[ 0 ] )`, for an array of numbers or strings.
pub(super) fn element_count<'t>(
    cx: &Lowering<'_, 't>,
    operator: &str,
    sides: [Node<'t>; 2],
) -> Option<Kind> {
    if operator != "/" || sides.iter().any(|side| side.kind() != "sizeof_expression") {
        return None;
    }
    let [whole, one] = sides.map(|side| cx.text(side).replace([' ', '(', ')'], ""));
    let list = cx.identifiers_in(sides[0].span()).first()?.span;
    let (name, declaration) = (&cx.source[list], cx.variable(list)?.declarations.first()?);
    let (shape, ty) =
        (cx.text(types::shape(declaration)), cx.text(declaration.statement.field("type")?));
    let is_one = [format!("sizeof{name}[0]"), format!("sizeof*{name}")].contains(&one)
        || (one == format!("sizeof{ty}")
            && !shape.contains('*')
            && shape.matches('[').count() == 1);
    // Several values in the braces may make one struct.
    let has_plain_elements = shape.contains('*')
        || ty.ends_with("string")
        || matches!(types::of_name(ty), Some(Declared::Integer(_) | Declared::Float(_)));
    let is_array = declaration.declarator.kind() == "init_declarator" && shape.ends_with(']');
    (is_one && has_plain_elements && is_array && whole == format!("sizeof{name}"))
        .then(|| Kind::Length(Box::new(cx.reference(list))))
}

/// The number of elements of an array, from its declaration or its allocation.
pub(super) fn length<'t>(cx: &Lowering<'_, 't>, variable: &Variable<'t>) -> Option<Expr> {
    let shape = types::shape(variable.declarations.first()?);
    if shape.kind() != "array_declarator" {
        return allocated_length(cx, cx.only_definition(variable)?.value?);
    }
    if shape.field("declarator")?.kind() != "identifier" {
        return None;
    }
    Some(cx.lower(shape.field("size")?))
}

/// The `n` of `malloc( n*sizeof( T ) )` or `calloc( n, sizeof( T ) )`.
fn allocated_length<'t>(cx: &Lowering<'_, 't>, mut node: Node<'t>) -> Option<Expr> {
    while node.kind() == "cast_expression" {
        node = node.field("value")?;
    }
    let mut factors = Vec::new();
    for argument in cx.arguments(node) {
        factors.extend(syntax::chain(argument.value, |operand| syntax::sides(operand, "*")));
    }
    let count = factors.len();
    factors.retain(|factor| factor.kind() != "sizeof_expression");
    let is_allocation = matches!(cx.text(node.field("function")?), "malloc" | "calloc");
    if !is_allocation || factors.len() + 1 != count {
        return None;
    }
    let mut factors = cx.all(factors);
    let span = factors.iter().map(|factor| factor.span).reduce(Span::hull)?;
    if factors.len() == 1 {
        return factors.pop();
    }
    Some(Expr { span, kind: Kind::Arithmetic(Operation::Multiply, factors) })
}
