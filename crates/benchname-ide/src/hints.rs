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
    let mut hints = Vec::new();
    for (offset, groups) in by_offset {
        let mut labels = groups.iter().filter_map(|(_, names)| label(view, names, &uses));
        let Some(first) = labels.next() else { continue };
        match labels.count() {
            0 => hints.push((offset, first)),
            more => hints.push((offset, format!("{first} and {more} more"))),
        }
    }
    hints
}

/// `None` if the label would only repeat the code. `uses` counts each `name=value` in the file.
fn label(view: View, names: &[&Template], uses: &FxHashMap<String, usize>) -> Option<String> {
    let name = names[0].as_written();
    let (origin, code) = (name.origin(), &view.document().text()[name.origin()]);
    let (library, start) = after_package(view, name).unwrap_or_default();
    let whole = library.clone() + &spell(names, Span::new(start, name.whole().end));
    let is_bare =
        view.document().language() == Language::JavaScript && whole == format!("{{{code}}}");
    let is_spelled = code.contains(&whole[library.len()..]);
    if is_bare || is_spelled {
        return None;
    }

    let pairs: Vec<_> = name.parsed.pairs().map(|pair| pair.span).collect();
    if pairs.is_empty() || pairs[0].start < start || whole.chars().count() <= LONGEST {
        return Some(whole);
    }

    // The room goes first to the parameters that vary, then to those that set this name apart, and
    // then to those that the code doesn't spell out.
    let mut ranked: Vec<_> = pairs.iter().map(|&pair| (pair, spell(names, pair))).collect();
    ranked.sort_by_key(|&(pair, _)| {
        let is_spelled = name.spelling(pair).is_some_and(|source| origin.covers(source));
        (!name.parsed.text()[pair].contains(HOLE), uses.get(&name.render(pair)), is_spelled)
    });
    let head = library + &spell(names, Span::new(start, pairs[0].start));
    let mut room = LONGEST.saturating_sub(head.chars().count() + 1);
    let mut kept = Vec::new();
    for (pair, text) in ranked {
        if let Some(left) = room.checked_sub(text.chars().count() + 1) {
            room = left;
            kept.push((pair, text + ","));
        }
    }
    kept.sort();
    Some(head + &String::from_iter(kept.into_iter().map(|(_, text)| text)) + "…")
}

/// The `range` of the name that `names` are as it is written, with values in the place of holes.
fn spell(names: &[&Template], range: Span) -> String {
    let name = names[0].as_written();
    let (mut text, mut at) = (String::new(), range.start);
    for part in name.parsed.parts().iter().filter(|part| range.covers(part.span)) {
        text += &name.render(Span::new(at, part.span.start));
        text += &brief(&values_at(names, *part)).unwrap_or_else(|| name.render(part.span));
        at = part.span.end;
    }
    text + &name.render(Span::new(at, range.end))
}

/// `a|b`, or `10…1000000` for more than two.
fn brief(values: &[String]) -> Option<String> {
    match values {
        [] => None,
        [first, _, .., last] => Some(format!("{first}…{last}")),
        _ => Some(values.join("|")),
    }
}
