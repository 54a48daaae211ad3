//! Which value a benchmark's timed calls get for one parameter of its name.

use benchname_grammar::Span;
use benchname_grammar::package::squash;
use benchname_grammar::vocabulary::SIZES;
use benchname_source::{Library, TracedValue};

use crate::witnesses::{Description, FilledParameter, Iteration, OwnCall};
use crate::words::{ValueKind, number};

/// What the code has for a parameter in one iteration.
#[derive(Clone, PartialEq)]
pub(super) enum Seen {
    Nothing,
    /// The name's value, each time with the literal that spells it. Never empty.
    Same(Vec<Option<Span>>),
    /// Only other values, and the call that gets them.
    Other(Vec<String>, Span),
}

pub(super) fn observe(
    own: &Description,
    iterations: &[Iteration],
    parameter: &FilledParameter,
) -> Vec<Seen> {
    let (key, is_list) = (parameter.name, own.text(parameter.value).starts_with('['));
    let mut pairs = Vec::new();
    for (iteration, value) in iterations.iter().zip(&parameter.values) {
        let value = value.filter(|_| !iteration.calls.is_empty());
        let value = value.map(|value| value.trim_matches(['"', '\'']));
        pairs.push(value.map(|value| Pair { key, value, is_list }));
    }
    // The function's definition is read only if it may show a difference.
    let mut all = pairs.iter().zip(iterations);
    let may_differ =
        all.any(|(pair, iteration)| pair.is_some_and(|pair| pair.may_differ(iteration)));
    let library = (may_differ && own.is_javascript()).then(|| own.package.surroundings.library());
    let seen = pairs.into_iter().zip(iterations).map(|(pair, iteration)| {
        let pair = pair?;
        let seen = pair.under_key(&iteration.calls, library);
        let seen = seen.or_else(|| pair.in_set_up(own, iteration, library));
        seen.or_else(|| by_kind(own, iteration, parameter, pair.value))
    });
    seen.map(|seen| seen.unwrap_or(Seen::Nothing)).collect()
}

/// A `key=value` of the name, in one iteration.
#[derive(Clone, Copy)]
struct Pair<'p> {
    key: &'p str,
    value: &'p str,
    is_list: bool,
}

impl Pair<'_> {
    /// True if some argument, or the option `key`, is another value of the same kind.
    fn may_differ(self, iteration: &Iteration) -> bool {
        let calls = iteration.calls.iter().flat_map(|&call| call.makers().chain([call]));
        let mut arguments = calls.flat_map(|call| call.arguments);
        arguments
            .any(|argument| self.equals(argument.get(self.key).unwrap_or(argument)) == Some(false))
    }

    /// What `calls` get as the option or the argument that is called `key`. `None` if they get none.
    fn under_key(self, calls: &[OwnCall], library: Option<&Library>) -> Option<Seen> {
        let mut found = Vec::new();
        for call in calls {
            let options = call.arguments.iter().filter_map(|argument| argument.get(self.key));
            found.extend(options.map(|option| (option, call.span)));
            let argument = library.and_then(|library| call.argument_for(self.key, library));
            found.extend(argument.map(|argument| (argument, call.span)));
        }
        let &(_, call) = found.first()?;
        let same = found.iter().filter(|(value, _)| self.equals(value) == Some(true));
        let literals: Vec<_> = same.map(|(value, _)| value.literal()).collect();
        if !literals.is_empty() {
            return Some(Seen::Same(literals));
        }
        let others = found.iter().map(|(value, _)| self.equals(value).and(self.respelled(value)));
        Some(others.collect::<Option<_>>().map_or(Seen::Nothing, |all| Seen::Other(all, call)))
    }

    /// The same, for the calls that made the timed function or instance. Their sizes may be those
    /// of another array, and the timed call or the set-up may override any value.
    fn in_set_up(
        self,
        own: &Description,
        iteration: &Iteration,
        library: Option<&Library>,
    ) -> Option<Seen> {
        let makers: Vec<_> = iteration.calls.iter().flat_map(|call| call.makers()).collect();
        if makers.is_empty() || SIZES.contains(&self.key) || self.is_list {
            return None;
        }
        let mut arguments = iteration.calls.iter().flat_map(|call| call.arguments);
        let may_override = arguments
            .any(|value| *value == TracedValue::Unknown || self.equals(value) == Some(true))
            || own.code.reached().any(|member| squash(member).contains(&squash(self.key)));
        if may_override { None } else { self.under_key(&makers, library) }
    }

    /// Whether `other` is the value. `None` if the two are of different kinds, or may be two
    /// spellings of one thing, or if the value is a placeholder such as `<default>`.
    fn equals(self, other: &TracedValue) -> Option<bool> {
        match other {
            TracedValue::List(elements) if self.is_list => {
                let values: Vec<_> = self.value.split(',').map(str::trim).collect();
                let first = Pair { value: values[0], is_list: false, ..self };
                first.equals(elements.first()?)?;
                let pairs = values.iter().zip(elements.iter());
                let all = pairs.map(|(&value, element)| Pair { value, ..first }.equals(element));
                let all: Vec<_> = all.collect::<Option<_>>()?;
                Some(!all.contains(&false) && values.len() == elements.len())
            }
            _ if self.is_list => None,
            TracedValue::Number(other) => {
                // A name may round a fraction.
                let decimals = self.value.split_once('.').map_or(0, |(_, digits)| digits.len());
                let error = (number(self.value)? - other).abs();
                let is_rounded = other.fract() != 0.0 && error * 10_f64.powf(decimals as f64) < 1.0;
                Some(error == 0.0 || is_rounded)
            }
            TracedValue::Boolean(other) => Some(self.value.parse::<bool>().ok()? == *other),
            TracedValue::Text(..) => equal_words(self.value, &self.respelled(other)?),
            _ => None,
        }
    }

    /// `value` in the name's terms: for `trans(A)=true`, `no-transpose` is `false`.
    fn respelled(self, value: &TracedValue) -> Option<String> {
        let text = value.printed()?;
        let kind = ValueKind::of_pair(self.key, self.value);
        Some(kind.and_then(|kind| kind.value_in_code(&text)).map_or(text, str::to_owned))
    }
}

