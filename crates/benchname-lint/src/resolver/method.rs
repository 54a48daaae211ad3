//! Which method a name should have.

use benchname_grammar::package::squash;
use benchname_grammar::vocabulary::{
    FACETS, FACTORY, NATIVE, NDARRAY, UNNAMED_METHODS, USUAL_METHODS,
};
use benchname_grammar::{HOLE, Language, Role, Span};
use benchname_source::Access;

use super::claims::{Claim, Dispute, Witness};
use super::readings::{is_accessor, own_functions, timed_method};
use super::verdict::{Mistake, Verdict};
use crate::package::{NameId, Package};
use crate::witnesses::{Code, Description, Iteration, Provenance, Shown};
use crate::words::ValueKind;
use crate::words::spelling::{is_typo, only, typo};

/// How many of a file's names are asked about its habit.
const MOST_COMPARED: usize = 64;

pub(super) fn judge<'p>(own: &Description<'_, 'p>) -> Option<Verdict<'p>> {
    let (range, mistake) = match own.parsed.word(Role::Method) {
        Some((method, range)) => (range, written(own, method, range)?),
        None if own.name.may_hide_components() => return None,
        None => match as_facet(own) {
            Some(range) => (range, Mistake::MethodAsFacet(range)),
            None => (own.name.whole(), Mistake::Method(missing(own)?)),
        },
    };
    Some(mistake.at(own.name.locate(range)))
}

/// The one facet that is the method which is measured. `::push,pop` has no one method.
fn as_facet(own: &Description) -> Option<Span> {
    let is_meant = |word: &str| {
        if own.file.is(Language::C) {
            return timed_method(own).is_some_and(|(timed, _)| timed == word);
        }
        // With `::primitives` beside `::primitives:primitives`, set-up belongs to the other name.
        own.code.times(word)
            || (own.code.reaches(word) && !file_has_method(own, word) && own.package.exports(word))
    };
    let facets = own.facets().filter(|&(word, _)| {
        word != NATIVE && !UNNAMED_METHODS.contains(&word) && own.role_of(word).is_none()
    });
    only(facets.filter(|&(word, _)| is_meant(word)).map(|(_, range)| range))
}

fn file_has_method(own: &Description, word: &str) -> bool {
    let mut methods = own.file.names().iter().filter_map(|name| name.parsed.word(Role::Method));
    methods.any(|(method, _)| method == word)
}

/// The dispute about a name that has no method.
fn missing(own: &Description) -> Option<Dispute> {
    let timed = timed_method(own).filter(|&(method, _)| needs_naming(own, method));
    let mut claims = Vec::from_iter(timed.map(|(method, span)| Claim::of_code(Some(method), span)));
    if let [part] = &own.path.parts[..]
        && USUAL_METHODS.contains(&&**part)
        && own.is_javascript()
        && own.facet(part).is_none()
        && !own.code.is_baseline()
        && own.package.defines(part)
    {
        if timed.is_none() && own.code.is_known() && !own.code.reaches(part) {
            // Beside the method's own benchmark, this is one to compare it with.
            if file_has_method(own, part) {
                return None;
            }
            let span = own.code.measured().first().map(|(_, used)| used.span);
            claims.push(Claim::new(Witness::Code(span), None));
        }
        claims.push(Claim::new(Witness::Path, Some(part)));
    }
    Dispute::weigh(None, own.name.whole(), claims)
}

/// True if timing `method` proves that the name needs it. A member of an instance, such as the
/// `next` of an iterator, may be only the way to run the main export, and so needs a second sign.
fn needs_naming(own: &Description, method: &str) -> bool {
    if own.facets().any(|(facet, _)| squash(facet) == squash(method)) {
        return false;
    }
    if !own.is_javascript() {
        return true;
    }
    if own.path.names(method) && own.code.calls(method) && method != "main" {
        return true;
    }
    let measured = own.code.measured();
    let is_bare = own.facets().all(|(facet, _)| facet == NATIVE);
    let Some(origin) = only(measured.iter().map(|&(origin, _)| origin)) else { return false };
    let is_proven = match origin {
        _ if is_bare && most_names_have_their_method(own) => true,
        Provenance::InstanceMember(_) => false,
        _ => measured[0].1.access == Access::Call && !UNNAMED_METHODS.contains(&method),
    };
    is_proven && own.role_of(method) != Some(Role::Facet) && own.package.defines(method)
}

