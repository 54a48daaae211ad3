//! From a change to a name, to source edits that are known to make it.

mod revision;
mod rewriter;
mod risk;
mod verify;

use benchname_grammar::Span;

pub use revision::{Chunk, Revision};

use self::risk::Risks;
use crate::languages::javascript::concatenation;
use crate::program::Program;
use crate::{Document, Template};

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edit {
    /// The source to replace.
    pub span: Span,
    /// What to put there.
    pub text: String,
}

/// What is to be done to one name.
#[derive(Clone, Debug)]
pub struct Change(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Name(Revision),
    /// A revision of all that the statement prints, and the name that results.
    Line(Revision, String),
    /// Edits, and whether they are to mend a flaw.
    Source(Vec<Edit>, bool),
    /// Turns the concatenation at this span into a `format` call.
    FormatCall(Span),
}

/// Edits that should make some changes. Until [`Document::verify`] agrees, that is only a hope.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// In order, and apart from each other.
    pub edits: Vec<Edit>,
    /// Whether the edits may change more than names: they move code that may have side effects,
    /// edit a string that other code reads too, or lengthen what a buffer has to hold.
    pub is_risky: bool,
    expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
struct Expectation {
    /// The index of the name in the document's facts.
    name: usize,
    /// What it is to print, where that is known beforehand.
    printed: Option<String>,
    mends_flaw: bool,
}

impl Edit {
    /// An edit that puts `text` in the place of `span`.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// `source` with `edits`, which are in order and apart from each other.
pub fn apply<'e>(source: &str, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let mut edited = String::with_capacity(source.len());
    let mut at = 0;
    for edit in edits {
        edited.extend([&source[at..edit.span.start], &edit.text]);
        at = edit.span.end;
    }
    edited + &source[at..]
}

/// The edits of whole lines that turn `old` into `new`.
pub fn difference(old: &str, new: &str) -> Vec<Edit> {
    let [a, b] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut at = 0;
    let operations = similar::capture_diff_slices(similar::Algorithm::Myers, &a, &b).into_iter();
    let edits = operations.filter_map(|operation| {
        let (tag, gone, come) = operation.as_tag_tuple();
        let span = Span::new(0, a[gone].iter().map(|line| line.len()).sum()).shifted(at);
        at = span.end;
        (tag != similar::DiffTag::Equal).then(|| Edit::new(span, b[come].concat()))
    });
    edits.collect()
}

/// Sorts `edits` and drops repeats. False if two of them clash.
fn arrange(edits: &mut Vec<Edit>) -> bool {
    edits.sort();
    edits.dedup();
    edits
        .windows(2)
        .all(|pair| pair[0].span.end <= pair[1].span.start && pair[0].span != pair[1].span)
}

impl From<Revision> for Change {
    fn from(revision: Revision) -> Self {
        Self(Kind::Name(revision))
    }
}

impl Change {
    /// Edits of code that a hole comes from, such as the separator of a `join`.
    pub fn of_holes(edits: Vec<Edit>) -> Self {
        Self(Kind::Source(edits, false))
    }

    pub(crate) fn mending(edits: Vec<Edit>) -> Self {
        Self(Kind::Source(edits, true))
    }

    pub(crate) fn line(revision: Revision, name: String) -> Self {
        Self(Kind::Line(revision, name))
    }

    pub(crate) fn format_call(span: Span) -> Self {
        Self(Kind::FormatCall(span))
    }

    pub(crate) fn add(&mut self, edit: Edit) {
        if let Kind::Source(edits, _) = &mut self.0 {
            edits.push(edit);
        }
    }
}

impl Plan {
    /// Edits that are to leave every name as it is, such as those of comments.
    pub fn neutral(mut edits: Vec<Edit>) -> Option<Self> {
        arrange(&mut edits).then(|| Self { edits, ..Self::default() })
    }
}

impl Document {
    /// For each list of changes, by the index of their names: the edits that make all of them.
    /// `None` where the spelling can't be rewritten.
    pub fn plan(&self, lists: &[&[(usize, Change)]]) -> Vec<Option<Plan>> {
        let plan_all = |program: &Program| {
            let risks = Risks::new(program, &self.facts().names);
            let planner = Planner { document: self, program, risks };
            lists.iter().map(|changes| planner.plan(changes)).collect()
        };
        let plans =
            (!lists.is_empty()).then(|| Some(self.with_program(self.root()?, plan_all))).flatten();
        plans.unwrap_or_else(|| vec![None; lists.len()])
    }
}

struct Planner<'p, 't> {
    document: &'p Document,
    program: &'p Program<'t>,
    risks: Risks<'p, 't>,
}

impl Planner<'_, '_> {
    fn plan(&self, changes: &[(usize, Change)]) -> Option<Plan> {
        let mut plan = Plan::default();
        for (index, Change(kind)) in changes {
            let name = self.document.facts().names.get(*index)?;
            let earlier = plan.edits.len();
            let (printed, mends_flaw) = match kind {
                Kind::Name(revision) => {
                    self.rewrite(name, &revision.shifted(name.name.start), &mut plan)?;
                    (Some(revision.spell(name.name.len(), |range| name.render(range))), false)
                }
                Kind::Line(revision, printed) => {
                    self.rewrite(name, revision, &mut plan)?;
                    (Some(printed.clone()), true)
                }
                Kind::Source(edits, mends_flaw) => {
                    plan.edits.extend(edits.iter().cloned());
                    (None, *mends_flaw)
                }
                Kind::FormatCall(span) => {
                    let (edits, is_sure) =
                        concatenation::convert(self.program, &*self.document.package_names, *span)?;
                    plan.edits.extend(edits);
                    plan.is_risky |= !is_sure;
                    (Some(name.printed()), true)
                }
            };
            // A `format` call gives the value that the concatenation gave.
            plan.is_risky |= !matches!(kind, Kind::FormatCall(_))
                && self.risks.reach_further(name, &plan.edits[earlier..]);
            plan.expectations.push(Expectation { name: *index, printed, mends_flaw });
        }
        (arrange(&mut plan.edits) && !plan.edits.is_empty()).then_some(plan)
    }

    fn rewrite(&self, name: &Template, revision: &Revision, plan: &mut Plan) -> Option<()> {
        let rewritten = rewriter::rewrite(self.program, &name.text, revision)?;
        plan.is_risky |=
            rewritten.is_risky || rewritten.moved.iter().any(|&span| self.risks.has_effects(span));
        plan.edits.extend(rewritten.edits);
        Some(())
    }
}
