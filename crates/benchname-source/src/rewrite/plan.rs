//! Turns each kind of change into edits.

use std::cell::LazyCell;

use benchname_grammar::Span;

use super::draft::{Draft, Tools};
use super::safety::Safety;
use super::{arguments, concatenation, rewriter};
use crate::document::Document;
use crate::evaluation::flaw::{Change, ChangeKind, Insertion};
use crate::evaluation::{self, Input, Observed};
use crate::syntax::edit::{Edit, arrange};
use crate::template::Template;

/// Edits that should make some changes. [`Document::verify`] tells whether they do.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Sorted, and not overlapping.
    pub edits: Vec<Edit>,
    /// True if the edits are proven to change nothing but names.
    pub is_safe: bool,
    pub(super) expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    /// The index of the name in the document's facts.
    pub(super) name: usize,
    /// The name that it must print afterwards, if that is known.
    pub(super) printed: Option<String>,
    pub(super) removes_flaw: bool,
}

impl Plan {
    /// A plan for edits that must not change any name, such as edits of comments.
    pub fn neutral(mut edits: Vec<Edit>) -> Option<Self> {
        arrange(&mut edits).then(|| Self { edits, is_safe: true, expectations: Vec::new() })
    }
}

impl Document {
    /// Plans the edits for each list of changes. A change comes with the index of its name. The
    /// result is `None` where the code can't be rewritten.
    pub fn plan(&self, lists: &[&[(usize, Change)]]) -> Vec<Option<Plan>> {
        let plan_all = |input: Input| {
            let format = match self.front().harness {
                Some(harness) => harness.format_writer(input.cx),
                None => Box::new(|_, _: &[String]| None),
            };
            let observed = LazyCell::new(|| evaluation::run(input).observed);
            let tools = Tools { document: self, format: &format };
            let planner = Planner {
                tools,
                input,
                safety: Safety::new(input, self.facts()),
                observed: &|| &observed,
            };
            lists.iter().map(|changes| planner.plan(changes)).collect()
        };
        let has_changes = lists.iter().any(|changes| !changes.is_empty());
        has_changes
            .then(|| self.with_program(plan_all).ok())
            .flatten()
            .unwrap_or_else(|| vec![None; lists.len()])
    }
}

struct Planner<'p, 't> {
    tools: Tools<'p>,
    input: Input<'p, 't>,
    safety: Safety<'p, 't>,
    /// Computed lazily.
    observed: &'p dyn Fn() -> &'p Observed,
}

impl Planner<'_, '_> {
    fn plan(&self, changes: &[(usize, Change)]) -> Option<Plan> {
        let mut plan = Plan { edits: Vec::new(), is_safe: true, expectations: Vec::new() };
        for (index, Change(kind)) in changes {
            let name = self.tools.document.facts().names.get(*index)?;
            let draft = self.draft(name, kind)?;
            plan.is_safe &= self.safety.allows(name, &draft);
            plan.edits.extend(draft.edits.into_iter().chain(draft.neutral_edits));
            let (printed, removes_flaw) = match kind {
                ChangeKind::Name(revision) => {
                    (Some(revision.spell(name.name.len(), |range| name.render(range))), false)
                }
                ChangeKind::Line(_, printed) => (Some(printed.clone()), true),
                ChangeKind::Convert(_) => (Some(name.printed()), true),
                ChangeKind::Code(_) | ChangeKind::Wrap(_) => (None, true),
                ChangeKind::Holes(_) | ChangeKind::Fill(..) | ChangeKind::Insert(_) => {
                    (None, false)
                }
            };
            plan.expectations.push(Expectation { name: *index, printed, removes_flaw });
        }
        (arrange(&mut plan.edits) && !plan.edits.is_empty()).then_some(plan)
    }

    fn draft<'n>(&self, name: &'n Template, kind: &ChangeKind) -> Option<Draft<'n>> {
        let tools = self.tools;
        match kind {
            ChangeKind::Name(revision) => {
                rewriter::rewrite(tools, &name.text, &revision.shifted(name.name.start))
            }
            ChangeKind::Line(revision, _) => rewriter::rewrite(tools, &name.text, revision),
            ChangeKind::Code(edits) | ChangeKind::Holes(edits) => {
                // The only safe edits of this kind remove blanks.
                let only_shortens = matches!(kind, ChangeKind::Code(_));
                Some(Draft { edits: edits.clone(), only_shortens, ..Draft::default() })
            }
            ChangeKind::Convert(span) => {
                concatenation::convert(tools, self.input.cx, (self.observed)(), *span)
            }
            ChangeKind::Fill(revision, fillings) => {
                let mut draft =
                    rewriter::rewrite(tools, &name.text, &revision.shifted(name.name.start))?;
                for (range, code) in fillings {
                    self.check_scope(name, code)?;
                    draft.edits.push(arguments::replace(name, *range, code)?);
                }
                Some(draft)
            }
            ChangeKind::Insert(insertions) => self.insert(name, insertions),
            ChangeKind::Wrap(arguments) => {
                let whole = arguments.iter().copied().reduce(Span::hull)?;
                let mut draft = Draft::default();
                let call =
                    draft.format_call(tools, whole, &[tools.document.text()[whole].to_owned()])?;
                draft.edits.push(call);
                Some(draft)
            }
        }
    }

    fn insert<'n>(
        &self,
        name: &Template,
        insertions: &[(usize, Vec<Insertion>)],
    ) -> Option<Draft<'n>> {
        let mut draft = Draft::default();
        for (offset, parts) in insertions {
            for part in parts {
                if let Insertion::Integer(code) | Insertion::Value(code) = part {
                    self.check_scope(name, code)?;
                }
            }
            arguments::insert(self.tools, name, *offset, parts, &mut draft)?;
        }
        Some(draft)
    }

    fn check_scope(&self, name: &Template, code: &str) -> Option<()> {
        let copy = self.input.written.and_then(|(_, map)| map.copies(name.site).next());
        let offset = copy.unwrap_or(name.site).start;
        let site = &self.tools.document.text()[name.site];
        arguments::is_in_scope(self.input.cx, code, site, offset).then_some(())
    }
}
