//! Whether the base of a name is this package.

use benchname_grammar::package::squash;
use benchname_grammar::vocabulary::NATIVE;
use benchname_grammar::{HOLE, Language, Role, Span};

use super::claims::{Claim, Dispute, Witness};
use super::readings::{is_named_for, is_of_stdlib, own_functions};
use super::verdict::{BaseCause, Mistake, Verdict};
use crate::witnesses::{Description, Shown};
use crate::words::spelling::is_typo;

/// No package has a longer name.
const LONGEST_BASE: usize = 256;
const SEPARATORS: [char; 3] = ['-', '_', '/'];

pub(super) fn judge<'p>(own: &Description<'_, 'p>) -> Option<Verdict<'p>> {
    let (base, range) = own.subject()?;
    let span = own.name.locate(range);
    if let Some(first) = doubled(own, range) {
        return Some(Mistake::DoubledBase(first).at(span));
    }
    let folder = own.package.folder_name()?;
    if base.contains(HOLE) || base.len() > LONGEST_BASE || own.name.is_package(range) {
        return None;
    }
    let prefixes = prefixes(own, base);
    let in_path = cause_in_path(own, base, folder, &prefixes);
    let (is_wrong_in_path, mut claims) = (in_path.is_some(), Vec::new());
    let (cause, right) =
        in_path.unwrap_or_else(|| (BaseCause::NotTimed, with_longest(&prefixes, base, folder)));
    if let Some((other, call)) = other_package(own, folder) {
        let is_base =
            squash(base).ends_with(&squash(other)) && !squash(base).contains(&squash(folder));
        claims.push(Claim::of_code(Some(if is_base { base } else { other }), call));
        let is_right = !is_wrong_in_path && !is_base;
        claims.push(Claim::new(Witness::Path, Some(if is_right { base } else { &right })));
    } else if let Some(call) = contradicting_call(own, base, folder) {
        claims.push(Claim::of_code(Some(&right), call));
        claims.push(Claim::new(Witness::Path, Some(&right)));
    } else if is_wrong_in_path {
        claims.push(Claim::new(Witness::Path, Some(&right)));
    }
    Some(Mistake::Base(Dispute::weigh(Some(base), range, claims)?, cause).at(span))
}

/// The timed call of this package's function, if nothing that is timed is named for `base`.
fn contradicting_call(own: &Description, base: &str, folder: &str) -> Option<Span> {
    let (_, call) = own_functions(own).next()?;
    let mut others = own.code.c_functions().filter(|(name, _)| !is_named_for(name, folder));
    let is_right =
        squash(base).contains(&squash(folder)) || others.any(|(name, _)| is_named_for(name, base));
    (!is_right).then_some(call)
}

/// The other package whose function is the only one of stdlib that timed C code calls. A name with
/// a facet may be that of a comparison, and so may a plain C file beside one in `c/native`.
fn other_package<'p>(own: &Description<'_, 'p>, folder: &str) -> Option<Shown<'p>> {
    if own_functions(own).next().is_some() || own.facets().any(|(facet, _)| facet != NATIVE) {
        return None;
    }
    let mut calls = own.code.c_functions().filter(|(function, _)| is_of_stdlib(function));
    let (Some((function, span)), None) = (calls.next(), calls.next()) else { return None };
    let other = package_of(own, function, folder)?;
    let mut files = own.package.files.iter();
    let is_comparison = !own.path.is_native && files.any(|f| f.is(Language::C) && f.is_native());
    (!is_comparison).then_some((other, span))
}

/// The sibling that a function is named for, or the header if this package's is not included.
fn package_of<'p>(own: &Description<'_, 'p>, function: &'p str, folder: &str) -> Option<&'p str> {
    let headers = own.code.loads().iter().filter_map(|header| {
        header.path.strip_prefix("stdlib/")?.strip_suffix(".h")?.rsplit('/').next()
    });
    let has_own_header = headers.clone().any(|header| squash(header) == squash(folder));
    let function = function.strip_suffix("_ndarray").unwrap_or(function);
    let mut tails = function.match_indices('_').map(|(at, _)| &function[at + 1..]);
    tails.find(|tail| {
        own.package.surroundings.has_sibling(&tail.replace('_', "-"))
            || (!has_own_header && headers.clone().any(|header| header == *tail))
    })
}

/// Each way to read `base` as parent folders and a name: where that name starts, and the folders
/// with their misspellings corrected.
fn prefixes(own: &Description, base: &str) -> Vec<(usize, String)> {
    let above = own.package.surroundings.folder().into_iter().flat_map(|f| f.ancestors().skip(1));
    let names = above.filter_map(|folder| folder.file_name()?.to_str());
    let parents: Vec<_> =
        names.take_while(|&name| name != "node_modules").flat_map(|name| name.split('-')).collect();
    let (mut prefixes, mut corrected) = (vec![(0, String::new())], String::new());
    for (end, separator) in base.match_indices(SEPARATORS) {
        let word = &base[prefixes[prefixes.len() - 1].0..end];
        // `dist` stands for `dists`, and `stdlib` for `@stdlib`.
        if parents.iter().any(|p| p.trim_matches(['@', 's']) == word.trim_matches(['@', 's'])) {
            corrected += word;
        } else if let Some(parent) = parents.iter().find(|parent| is_typo(word, parent)) {
            corrected += parent;
        } else {
            break;
        }
        corrected += separator;
        prefixes.push((end + 1, corrected.clone()));
    }
    prefixes
}

