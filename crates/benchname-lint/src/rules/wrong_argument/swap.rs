//! Finds two arguments that belong to each other's parameter.

use std::cmp::Ordering;

use super::sizes;
use crate::context::Context;
use crate::description::{Kind, Parameter};
use crate::finding::ProposedFix;
use benchname_source::{Change, Edit, GivenValue};

/// How well a parameter and the argument of a parameter go together, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Wrong,
    Unknown,
    /// The value is of the right kind.
    ByKind,
    /// The code calls the value by the parameter's name, or it is the rank of the shape.
    ByName,
}

/// The two parameters whose arguments are the wrong way round.
pub(crate) fn find<'c, 'p>(cx: &Context<'c, 'p>) -> Option<[&'c Parameter<'p>; 2]> {
    let fed: Vec<_> =
        cx.description.parameters.iter().filter(|parameter| parameter.argument.is_some()).collect();
    let fits: Vec<_> = fed.iter().filter(|_| fed.len() > 1).map(|own| fit(cx, own, own)).collect();
    let doubtful: Vec<_> =
        fed.into_iter().zip(fits).filter(|(_, fit)| *fit < Fit::ByName).collect();
    let pairs = doubtful
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| doubtful[at + 1..].iter().map(move |&b| (a, b)));
    let swaps = pairs.filter_map(|((a, a_now), (b, b_now))| {
        let after = [fit(cx, a, b), fit(cx, b, a)];
        let (worst, best) = (after[0].min(after[1]), after[0].max(after[1]));
        let is_swapped = match (a_now.min(b_now), worst, best) {
            (_, Fit::Wrong, _) => false,
            (Fit::Wrong, _, best) => best > Fit::Unknown,
            (_, Fit::ByName, _) => true,
            (_, _, Fit::ByName) => habit(cx, a, b) >= Ordering::Equal,
            _ => habit(cx, a, b) == Ordering::Greater,
        };
        is_swapped.then_some(((worst, best), [a, b]))
    });
    swaps.max_by_key(|(fits, _)| *fits).map(|(_, pair)| pair)
}

/// The fix that exchanges the arguments of two parameters.
pub(crate) fn fix(cx: &Context, [a, b]: [&Parameter; 2]) -> Option<ProposedFix> {
    let ((a_span, a_code), (b_span, b_code)) = (a.argument?, b.argument?);
    let change = Change::of_holes(vec![Edit::new(a_span, b_code), Edit::new(b_span, a_code)]);
    Some(ProposedFix::new(
        format!("Swap `{a_code}` and `{b_code}`"),
        false,
        vec![(cx.id.1, change)],
    ))
}

/// How well `parameter` would go with the argument that `fed` has now.
fn fit(cx: &Context, parameter: &Parameter, fed: &Parameter) -> Fit {
    let is_rank = || {
        let shapes = cx.name.expansions.first()?.given().iter().filter_map(|given| match given {
            GivenValue::Shape(shape) => Some(shape.len().to_string()),
            _ => None,
        });
        let (ranks, value) = (Vec::from_iter(shapes), (*fed.values.first()?)?);
        (!ranks.is_empty()).then(|| ranks.iter().any(|rank| rank == value))
    };
    let is_rank = (parameter.name == "ndims").then(is_rank).flatten();
    let is_named =
        [fed.meaning(), fed.argument.map(|(_, code)| code)].contains(&Some(parameter.name));
    let kind = fed.values.first().and_then(|value| Kind::of_value((*value)?));
    match () {
        _ if super::wrong_value(parameter, fed).is_some()
            || sizes::is_not_given(cx, parameter, fed) =>
        {
            Fit::Wrong
        }
        _ if is_named || is_rank == Some(true) => Fit::ByName,
        _ if is_rank == Some(false) => Fit::Wrong,
        _ if kind.is_some() && kind == Kind::of_parameter(parameter.name) => Fit::ByKind,
        _ => Fit::Unknown,
    }
}

/// Whether more of the package's names feed these two parameters the other way round than this way.
fn habit(cx: &Context, a: &Parameter, b: &Parameter) -> Ordering {
    let count = |parameter: &Parameter, fed: &Parameter| {
        let variable = fed.meaning().filter(|meaning| meaning.starts_with(char::is_alphabetic));
        variable.map_or(0, |meaning| cx.package.feed_count(parameter.name, meaning))
    };
    match (count(a, b).min(count(b, a)), count(a, a).max(count(b, b))) {
        (0, _) => Ordering::Less,
        (swapped, kept) => swapped.cmp(&kept),
    }
}
