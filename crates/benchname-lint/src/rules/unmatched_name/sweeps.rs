//! A name and its counterparts sweep over different values.

use benchname_grammar::Role;
use benchname_source::{Change, Edit};

use crate::cases::{NameId, Word};
use crate::context::Context;
use crate::description::Parameter;
use crate::finding::ProposedFix;
use crate::rules::wrong_argument::sizes::squared;

type Sweep<'c, 'p> = (&'c Parameter<'p>, Vec<f64>);

pub(super) fn check(cx: &mut Context) -> Option<()> {
    let package = cx.package;
    let peers = Some(peers(cx)).filter(|peers| !peers.is_empty())?;
    let own = cx.description.sweep()?;
    let swept: Vec<_> =
        peers.into_iter().filter_map(|id| Some((id, package.describe(id).sweep()?))).collect();
    if swept.iter().any(|(_, theirs)| agree(&own, theirs)) {
        return None;
    }
    // Of two names that disagree, the one that follows the other is wrong, unless a third backs it.
    let (other, theirs) = swept.iter().find(|(id, theirs)| {
        let is_model =
            package.is_model(id.0, cx.id.0) || package.place(cx.id.0).strided == Some(id.0);
        let is_backed =
            || swept.iter().any(|(third, sweep)| third.0 != id.0 && agree(theirs, sweep));
        (is_model || is_backed()) && !cx.is_explained(*id)
    })?;
    if cx.is_explained(cx.id) {
        return None;
    }
    let start = |(parameter, values): &Sweep| {
        format!("`{}` over {}, {}, …", parameter.name, values[0], values[1])
    };
    let (place, related) = cx.point_to(*other, "its counterpart");
    let message = format!(
        "{place} sweeps {} and this sweeps {}, so their results don't line up; print the same quantity in both",
        start(theirs),
        start(&own)
    );
    let fixes = fixes(cx, *other);
    let span = match own.0.argument.filter(|_| own.0.name == theirs.0.name) {
        Some((argument, _)) => argument,
        None => cx.name.locate(own.0.word),
    };
    cx.report_at(span, message).relate([related]).fixes.extend(fixes);
    Some(())
}

/// The names that must sweep as this one does: those with its words in related files, and those of
/// its `.ndarray` sibling that have its facets and as many parameters.
fn peers(cx: &Context) -> Vec<NameId> {
    let (package, cases, own) = (cx.package, cx.package.cases(cx.settings), cx.id.0);
    if cx.name.expansions.len() < 2 {
        return Vec::new();
    }
    let outline = |id| {
        let words = cases
            .words(id)?
            .iter()
            .filter(|word| (word.role, word.text) != (Role::Method, "ndarray"));
        let is_size =
            |word: &Word| word.role == Role::Parameter && ["len", "size", "N"].contains(&word.text);
        let (sizes, others): (Vec<&Word>, Vec<_>) = words.partition(|word| is_size(word));
        Some((sizes.len(), others))
    };
    let has_method = |id| package.name(id).parsed.word(Role::Method).is_some();
    let is_sibling = |&file: &usize| {
        package.place(own).strided == Some(file) || package.place(file).strided == Some(own)
    };
    let siblings = (0..package.files.len())
        .filter(is_sibling)
        .flat_map(|file| (0..package.files[file].names().len()).map(move |index| (file, index)));
    let siblings = siblings.filter(|&id| {
        has_method(id) != has_method(cx.id)
            && outline(id).is_some_and(|theirs| Some(theirs) == outline(cx.id))
    });
    cases
        .with_same_words(cx.id)
        .filter(|&(file, _)| package.are_related(file, own))
        .chain(siblings)
        .collect()
}

/// True if both have one parameter, and more than half of the shorter sweep is in the other.
fn agree((a, a_values): &Sweep, (b, b_values): &Sweep) -> bool {
    let is_shared =
        |value: &&f64| b_values.binary_search_by(|other| other.total_cmp(value)).is_ok();
    a.name == b.name
        && 2 * a_values.iter().filter(is_shared).count() > a_values.len().min(b_values.len())
}

/// Fixes that give this name the parameter of `other`, and an argument that may have its values.
pub(super) fn fixes(cx: &Context, other: NameId) -> Vec<ProposedFix> {
    let sweeps = cx.description.sweep().zip(cx.package.describe(other).sweep());
    let Some(((own, own_values), (theirs, values))) = sweeps else { return Vec::new() };
    let Some(((argument, code), word)) = own.argument.zip(cx.name.spelling(own.word)) else {
        return Vec::new();
    };
    let is_square =
        values.contains(&(own_values[0] * own_values[0])) && !values.contains(&own_values[0]);
    let mut expressions = Vec::from_iter(theirs.argument.map(|(_, code)| code.to_owned()));
    expressions.extend(is_square.then(|| squared(code)));
    expressions.dedup();
    expressions.retain(|expression| expression != code);
    let renamed = (own.name != theirs.name).then(|| Edit::new(word, theirs.name));
    let fix = |expression: String| {
        let title = format!("Write `{}` with `{expression}`", theirs.name);
        let edits = renamed.clone().into_iter().chain([Edit::new(argument, expression)]);
        ProposedFix::new(title, false, vec![(cx.id.1, Change::of_holes(edits.collect()))])
    };
    let is_alike = own_values.iter().all(|value| values.contains(value));
    expressions.into_iter().filter(|_| !is_alike).map(fix).collect()
}
