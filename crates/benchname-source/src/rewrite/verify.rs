//! Reads edited source back, to see that the edits do what they say and nothing else.

use std::collections::BTreeMap;

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use crate::document::Document;
use crate::evaluation::flaw::FlawKind;
use crate::syntax::edit::{apply, arrange};
use crate::template::Template;

/// Plans that can be carried out together.
#[derive(Default)]
struct Batch<'p> {
    plans: Vec<(usize, &'p Plan)>,
    names: FxHashSet<usize>,
    edits: BTreeMap<Span, &'p str>,
}

impl<'p> Batch<'p> {
    fn admits(&self, plan: &Plan) -> bool {
        plan.expectations.iter().all(|it| !self.names.contains(&it.name))
            && plan.edits.iter().all(|edit| match self.edits.get(&edit.span) {
                Some(&text) => text == edit.text,
                None => {
                    let before = self.edits.range(..edit.span).next_back();
                    let after = self.edits.range(edit.span..).next();
                    before.is_none_or(|it| it.0.end <= edit.span.start)
                        && after.is_none_or(|it| edit.span.end <= it.0.start)
                }
            })
    }

    fn add(&mut self, index: usize, plan: &'p Plan) {
        self.plans.push((index, plan));
        self.names.extend(plan.expectations.iter().map(|it| it.name));
        self.edits.extend(plan.edits.iter().map(|edit| (edit.span, edit.text.as_str())));
    }
}

impl Document {
    /// For each plan: whether the edited source parses no worse, prints the intended names, and
    /// leaves every other name alone. Plans that are apart are tried together, in one reading.
    pub fn verify(&self, plans: &[&Plan]) -> Vec<bool> {
        let mut batches: Vec<Batch> = Vec::new();
        for (index, &plan) in plans.iter().enumerate() {
            let at = batches.iter().position(|batch| batch.admits(plan)).unwrap_or_else(|| {
                batches.push(Batch::default());
                batches.len() - 1
            });
            batches[at].add(index, plan);
        }
        let mut verdicts = vec![false; plans.len()];
        let mut pending: Vec<&[(usize, &Plan)]> =
            batches.iter().rev().map(|it| it.plans.as_slice()).collect();
        // Each reading takes time in proportion to the file. What is left over gets no fix.
        let mut readings = MOST_BYTES_READ / (self.text().len() + 1) + 2;
        while let Some(group) = pending.pop().filter(|_| readings > 0) {
            readings -= 1;
            if self.edited(group.iter().map(|it| it.1)).is_some() {
                group.iter().for_each(|&(index, _)| verdicts[index] = true);
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                pending.extend([second, first]);
            }
        }
        verdicts
    }

    /// Carries out as many of `plans` as go together, the earlier first. Gives the new document
    /// and the indices of those plans, or `None` if there are none.
    pub fn carry_out(&self, plans: &[&Plan]) -> Option<(Self, Vec<usize>)> {
        let attempt = |candidates: &mut dyn Iterator<Item = (usize, &&Plan)>| {
            let mut batch = Batch::default();
            for (index, plan) in candidates {
                if batch.admits(plan) {
                    batch.add(index, plan);
                }
            }
            let edited = self
                .edited(batch.plans.iter().map(|it| it.1))
                .filter(|_| !batch.plans.is_empty())?;
            Some((edited, batch.plans.iter().map(|it| it.0).collect()))
        };
        attempt(&mut plans.iter().enumerate()).or_else(|| {
            let verdicts = self.verify(plans);
            let good = || plans.iter().enumerate().filter(|it| verdicts[it.0]);
            attempt(&mut good()).or_else(|| attempt(&mut good().take(1)))
        })
    }

    /// The document after `plans`, if that is what they promise.
    fn edited<'p>(&self, plans: impl Iterator<Item = &'p Plan> + Clone) -> Option<Self> {
        let mut edits = plans.clone().flat_map(|plan| plan.edits.iter().cloned()).collect();
        let edited = arrange(&mut edits).then(|| self.update(&apply(self.text(), &edits)))?.ok()?;
        let expected: FxHashMap<_, _> =
            plans.flat_map(|plan| &plan.expectations).map(|it| (it.name, it)).collect();
        let (before, after) = (&self.facts().names, &edited.facts().names);
        let is_as_promised = before.len() == after.len()
            && before.iter().zip(after).enumerate().all(|(index, (old, new))| {
                match expected.get(&index) {
                    None => old.printed() == new.printed() && flaw_count(new) <= flaw_count(old),
                    Some(it) => {
                        it.printed.as_ref().is_none_or(|printed| *printed == new.printed())
                            && flaw_count(new) <= flaw_count(old)
                            && (!it.tells_inputs_apart
                                || new
                                    .expansions
                                    .iter()
                                    .all(|it| it.is_known() && !it.has_several_inputs))
                            && (!it.removes_flaw || new.flaws.len() < old.flaws.len())
                    }
                }
            });
        let overlong = |it: &Self| (it.front().syntax.overlong_lines)(it.text());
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
