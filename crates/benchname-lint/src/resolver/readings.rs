//! What the author of a name most likely meant. The rules for broken names use this to choose a fix.

use benchname_grammar::package::squash;
use benchname_grammar::vocabulary::{
    ACCESSORS, C_PREFIXES, FACTORY, NATIVE, PARAMETERS, USUAL_METHODS,
};
use benchname_grammar::{Component, HOLE, Language, Parsed, Role, Span};
use benchname_source::HoleKind;

use crate::witnesses::{Description, Provenance, Shown};

/// How much speaks for a reading of a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    None,
    /// It is plausible, and so are others.
    Weak,
    /// Another reading would get a finding of its own.
    Strong,
}

/// How sure it is that `word`, which is in no clear role, is meant as the method.
pub(crate) fn as_method(own: &Description, word: &str) -> Evidence {
    match own.role_of(word).or_else(|| role_in_other_languages(own, word)) {
        Some(Role::Method) if !own.is_javascript() || own.code.reaches(word) => Evidence::Strong,
        role if role == Some(Role::Facet) || word == NATIVE => Evidence::None,
        _ if word == FACTORY => Evidence::Weak,
        _ if own.is_javascript() && own.code.times(word) => Evidence::Strong,
        _ if own.package.exports(word) => Evidence::Weak,
        _ => Evidence::None,
    }
}

/// The role in which the names of other languages have `word`, if they agree.
fn role_in_other_languages(own: &Description, word: &str) -> Option<Role> {
    let cases = own.cases();
    let mut roles = [Role::Facet, Role::Method, Role::Parameter].into_iter().filter(|&role| {
        cases.languages_with(role, word).into_iter().any(|language| !own.file.is(language))
    });
    let first = roles.next()?;
    roles.next().is_none().then_some(first)
}

/// The method of the package that the benchmark measures.
pub(super) fn timed_method<'p>(own: &Description<'_, 'p>) -> Option<Shown<'p>> {
    for (origin, used) in own.code.measured() {
        if let Some(member) = origin.own_member() {
            return Some((member, used.span));
        }
        if let Provenance::File(stem) = origin
            && let Some(member) = stem.split('.').next().filter(|name| own.package.exports(name))
        {
            return Some((member, used.span));
        }
    }
    own_functions(own).find_map(|(function, span)| {
        let (_, suffix) = function.rsplit_once('_')?;
        let is_package = squash(own.package.folder_name()?).ends_with(suffix);
        let is_method = !is_package
            && (own.cases().has(Role::Method, suffix)
                || (USUAL_METHODS.contains(&suffix) && own.package.exports(suffix)));
        is_method.then_some((suffix, span))
    })
}

/// The functions that timed C code calls, and that are named for the package's folder.
pub(super) fn own_functions<'p>(own: &Description<'_, 'p>) -> impl Iterator<Item = Shown<'p>> {
    let folder = own.package.folder_name();
    let functions = own.code.c_functions();
    functions.filter(move |(function, _)| folder.is_some_and(|name| is_named_for(function, name)))
}

pub(super) fn is_of_stdlib(function: &str) -> bool {
    C_PREFIXES.iter().any(|prefix| function.starts_with(prefix))
}

/// True if whole words of a C function's name spell `name`, as in `stdlib_base_is_nan`.
pub(super) fn is_named_for(function: &str, name: &str) -> bool {
    let (words, name): (Vec<_>, _) = (function.split('_').take(32).collect(), squash(name));
    (1..=words.len())
        .flat_map(|count| words.windows(count))
        .any(|run| squash(&run.concat()) == name)
}

/// True if the name has the facet `get` or `set`, so that its method is a property.
pub(crate) fn is_accessor(name: &Parsed) -> bool {
    name.words(Role::Facet).any(|(facet, _)| ACCESSORS.contains(&facet))
}

/// True if `native` does not belong in this C file.
pub(crate) fn is_plain_c_file(own: &Description) -> bool {
    own.file.is(Language::C)
        && !own.path.is_native
        && own.path.wrong_folder.is_none()
        && own.package.surroundings.folder().is_some()
}

