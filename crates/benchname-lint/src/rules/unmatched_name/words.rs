//! One word differs from that of a counterpart.

use benchname_grammar::{Language, Role};
use rustc_hash::FxHashSet;

use super::sweeps;
use crate::cases::Word;
use crate::context::Context;
use crate::counterparts::{Counterpart, Relation};
use crate::reshape::Reshape;

pub(super) fn check(cx: &mut Context) -> Option<()> {
    let (package, own_file) = (cx.package, cx.id.0);
    (0..package.files.len()).find(|&file| package.are_related(file, own_file))?;
    let slips = package.slips(cx.id, cx.settings, |file| package.are_related(file, own_file));
    let cases = package.cases(cx.settings);
    let (other, own, right) = slips.iter().find_map(|&Counterpart { id, relation }| {
        let Relation::Slip { own, other } = relation else { return None };
        let (follower, model) =
            match (package.is_model(id.0, own_file), columns(cx, own).cmp(&columns(cx, other))) {
                (true, order) if order.is_le() => (cx.id, id),
                (false, order) if order.is_lt() => (id, cx.id),
                _ => return None,
            };
        // A file that also has the matching name has one more case, and no slip.
        let has_match =
            cases.with_same_words(follower).any(|(file, _)| package.is_model(file, follower.0))
                || cases.with_same_words(model).any(|(file, _)| file == follower.0);
        let is_misnomer = |word: Word| {
            word.role == Role::Parameter && package.is_misnomer(word.text, cx.settings)
        };
        let has_side_as_len = |id| {
            let len = package.describe(id).parameter("len");
            len.and_then(|len| len.given).is_some_and(|given| given.is_squared)
        };
        let has_other_finding = || {
            is_misnomer(own)
                || is_misnomer(other)
                || [cx.id, id].into_iter().any(has_side_as_len)
                || cx.is_explained(cx.id)
                || cx.is_explained(id)
        };
        (!has_match && !has_other_finding()).then_some((id, own, other))
    })?;
    let spelled = |word: Word| match word.role {
        Role::Facet => format!("::{}", word.text),
        Role::Method => format!(":{}", word.text),
        _ => word.text.to_owned(),
    };
    let reshape = Reshape::new(cx.parsed);
    let change = match right.role {
        role if role == own.role => reshape.replace(own.range, right.text),
        Role::Method => reshape.into_method(own.range),
        _ => reshape.into_facets(&[own.range]),
    };
    let (place, related) = cx.point_to(other, "its counterpart");
    let (wrong, right) = (spelled(own), spelled(right));
    let with_argument =
        sweeps::fixes(cx, other).into_iter().filter(|_| own.role == Role::Parameter);
    let message = format!(
        "{place} has `{right}` where this has `{wrong}`, so their results don't line up; write `{right}`"
    );
    let finding = cx.report(own.range, message).relate([related]);
    finding.fixes.extend(with_argument);
    finding.unsafe_fix(format!("Write `{right}`"), change);
    Some(())
}

/// How many languages have `word`, with the native add-on as one more.
fn columns(cx: &Context, word: Word) -> usize {
    let cases = cx.package.cases(cx.settings);
    let files = cases.files_with(word.role, word.text).iter().map(|&file| &cx.package.files[file]);
    let columns = files
        .map(|file| (file.document.language(), file.is(Language::JavaScript) && file.is_native()));
    columns.collect::<FxHashSet<_>>().len()
}
