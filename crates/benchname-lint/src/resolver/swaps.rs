//! Finds two arguments that belong in each other's place.

use benchname_grammar::{Span, package};

use crate::witnesses::{Description, FilledParameter};
use crate::words::ValueKind;

/// How well a parameter goes with the argument of some parameter, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Wrong,
    Unknown,
    /// The value is of the right kind.
    ByKind,
    /// The code calls the value by the parameter's name, or it is the rank of the shape.
    ByName,
}

/// The two ranges of the name whose arguments are the wrong way round.
pub(crate) fn find(own: &Description) -> Option<[Span; 2]> {
    if let Some(pair) = package_as_value(own) {
        return Some(pair);
    }
    let fed: Vec<_> = own.parameters.iter().filter(|fed| fed.argument.is_some()).collect();
    if fed.len() < 2 {
        return None;
    }
    let mut doubtful: Vec<_> = fed.into_iter().map(|fed| (fed, fit(own, fed, fed))).collect();
    doubtful.retain(|&(_, now)| now < Fit::ByName);
    let mut swaps = Vec::new();
    for (at, &(a, a_now)) in doubtful.iter().enumerate() {
        for &(b, b_now) in &doubtful[at + 1..] {
            let after = [fit(own, a, b), fit(own, b, a)];
            let (worst, best) = (after[0].min(after[1]), after[0].max(after[1]));
            let is_swapped = match (a_now.min(b_now), worst) {
                (_, Fit::Wrong) => false,
                (Fit::Wrong, _) => best > Fit::Unknown,
                _ => worst == Fit::ByName || is_reversed_in_model(own, a, b),
            };
            if is_swapped {
                swaps.push(((worst, best), [a.value, b.value]));
            }
        }
    }
    swaps.into_iter().max_by_key(|&(fits, _)| fits).map(|(_, pair)| pair)
}

/// The base and a value, if the package's name is the value and another argument is the base.
fn package_as_value(own: &Description) -> Option<[Span; 2]> {
    let is_package = |range: Span| {
        own.name.stands_for_package(range)
            || own.name.argument(range).is_some_and(|argument| own.source(argument) == "NAME")
    };
    let value = own.parameters.iter().map(|fed| fed.value).find(|&value| is_package(value))?;
    let (base, range) = own.subject()?;
    own.name.argument(range)?;
    let name = own.package.surroundings.name().unwrap_or_default();
    (!is_package(range) && !package::is_called(&name, base)).then_some([range, value])
}

/// How well `parameter` would go with the argument that `fed` has now.
fn fit(own: &Description, parameter: &FilledParameter, fed: &FilledParameter) -> Fit {
    if wrong_value(parameter.name, fed).is_some() {
        return Fit::Wrong;
    }
    let code = fed.argument.map_or("", |(code, _)| code);
    let variable = code.split_once(".join(").map_or(code, |(list, _)| list);
    let mut inputs = own.code.inputs().map(|(_, given)| (&given.parameter, own.source(given.span)));
    if variable == parameter.name
        || inputs.any(|(name, code)| name == parameter.name && code == variable)
    {
        return Fit::ByName;
    }
    let Some(&Some(value)) = fed.values.first() else { return Fit::Unknown };
    if parameter.name == "ndims" {
        let shapes = own.name.expansions[0].given().iter().filter_map(|given| given.numbers());
        match shapes.map(|shape| shape.len().to_string() == value).max() {
            Some(true) => return Fit::ByName,
            Some(false) => return Fit::Wrong,
            None => {}
        }
    }
    match ValueKind::of_value(value) {
        Some(kind) if ValueKind::of_parameter(parameter.name) == Some(kind) => Fit::ByKind,
        _ => Fit::Unknown,
    }
}

/// True if a counterpart has the values of two parameters the other way round, and none as here.
fn is_reversed_in_model(own: &Description, a: &FilledParameter, b: &FilledParameter) -> bool {
    let values = |id| [a.name, b.name].map(|name| own.package.name(id).values_of(name));
    let theirs: Vec<_> = own.models().into_iter().map(values).collect();
    let [a, b] = values(own.id);
    !theirs.contains(&[a.clone(), b.clone()]) && theirs.contains(&[b, a])
}

/// A value of `fed` that `parameter` can't take, with its kind and the kind that is needed.
pub(crate) fn wrong_value<'p>(
    parameter: &str,
    fed: &FilledParameter<'p>,
) -> Option<(&'p str, ValueKind, ValueKind)> {
    use ValueKind::{DataType, List, Number, Order};
    let needs = ValueKind::of_parameter(parameter)?;
    fed.values.iter().flatten().find_map(|&value| {
        let has = ValueKind::of_value(value)?;
        let is_wrong = match (needs, has) {
            // A list may have one element, and a polynomial has an order too.
            (List, Number) => false,
            (Order, Number) => parameter != "order",
            (Number | List | DataType | Order, _) => has != needs,
            _ => matches!(has, DataType | Order),
        };
        is_wrong.then_some((value, has, needs))
    })
}
