//! Fixes, and the other edits that a name offers.

use benchname_grammar::Span;
use benchname_lint::{Finding, ProposedFix, fixes, suppress};
use benchname_source::{Change, Edit, Revision, difference};

use crate::{Edits, View};

/// The rules whose fix is also offered for the whole file and the whole package.
const SWEEPING: [&str; 2] = ["inconsistent-parameter-name", "inconsistent-parameter-order"];

/// What an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// It ends a finding.
    Fix,
    /// It changes a name that may be right already.
    Rewrite,
    /// It makes every safe fix in the file.
    FixAll,
}

/// Verified edits, with a title.
pub struct Action {
    /// What it does, as a command.
    pub title: String,
    /// What it is for.
    pub kind: ActionKind,
    /// The finding that it ends.
    pub finding: Option<Finding>,
    /// Whether it is the only plausible fix.
    pub is_preferred: bool,
    /// The edits.
    pub edits: Edits,
}

/// The actions of the `wanted` kinds at `selection`, and for the findings at the `marked` spans.
pub fn actions(view: View, selection: Span, marked: &[Span], wanted: &[ActionKind]) -> Vec<Action> {
    let touches = |span: Span| span.start <= selection.end && selection.start <= span.end;
    let mut findings = view.loaded.package().check(view.index, view.settings());
    findings.retain(|it| {
        touches(it.span)
            || marked.contains(&it.span)
            || it.name.is_some_and(|name| touches(view.names()[name].extent()))
    });
    findings.sort_by_key(|it| (!touches(it.span), std::cmp::Reverse(it.severity)));

    let mut actions = Vec::new();
    if wanted.contains(&ActionKind::Fix) {
        actions.extend(quick_fixes(view, &findings, |finding| finding.fixes.clone()));
        let mut sweeps: Vec<Action> = Vec::new();
        for finding in findings.iter().filter(|it| SWEEPING.contains(&it.rule.name)) {
            let same =
                |it: &Action| it.finding.as_ref().is_some_and(|it| it.message == finding.message);
            if !sweeps.iter().any(same) {
                sweeps.extend(sweep(view, finding));
            }
        }
        actions.extend(sweeps);
    }
    if wanted.contains(&ActionKind::Rewrite) {
        let moves = [true, false].map(|is_left| move_parameter(view, selection.start, is_left));
        actions.extend(moves.into_iter().flatten());
    }
    if wanted.contains(&ActionKind::Fix) {
        let comment = |finding: &Finding| suppress(view.document(), finding).into_iter().collect();
        let mut comments = quick_fixes(view, &findings, comment);
        comments.dedup_by(|a, b| a.edits == b.edits);
        actions.extend(comments);
    }
    // Unless it is asked for by itself, this one too shows up only at a name.
    if wanted == [ActionKind::FixAll]
        || (wanted.contains(&ActionKind::FixAll) && !findings.is_empty())
    {
        actions.extend(fix_all(view));
    }
    actions
}

fn quick_fixes(
    view: View,
    findings: &[Finding],
    propose: impl Fn(&Finding) -> Vec<ProposedFix>,
) -> Vec<Action> {
    let proposals =
        findings.iter().flat_map(|it| propose(it).into_iter().map(move |proposal| (it, proposal)));
    let proposals: Vec<_> = proposals.collect();
    let verified = fixes(view.document(), &proposals.iter().map(|it| &it.1).collect::<Vec<_>>());
    let offered = proposals.iter().zip(verified).filter_map(|(&(finding, _), fix)| {
        fix.map(|fix| Action {
            title: fix.title,
            kind: ActionKind::Fix,
            finding: Some(finding.clone()),
            is_preferred: fix.safe,
            edits: vec![(view.index, fix.edits)],
        })
    });
    offered.collect()
}

/// The fix of `finding` wherever the file has that mistake, and wherever the package has.
fn sweep(view: View, finding: &Finding) -> Vec<Action> {
    let Some(title) = finding.fixes.first().map(|it| &it.title) else { return Vec::new() };
    let package = view.loaded.package();
    let of_file = |file: View| {
        let findings = package.check(file.index, file.settings()).into_iter();
        let alike = findings.filter(|it| it.rule.name == finding.rule.name).flat_map(|it| it.fixes);
        let mut alike: Vec<_> = alike.filter(|it| it.title == *title).collect();
        let mut verified = fixes(file.document(), &alike.iter().collect::<Vec<_>>()).into_iter();
        alike.retain(|_| verified.next().flatten().is_some());
        let count = Some(alike.len()).filter(|&count| count > 0)?;
        let (edits, _) = file.edits(alike.into_iter().flat_map(|it| it.changes).collect())?;
        Some((count, (file.index, edits)))
    };
    let (counts, edits): (Vec<_>, Edits) = view.package().filter_map(of_file).unzip();
    let action = |reach: &str, edits| Action {
        title: format!("{title} in this {reach}"),
        kind: ActionKind::Fix,
        finding: Some(finding.clone()),
        is_preferred: false,
        edits,
    };
    let own = edits.iter().position(|it| it.0 == view.index);
    let in_file =
        own.filter(|&at| counts[at] > 1).map(|at| action("file", vec![edits[at].clone()]));
    let in_package = (edits.len() > usize::from(own.is_some())).then(|| action("package", edits));
    in_file.into_iter().chain(in_package).collect()
}

fn move_parameter(view: View, offset: usize, is_left: bool) -> Option<Action> {
    let mut word = None;
    let changes = view.names_at(offset).filter_map(|(index, name)| {
        let (at, pairs) = (name.offset_at(offset)?, name.parsed.pairs().collect::<Vec<_>>());
        let own = pairs.iter().position(|pair| pair.span.touches(at))?;
        let other = pairs.get(if is_left { own.checked_sub(1)? } else { own + 1 })?;
        word.get_or_insert_with(|| name.render(pairs[own].word));
        let (a, b) = (pairs[own].span, other.span);
        Some((index, Change::from(Revision::default().permute(&[a, b], &[b, a]))))
    });
    let (edits, _) = view.edits(changes.collect())?;
    Some(Action {
        title: format!("Move `{}` {}", word?, if is_left { "left" } else { "right" }),
        kind: ActionKind::Rewrite,
        finding: None,
        is_preferred: false,
        edits: vec![(view.index, edits)],
    })
}

fn fix_all(view: View) -> Option<Action> {
    let (files, _) = view.loaded.fixed(&[view.index], false, &|_, findings| findings);
    let edits: Vec<Edit> = difference(view.document().text(), files[view.index].document.text());
    (!edits.is_empty()).then(|| Action {
        title: "Make every safe fix to the benchmark names of this file".to_owned(),
        kind: ActionKind::FixAll,
        finding: None,
        is_preferred: false,
        edits: vec![(view.index, edits)],
    })
}
