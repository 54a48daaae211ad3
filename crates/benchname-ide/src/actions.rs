//! Quick fixes, and the other edits that are offered at a name.

use benchname_grammar::Span;
use benchname_lint::{Finding, Fix, Package, suppress, verify};
use benchname_source::{Change, Edit};

use crate::bulk_edit::{BulkEdit, Reach};
use crate::parameter_move::ParameterMove;
use crate::view::View;

const ORDER_RULE: &str = "inconsistent-parameter-order";

/// The rules whose fix is also offered for the whole file and the whole package.
const BULK_RULES: [&str; 2] = ["inconsistent-parameter-name", ORDER_RULE];

/// What an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// It fixes a finding.
    Fix,
    /// It changes a name that may be correct already.
    Rewrite,
    /// It makes every safe fix in the file.
    FixAll,
}

/// An entry in the editor's menu of code actions.
pub struct Action {
    /// What it does, as a command.
    pub title: String,
    /// What it is for.
    pub kind: ActionKind,
    /// The finding that it fixes.
    pub finding: Option<Finding>,
    /// Whether it is the only plausible fix.
    pub is_preferred: bool,
    /// Its edits.
    pub work: Work,
}

/// The edits of an action.
#[derive(PartialEq)]
pub enum Work {
    /// Verified edits of this file.
    Edits(Vec<Edit>),
    /// Edits that have yet to be computed.
    Bulk(BulkEdit),
}

impl Action {
    fn new(title: String, kind: ActionKind, work: Work) -> Self {
        Self { title, kind, finding: None, is_preferred: false, work }
    }
}

/// The actions of the `wanted` kinds at `selection`, and for the findings at the `marked` spans.
pub fn actions(view: View, selection: Span, marked: &[Span], wanted: &[ActionKind]) -> Vec<Action> {
    let package = view.loaded.package();
    let all = package.check(view.index, view.settings());
    let is_selected = |finding: &&Finding| {
        finding.span.adjoins(selection)
            || marked.contains(&finding.span)
            || finding.name.is_some_and(|name| view.names()[name].extent().adjoins(selection))
    };
    let mut findings: Vec<_> = all.iter().filter(is_selected).cloned().collect();
    findings.sort_by_key(|it| (!it.span.adjoins(selection), std::cmp::Reverse(it.severity)));

    let mut actions = Vec::new();
    if wanted.contains(&ActionKind::Fix) {
        let offered = package.fixes(view.index, view.settings(), &findings);
        let offered: Vec<_> = findings.iter().zip(offered).collect();
        for (finding, fixes) in &offered {
            actions.extend(fixes.iter().map(|fix| quick_fix(finding, fix.clone())));
        }
        let mut titles = Vec::new();
        for (finding, fixes) in &offered {
            let first = fixes.first().filter(|_| BULK_RULES.contains(&finding.rule.name));
            if let Some(fix) = first.filter(|fix| !titles.contains(&&fix.title)) {
                titles.push(&fix.title);
                actions.extend(bulk_fixes(view, &package, finding, &fix.title));
            }
        }
    }
    if wanted.contains(&ActionKind::Rewrite) {
        let moves = [true, false].map(|is_left| moves(view, selection.start, is_left));
        let (in_name, in_package): (Vec<_>, Vec<_>) = moves.into_iter().flatten().unzip();
        actions.extend(in_name.into_iter().chain(in_package.into_iter().flatten()));
    }
    if wanted.contains(&ActionKind::Fix) {
        let (suppressed, proposed): (Vec<_>, Vec<_>) = findings
            .iter()
            .filter_map(|finding| Some((finding, suppress(view.document(), finding)?)))
            .unzip();
        let verified =
            suppressed.into_iter().zip(verify(view.document(), &Vec::from_iter(&proposed)));
        let mut comments: Vec<_> =
            verified.filter_map(|(finding, fix)| Some(quick_fix(finding, fix?))).collect();
        comments.dedup_by(|a, b| a.work == b.work);
        actions.extend(comments);
    }
    // Fix-all is offered only at a finding, unless the client asks for it alone, as on save.
    let wants_fix_all = wanted == [ActionKind::FixAll]
        || (wanted.contains(&ActionKind::FixAll) && !findings.is_empty());
    if wants_fix_all && has_safe_fix(view, &package, all) {
        let title = "Make every safe fix to the benchmark names of this file".to_owned();
        actions.push(Action::new(title, ActionKind::FixAll, Work::Bulk(BulkEdit::FixAll)));
    }
    actions
}

