//! Renames a facet, a method or a parameter in a whole package, or not at all.

use benchname_grammar::{Role, validate};
use benchname_source::{Revision, Template};
use benchname_workspace::{Symbol, symbols};
use rustc_hash::FxHashMap;

use crate::{Edits, View};

/// The edits that give `symbol` the name `new` in every file, or the reason why there are none.
pub fn rename(view: View, symbol: &Symbol, new: &str) -> Result<Edits, String> {
    validate(symbol.role, new).map_err(|error| error.to_string())?;
    let old = &*symbol.word;
    if old == new {
        return Ok(Vec::new());
    }
    if let Some(trouble) = view.loaded.troubles.first() {
        let path = view.loaded.short_path(&trouble.path).display();
        return Err(format!("{path} may have `{old}` too, but {}", trouble.message));
    }
    // For each name as it will be, how it is now.
    let mut results: FxHashMap<String, (&str, View, &Template)> = FxHashMap::default();
    let mut edits = Vec::new();
    for file in view.package() {
        let mut changes = Vec::new();
        for (index, name) in file.names().iter().enumerate() {
            let (text, revision) = (name.parsed.text(), revise(file, name, symbol, new)?);
            let result = revision.spell(text.len(), |range| text[range].to_owned());
            let &mut (other, home, twin) = results.entry(result).or_insert((text, file, name));
            if other != text {
                let (a, b) = (home.place(twin.origin()), file.place(name.origin()));
                return Err(format!("the benchmarks at {a} and {b} would have the same name"));
            }
            changes.extend((revision != Revision::default()).then(|| (index, revision.into())));
        }
        let Some(&(first, _)) = changes.first() else { continue };
        let verified = file.edits(changes.clone());
        if let Some((file_edits, true)) = verified {
            edits.push((file.index, file_edits));
            continue;
        }
        let fails = |it: &&(usize, _)| !file.edits(vec![(*it).clone()]).is_some_and(|it| it.1);
        let culprit = changes.iter().take(64).find(fails).map_or(first, |it| it.0);
        let place = file.place(file.names()[culprit].origin());
        return Err(match verified {
            Some(_) => {
                format!("the name at {place} takes `{old}` from a string that other code reads too")
            }
            None => {
                format!("the name at {place} has `{old}` in a spelling that cannot be rewritten")
            }
        });
    }
    Ok(edits)
}

fn revise(file: View, name: &Template, symbol: &Symbol, new: &str) -> Result<Revision, String> {
    let libraries = &file.settings().libraries;
    let words = symbols(name, libraries);
    let ranges: Vec<_> = words.iter().filter(|it| it.0 == *symbol).map(|it| it.1).collect();
    let is_taken = words.iter().any(|(it, _)| it.role == symbol.role && &*it.word == new);
    if is_taken && !ranges.is_empty() && symbol.role != Role::Method {
        let (place, role) = (file.place(name.origin()), symbol.role.as_str());
        return Err(format!("the name at {place} already has a {role} `{new}`"));
    }
    let library = name.parsed.library(libraries).filter(|_| !libraries.iter().any(|it| it == new));
    Ok(ranges.into_iter().fold(Revision::default(), |revision, range| match library {
        // Only a library may stand in the place of the base.
        Some((library, subject)) if library == range => revision
            .remove(library.hull(benchname_grammar::Span::at(subject.start)))
            .insert(subject.end, vec!["::".into(), new.into()]),
        _ => revision.replace(range, new),
    }))
}