fn is_parameter(own: &Description, word: &str) -> bool {
    PARAMETERS.iter().any(|(name, _)| *name == word) || own.package.habits().count(word) > 0
}

/// True if the value at `range` is a number, or is filled by the specifier of one.
fn is_number(own: &Description, range: Span) -> bool {
    let specifier = own.source(own.name.locate(range)).strip_prefix('%');
    let before = &own.parsed.text()[..range.start];
    let before = before.rsplit(HOLE).next().unwrap_or_default();
    let printed =
        own.name.expansions.first().and_then(|printed| Some(printed.text.split_once(before)?.1));
    specifier.is_some_and(|specifier| specifier.ends_with(['d', 'i', 'u']))
        || printed.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The `:` in `len:10`, where a parameter and its value have a colon between them.
pub(crate) fn colon_for_equals(own: &Description) -> Option<Span> {
    own.parsed.sections().windows(2).find_map(|pair| {
        let (word, value) = (pair[0].items.last()?, pair[1].items.first()?);
        let is_bare =
            word.value.is_none() && value.value.is_none() && pair[0].component > Component::Facets;
        let is_meant = is_bare
            && pair[1].lead.len() == 1
            && is_number(own, value.span)
            && is_parameter(own, own.text(word.span));
        is_meant.then_some(pair[1].lead)
    })
}

/// The parameter and the blank in `len 10`, where a blank stands in the place of `=`.
pub(crate) fn blank_for_equals(own: &Description) -> Option<(Span, Span)> {
    let sections =
        own.parsed.sections().iter().filter(|section| section.component > Component::Facets);
    sections.flat_map(|section| section.words()).find_map(|item| {
        let (word, rest) = own.text(item.span).split_once(' ')?;
        let value = Span::new(item.span.end - rest.trim_start().len(), item.span.end);
        let word = Span::new(item.span.start, item.span.start + word.len());
        is_parameter(own, own.text(word)).then_some((word, Span::new(word.end, value.start)))
    })
}

/// The range of a hole that `require( './../package.json' )` fills, and the span of that call.
pub(crate) fn whole_manifest(own: &Description) -> Option<(Span, Span)> {
    let (range, hole) = own.name.holes(own.name.whole()).next()?;
    let HoleKind::Assigned(value) = hole.kind else { return None };
    let mut loads = own.code.loads().iter();
    let load = loads.find(|load| value.covers(load.span) && load.span.end == value.end)?;
    let is_member = own.name.argument(range).is_some_and(|at| own.source(at).contains(['.', '[']));
    let is_manifest = load.path.trim_end_matches(".json").ends_with("/package");
    (is_manifest && !is_member).then_some((range, value))
}

/// True if a delimiter is wrong although the name parses, so that words lack their intended roles.
pub(crate) fn has_wrong_delimiter(own: &Description) -> bool {
    colon_for_equals(own).is_some()
        || blank_for_equals(own).is_some()
        || !joins(own, false).is_empty()
}

/// The separators with a reserved character that join a list of unknown length into a value,
/// inside `[…]` or outside.
pub(crate) fn joins<'p>(own: &Description<'_, 'p>, bracketed: bool) -> Vec<(&'p str, Span)> {
    let mut found = Vec::new();
    for (text, value) in own.parsed.words(Role::Value) {
        for (range, hole) in own.name.holes(value) {
            let Some((separator, span)) = &hole.separator else { continue };
            let before = &text[..range.start - value.start];
            let is_inside = before.matches('[').count() > before.matches(']').count()
                && !separator.contains([':', '=']);
            if separator.contains([':', ',', '=']) && is_inside == bracketed {
                found.push((separator.as_str(), *span));
            }
        }
    }
    // The parser takes a hole after a comma for more parameters, but a joined element is none.
    for pair in own.parsed.sections().iter().flat_map(|section| section.items.windows(2)) {
        let is_split = pair[0].value.is_some() && pair[1].value.is_none();
        if is_split && !bracketed && own.text(pair[1].span).contains(HOLE) {
            let joint = own.name.joint(Span::new(pair[0].outer.end, pair[1].outer.start));
            found.extend(joint.map(|span| (",", span)));
        }
    }
    found
}