fn equal_words(a: &str, b: &str) -> Option<bool> {
    if squash(a) == squash(b) {
        return Some(true);
    }
    let kind = ValueKind::of_value(a);
    let may_be_same = kind.is_none() && (abbreviates(a, b) || abbreviates(b, a));
    (is_word(a) && is_word(b) && kind == ValueKind::of_value(b) && !may_be_same).then_some(false)
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

fn abbreviates(short: &str, long: &str) -> bool {
    let (short, long) = (short.to_lowercase(), long.to_lowercase());
    long.strip_prefix(&short).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// For a data type, an order or a flag of BLAS: the values of that kind which the calls are passed,
/// or which their arrays have.
fn by_kind(
    own: &Description,
    iteration: &Iteration,
    parameter: &FilledParameter,
    value: &str,
) -> Option<Seen> {
    let (kind, reaching) = (ValueKind::of_pair(parameter.name, value)?, &iteration.reaching);
    let (mut found, call) = (reaching.values(kind), iteration.calls[0].span);
    let is_peer = |other: &&FilledParameter| {
        ValueKind::of_parameter(other.name) == ValueKind::of_parameter(parameter.name)
    };
    let peers: Vec<_> = own.parameters.iter().filter(is_peer).collect();
    let is_of_arrays = matches!(kind, ValueKind::DataType | ValueKind::Order);
    if !is_of_arrays {
        // The first flag of a kind is for the first matrix, and so on.
        let position = peers.iter().position(|peer| peer.name == parameter.name)?;
        found = vec![*found.get(position).filter(|_| found.len() == peers.len())?];
    }
    let same = found.iter().filter(|&&(other, _)| other == value);
    let literals: Vec<_> = same.map(|&(_, literal)| literal).collect();
    if !literals.is_empty() {
        return Some(Seen::Same(literals));
    }
    let may_have_it = (own.is_javascript() && reaching.may_have_any(kind))
        || (value == "generic" && reaching.has_list)
        || found.iter().any(|(other, _)| ValueKind::may_back(other, value));
    // With fewer arrays than the name has types, some type is that of a result.
    let is_for_result = parameter.name.starts_with(['y', 'z']) && found.len() < peers.len().max(2);
    if is_of_arrays && (may_have_it || is_for_result) {
        return None;
    }
    let mut others: Vec<_> = found.iter().map(|&(other, _)| other.to_owned()).collect();
    if others.iter().any(|other| !own.has_value_elsewhere(parameter, other)) {
        others.retain(|other| !own.has_value_elsewhere(parameter, other));
    } else if is_of_arrays && found.len() < peers.len() && !parameter.name.ends_with(')') {
        return None;
    }
    others.sort_unstable();
    others.dedup();
    (!others.is_empty()).then_some(Seen::Other(others, call))
}
