//! Turns proposed fixes into verified edits.

use benchname_source::{Document, Edit, Plan};

use crate::model::ProposedFix;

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

impl Fix {
    pub(crate) fn new(proposed: &ProposedFix, plan: Plan) -> Self {
        Self {
            title: proposed.title.clone(),
            safe: proposed.safe && plan.is_safe,
            edits: plan.edits,
        }
    }
}

/// The edits for each proposed fix, not yet verified. `None` for one that can't be made.
pub(crate) fn plans(document: &Document, proposed: &[&ProposedFix]) -> Vec<Option<Plan>> {
    let changes: Vec<_> = proposed.iter().map(|fix| fix.changes.as_slice()).collect();
    let planned = document.plan(&changes).into_iter().zip(proposed);
    let of_comments = |fix: &ProposedFix| {
        Plan::neutral(fix.comment_edits.clone()).filter(|_| fix.changes.is_empty())
    };
    planned.map(|(plan, fix)| plan.or_else(|| of_comments(fix))).collect()
}

/// Verifies changes that a user asked for, such as a rename. Returns `None` for one that can't be
/// made, or has another effect than the intended one. The fixes of findings must pass more than
/// this: see [`Package::fixes`](crate::Package::fixes).
pub fn verify(document: &Document, proposed: &[&ProposedFix]) -> Vec<Option<Fix>> {
    let planned = plans(document, proposed);
    let (indices, usable): (Vec<_>, Vec<_>) = planned
        .iter()
        .enumerate()
        .filter_map(|(index, plan)| Some((index, plan.as_ref()?)))
        .unzip();
    let mut fixes = vec![None; proposed.len()];
    for at in document.verify(&usable).into_iter().flat_map(|(_, verified)| verified) {
        fixes[indices[at]] = Some(Fix::new(proposed[indices[at]], usable[at].clone()));
    }
    fixes
}