/// The name of `folder` after the longest of `prefixes`. C spells `is-nan` as `is_nan`.
fn with_longest(prefixes: &[(usize, String)], base: &str, folder: &str) -> String {
    let prefix = prefixes.last().map_or("", |(_, prefix)| prefix);
    let name = if base.contains('_') { folder.replace('-', "_") } else { folder.to_owned() };
    format!("{prefix}{name}")
}

/// What the path alone shows to be wrong with `base`, and the base that is meant.
fn cause_in_path(
    own: &Description,
    base: &str,
    folder: &str,
    prefixes: &[(usize, String)],
) -> Option<(BaseCause, String)> {
    if let Some((start, prefix)) =
        prefixes.iter().find(|(at, _)| squash(&base[*at..]) == squash(folder))
    {
        let right = format!("{prefix}{}", &base[*start..]);
        return (right != base).then_some((BaseCause::Misspelling, right));
    }
    let parent = own.package.surroundings.folder()?.parent()?.file_name().unwrap_or_default();
    // A base that is part of this package's name may be what another library calls it.
    let (words, path) = (base.replace('_', "-"), format!("{}-{folder}", parent.display()));
    if folder.contains(&words) || (path.contains(&words) && prefixes.len() == 1) {
        return None;
    }
    for (at, (start, _)) in prefixes.iter().enumerate() {
        let name = base[*start..].replace('_', "-");
        let is_folder_name = !name.is_empty() && !name.contains(['/', '\\', '.']);
        let cause = if name == "TODO" {
            BaseCause::Placeholder
        } else if is_folder_name && own.package.surroundings.has_sibling(&name) {
            BaseCause::Sibling
        } else if is_typo(&name, folder)
            && !is_variant(&name, folder)
            // A function of that name, which a library may have, would be used in the file.
            && own.file.document.count_word(&base[*start..]) <= 1
        {
            BaseCause::Misspelling
        } else {
            continue;
        };
        return Some((cause, with_longest(&prefixes[..=at], base, folder)));
    }
    None
}

/// Whether two names differ only at their ends, as `ellipe` and `ellipk`, or `gamma` and `gammaf`.
fn is_variant(a: &str, b: &str) -> bool {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    same + 1 >= a.chars().count().max(b.chars().count()) || b.contains(a)
}

/// The first half of the `base`, if each half is the package's name.
fn doubled(own: &Description, base: Span) -> Option<Span> {
    let middle = base.start + base.len() / 2;
    let halves = [Span::new(base.start, middle), Span::new(middle, base.end)];
    halves.into_iter().all(|half| own.name.stands_for_package(half)).then_some(halves[0])
}

/// The verdict on a name in which a lost or wrong delimiter has made a word part of the base.
pub(super) fn lost_delimiter<'p>(own: &Description<'_, 'p>) -> Option<Verdict<'p>> {
    let (base, range) = own.subject().filter(|&(_, range)| !own.name.is_package(range))?;
    let folder = own.package.folder_name()?;
    let spellings = [folder.to_owned(), folder.replace('-', "_")];
    let after =
        |end: usize| Some(base.get(end..)?.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let library = own.settings.libraries.iter().find(|library| {
        base.starts_with(*library) && spellings.iter().any(|own| after(library.len()) == Some(own))
    });
    let (end, delimiter) = match library {
        Some(library) => (library.len(), "::"),
        None => {
            let mut operands = own.name.operands().filter(|operand| operand.start == range.start);
            let package = operands.find(|&operand| own.name.stands_for_package(operand));
            let written = spellings.iter().find(|own| base.starts_with(*own)).map(String::len);
            let end = package.map(Span::len).or(written)?;
            (end, delimiter_before(own, after(end).filter(|word| !word.is_empty())?)?)
        }
    };
    let word = after(end)?;
    let gap = Span::new(range.start + end, range.end - word.len());
    let mistake = Mistake::LostDelimiter { gap, delimiter, word };
    Some(mistake.at(own.name.locate(range)))
}

/// The delimiter for `word`, if the package knows it as a method or a facet.
fn delimiter_before(own: &Description, word: &str) -> Option<&'static str> {
    let cases = own.cases();
    if cases.has(Role::Method, word)
        || own.code.times(word)
        || (word.len() > 2 && own.package.exports(word))
    {
        return Some(":");
    }
    (word == NATIVE || cases.has(Role::Facet, word)).then_some("::")
}
