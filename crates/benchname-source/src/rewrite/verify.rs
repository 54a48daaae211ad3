//! Analyses the edited source, to verify that the edits have the intended effect and no other.

use std::collections::BTreeMap;

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use crate::document::Document;
use crate::evaluation::flaw::FlawKind;
use crate::syntax::edit::{apply, arrange};
use crate::template::Template;

/// Plans that can be applied together.
#[derive(Default)]
struct Batch<'p> {
    plans: Vec<(usize, &'p Plan)>,
    names: FxHashSet<usize>,
    edits: BTreeMap<Span, &'p str>,
}

impl<'p> Batch<'p> {
    fn admits(&self, plan: &Plan) -> bool {
        plan.expectations.iter().all(|expectation| !self.names.contains(&expectation.name))
            && plan.edits.iter().all(|edit| match self.edits.get(&edit.span) {
                Some(&text) => text == edit.text,
                None => {
                    let before = self.edits.range(..edit.span).next_back();
                    let after = self.edits.range(edit.span..).next();
                    before.is_none_or(|(span, _)| span.end <= edit.span.start)
                        && after.is_none_or(|(span, _)| edit.span.end <= span.start)
                }
            })
    }

    fn add(&mut self, index: usize, plan: &'p Plan) {
        self.plans.push((index, plan));
        self.names.extend(plan.expectations.iter().map(|expectation| expectation.name));
        self.edits.extend(plan.edits.iter().map(|edit| (edit.span, edit.text.as_str())));
    }
}

impl Document {
    /// Finds the plans after which the source has no more syntax errors, prints the intended names,
    /// and leaves all other names unchanged. Plans that don't overlap are tried together, so the
    /// result is a list of edited documents, each with the indices of its plans.
    pub fn verify(&self, plans: &[&Plan]) -> Vec<(Self, Vec<usize>)> {
        let mut batches: Vec<Batch> = Vec::new();
        for (index, &plan) in plans.iter().enumerate() {
            let at = batches.iter().position(|batch| batch.admits(plan)).unwrap_or_else(|| {
                batches.push(Batch::default());
                batches.len() - 1
            });
            batches[at].add(index, plan);
        }
        let mut verified = Vec::new();
        let mut pending: Vec<&[(usize, &Plan)]> =
            batches.iter().rev().map(|batch| batch.plans.as_slice()).collect();
        // Each attempt analyses the whole file. Plans beyond the budget are not offered.
        let mut readings = MOST_BYTES_READ / (self.text().len() + 1) + 2;
        while let Some(group) = pending.pop().filter(|_| readings > 0) {
            readings -= 1;
            if let Some(edited) = self.edited(group.iter().map(|&(_, plan)| plan)) {
                verified.push((edited, group.iter().map(|&(index, _)| index).collect()));
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                pending.extend([second, first]);
            }
        }
        verified
    }

    /// The document after `plans`, if they have their expected effect.
    fn edited<'p>(&self, plans: impl Iterator<Item = &'p Plan> + Clone) -> Option<Self> {
        let mut edits = plans.clone().flat_map(|plan| plan.edits.iter().cloned()).collect();
        let edited = arrange(&mut edits).then(|| self.update(&apply(self.text(), &edits)))?.ok()?;
        let expected: FxHashMap<_, _> = plans
            .flat_map(|plan| &plan.expectations)
            .map(|expectation| (expectation.name, expectation))
            .collect();
        let (before, after) = (&self.facts().names, &edited.facts().names);
        let is_as_promised = before.len() == after.len()
            && before.iter().zip(after).enumerate().all(|(index, (old, new))| {
                match expected.get(&index) {
                    None => old.printed() == new.printed() && flaw_count(new) <= flaw_count(old),
                    Some(expectation) => {
                        expectation.printed.as_ref().is_none_or(|printed| *printed == new.printed())
                            && flaw_count(new) <= flaw_count(old)
                            && (!expectation.removes_flaw || new.flaws.len() < old.flaws.len())
                    }
                }
            });
        let overlong = |document: &Self| (document.front().syntax.overlong_lines)(document.text());
        let is_as_sound = || {
            edited.syntax_errors() <= self.syntax_errors() && overlong(&edited) <= overlong(self)
        };
        (is_as_promised && is_as_sound()).then_some(edited)
    }
}

/// How much source one call of [`Document::verify`] may read back.
const MOST_BYTES_READ: usize = 16 << 20;

fn flaw_count(name: &Template) -> usize {
    name.flaws.iter().filter(|flaw| flaw.kind != FlawKind::Concatenation).count()
}
