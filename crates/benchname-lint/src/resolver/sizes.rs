//! Compares a size in a name with what the benchmark is given and what its timed calls get.

use benchname_source::{Given, TracedValue};

use super::verdict::{Mistake, Verdict};
use crate::witnesses::{Description, FilledParameter, Iteration};

/// A number or a shape that the benchmark is given.
struct GivenSize<'p> {
    given: &'p Given,
    /// Code for its size.
    code: String,
    /// Its size in each iteration.
    sizes: Vec<f64>,
}

/// `parameter` is one of the sizes.
pub(super) fn judge<'p>(
    own: &Description<'_, 'p>,
    iterations: &[Iteration],
    parameter: &FilledParameter<'p>,
) -> Option<Verdict<'p>> {
    let ((code, span), values) = (parameter.argument?, parameter.numbers()?);
    let (name, range) = (parameter.name, parameter.value);
    if is_side(own, iterations, name, &values) {
        let (square, evidence) = (squared(code), iterations.first()?.calls.first()?.span);
        if name == "len" {
            return Some(
                Mistake::SideAsLength { square, evidence }.at(own.name.locate(parameter.word)),
            );
        }
        let right = vec![square];
        return Some(Mistake::WrongArgument { parameter: name, range, right, evidence }.at(span));
    }
    let mut inputs = inputs(own);
    if inputs.iter().any(|input| is_in_step(&values, &input.sizes))
        || reaches_call(iterations, &values)
    {
        return None;
    }
    let is_called_so = |input: &GivenSize| input.given.parameter == name || input.code == name;
    inputs.retain(|input| is_no_size_of(own, &values, &input.sizes, is_called_so(input)));
    inputs.sort_by_key(|input| !is_called_so(input));
    let evidence = inputs.first()?.given.span;
    let right = inputs.into_iter().map(|input| {
        let is_side = name == "size" && is_side(own, iterations, name, &input.sizes);
        if is_side { squared(&input.code) } else { input.code }
    });
    Some(
        Mistake::WrongArgument { parameter: name, range, right: right.collect(), evidence }
            .at(span),
    )
}

/// True if `values` are the side of a square array: for `size` of any that the timed calls get, and
/// for `len` of all. Beside a vector, a square array may be only the output.
fn is_side(own: &Description, iterations: &[Iteration], name: &str, values: &[f64]) -> bool {
    let is_square = |(iteration, side): (&Iteration, &f64)| {
        let mut squares = iteration.reaching.lengths().map(|length| length == Some(side * side));
        match name {
            "size" => squares.any(|is_square| is_square),
            "len" => !iteration.reaching.has_unknown && squares.min() == Some(true),
            _ => false,
        }
    };
    if !values.iter().any(|&side| side > 2.0) || !iterations.iter().zip(values).all(is_square) {
        return false;
    }
    // The name may give the number of elements as well.
    let squares: Vec<_> = values.iter().map(|side| side * side).collect();
    !own.parameters.iter().any(|other| {
        other.numbers().as_ref() == Some(&squares) || (name, other.name) == ("len", "size")
    })
}

fn inputs<'p>(own: &Description<'_, 'p>) -> Vec<GivenSize<'p>> {
    let mut inputs = Vec::new();
    for (position, given) in own.code.inputs() {
        let values = own.name.expansions.iter().map(|printed| printed.given().get(position));
        let code = own.source(given.span);
        let product = |value: &TracedValue| Some(value.numbers()?.iter().product());
        if let Some(sizes) = values.clone().map(|value| value?.number()).collect() {
            inputs.push(GivenSize { given, code: code.to_owned(), sizes });
        } else if let Some(sizes) = values.map(|value| product(value?)).collect() {
            inputs.push(GivenSize { given, code: format!("numel( {code} )"), sizes });
        }
    }
    inputs
}

/// True if `values` equal `sizes`, or keep one ratio or one distance to them over a sweep.
fn is_in_step(values: &[f64], sizes: &[f64]) -> bool {
    let Some((&v0, &s0)) = values.first().zip(sizes.first()) else { return true };
    let pairs = || values.iter().zip(sizes);
    let is_related = pairs().all(|(v, s)| v * s0 == s * v0)
        || pairs().all(|(v, s)| v - s == v0 - s0)
        || pairs().all(|(v, s)| v * v == *s);
    values == sizes || (is_related && values.iter().any(|&value| value != v0))
}

/// True if each of `values` is passed to a timed call, or is a size of one of its arrays.
fn reaches_call(iterations: &[Iteration], values: &[f64]) -> bool {
    iterations.iter().zip(values).all(|(Iteration { reaching, .. }, value)| {
        reaching.numbers.contains(value)
            || reaching.lengths().any(|length| length == Some(*value))
            || reaching.arrays.iter().any(|array| array.shape.contains(value))
    })
}

/// True if `values` can't be computed from `sizes` as a size is: they only count the iterations,
/// fall while the sizes rise, or stay as they are while the input changes.
fn is_no_size_of(own: &Description, values: &[f64], sizes: &[f64], is_called_so: bool) -> bool {
    let mut pairs: Vec<_> = values.iter().zip(sizes).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(b.0));
    pairs.dedup_by_key(|(value, _)| **value);
    let [first, .., last] = pairs[..] else {
        return own.name.expansions.iter().all(|printed| printed.has_several_inputs)
            && is_called_so;
    };
    let counts = pairs.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1.0);
    // A size grows about as fast as its input, or as a root of that.
    let is_outrun = last.1 / first.1 > (last.0 / first.0).powi(2) || *first.0 == 0.0;
    let falls = first.1 > last.1 && pairs.windows(2).all(|pair| pair[0].1 >= pair[1].1);
    let is_printed = own.parameters.iter().any(|other| other.numbers().as_deref() == Some(sizes));
    (counts && (is_outrun || is_called_so) || falls) && !is_printed
}

/// The code that multiplies `code` by itself.
pub(super) fn squared(code: &str) -> String {
    if code.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return format!("{code}*{code}");
    }
    format!("({code})*({code})")
}
