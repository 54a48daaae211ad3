//! What the author of a name most likely meant. Several rules use this to choose a fix, or to leave
//! a mistake to the rule that explains it.

use benchname_grammar::{Component, HOLE, Language, Parsed, Part, Role, Span};
use benchname_source::{Owner, Word};

use crate::context::Context;
use crate::spelling::{folded, is_typo};
use crate::vocabulary::{PARAMETERS, USUAL_METHODS};

/// How much speaks for a reading of a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    /// It is plausible, and so are others.
    Weak,
    /// Another reading would get a finding of its own.
    Strong,
}

/// How sure it is that `word`, which is in no clear role, is meant as the method.
pub(super) fn as_method(cx: &Context, word: &str) -> Evidence {
    match cx.role_of(word).or_else(|| cx.package.role_elsewhere(cx.id, word, cx.settings)) {
        Some(Role::Method) if !cx.file.is(Language::JavaScript) || cx.code.reaches(word) => {
            Evidence::Strong
        }
        role if role == Some(Role::Facet) || word == "native" => Evidence::None,
        // stdlib writes it in both roles.
        _ if word == "factory" => Evidence::Weak,
        _ if cx.file.is(Language::JavaScript) && cx.code.times(word) => Evidence::Strong,
        _ if cx.package.exports(word) => Evidence::Weak,
        _ => Evidence::None,
    }
}

/// The method of the package that the benchmark measures, and the code that shows it.
pub(super) fn timed_method<'p>(cx: &Context<'_, 'p>) -> Option<(&'p str, Span)> {
    let of_file = || {
        let files = cx.code.members().iter().filter(|used| used.owner == Owner::File);
        files.map(|used| &used.name).find(|file| cx.package.exports(&file.text))
    };
    let of_function = |callee: &'p Word| {
        let (_, suffix) = callee.text.rsplit_once('_')?;
        let is_own_name =
            cx.package.folder_name().is_some_and(|name| folded(name).ends_with(suffix));
        let is_method = || {
            !cx.package.cases(cx.settings).files_with(Role::Method, suffix).is_empty()
                || (USUAL_METHODS.contains(&suffix) && cx.package.exports(suffix))
        };
        (!is_own_name && is_method()).then_some((suffix, callee.span))
    };
    match cx.file.is(Language::C) {
        true => own_functions(cx).find_map(of_function),
        false => {
            cx.code.measured().next().or_else(of_file).map(|member| (&*member.text, member.span))
        }
    }
}

/// The functions that timed C code calls, and that are named after the package.
pub(super) fn own_functions<'p>(cx: &Context<'_, 'p>) -> impl Iterator<Item = &'p Word> + use<'p> {
    let own = cx.package.folder_name().map(folded);
    let callees = cx.code.calls().iter().map(|call| &call.callee);
    callees.filter(move |callee| own.as_ref().is_some_and(|own| folded(&callee.text).contains(own)))
}

/// The script that a `*.native.js` file loads in the place of the add-on. Its code was then copied
/// from another file, which explains all that is wrong with its names.
pub(super) fn script_in_native_file<'p>(cx: &Context<'_, 'p>) -> Option<&'p Word> {
    cx.description.place.is_native.then(|| cx.code.loads_only_script())?
}

/// In a native file whose name lacks the facet: the word that is meant as it.
pub(super) fn attempt_at_native(cx: &Context) -> Option<Part> {
    let words = || {
        cx.parsed
            .parts()
            .iter()
            .copied()
            .filter(|part| (Role::Base..=Role::Method).contains(&part.role))
    };
    let is_meant = |part: &Part| match (part.role, cx.text(part.span)) {
        (Role::Base, word) => is_typo(word, "native") && cx.parsed.word(Role::Facet).is_some(),
        (_, word) => word.starts_with("native") || is_typo(word, "native"),
    };
    let has_facet =
        || words().any(|part| part.role != Role::Method && cx.text(part.span) == "native");
    (cx.description.place.is_native && !has_facet()).then(|| words().find(is_meant))?
}

