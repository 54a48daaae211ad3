//! Holds a name to its counterparts: a native file's to its twin's, and another language's to
//! JavaScript's.

use benchname_grammar::vocabulary::{NDARRAY, SIZES};
use benchname_grammar::{CaseWord, Language, Role};

use super::sizes::squared;
use super::truth::Resolver;
use super::verdict::{Mistake, Verdict};
use crate::package::{Counterpart, MOST_COMPARED, NameId, Relation, SearchArea};
use crate::witnesses::{Description, FilledParameter};
use crate::words::spelling::only;

type Sweep<'c, 'p> = (&'c FilledParameter<'p>, Vec<f64>);

pub(super) fn judge<'p>(
    resolver: &Resolver<'_, 'p>,
    own: &Description<'_, 'p>,
) -> Option<Verdict<'p>> {
    let related = [&own.path.models[..], &own.path.followers].concat();
    let is_alone = related.is_empty() && own.path.strided.or(own.path.ndarray).is_none();
    if is_alone || resolver.has_wrong_words(own.id) {
        return None;
    }
    let words = own.cases().words(own.id)?;
    let slips = own.package.slips(own.id, own.settings, &related);
    // One slip fails several of these, and the first says best what it is.
    let verdict = slips.iter().find_map(|slip| wrong_word(resolver, own, slip));
    let verdict = verdict.or_else(|| other_sweep(resolver, own, &words, &related));
    if verdict.is_some() || slips.iter().any(|slip| is_model(own, slip.id)) {
        return verdict;
    }
    without_counterpart(resolver, own, &words)
}

/// True if the names of `own`'s file are held to those of `other`'s.
fn is_model(own: &Description, other: NameId) -> bool {
    own.package.file(other.0).is(Language::JavaScript)
        && (!own.is_javascript() || own.path.twin == Some(other.0))
}

fn wrong_word<'p>(
    resolver: &Resolver<'_, 'p>,
    own: &Description<'_, 'p>,
    slip: &Counterpart<'p>,
) -> Option<Verdict<'p>> {
    let Relation::Slip { own: word, other: right } = slip.relation else { return None };
    let (cases, theirs) = (own.cases(), resolver.describe(slip.id));
    // The model is right, unless more languages agree with each other than with it.
    let [ours, other] = [word, right].map(|word| cases.languages_with(word.role, word.text).len());
    let follows = is_model(own, slip.id);
    if ours > other || (ours == other && !follows) {
        return None;
    }
    let (follower, model) = if follows { (own, &*theirs) } else { (&*theirs, own) };
    // A file that also has the matching name has one more case, and no slip.
    let has_match = !follower.models().is_empty()
        || !cases.alike(model.id, &[SearchArea::File(follower.id.0)]).is_empty();
    let is_misnomer = [word, right].iter().any(|word| {
        word.role == Role::Parameter && own.package.is_misnomer(word.text, own.settings)
    });
    if has_match || is_misnomer || resolver.has_wrong_words(slip.id) {
        return None;
    }
    let is_swept = own.sweep().is_some_and(|(swept, _)| swept.word == word.range);
    let arguments = if is_swept { arguments_like(own, &theirs) } else { Vec::new() };
    Some(
        Mistake::Slip { other: slip.id, own: word, right, arguments }
            .at(own.name.locate(word.range)),
    )
}

fn other_sweep<'p>(
    resolver: &Resolver<'_, 'p>,
    own: &Description<'_, 'p>,
    words: &[CaseWord],
    related: &[SearchArea],
) -> Option<Verdict<'p>> {
    let sweep = own.sweep()?;
    let mut peers = own.cases().alike(own.id, related);
    peers.extend(ndarray_siblings(own, words));
    let peers: Vec<_> = peers.into_iter().map(|id| resolver.describe(id)).collect();
    let swept: Vec<_> = peers.iter().filter_map(|peer| Some((peer, peer.sweep()?))).collect();
    if swept.iter().any(|(_, theirs)| agree(&sweep, theirs)) {
        return None;
    }
    // Of two names that disagree, the one that follows the other is wrong, unless a third backs it.
    let (other, (parameter, _)) = swept.iter().find(|(peer, theirs)| {
        let leads = is_model(own, peer.id) || own.path.strided == Some(peer.id.0);
        let mut thirds = swept.iter().filter(|(third, _)| third.id.0 != peer.id.0);
        (leads || thirds.any(|(_, third)| agree(theirs, third)))
            && !resolver.has_wrong_words(peer.id)
    })?;
    let span = match sweep.0.argument {
        Some((_, argument)) if sweep.0.name == parameter.name => argument,
        _ => own.name.locate(sweep.0.word),
    };
    let arguments = arguments_like(own, other);
    Some(Mistake::OtherSweep { other: other.id, arguments }.at(span))
}

