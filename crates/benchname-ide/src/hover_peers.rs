//! The part of a hover that lists the counterparts of a name.

use benchname_grammar::{HOLE, Language, Role, Span};
use benchname_lint::{Counterpart, NameId, Relation};
use benchname_source::Template;
use rustc_hash::FxHashSet;

use crate::prose::{Inline, Paragraph, code, listing, words};
use crate::values::{after_package, summary};
use crate::view::View;

/// The package's benchmarks with the same method and parameters, in another language or with
/// other facets. If there is none in another language: those that differ in one word.
pub(crate) fn peers(view: View, index: usize) -> Vec<Paragraph> {
    let counterparts = view.loaded.package().counterparts((view.index, index), view.settings());
    let mut paragraphs = matches(view, &view.names()[index], &counterparts);
    paragraphs.extend(near_matches(view, &counterparts));
    paragraphs
}

fn matches(view: View, name: &Template, counterparts: &[Counterpart]) -> Vec<Paragraph> {
    let package = view.loaded.package();
    let (mut seen, mut peers) = (FxHashSet::default(), Vec::new());
    for &Counterpart { id, relation } in counterparts {
        let other = package.name(id);
        let lines_up = !matches!(relation, Relation::Slip { .. })
            && column(view, other) != column(view, name)
            && may_agree(name, other);
        if lines_up && seen.insert((id.0, other.site, other.printed())) {
            peers.push(id);
        }
    }
    listing("Lines up with:", &peers, |&id| {
        [link(view, id), other_values(name, package.name(id))].concat()
    })
}

/// The counterparts that differ in one word, in the languages that have no exact one.
fn near_matches(view: View, counterparts: &[Counterpart]) -> Vec<Paragraph> {
    let mut matched = vec![view.document().language()];
    let mut slips = Vec::new();
    for &Counterpart { id, relation } in counterparts {
        match relation {
            Relation::Same => matched.push(language_of(view, id)),
            Relation::Slip { own, other } => slips.push((id, own, other)),
            Relation::OtherFacets => {}
        }
    }
    slips.retain(|&(id, ..)| !matched.contains(&language_of(view, id)));
    listing("Near matches:", &slips, |&(id, own, other)| {
        let slip =
            [words(", which has "), code(other.to_string()), words(" for "), code(own.to_string())];
        link(view, id).into_iter().chain(slip).collect()
    })
}

fn language_of(view: View, (file, _): NameId) -> Language {
    view.loaded.files[file].document.language()
}

/// The language and the facets of `name`, which give its column in a comparison.
fn column(view: View, name: &Template) -> (Language, String) {
    let parsed = name.parsed.name();
    (parsed.language(), parsed.subject(&view.settings().libraries).facets.join(","))
}

/// Whether the values that the two names spell out are the same.
fn may_agree(name: &Template, other: &Template) -> bool {
    let theirs = other.parsed.name();
    name.parsed.name().parameters().iter().all(|own| {
        theirs.parameter(&own.name).is_some_and(|value| {
            value == own.value || value.contains(HOLE) || own.value.contains(HOLE)
        })
    })
}

fn link(view: View, (file, index): NameId) -> Vec<Inline> {
    let view = View { index: file, ..view };
    let (name, path) = (&view.names()[index], view.file().path.clone());
    // All of them have the same package, whose name would fill the line.
    let is_script = view.document().language() == Language::JavaScript;
    let label = match after_package(view, name) {
        Some((library, end)) if is_script && library.is_empty() && end < name.whole().end => {
            format!("…{}", name.render(Span::new(end, name.whole().end)))
        }
        _ => name.printed(),
    };
    vec![
        code(label),
        words(" in "),
        Inline::Link(view.place(name.origin()), path, view.line(name.origin())),
    ]
}

/// Says which values the `other` name has instead, for the first parameter in which they differ.
fn other_values(name: &Template, other: &Template) -> Vec<Inline> {
    if !has_known_values(name) || !has_known_values(other) {
        return Vec::new();
    }
    for (parameter, _) in name.parsed.words(Role::Parameter) {
        let (own, theirs) = (name.values_of(parameter), other.values_of(parameter));
        if own.len() == theirs.len() && own.iter().all(|value| theirs.contains(value)) {
            continue;
        }
        let are_numbers = theirs.iter().all(|value| value.parse::<f64>().is_ok());
        let noun = if are_numbers { "sizes" } else { "values" };
        return vec![
            words(format!(", with other {noun}: ")),
            code(format!("{parameter}={}", summary(&theirs))),
        ];
    }
    Vec::new()
}

fn has_known_values(name: &Template) -> bool {
    !name.expansions.is_empty() && name.expansions.iter().all(|expansion| expansion.is_known())
}