fn most_names_have_their_method(own: &Description) -> bool {
    let names = &own.file.names()[..own.file.names().len().min(MOST_COMPARED)];
    let having = names.iter().filter(|name| {
        let method = name.parsed.word(Role::Method);
        method.is_some_and(|(method, _)| Code::new(own.file, name).times(method))
    });
    2 * having.count() > names.len()
}

/// The mistake in a name that has `method`.
fn written<'p>(own: &Description<'_, 'p>, method: &str, range: Span) -> Option<Mistake<'p>> {
    if method.contains(HOLE) || own.role_of(method).is_some() || is_used(own, method) {
        return None;
    }
    if let Some(claim) = right_spelling(own, method) {
        return Dispute::weigh(Some(method), range, vec![claim]).map(Mistake::Method);
    }
    let code = if own.file.is(Language::C) {
        claim_of_c(own, method)?
    } else if !own.code.is_known() || is_stand_in(own, method) {
        return None;
    } else {
        let Some(claim) = claim_of_javascript(own, method) else {
            return Some(Mistake::NoMethod { range, parameter: parameter_for(own, method) });
        };
        claim
    };
    let mut claims = vec![code];
    if is_method_of_file(own, method) {
        claims.push(Claim::new(Witness::Path, Some(method)));
    } else if let Some(other) = own.backer() {
        claims.push(Claim::new(Witness::Counterpart(other), Some(method)));
    }
    Dispute::weigh(Some(method), range, claims).map(Mistake::Method)
}

/// True if the file is named for `method`. Where the package has no such method, `ndarray` may name
/// the kind of input.
fn is_method_of_file(own: &Description, method: &str) -> bool {
    let may_get_ndarray = Iteration::all(own.name, true).first().is_some_and(|first| {
        first.reaching.may_have_any(ValueKind::Order)
            || !first.reaching.values(ValueKind::Order).is_empty()
    });
    let is_usual = USUAL_METHODS.contains(&method) && !(method == NDARRAY && may_get_ndarray);
    own.path.names(method) && (is_usual || own.package.defines(method))
}

/// True if the benchmark may measure `method`. Set-up counts, unless another method is timed.
fn is_used(own: &Description, method: &str) -> bool {
    if own.code.times(method) || own.code.leads_through(method) {
        return true;
    }
    let calls_another = own.code.measured().iter().any(|(origin, used)| {
        used.access == Access::Call && origin.own_member().is_some_and(|m| own.package.defines(m))
    });
    own.code.reaches(method) && !(calls_another && own.package.defines(method))
}

/// True for a baseline that has the method which it is compared with, as in `::loop:ndarray`.
fn is_stand_in(own: &Description, method: &str) -> bool {
    own.code.is_baseline() && own.facets().next().is_some() && own.package.defines(method)
}

/// The member that `method` is a misspelling of, unless the package has both.
fn right_spelling(own: &Description, method: &str) -> Option<Claim> {
    if FACETS.contains(&method) {
        return None;
    }
    let is_near = |word: &str| typo(method, word).is_some();
    let claim = match timed_method(own).filter(|(timed, _)| is_near(timed)) {
        Some((timed, span)) => Claim::of_code(Some(timed), span),
        None if own.code.is_known() => {
            Claim::new(Witness::Code(None), Some(own.code.reached().find(|word| is_near(word))?))
        }
        None => {
            let mut defined = own.package.surroundings.library().methods().iter();
            let right = defined.find(|defined| is_typo(method, &defined.name))?;
            Claim::new(Witness::Code(None), Some(&right.name))
        }
    };
    (!own.package.defines(method)).then_some(claim)
}

