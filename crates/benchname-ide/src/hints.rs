//! Inlay hints: what each name prints, without the package's name, which all of them share.

use std::collections::BTreeMap;

use benchname_grammar::{HOLE, Language, Span};
use benchname_source::Template;
use rustc_hash::FxHashMap;

use crate::values::{after_package, values_at};
use crate::view::View;

/// VS Code cuts a hint after this many characters.
const LONGEST: usize = 43;

/// The hints of a file, each with the offset to show it at. A name that the code spells out has none.
pub fn hints(view: View) -> Vec<(usize, String)> {
    // The names that are made from a list of words are one name as it is written.
    let mut by_offset: BTreeMap<usize, Vec<(String, Vec<&Template>)>> = BTreeMap::new();
    let mut uses = FxHashMap::default();
    for name in view.names() {
        for pair in name.parsed.pairs() {
            *uses.entry(name.render(pair.span)).or_default() += 1;
        }
        let (groups, written) =
            (by_offset.entry(name.origin().end).or_default(), name.as_written().printed());
        match groups.iter_mut().find(|(other, _)| *other == written) {
            Some((_, names)) => names.push(name),
            None => groups.push((written, vec![name])),
        }
    }
    let hints = by_offset.into_iter().filter_map(|(offset, groups)| {
        let mut labels = groups.iter().filter_map(|(_, names)| label(view, names, &uses));
        Some(match (labels.next()?, labels.count()) {
            (label, 0) => (offset, label),
            (label, more) => (offset, format!("{label} and {more} more")),
        })
    });
    hints.collect()
}

/// `None` if the label would only repeat the code. `uses` counts each `name=value` in the file.
fn label(view: View, names: &[&Template], uses: &FxHashMap<String, usize>) -> Option<String> {
    let name = names[0].as_written();
    let (origin, code) = (name.origin(), &view.document().text()[name.origin()]);
    let (library, start) = after_package(view, name).unwrap_or_default();
    let spell = |range: Span| {
        let (mut text, mut at) = (String::new(), range.start);
        for part in name.parsed.parts().iter().filter(|part| range.covers(part.span)) {
            text += &name.render(Span::new(at, part.span.start));
            text += &brief(&values_at(names, *part)).unwrap_or_else(|| name.render(part.span));
            at = part.span.end;
        }
        text + &name.render(Span::new(at, range.end))
    };
    let whole = library.clone() + &spell(Span::new(start, name.whole().end));
    let is_bare =
        view.document().language() == Language::JavaScript && whole == format!("{{{code}}}");
    let is_spelled = code.contains(&whole[library.len()..]);
    if is_bare || is_spelled {
        return None;
    }

    let pairs: Vec<_> = name.parsed.pairs().map(|pair| pair.span).collect();
    let first_pair =
        pairs.first().filter(|pair| pair.start >= start && whole.chars().count() > LONGEST);
    let Some(first_pair) = first_pair else { return Some(whole) };

    // The room goes first to the parameters that vary, then to those that set this name apart, and
    // then to those that the code doesn't spell out.
    let mut ranked: Vec<_> = pairs.iter().map(|&pair| (pair, spell(pair))).collect();
    ranked.sort_by_key(|&(pair, _)| {
        let is_spelled = name.spelling(pair).is_some_and(|source| origin.covers(source));
        (!name.parsed.text()[pair].contains(HOLE), uses.get(&name.render(pair)), is_spelled)
    });
    let head = library + &spell(Span::new(start, first_pair.start));
    let mut room = LONGEST.saturating_sub(head.chars().count() + 1);
    ranked.retain(|(_, text)| {
        room.checked_sub(text.chars().count() + 1).map(|left| room = left).is_some()
    });
    ranked.sort();
    Some(ranked.iter().fold(head, |label, (_, text)| label + text + ",") + "…")
}

/// `a|b`, or `10…1000000` for more than two.
fn brief(values: &[String]) -> Option<String> {
    match values {
        [] => None,
        [first, _, .., last] => Some(format!("{first}…{last}")),
        _ => Some(values.join("|")),
    }
}
