//! What hovers and hints show of a name: its values, and its part after the package's name.

use benchname_grammar::{HOLE, Part, Role};
use benchname_source::Template;
use rustc_hash::FxHashSet;

use crate::view::View;

/// The distinct values of one word of a name as it is written. `names` are those that it stands
/// for. Empty if the word is written out, or if nothing is known of any value.
pub(crate) fn values_at(names: &[&Template], part: Part) -> Vec<String> {
    let written = names[0].as_written();
    if !written.parsed.text()[part.span].contains(HOLE) {
        return Vec::new();
    }
    let parts = written.parsed.parts();
    let pair = written.parsed.pairs().find(|pair| pair.value == Some(part.span));
    let mut values: Vec<_> = match pair {
        Some(pair) => {
            let parameter = written.render(pair.word);
            names.iter().flat_map(|name| name.values_of(&parameter)).collect()
        }
        None => {
            let index = parts.iter().position(|other| other.span == part.span).unwrap_or_default();
            let words = names.iter().flat_map(|name| &name.expansions).map(|expansion| {
                let parsed = benchname_grammar::parse(&expansion.text);
                (parsed.parts().len() == parts.len())
                    .then(|| expansion.render(parsed.parts()[index].span))
            });
            // A hole that hides several words has no value of its own.
            words.collect::<Option<_>>().unwrap_or_default()
        }
    };
    let mut seen = FxHashSet::default();
    // A hole is not one more value.
    values.retain(|value| !value.contains('{') && seen.insert(value.clone()));
    values
}

/// `10, 100, … 1000000`.
pub(crate) fn summary(values: &[String]) -> String {
    match values {
        [first, second, _, _, .., last] => format!("{first}, {second}, … {last}"),
        _ => values.join(", "),
    }
}

/// If what `name` measures is its own package: its library as a facet, if it has one, and the offset
/// in the name at which the package's name ends.
pub(crate) fn after_package(view: View, name: &Template) -> Option<(String, usize)> {
    let (library, subject) = match name.parsed.library(&view.settings().libraries) {
        Some((library, subject)) => (format!("::{}", name.render(library)), subject),
        None => (String::new(), name.parsed.word(Role::Base)?.1),
    };
    let word = &name.parsed.text()[subject];
    let folder = view.loaded.package().surroundings.folder().and_then(|path| path.file_name());
    let is_package = name.is_package(subject)
        || (word.chars().eq([HOLE]) && name.holes(subject).all(|(_, hole)| hole.kind.is_package()))
        || folder.is_some_and(|folder| word.rsplit('/').next().is_some_and(|last| folder == last));
    is_package.then_some((library, subject.end))
}
