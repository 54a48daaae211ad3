//! Turns proposals into verified edits.

use benchname_source::{Document, Edit, Plan};

use crate::{Finding, Proposal};

/// Edits that were read back and do what their title says.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does, as a command.
    pub title: String,
    /// Whether it may be applied without a look.
    pub safe: bool,
    /// In order, and apart from each other.
    pub edits: Vec<Edit>,
}

fn plans(document: &Document, proposals: &[&Proposal]) -> Vec<Option<Plan>> {
    let changes: Vec<_> = proposals.iter().map(|proposal| proposal.changes.as_slice()).collect();
    let planned = document.plan(&changes).into_iter().zip(proposals);
    let of_comments =
        |it: &Proposal| Plan::neutral(it.comment_edits.clone()).filter(|_| it.changes.is_empty());
    planned.map(|(plan, proposal)| plan.or_else(|| of_comments(proposal))).collect()
}

/// The fix for each proposal, or `None` where it can't be made or doesn't hold.
pub fn fixes(document: &Document, proposals: &[&Proposal]) -> Vec<Option<Fix>> {
    let plans = plans(document, proposals);
    let mut verdicts = document.verify(&plans.iter().flatten().collect::<Vec<_>>()).into_iter();
    let verified = plans.into_iter().zip(proposals).map(|(plan, proposal)| {
        let plan = plan.filter(|_| verdicts.next() == Some(true))?;
        Some(Fix {
            title: proposal.title.clone(),
            safe: proposal.safe && !plan.is_risky,
            edits: plan.edits,
        })
    });
    verified.collect()
}

/// Fixes as many of `findings` as go together. Gives the new document and their number, or
/// `None` if there is nothing to do. A fix can uncover another fault, so callers go on until then.
pub fn fix(
    document: &Document,
    findings: &[Finding],
    allow_unsafe: bool,
) -> Option<(Document, usize)> {
    let candidates = findings.iter().enumerate().flat_map(|(index, finding)| {
        finding.proposals.iter().filter(|it| it.safe || allow_unsafe).map(move |it| (index, it))
    });
    let (owners, proposals): (Vec<_>, Vec<_>) = candidates.unzip();
    let plans = plans(document, &proposals);
    let usable =
        owners.iter().zip(&plans).filter_map(|(owner, plan)| Some((owner, plan.as_ref()?)));
    let mut usable: Vec<_> = usable.filter(|(_, plan)| allow_unsafe || !plan.is_risky).collect();
    usable.dedup_by_key(|(owner, _)| *owner);
    let (edited, done) = document.carry_out(&usable.iter().map(|it| it.1).collect::<Vec<_>>())?;
    Some((edited, done.len()))
}