fn claim_of_c(own: &Description, method: &str) -> Option<Claim> {
    let (_, span) = own_functions(own).next()?;
    if is_accessor(own.parsed) || !own.package.exports(method) {
        return None;
    }
    if let Some((timed, span)) = timed_method(own) {
        return Some(Claim::of_code(Some(timed), span));
    }
    // Only some methods have a function of their own in C.
    let mut names = own.file.names().iter().take(MOST_COMPARED);
    let has_function =
        method == NDARRAY || names.any(|name| Code::new(own.file, name).times(method));
    has_function.then(|| Claim::of_code(None, span))
}

/// `None` if `method` is more likely a facet or a value than another method.
fn claim_of_javascript(own: &Description, method: &str) -> Option<Claim> {
    let measured = own.code.measured();
    let main = measured
        .iter()
        .find(|(origin, _)| matches!(origin, Provenance::Export(_) | Provenance::File(_)));
    if let Some((used, span)) = used_instead(own)
        && (own.package.defines(method)
            || is_accessor(own.parsed)
            || (main.is_none() && !looks_like_facet(own, method)))
    {
        return Some(Claim::of_code(Some(used), span));
    }
    let is_method = own.package.exports(method) || is_method_of_file(own, method);
    is_method.then(|| Claim::new(Witness::Code(main.map(|(_, call)| call.span)), None))
}

/// The member of the package that the timed code uses.
fn used_instead<'p>(own: &Description<'_, 'p>) -> Option<Shown<'p>> {
    // A member that is only assigned is set-up, unless setting it is what is measured.
    let is_setter = own.facet("set").is_some();
    let mut members = Vec::new();
    for (origin, used) in own.code.uses() {
        let member = match origin {
            Provenance::UnknownMember(member) if member != "length" => Some(member),
            origin => origin.own_member(),
        };
        if let Some(member) = member.filter(|member| own.package.defines(member)) {
            let is_assigned = used.access == Access::Assign;
            let rank = (is_assigned != is_setter, used.is_check, used.access != Access::Call);
            members.push((rank, (member, used.span)));
        }
    }
    let best = members.into_iter().min_by_key(|&(rank, _)| rank);
    best.map(|(_, member)| member).or_else(|| timed_method(own))
}

fn looks_like_facet(own: &Description, word: &str) -> bool {
    let is_identifier =
        word.starts_with(char::is_alphabetic) && word.chars().all(char::is_alphanumeric);
    !is_identifier
        || FACETS.contains(&word)
        || own.path.names(word)
        || own.cases().has(Role::Facet, word)
}

/// The usual parameter that takes `value`, if the name lacks it.
fn parameter_for(own: &Description, value: &str) -> Option<&'static str> {
    let mut usual = ["order", "dtype"].into_iter();
    usual.find(|name| ValueKind::of_pair(name, value).is_some() && own.parameter(name).is_none())
}

impl Package<'_> {
    /// False if the name `id` can't have `word` in the other role than `role`, a facet or a method,
    /// or if code shows `role` to be right. JavaScript's code speaks for the other languages too.
    pub fn may_change_role(&self, id: NameId, role: Role, word: &str) -> bool {
        if self.shows_role(id, role, word) {
            return false;
        }
        let is_script = |id: NameId| self.file(id.0).is(Language::JavaScript);
        is_script(id)
            || !self.names().any(|(other, name)| {
                is_script(other)
                    && name.parsed.words(role).any(|(other, _)| other == word)
                    && self.shows_role(other, role, word)
            })
    }

    fn shows_role(&self, id: NameId, role: Role, word: &str) -> bool {
        let (code, parsed) = (Code::new(self.file(id.0), self.name(id)), &self.name(id).parsed);
        let is_timed = code.times(word) || code.calls(word);
        match role {
            Role::Facet if parsed.word(Role::Method).is_some() => true,
            _ if word == FACTORY => role == Role::Facet && code.is_known() && !code.reaches(word),
            Role::Method => is_accessor(parsed) || is_timed,
            _ => (code.is_known() || code.has_as_value(word)) && !is_timed,
        }
    }
}
