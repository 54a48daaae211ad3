//! The parts of a hover that need a name's values, or the other names of its package.

use benchname_grammar::{HOLE, Role};
use benchname_lint::{Counterpart, NameId, Relation, Word};
use benchname_source::Template;
use rustc_hash::FxHashSet;

use crate::prose::{Inline, Paragraph, code, listing, words};
use crate::view::View;

/// `10, 100, … 1000000 (6)`.
pub(crate) fn summary(values: &[String]) -> String {
    match values {
        [first, second, _, _, .., last] => {
            format!("{first}, {second}, … {last} ({})", values.len())
        }
        [only] => only.clone(),
        _ => format!("{} ({})", values.join(", "), values.len()),
    }
}

/// The values that `parameter` takes in any of `names`.
pub(crate) fn values_of(names: &[&Template], parameter: &str) -> Vec<String> {
    let mut seen = FxHashSet::default();
    names
        .iter()
        .flat_map(|it| it.values_of(parameter))
        .filter(|it| seen.insert(it.clone()))
        .collect()
}

/// How many benchmarks `names` make, which are one as it is written, and the values in its holes.
pub(crate) fn values(names: &[&Template]) -> Vec<Paragraph> {
    let written = names[0].as_written();
    let expansions = || names.iter().flat_map(|it| &it.expansions);
    let count = expansions().map(|it| &it.text).collect::<FxHashSet<_>>().len();
    let varying = written
        .parsed
        .pairs()
        .filter(|it| it.value.is_some_and(|it| written.parsed.text()[it].contains(HOLE)));
    let lines = varying.filter_map(|pair| {
        let parameter = written.render(pair.word);
        let values = Some(values_of(names, &parameter))
            .filter(|it| it.iter().any(|it| !it.contains('{')))?;
        Some(vec![code(format!("{parameter}: {}", summary(&values)))])
    });
    let lines: Vec<_> = lines.collect();
    let sentence = match count {
        0 => "This line never runs.".to_owned(),
        1 if lines.is_empty() => return Vec::new(),
        _ if expansions().any(|it| !it.is_known()) => {
            "Not all values are known, so this line may make any number of benchmarks.".to_owned()
        }
        1 => "This line makes 1 benchmark.".to_owned(),
        _ => format!("This line makes {count} benchmarks."),
    };
    let list = (!lines.is_empty()).then_some(Paragraph::List(lines));
    [Paragraph::Line(vec![words(sentence)])].into_iter().chain(list).collect()
}

/// The package's benchmarks with the same method and parameters, in another language or with
/// other facets. If there is none in another language: those that only one slip keeps apart.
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
                    code(spelled(other)),
                    words(" for "),
                    code(spelled(own)),
                ]);
                line
            })
        }
        _ => None,
    });
    paragraphs.extend(listing("Would line up, but for one word, with:", slips));
    paragraphs
}

fn spelled(word: Word) -> String {
    let lead = match word.role {
        Role::Facet => "::",
        Role::Method => ":",
        _ => "",
    };
    format!("{lead}{}", word.text)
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
    vec![
        code(name.printed()),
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
                code(format!("{parameter}: {}", summary(&theirs))),
            ]
        })
    });
    differing.unwrap_or_default()
}