/// The names in the file's `.ndarray` sibling that have its facets and as many sizes.
fn ndarray_siblings(own: &Description, words: &[CaseWord]) -> Vec<NameId> {
    let mut siblings = Vec::new();
    for file in own.path.strided.into_iter().chain(own.path.ndarray) {
        for (id, name) in own.package.names_in(file).take(MOST_COMPARED) {
            if name.parsed.word(Role::Method).is_some() != own.parsed.word(Role::Method).is_some()
                && own.cases().words(id).is_some_and(|theirs| outline(&theirs) == outline(words))
            {
                siblings.push(id);
            }
        }
    }
    siblings
}

/// How many of `words` are sizes, and the others apart from the method `ndarray`.
fn outline<'p>(words: &[CaseWord<'p>]) -> (usize, Vec<CaseWord<'p>>) {
    let words = words.iter().filter(|word| (word.role, word.text) != (Role::Method, NDARRAY));
    let (sizes, others): (Vec<_>, Vec<_>) =
        words.partition(|word| word.role == Role::Parameter && SIZES.contains(&word.text));
    (sizes.len(), others)
}

/// True if both have one parameter, and more than half of the shorter sweep is in the other.
fn agree((a, a_values): &Sweep, (b, b_values): &Sweep) -> bool {
    let shared = a_values.iter().filter(|value| b_values.contains(value)).count();
    a.name == b.name && 2 * shared > a_values.len().min(b_values.len())
}

/// Code that may give the sweep of `own` the values of that of `other`.
fn arguments_like(own: &Description, other: &Description) -> Vec<String> {
    let (Some((swept, values)), Some((theirs, wanted))) = (own.sweep(), other.sweep()) else {
        return Vec::new();
    };
    let Some((code, _)) = swept.argument else { return Vec::new() };
    if values.iter().all(|value| wanted.contains(value)) {
        return Vec::new();
    }
    let mut arguments = Vec::from_iter(theirs.argument.map(|(code, _)| code.to_owned()));
    if wanted.contains(&(values[0] * values[0])) && !wanted.contains(&values[0]) {
        arguments.push(squared(code));
    }
    arguments.dedup();
    arguments.retain(|argument| argument != code);
    arguments
}

/// The verdict on a name that has no counterpart, most often because it lacks a parameter.
fn without_counterpart<'p>(
    resolver: &Resolver<'_, 'p>,
    own: &Description<'_, 'p>,
    words: &[CaseWord],
) -> Option<Verdict<'p>> {
    let (package, cases, twin) = (own.package, own.cases(), own.path.twin);
    // Outside JavaScript, a name without any parameter is just another case.
    let is_held = twin.is_some() || !(own.path.models.is_empty() || own.parameters.is_empty());
    if !is_held
        || !own.models().is_empty()
        || own.code.is_baseline()
        || package.copy_of(own.id).is_some()
    {
        return None;
    }
    let models: Vec<_> = match twin {
        Some(twin) => package.names_in(twin).take(MOST_COMPARED).collect(),
        None => package.names().filter(|&(id, _)| is_model(own, id)).take(MOST_COMPARED).collect(),
    };
    let mut fuller = Vec::new();
    for &(id, _) in &models {
        let theirs = cases.words(id)?;
        if !cases.alike(id, &[SearchArea::File(own.id.0)]).is_empty() {
            continue;
        }
        // The model's name may be the one that is wrong.
        if resolver.has_wrong_words(id) {
            return None;
        }
        let missing: Vec<_> = theirs.iter().filter(|word| !words.contains(word)).collect();
        if missing.len() + words.len() == theirs.len()
            && missing.iter().all(|word| word.role == Role::Parameter)
        {
            fuller.push((id, missing.iter().map(|word| word.text).collect::<Vec<_>>()));
        }
    }
    let certain = match_among(resolver, own, fuller.iter().map(|&(id, _)| id).collect());
    fuller.retain(|&(id, _)| certain.is_none_or(|certain| certain == id));
    let mistake = match fuller.into_iter().next() {
        Some((other, missing)) => {
            Mistake::MissingParameters { other, missing, is_certain: certain.is_some() }
        }
        None if models.is_empty() => return None,
        None => Mistake::NotInTwin(twin?),
    };
    Some(mistake.at(own.name.locate(own.name.whole())))
}

/// The one of `candidates` that has this name's values, and whose timed calls get the same.
fn match_among(
    resolver: &Resolver,
    own: &Description,
    mut candidates: Vec<NameId>,
) -> Option<NameId> {
    candidates.retain(|&id| {
        let theirs = resolver.describe(id);
        own.parameters.iter().all(|ours| {
            theirs.parameter(ours.name).map(FilledParameter::fixed_value)
                == Some(ours.fixed_value())
        })
    });
    if candidates.len() > 1 {
        candidates.retain(|&id| resolver.describe(id).code.passed() == own.code.passed());
    }
    only(candidates.into_iter())
}
