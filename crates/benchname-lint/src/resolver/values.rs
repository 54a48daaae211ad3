//! Judges the values of a name's parameters.

use benchname_grammar::Span;
use benchname_grammar::vocabulary::SIZES;

use super::claims::{Claim, Dispute, Outcome, Witness};
use super::observed::{Seen, observe};
use super::verdict::{Mistake, Verdict};
use super::{sizes, swaps};
use crate::witnesses::{Description, FilledParameter, Iteration};
use crate::words::ValueKind;
use crate::words::spelling::only;

pub(super) fn judge<'p>(own: &Description<'_, 'p>) -> Vec<Verdict<'p>> {
    if own.parameters.is_empty() {
        return Vec::new();
    }
    let iterations = Iteration::all(own.name, own.is_javascript());
    let seen: Vec<_> = own.parameters.iter().map(|fed| observe(own, &iterations, fed)).collect();
    if let Some(pair) = swaps::find(own).or_else(|| swapped_in_call(own, &seen)) {
        let arguments =
            pair.map(|range| own.name.argument(range).unwrap_or(own.name.locate(range)));
        return vec![Mistake::Swapped(pair).at(arguments[0].hull(arguments[1]))];
    }
    let (mut verdicts, mut disputes) = (Vec::new(), Vec::new());
    for (parameter, seen) in own.parameters.iter().zip(&seen) {
        if let Some(verdict) =
            wrong_kind(own, parameter).or_else(|| wrong_argument(own, parameter, seen))
        {
            verdicts.push(verdict);
        } else if let Some(dispute) = dispute(own, &iterations, parameter, seen) {
            disputes.push((parameter.name, dispute, literal(own, parameter)));
        } else if SIZES.contains(&parameter.name) && seen.iter().all(|seen| *seen == Seen::Nothing)
        {
            verdicts.extend(sizes::judge(own, &iterations, parameter));
        }
    }
    // The values of a copied benchmark are all wrong together, and are one mistake.
    if let Some((_, first, literal)) = disputes.first() {
        let span = literal.unwrap_or_else(|| own.name.locate(first.range));
        verdicts.push(Mistake::Values(disputes).at(span));
    }
    verdicts
}

/// Two parameters with arguments, each of which has the values that the code has for the other.
fn swapped_in_call(own: &Description, seen: &[Vec<Seen>]) -> Option<[Span; 2]> {
    let all = own.parameters.iter().zip(seen);
    let wrong: Vec<_> = all.filter(|(fed, seen)| fed.argument.is_some() && differs(seen)).collect();
    for (at, &(a, for_a)) in wrong.iter().enumerate() {
        for &(b, for_b) in &wrong[at + 1..] {
            if in_code(a, for_a) == b.values && in_code(b, for_b) == a.values {
                return Some([a.value, b.value]);
            }
        }
    }
    None
}

fn differs(seen: &[Seen]) -> bool {
    seen.iter().any(|seen| matches!(seen, Seen::Other(..)))
}

/// The one value that the code has for `parameter` in each iteration.
fn in_code<'a>(parameter: &FilledParameter<'a>, seen: &'a [Seen]) -> Vec<Option<&'a str>> {
    let values = seen.iter().zip(&parameter.values).map(|(seen, printed)| match seen {
        Seen::Same(_) => *printed,
        Seen::Other(values, _) => only(values.iter().map(String::as_str)),
        Seen::Nothing => None,
    });
    values.collect()
}

fn wrong_kind<'p>(own: &Description, parameter: &FilledParameter<'p>) -> Option<Verdict<'p>> {
    let (value, has, needs) = swaps::wrong_value(parameter.name, parameter)?;
    let span = parameter.argument.map_or(own.name.locate(parameter.value), |(_, span)| span);
    Some(Mistake::WrongKind { parameter: parameter.name, value, has, needs }.at(span))
}

/// The verdict if the timed call gets one of the benchmark's inputs, and the name is filled with
/// another variable.
fn wrong_argument<'p>(
    own: &Description,
    parameter: &FilledParameter<'p>,
    seen: &[Seen],
) -> Option<Verdict<'p>> {
    if !differs(seen) {
        return None;
    }
    let (code, span) = parameter.argument?;
    let wanted = in_code(parameter, seen).into_iter().collect::<Option<Vec<_>>>()?;
    let (_, given) = own.code.inputs().find(|&(position, given)| {
        let values = own.name.expansions.iter().map(|printed| printed.given().get(position));
        let values: Option<Vec<_>> = values.map(|value| value?.printed()).collect();
        own.source(given.span).starts_with(char::is_alphabetic)
            && values.is_some_and(|values| values == wanted)
    })?;
    let right = own.source(given.span);
    let (name, range, evidence) = (parameter.name, parameter.value, given.span);
    let mistake =
        Mistake::WrongArgument { parameter: name, range, right: vec![right.to_owned()], evidence };
    (right != code).then_some(mistake.at(span))
}

