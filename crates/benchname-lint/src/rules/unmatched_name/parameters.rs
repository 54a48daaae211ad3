//! A name has no counterpart, most often because it lacks a parameter.

use benchname_grammar::{Language, Role};
use benchname_source::{Change, Edit, apply};

use crate::cases::NameId;
use crate::context::Context;
use crate::reshape::Reshape;
use crate::rule::Severity;
use crate::spelling::only;

pub(super) fn check(cx: &mut Context) -> Option<()> {
    let (package, cases, own_file) = (cx.package, cx.package.cases(cx.settings), cx.id.0);
    let (own, twin) = (cases.words(cx.id)?, cx.description.place.twin);
    if (cx.file.is(Language::JavaScript) && twin.is_none())
        || cases.with_same_words(cx.id).any(|(file, _)| package.is_model(file, own_file))
    {
        return None;
    }
    // The names that this one may be meant to match, since no other name of its file does.
    let is_unmatched = |id: &NameId| {
        package.is_model(id.0, own_file)
            && cases.with_same_words(*id).all(|(file, _)| file != own_file)
    };
    let unmatched: Vec<_> = package.names().map(|(id, _)| id).filter(is_unmatched).collect();
    let missing = |id: NameId| {
        let theirs = cases.words(id)?;
        let missing: Vec<_> = theirs.iter().filter(|word| !own.contains(word)).collect();
        let has_own_words = missing.len() + own.len() == theirs.len();
        (has_own_words && missing.iter().all(|word| word.role == Role::Parameter))
            .then_some((id, missing))
    };
    let fuller: Vec<_> = unmatched.iter().filter_map(|&id| missing(id)).collect();
    // Outside JavaScript, a name without any parameter is just another case.
    let is_reported =
        twin.is_some() || (!fuller.is_empty() && !cx.description.parameters.is_empty());
    let is_in_doubt = |&id: &NameId| cases.words(id).is_none() || cx.is_explained(id);
    let is_empty = |file: usize| package.files[file].names().is_empty();
    let has_slip =
        || !package.slips(cx.id, cx.settings, |file| package.is_model(file, own_file)).is_empty();
    if !is_reported
        || twin.is_some_and(is_empty)
        || cx.is_explained(cx.id)
        || unmatched.iter().any(is_in_doubt)
        || has_slip()
        || package.copy_of(cx.id).is_some()
    {
        return None;
    }
    let Some((other, missing)) = fuller.first() else {
        let (place, related) = cx.point_to((twin?, 0), "the names of the twin");
        let file = place.split_once(" of ").map_or("its twin", |(_, file)| file);
        let message = format!(
            "{file} has no such name without `native`, so this result has nothing to line up with; use one of its names, or add this case to it"
        );
        cx.report(cx.name.whole(), message).relate([related]);
        return Some(());
    };
    let missing =
        missing.iter().map(|word| format!("`{}`", word.text)).collect::<Vec<_>>().join(" and ");
    let (place, related) = cx.point_to(*other, "its counterpart");
    let change =
        twin.and(counterpart(cx, fuller.iter().map(|(id, _)| *id))).and_then(|id| copied(cx, id));
    let finding = cx
        .report(
            cx.name.whole(),
            format!("{place} also has {missing}, so their results don't line up; add {missing}"),
        )
        .relate([related]);
    if let Some(change) = change {
        finding.unsafe_fix(format!("Add {missing}, as the twin has it"), change);
    }
    if twin.is_none() {
        finding.severity = Severity::Hint;
    }
    Some(())
}

/// The one of `candidates` that has this name's values and times the same calls.
fn counterpart(cx: &Context, candidates: impl Iterator<Item = NameId>) -> Option<NameId> {
    let timed = |id: NameId| {
        let span = cx.package.describe(id).code.timed().map(|timed| timed.function.span);
        span.map(|span| {
            cx.package.files[id.0].document.text()[span].split_whitespace().collect::<String>()
        })
    };
    let has_values = |id: &NameId| {
        let theirs = cx.package.describe(*id);
        cx.description.parameters.iter().all(|own| {
            theirs
                .parameter(own.name)
                .is_some_and(|theirs| theirs.fixed_value() == own.fixed_value())
        })
    };
    let candidates: Vec<_> = candidates.filter(has_values).collect();
    only(candidates.iter().copied())
        .or_else(|| only(candidates.into_iter().filter(|&id| timed(id) == timed(cx.id))))
}

/// The change that puts the code of the name `other` here, with the facet `native`.
fn copied(cx: &Context, other: NameId) -> Option<Change> {
    let (document, name) = (&cx.package.files[other.0].document, cx.package.name(other));
    let native = Reshape::new(&name.parsed).add_first_facet("native");
    let edits = document.plan(&[&[(other.1, native.into())]]).pop()??.edits;
    let is_inside = edits.iter().all(|edit| name.expression.covers(edit.span));
    let code = apply(&document.text()[..name.expression.end], Some(&edits).filter(|_| is_inside)?);
    let code = &code[name.expression.start..];
    // The analysis takes an undeclared `format` for stdlib's, but Node does not.
    let has_format = !code.contains("format") || cx.file.document.count_word("format") > 0;
    has_format.then(|| Change::of_holes(vec![Edit::new(cx.name.expression, code)]))
}
