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
    let (package, settings) = (view.loaded.package(), view.settings());
    let name = &view.names()[index];
    let column = |name: &Template| {
        let parsed = name.parsed.name();
        (parsed.language(), parsed.subject(&settings.libraries).facets.join(","))
    };
    let counterparts = package.counterparts((view.index, index), settings);
    let lines_up = |it: &&Counterpart| {
        let other = package.name(it.id);
        !matches!(it.relation, Relation::Slip { .. })
            && column(other) != column(name)
            && may_agree(name, other)
    };
    let mut seen = FxHashSet::default();
    let peers = counterparts.iter().filter(lines_up).filter(|it| {
        seen.insert((it.id.0, package.name(it.id).site, package.name(it.id).printed()))
    });
    let mut paragraphs = listing(
        "Lines up with:",
        peers.map(|it| {
            move || {
                let mut line = link(view, it.id);
                line.extend(other_values(
                    name,
                    &view.loaded.files[it.id.0].document.facts().names[it.id.1],
                ));
                line
            }
        }),
    );
    let language = |id: NameId| package.files[id.0].document.language();
    let matched: FxHashSet<_> = counterparts
        .iter()
        .filter(|it| matches!(it.relation, Relation::Same))
        .map(|it| language(it.id))
        .collect();
    let slips = counterparts.iter().filter_map(|it| match it.relation {
        Relation::Slip { own, other }
            if !matched.contains(&language(it.id))
                && language(it.id) != view.document().language() =>
        {
            Some(move || {
                let mut line = link(view, it.id);
                line.extend([
                    words(", which has "),
                    code(other.to_string()),
                    words(" for "),
                    code(own.to_string()),
                ]);
                line
            })
        }
        _ => None,
    });
    paragraphs.extend(listing("Near matches:", slips));
    paragraphs
}

/// Whether the values that the two names spell out are the same.
fn may_agree(name: &Template, other: &Template) -> bool {
    let theirs = other.parsed.name();
    name.parsed.name().parameters().iter().all(|own| {
        theirs.parameter(&own.name).is_some_and(|it| {
            it == own.value || [it, &own.value].iter().any(|it| it.contains(HOLE))
        })
    })
}

fn link(view: View, (file, index): NameId) -> Vec<Inline> {
    let view = View { index: file, ..view };
    let (name, path) = (&view.names()[index], view.file().path.clone());
    // All of them have the same package, whose name would fill the line.
    let is_script = view.document().language() == Language::JavaScript;
    let label = match after_package(view, name).filter(|_| is_script) {
        Some((library, end)) if library.is_empty() && end < name.whole().end => {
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
    let is_known = |name: &Template| {
        name.expansions.iter().all(|it| it.is_known()) && !name.expansions.is_empty()
    };
    let mut parameters =
        name.parsed.words(Role::Parameter).filter(|_| is_known(name) && is_known(other));
    let differing = parameters.find_map(|(parameter, _)| {
        let [own, theirs] = [name, other].map(|it| it.values_of(parameter));
        let is_same = own.len() == theirs.len() && own.iter().all(|it| theirs.contains(it));
        let noun =
            if theirs.iter().all(|it| it.parse::<f64>().is_ok()) { "sizes" } else { "values" };
        (!is_same).then(|| {
            vec![
                words(format!(", with other {noun}: ")),
                code(format!("{parameter}={}", summary(&theirs))),
            ]
        })
    });
    differing.unwrap_or_default()
}
