//! A lost or wrong delimiter has made another word part of the base.

use benchname_grammar::{Role, Span};
use benchname_source::Revision;

use crate::context::Context;

pub(super) fn check(cx: &mut Context) -> Option<()> {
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
    let gap = Span::new(range.start + start, range.end - word.len());
    let message = format!(
        "`{word}` has become part of the base, so the name lines up with no other; write `{delimiter}` before it"
    );
    cx.report(range, message)
        .unsafe_fix(format!("Write `{delimiter}`"), Revision::default().replace(gap, delimiter));
    Some(())
}
