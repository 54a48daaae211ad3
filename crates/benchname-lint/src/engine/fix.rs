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
        let safe = proposed.safe && plan.is_safe;
        Self { title: proposed.title.clone(), safe, edits: plan.edits }
    }
}

/// The index and the edits of each proposed fix that can be made, not yet verified.
pub(crate) fn plans(document: &Document, proposed: &[&ProposedFix]) -> Vec<(usize, Plan)> {
    let changes: Vec<_> = proposed.iter().map(|fix| fix.changes.as_slice()).collect();
    let planned = document.plan(&changes).into_iter().zip(proposed);
    let plans = planned.map(|(plan, fix)| {
        if fix.changes.is_empty() { Plan::neutral(fix.comment_edits.clone()) } else { plan }
    });
    plans.enumerate().filter_map(|(index, plan)| Some((index, plan?))).collect()
}

/// Verifies changes that a user asked for, such as a rename. Returns `None` for one that can't be
/// made, or has another effect than the intended one. The fixes of findings must pass more than
/// this: see [`Package::fixes`](crate::Package::fixes).
pub fn verify(document: &Document, proposed: &[&ProposedFix]) -> Vec<Option<Fix>> {
    let planned = plans(document, proposed);
    let usable: Vec<_> = planned.iter().map(|(_, plan)| plan).collect();
    let mut fixes = vec![None; proposed.len()];
    for at in document.verify(&usable).into_iter().flat_map(|(_, verified)| verified) {
        let (index, plan) = &planned[at];
        fixes[*index] = Some(Fix::new(proposed[*index], plan.clone()));
    }
    fixes
}