fn quick_fix(finding: &Finding, fix: Fix) -> Action {
    Action {
        finding: Some(finding.clone()),
        is_preferred: fix.safe,
        ..Action::new(fix.title, ActionKind::Fix, Work::Edits(fix.edits))
    }
}

/// True if fix-all would try a fix of `finding`.
fn is_for_fix_all(view: View, finding: &Finding) -> bool {
    view.settings().acts_on(finding.severity) && finding.fixes.iter().any(|fix| fix.safe)
}

fn has_safe_fix(view: View, package: &Package, mut findings: Vec<Finding>) -> bool {
    findings.retain(|finding| is_for_fix_all(view, finding));
    // The first one nearly always holds, and then the others need not be vetted.
    let (first, others) = findings.split_at(findings.len().min(1));
    let mut offered = [first, others]
        .into_iter()
        .flat_map(|batch| package.fixes(view.index, view.settings(), batch));
    offered.any(|fixes| fixes.iter().any(|fix| fix.safe))
}

/// The fix with this title for the file and for the package, where those have more to fix.
fn bulk_fixes(view: View, package: &Package, finding: &Finding, title: &str) -> Vec<Action> {
    let rule = finding.rule.name;
    let offered = [(Reach::File, "file"), (Reach::Package, "package")].map(|(reach, word)| {
        let edit = BulkEdit::Fix { rule: rule.to_owned(), title: title.to_owned(), reach };
        let reaches_further = match reach {
            Reach::File => edit.proposed_fixes(view, package).len() > 1,
            Reach::Package => {
                view.siblings().any(|it| !edit.proposed_fixes(it, package).is_empty())
            }
        };
        reaches_further.then(|| Action {
            finding: Some(finding.clone()),
            ..Action::new(format!("{title} in this {word}"), ActionKind::Fix, Work::Bulk(edit))
        })
    });
    offered.into_iter().flatten().collect()
}

/// The move of the parameter at `offset` in its name, and in the package if more names can follow.
fn moves(view: View, offset: usize, is_left: bool) -> Option<(Action, Option<Action>)> {
    let (steps, changes): (Vec<_>, Vec<_>) = view
        .names_at(offset)
        .filter_map(|(index, name)| {
            let (step, revision) = ParameterMove::at(name, offset, is_left)?;
            Some((step, (index, Change::from(revision))))
        })
        .unzip();
    let (step, moved) = (steps.first()?, changes.iter().map(|it| it.0).collect::<Vec<_>>());
    let (edits, is_safe) = view.edits(changes)?;

    // The move back is as safe as the move, so it need not be verified.
    let is_undone = is_safe
        && view.findings_after(&edits).iter().any(|finding| {
            finding.rule.name == ORDER_RULE
                && finding.name.is_some_and(|name| moved.contains(&name))
                && is_for_fix_all(view, finding)
        });
    let title = |reach: &str, is_undone: bool| {
        let warning = if is_undone { " (fix-on-save would move it back)" } else { "" };
        format!("{}{reach}{warning}", step.title())
    };

    let can_follow = |file: View| {
        let mut names = file.names().iter().enumerate();
        names.any(|(index, name)| {
            !(file.index == view.index && moved.contains(&index)) && step.repeat_in(name).is_some()
        })
    };
    let in_package = view.package().any(can_follow).then(|| {
        // After it all names agree, so only `parameters.order` can ask for the move back.
        let title = title(" in this package", is_undone && step.is_against(&view.settings().order));
        Action::new(title, ActionKind::Rewrite, Work::Bulk(BulkEdit::Move(step.clone())))
    });
    Some((Action::new(title("", is_undone), ActionKind::Rewrite, Work::Edits(edits)), in_package))
}
