//! Finds the benchmarks that print one name, and what tells them apart.

use benchname_grammar::Role;
use benchname_grammar::vocabulary::{FACTORY, NATIVE};

use super::readings::timed_method;
use super::truth::Resolver;
use super::verdict::{Difference, Mistake, Verdict};
use crate::package::NameId;
use crate::witnesses::{Description, Iteration};
use crate::words::ValueKind;
use crate::words::spelling::only;

pub(super) fn judge<'p>(
    resolver: &Resolver<'_, 'p>,
    own: &Description<'_, 'p>,
) -> Option<Verdict<'p>> {
    if resolver.is_explained(own.id) {
        return None;
    }
    for printed in &own.name.expansions {
        let mut others = own.package.collisions(own.id, printed).into_iter();
        let Some(other) = others.find(|&other| is_to_blame(resolver, own, other)) else { continue };
        let theirs = resolver.describe(other);
        // Two ways to one site are told apart by the outermost call in which they differ.
        let mut callers = own.name.callers.iter().rev().zip(theirs.name.callers.iter().rev());
        let call = callers.find(|(a, b)| a != b && other.0 == own.id.0);
        let mistake = Mistake::Duplicate { other, printed, difference: difference(own, &theirs) };
        return Some(mistake.at(call.map_or(own.name.origin(), |(call, _)| *call)));
    }
    let mut expansions = own.name.expansions.iter();
    let printed = expansions.find(|printed| printed.has_several_inputs && printed.is_known())?;
    Some(Mistake::Repeated(printed).at(own.name.origin()))
}

/// Within a file, the later of two names is reported. Across files both are, unless one file is a
/// copy of the other, whose path the name fits better.
fn is_to_blame(resolver: &Resolver, own: &Description, other: NameId) -> bool {
    if (other.0 == own.id.0 && other.1 > own.id.1) || resolver.is_explained(other) {
        return false;
    }
    words_in_path(own) <= words_in_path(&resolver.describe(other))
        || !own.package.has_same_code(own.id, other)
}

/// How many of `native` and the method the file's path has too.
fn words_in_path(own: &Description) -> usize {
    let has_method = own.parsed.word(Role::Method).is_some_and(|(word, _)| own.path.names(word));
    usize::from(has_method) + usize::from(own.path.is_native && own.facet(NATIVE).is_some())
}

fn difference<'p>(own: &Description<'_, 'p>, theirs: &Description<'_, 'p>) -> Difference<'p> {
    if own.code.is_same_as(theirs.code) {
        return Difference::SameCode;
    }
    // A factory is called in the set-up, and what it returns is timed.
    let uses_factory = own.code.leads_through(FACTORY) && own.package.exports(FACTORY);
    let method = timed_method(own).or(uses_factory.then_some((FACTORY, own.name.expression)));
    if let Some((method, span)) = method
        && own.parsed.word(Role::Method).is_none()
        && !theirs.code.reaches(method)
        && !theirs.code.times(method)
    {
        return Difference::Method(method, span);
    }
    for (parameter, kind) in [("dtype", ValueKind::DataType), ("order", ValueKind::Order)] {
        if let (Some(value), Some(other)) = (only_value(own, kind), only_value(theirs, kind))
            && value != other
            && !own.parameters.iter().any(|own| ValueKind::of_parameter(own.name) == Some(kind))
        {
            return Difference::Value { parameter, own: value, other };
        }
    }
    match (own.sweep(), theirs.sweep()) {
        (Some((swept, _)), None) => Difference::Sweep { parameter: swept.name, is_own: true },
        (None, Some((swept, _))) => Difference::Sweep { parameter: swept.name, is_own: false },
        _ => own.code.first_difference(theirs.code).map_or(Difference::Unknown, Difference::Line),
    }
}

/// The one value of `kind` that reaches the timed calls.
fn only_value(own: &Description, kind: ValueKind) -> Option<&'static str> {
    let first = Iteration::all(own.name, own.is_javascript()).into_iter().next()?;
    only(first.reaching.values(kind).into_iter().map(|(value, _)| value))
}
