//! Quick fixes, and the other edits that are offered at a name.

use std::cmp::Reverse;

use benchname_grammar::Span;
use benchname_lint::{Finding, Fix, Package, suppress, verify};
use benchname_source::{Change, Edit, apply};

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

impl Work {
    /// The new text of each file that it changes, with the file's index.
    fn result(&self, view: View) -> Vec<(usize, String)> {
        let edits = match self {
            Self::Edits(edits) => vec![(view.index, edits.clone())],
            Self::Bulk(edit) => edit.compute(view).edits,
        };
        let text_of = |file: usize| view.loaded.files[file].document.text();
        edits.into_iter().map(|(file, edits)| (file, apply(text_of(file), &edits))).collect()
    }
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
    findings.sort_by_key(|found| (!found.span.adjoins(selection), Reverse(found.severity)));

    let mut actions = Vec::new();
    if wanted.contains(&ActionKind::Fix) {
        actions.extend(fixes(view, &package, &findings));
    }
    if wanted.contains(&ActionKind::Rewrite) {
        let moves = new_moves(view, selection.start, &actions);
        actions.extend(moves);
    }
    if wanted.contains(&ActionKind::Fix) {
        actions.extend(suppressions(view, &findings));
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

/// The fixes of `findings`, and then those that can be repeated in the file or the package.
fn fixes(view: View, package: &Package, findings: &[Finding]) -> Vec<Action> {
    let (mut single, mut bulk, mut bulk_titles) = (Vec::new(), Vec::new(), Vec::new());
    let offered = package.fixes(view.index, view.settings(), findings);
    for (finding, fixes) in findings.iter().zip(offered) {
        if let Some(first) = fixes.first()
            && BULK_RULES.contains(&finding.rule.name)
            && !bulk_titles.contains(&first.title)
        {
            bulk_titles.push(first.title.clone());
            bulk.extend(bulk_fixes(view, package, finding, &first.title));
        }
        single.extend(fixes.into_iter().map(|fix| quick_fix(finding, fix)));
    }
    single.append(&mut bulk);
    single
}

/// The comments that turn each of `findings` off.
fn suppressions(view: View, findings: &[Finding]) -> Vec<Action> {
    let (suppressed, proposed): (Vec<_>, Vec<_>) = findings
        .iter()
        .filter_map(|finding| Some((finding, suppress(view.document(), finding)?)))
        .unzip();
    let verified = suppressed.into_iter().zip(verify(view.document(), &Vec::from_iter(&proposed)));
    let mut comments: Vec<_> =
        verified.filter_map(|(finding, fix)| Some(quick_fix(finding, fix?))).collect();
    comments.dedup_by(|a, b| a.work == b.work);
    comments
}

/// The moves of the parameter at `offset`, less those that give the same text as one of `fixes`.
fn new_moves(view: View, offset: usize, fixes: &[Action]) -> Vec<Action> {
    let is_a_fix = |action: &Action| {
        let result = action.work.result(view);
        let is_bulk = |action: &Action| matches!(action.work, Work::Bulk(_));
        fixes.iter().any(|fix| is_bulk(fix) == is_bulk(action) && fix.work.result(view) == result)
    };
    let (mut in_name, mut in_package) = (Vec::new(), Vec::new());
    for (single, bulk) in
        [true, false].into_iter().filter_map(|is_left| moves(view, offset, is_left))
    {
        if is_a_fix(&single) {
            // Only here is it worth the cost of computing the edits of a whole package.
            in_package.extend(bulk.filter(|bulk| !is_a_fix(bulk)));
        } else {
            in_name.push(single);
            in_package.extend(bulk);
        }
    }
    in_name.append(&mut in_package);
    in_name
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
    let mut actions = Vec::new();
    for (reach, word) in [(Reach::File, "file"), (Reach::Package, "package")] {
        let rule = finding.rule.name.to_owned();
        let edit = BulkEdit::Fix { rule, title: title.to_owned(), reach };
        let reaches_further = match reach {
            Reach::File => edit.proposed_fixes(view, package).len() > 1,
            Reach::Package => {
                view.siblings().any(|file| !edit.proposed_fixes(file, package).is_empty())
            }
        };
        if reaches_further {
            let title = format!("{title} in this {word}");
            let action = Action::new(title, ActionKind::Fix, Work::Bulk(edit));
            actions.push(Action { finding: Some(finding.clone()), ..action });
        }
    }
    actions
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
    let (step, moved) =
        (steps.first()?, changes.iter().map(|&(index, _)| index).collect::<Vec<_>>());
    let (edits, is_safe) = view.edits(changes)?;

    // The move back is as safe as the move, so it need not be verified.
    let is_undone = is_safe
        && view.findings_after(&edits).iter().any(|finding| {
            finding.rule.name == ORDER_RULE
                && finding.name.is_some_and(|name| moved.contains(&name))
                && is_for_fix_all(view, finding)
        });
    let in_name =
        Action::new(move_title(step, "", is_undone), ActionKind::Rewrite, Work::Edits(edits));
    if !others_can_follow(view, step, &moved) {
        return Some((in_name, None));
    }
    // After it all names agree, so only `parameters.order` can ask for the move back.
    let is_undone = is_undone && step.is_against(&view.settings().order);
    let title = move_title(step, " in this package", is_undone);
    let work = Work::Bulk(BulkEdit::Move(step.clone()));
    Some((in_name, Some(Action::new(title, ActionKind::Rewrite, work))))
}

fn move_title(step: &ParameterMove, reach: &str, is_undone: bool) -> String {
    let warning = if is_undone { " (fix-on-save would move it back)" } else { "" };
    format!("{}{reach}{warning}", step.title())
}

/// Whether `step` can be repeated in a name of the package other than this file's `moved` ones.
fn others_can_follow(view: View, step: &ParameterMove, moved: &[usize]) -> bool {
    view.package().any(|file| {
        file.names().iter().enumerate().any(|(index, name)| {
            let is_moved = file.index == view.index && moved.contains(&index);
            !is_moved && step.repeat_in(name).is_some()
        })
    })
}