/// True if the name has the facet `get` or `set`, so that its method is a property.
pub(super) fn is_accessor(name: &Parsed) -> bool {
    name.words(Role::Facet).any(|(facet, _)| ["get", "set"].contains(&facet))
}

fn is_parameter(cx: &Context, word: &str) -> bool {
    PARAMETERS.iter().any(|(name, _)| *name == word) || cx.package.habits().count(word) > 0
}

/// True if the value at `range` is a number, or is filled by the specifier of one.
fn is_number(cx: &Context, range: Span) -> bool {
    let specifier = cx.source(cx.name.locate(range)).strip_prefix('%');
    let before = &cx.parsed.text()[..range.start];
    let before = before.rsplit(HOLE).next().unwrap_or_default();
    let printed =
        cx.name.expansions.first().and_then(|printed| Some(printed.text.split_once(before)?.1));
    specifier.is_some_and(|specifier| specifier.ends_with(['d', 'i', 'u']))
        || printed.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The `:` in `len:10`, where a parameter and its value have a colon between them.
pub(super) fn colon_for_equals(cx: &Context) -> Option<Span> {
    cx.parsed.sections().windows(2).find_map(|pair| {
        let (word, value) = (pair[0].items.last()?, pair[1].items.first()?);
        let is_bare =
            word.value.is_none() && value.value.is_none() && pair[0].component > Component::Facets;
        let is_meant = is_bare
            && pair[1].lead.len() == 1
            && is_number(cx, value.span)
            && is_parameter(cx, cx.text(word.span));
        is_meant.then_some(pair[1].lead)
    })
}

/// The parameter and the blank in `len 10`, where a blank stands in the place of `=`.
pub(super) fn blank_for_equals(cx: &Context) -> Option<(Span, Span)> {
    let sections =
        cx.parsed.sections().iter().filter(|section| section.component > Component::Facets);
    sections.flat_map(|section| section.words()).find_map(|item| {
        let (word, rest) = cx.text(item.span).split_once(' ')?;
        let value = Span::new(item.span.end - rest.trim_start().len(), item.span.end);
        let word = Span::new(item.span.start, item.span.start + word.len());
        is_parameter(cx, cx.text(word)).then_some((word, Span::new(word.end, value.start)))
    })
}

/// If a lost or wrong delimiter has made a word part of the base: the range between the two, and
/// the delimiter that belongs there.
pub(super) fn lost_delimiter(cx: &Context) -> Option<(Span, &'static str)> {
    let subject = if cx.library().is_some() { Role::Facet } else { Role::Base };
    let (base, range) = cx.parsed.word(subject).filter(|&(_, range)| !cx.name.is_package(range))?;
    let own = cx.package.folder_name()?;
    let spellings = [own.to_owned(), own.replace('-', "_")];
    let is_separator = |c: char| !c.is_alphanumeric();
    let after_library = cx.settings.libraries.iter().find_map(|library| {
        let rest = base.strip_prefix(library)?.trim_start_matches(is_separator);
        spellings.iter().any(|own| own == rest).then_some((library.len(), rest, "::"))
    });
    let after_package = || {
        let hole =
            cx.name.holes(range).find(|(_, hole)| hole.kind.is_package()).map(|(range, _)| range);
        let package =
            cx.name.package_names().next().or(hole).filter(|package| package.start == range.start);
        let end = package
            .map(Span::len)
            .or_else(|| spellings.iter().find(|own| base.starts_with(*own)).map(String::len))?;
        let word = Some(base.get(end..)?.trim_start_matches(is_separator))
            .filter(|word| !word.is_empty())?;
        let has = |role| !cx.package.cases(cx.settings).files_with(role, word).is_empty();
        let is_method = has(Role::Method)
            || cx.code.times(word)
            || (word.len() > 2 && cx.package.exports(word));
        let is_facet = has(Role::Facet) || word == "native";
        (is_method || is_facet).then_some((end, word, if is_method { ":" } else { "::" }))
    };
    let (start, word, delimiter) = after_library.or_else(after_package)?;
    Some((Span::new(range.start + start, range.end - word.len()), delimiter))
}