/// The source of the literal that spells a fixed value.
fn literal(own: &Description, parameter: &FilledParameter) -> Option<Span> {
    parameter.fixed_value()?;
    let first = own.name.expansions.first()?;
    own.name.spelling(parameter.value).or_else(|| first.spelling(first.value(parameter.name)?))
}

fn dispute(
    own: &Description,
    iterations: &[Iteration],
    parameter: &FilledParameter,
    seen: &[Seen],
) -> Option<Dispute> {
    let Some(value) = parameter.fixed_value() else { return dispute_in_sweep(parameter, seen) };
    let mut claims = Vec::new();
    for seen in seen {
        if let Seen::Other(values, call) = seen {
            claims.extend(values.iter().map(|value| Claim::of_code(Some(value), *call)));
        }
    }
    claims.dedup_by(|a, b| a.value == b.value);
    let in_path = in_path(own, iterations, parameter, value);
    if claims.is_empty() && in_path.is_none_or(|other| other == value) {
        return None;
    }
    if claims.is_empty()
        && let Some(witness) = agreeing_code(own, parameter, seen)
    {
        claims.push(Claim::new(witness, Some(value)));
    }
    if let Some(other) = in_path {
        claims.push(Claim::new(Witness::Path, Some(other)));
    } else if let Some(id) = own.backer() {
        claims.push(Claim::new(Witness::Counterpart(id), Some(value)));
    }
    Dispute::weigh(Some(value), parameter.value, claims)
}

/// A name that sweeps has no one value to write, so such a dispute has no fix.
fn dispute_in_sweep(parameter: &FilledParameter, seen: &[Seen]) -> Option<Dispute> {
    let (said, other, call) = parameter.values.iter().zip(seen).find_map(|pair| match pair {
        (said, Seen::Other(values, call)) => Some((*said, values.first()?, *call)),
        _ => None,
    })?;
    let dispute = Dispute::weigh(said, parameter.value, vec![Claim::of_code(Some(other), call)])?;
    let is_constant = only(in_code(parameter, seen).into_iter()).flatten().is_some();
    let outcome = if is_constant { Outcome::SweepIsIgnored } else { Outcome::Undecided };
    Some(Dispute { outcome, ..dispute })
}

/// The code as a witness for the name's value. It is none if it reads the name's own literal, since
/// an edit of that changes both. A copy of another benchmark does what that one's name says.
fn agreeing_code(own: &Description, parameter: &FilledParameter, seen: &[Seen]) -> Option<Witness> {
    let literal = literal(own, parameter);
    if let Some(Seen::Same(literals)) = seen.first() {
        let is_shared = literal.is_some() && literals.contains(&literal);
        return (!is_shared).then(|| Witness::Code(literals[0]));
    }
    let is_only_in_name = literal.is_none_or(|span| own.name.expression.covers(span));
    own.package.copy_of(own.id).filter(|_| is_only_in_name).map(Witness::Counterpart)
}

/// The value that the file is named for, if that is about `parameter`.
fn in_path(
    own: &Description,
    iterations: &[Iteration],
    parameter: &FilledParameter,
    value: &str,
) -> Option<&'static str> {
    let kind = ValueKind::of_pair(parameter.name, value)?;
    let other = own.path.value(parameter.name, kind)?;
    if other == value {
        return Some(other);
    }
    // The file may be named for another of the benchmark's arrays.
    let in_code = iterations.first().map(|first| first.reaching.values(kind)).unwrap_or_default();
    let has = |wanted| in_code.iter().any(|&(value, _)| value == wanted);
    let is_for_one_matrix = parameter.name.ends_with(')');
    let is_of_another = own.has_value_elsewhere(parameter, other) || (has(other) && has(value));
    let is_silent = (is_of_another && !is_for_one_matrix) || ValueKind::may_back(other, value);
    (!is_silent && !own.code.is_baseline()).then_some(other)
}
