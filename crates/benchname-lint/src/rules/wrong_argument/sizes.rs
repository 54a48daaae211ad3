//! Compares a `len` or a `size` with what the benchmark is given.

use benchname_source::{Expansion, Given, GivenValue};

use crate::context::Context;
use crate::description::Parameter;

const SIZES: [&str; 2] = ["len", "size"];

/// The benchmark's arguments other than its number of iterations, with their values in `printed`.
fn inputs<'p>(
    cx: &Context<'_, 'p>,
    printed: &'p Expansion,
) -> impl Iterator<Item = (&'p Given, &'p GivenValue)> + Clone + use<'p> {
    cx.code.given().iter().zip(printed.given()).filter(|(given, _)| !given.counts_iterations)
}

/// True if `parameter` is a size, and the argument that `fed` has now is proven to be no size of
/// what the benchmark is given.
pub(super) fn is_not_given<'p>(
    cx: &Context<'_, 'p>,
    parameter: &Parameter,
    fed: &Parameter,
) -> bool {
    let is_input = fed.given.is_some_and(|given| !given.counts_iterations);
    let code = fed.argument.map_or("", |(_, code)| code);
    let variables: Vec<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let differs = |(printed, value): (&'p Expansion, Option<f64>)| {
        let (Some(value), mut inputs) = (value, inputs(cx, printed)) else { return false };
        // An unknown argument may be an array of that size, unless another one is called the size.
        let is_size = |(given, value): (&Given, &GivenValue)| {
            matches!(value, GivenValue::Number(_))
                && ["len", "size", "N"].contains(&&*given.parameter)
        };
        let is_proof = inputs.clone().any(is_size)
            || inputs.clone().all(|(_, value)| *value != GivenValue::Unknown);
        let has_number = inputs.clone().any(|(_, value)| matches!(value, GivenValue::Number(_)));
        let agrees = |(given, given_value): (&Given, &GivenValue)| match given_value {
            // `N*(N+1)/2` is the size of a packed matrix.
            GivenValue::Number(_) if variables.contains(&&*given.argument.text) => Some(true),
            GivenValue::Number(number) => {
                Some(value == *number || (*number > 1.0 && value % number == 0.0))
            }
            GivenValue::Shape(shape) => Some(
                value == shape.iter().product::<f64>() || (!has_number && shape.contains(&value)),
            ),
            GivenValue::Text(_) | GivenValue::Unknown => None,
        };
        is_proof && inputs.by_ref().filter_map(agrees).max() == Some(false)
    };
    SIZES.contains(&parameter.name)
        && fed.argument.is_some()
        && !is_input
        && cx.name.expansions.iter().zip(fed.numbers()).any(differs)
}

/// Code for the sizes of what the benchmark is given, the likeliest for `parameter` first.
pub(super) fn candidates<'p>(
    cx: &Context<'_, 'p>,
    parameter: &Parameter,
) -> Vec<(&'p Given, String)> {
    let inputs = cx.name.expansions.first().into_iter().flat_map(|printed| inputs(cx, printed));
    let sizes = inputs.filter_map(|(given, value)| match value {
        GivenValue::Number(_) if given.is_squared => Some((given, squared(&given.argument.text))),
        GivenValue::Number(_) => Some((given, given.argument.text.clone())),
        GivenValue::Shape(_) => Some((given, format!("numel( {} )", given.argument.text))),
        _ => None,
    });
    let mut sizes: Vec<_> = sizes.collect();
    sizes.sort_by_key(|(given, _)| {
        ![&given.parameter, &given.argument.text].iter().any(|name| *name == parameter.name)
    });
    sizes
}

/// If the `len` or `size` in `parameter` is one side of the square that the benchmark makes: the
/// argument that gives that side.
pub(crate) fn side<'p>(cx: &Context<'_, 'p>, parameter: &Parameter<'p>) -> Option<&'p Given> {
    let is_number = |(_, value): &(_, &GivenValue)| matches!(value, GivenValue::Number(_));
    let is_only_number = inputs(cx, cx.name.expansions.first()?).filter(is_number).count() == 1;
    parameter
        .given
        .filter(|given| given.is_squared && is_only_number && SIZES.contains(&parameter.name))
}

/// The code that multiplies `code` by itself.
pub(crate) fn squared(code: &str) -> String {
    match code.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => format!("{code}*{code}"),
        false => format!("({code})*({code})"),
    }
}
