//! Turns proposed fixes into verified edits.

use benchname_source::{Document, Edit, Plan};

use crate::finding::{Finding, ProposedFix};

/// A verified fix: the edited source was analysed again, and prints the intended names.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does, as a command.
    pub title: String,
    /// True if it may be applied without review.
    pub safe: bool,
    /// Sorted, and not overlapping.
    pub edits: Vec<Edit>,
}

fn plans(document: &Document, proposed: &[&ProposedFix]) -> Vec<Option<Plan>> {
    let changes: Vec<_> = proposed.iter().map(|fix| fix.changes.as_slice()).collect();
    let planned = document.plan(&changes).into_iter().zip(proposed);
    let of_comments = |it: &ProposedFix| {
        Plan::neutral(it.comment_edits.clone()).filter(|_| it.changes.is_empty())
    };
    planned.map(|(plan, fix)| plan.or_else(|| of_comments(fix))).collect()
}

/// Verifies each proposed fix. Gives `None` for one that can't be made, or has another effect
/// than the intended one.
pub fn fixes(document: &Document, proposed: &[&ProposedFix]) -> Vec<Option<Fix>> {
    let plans = plans(document, proposed);
    let mut verdicts = document.verify(&plans.iter().flatten().collect::<Vec<_>>()).into_iter();
    let verified = plans.into_iter().zip(proposed).map(|(plan, fix)| {
        let plan = plan.filter(|_| verdicts.next() == Some(true))?;
        Some(Fix { title: fix.title.clone(), safe: fix.safe && plan.is_safe, edits: plan.edits })
    });
    verified.collect()
}

/// Applies the first usable fix of each finding, except those that conflict with an earlier one.
/// Gives the new document and the number of fixes, or `None` if there is nothing to do. A fix can
/// uncover another mistake, so callers check and fix again until they get `None`.
pub fn fix(
    document: &Document,
    findings: &[Finding],
    allow_unsafe: bool,
) -> Option<(Document, usize)> {
    let candidates = findings.iter().enumerate().flat_map(|(index, finding)| {
        finding.fixes.iter().filter(|it| it.safe || allow_unsafe).map(move |it| (index, it))
    });
    let (owners, proposed): (Vec<_>, Vec<_>) = candidates.unzip();
    let plans = plans(document, &proposed);
    let usable =
        owners.iter().zip(&plans).filter_map(|(owner, plan)| Some((owner, plan.as_ref()?)));
    let mut usable: Vec<_> = usable.filter(|(_, plan)| allow_unsafe || plan.is_safe).collect();
    usable.dedup_by_key(|(owner, _)| *owner);
    let (edited, done) = document.carry_out(&usable.iter().map(|it| it.1).collect::<Vec<_>>())?;
    Some((edited, done.len()))
}
