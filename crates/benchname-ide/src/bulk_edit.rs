//! Edits of many names. They are costly, so they are computed only when the user chooses one.

use std::collections::BTreeMap;

use benchname_grammar::Span;
use benchname_lint::{Package, ProposedFix, verify};
use benchname_source::{Edit, difference};
use serde::{Deserialize, Serialize};

use crate::parameter_move::ParameterMove;
use crate::view::{Edits, View};

/// Describes the edit with no offsets, so that it still applies after the text has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BulkEdit {
    /// Every safe fix in the file.
    FixAll,
    /// One fix, wherever it is proposed.
    Fix {
        /// The rule that proposes it.
        rule: String,
        /// Its title.
        title: String,
        /// Where it is made.
        reach: Reach,
    },
    /// A move in every name of the package that has both parameters.
    Move(ParameterMove),
}

/// The files that an edit may change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    /// The file that it is offered in.
    File,
    /// Every benchmark file of the package.
    Package,
}

/// The result of a [`BulkEdit`].
#[derive(Default)]
pub struct BulkResult {
    /// The verified edits.
    pub edits: Edits,
    /// The `file:line` of each name that should change too, but cannot be rewritten.
    pub skipped: Vec<String>,
}

impl BulkEdit {
    /// Whether it may change other files than the one that it is offered in.
    pub fn reaches_other_files(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Fix { reach: Reach::Package, .. })
    }

    /// Computes and verifies the edits.
    pub fn compute(&self, view: View) -> BulkResult {
        let (package, mut outcome) = (view.loaded.package(), BulkResult::default());
        for file in view.package().filter(|it| it.index == view.index || self.reaches_other_files())
        {
            let edits = match self {
                Self::FixAll => fix_all(file),
                _ => combine(file, self.proposed_fixes(file, &package), &mut outcome.skipped),
            };
            if !edits.is_empty() {
                outcome.edits.push((file.index, edits));
            }
        }
        outcome
    }

    /// The changes that it would try in one file, not yet verified. Empty for [`Self::FixAll`].
    pub(crate) fn proposed_fixes(&self, file: View, package: &Package) -> Vec<ProposedFix> {
        match self {
            Self::FixAll => Vec::new(),
            Self::Fix { rule, title, .. } => {
                let mut findings = package.check(file.index, file.settings());
                findings.retain(|finding| finding.rule.name == rule);
                let offered = package.fixes(file.index, file.settings(), &findings);
                let vetted = findings.into_iter().zip(offered).flat_map(|(finding, fixes)| {
                    let is_offered = fixes.iter().any(|fix| fix.title == *title);
                    finding.fixes.into_iter().filter(move |fix| is_offered && fix.title == *title)
                });
                vetted.collect()
            }
            Self::Move(step) => {
                // The names of one statement share its text, so they change together or not at all.
                let mut by_site: BTreeMap<Span, Vec<_>> = BTreeMap::new();
                for (index, name) in file.names().iter().enumerate() {
                    if let Some(revision) = step.repeat_in(name) {
                        by_site.entry(name.site).or_default().push((index, revision.into()));
                    }
                }
                by_site.into_values().map(|changes| ProposedFix::new("", true, changes)).collect()
            }
        }
    }
}

fn fix_all(file: View) -> Vec<Edit> {
    let (files, _) = file.loaded.fixed(&[file.index], false, &|_, findings| findings);
    difference(file.document().text(), files[file.index].document.text())
}

/// The edits for all of `proposed_fixes`, or else for those that can be made. The rest go to `skipped`.
fn combine(file: View, proposed_fixes: Vec<ProposedFix>, skipped: &mut Vec<String>) -> Vec<Edit> {
    let together = |proposed_fixes: &[&ProposedFix]| match proposed_fixes {
        [] => Some(Vec::new()),
        _ => Some(file.edits(proposed_fixes.iter().flat_map(|it| it.changes.clone()).collect())?.0),
    };
    let all: Vec<_> = proposed_fixes.iter().collect();
    if let Some(edits) = together(&all) {
        return edits;
    }
    let mut verified = verify(file.document(), &all).into_iter();
    let (possible, impossible): (Vec<_>, Vec<_>) =
        all.iter().partition(|_| verified.next().flatten().is_some());
    let edits = together(&possible);
    let left = if edits.is_some() { impossible } else { all };
    let names = left.iter().filter_map(|fix| fix.changes.first());
    skipped.extend(names.map(|it| file.place(file.names()[it.0].origin())));
    edits.unwrap_or_default()
}
