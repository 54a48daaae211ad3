//! The names that a template prints, with the values of its holes filled in.

use std::ops::Range;
use std::sync::Arc;

use benchname_grammar::{HOLE, Parsed, Record, Span};

use crate::evaluation::printed::{Invocation, Printed};
use crate::evaluation::text::Origin;
use crate::evaluation::trace::{TimedUse, TracedValue};

/// One name as it really prints. A value that stays unknown is still a hole.
#[derive(Clone, Debug)]
pub struct Expansion {
    /// The name, with [`HOLE`] for each unknown stretch.
    pub text: String,
    /// The label of each hole.
    labels: Vec<String>,
    is_known: bool,
    /// The range of each parameter's name, and of its value.
    pub(super) pairs: Vec<(Span, Span)>,
    pub(super) invocation: Option<Arc<Invocation>>,
    /// Which of the invocation's timed uses are this name's.
    timed: Range<usize>,
    /// The ranges of `text` that a literal outside the site spells, each with its source.
    pub(super) spellings: Vec<(Span, Span)>,
    /// Equal for two names of one file that are printed under the same unknown conditions.
    pub(super) guard: usize,
    /// True if the site prints this name several times, for timed code with different inputs.
    pub has_several_inputs: bool,
}

impl Expansion {
    /// The name at `range` of what is `printed`.
    pub(super) fn new(printed: &Printed, range: Span) -> Self {
        let &Printed { ref text, site, guard, .. } = printed;
        let (mut labels, mut spellings, mut is_known) = (Vec::new(), Vec::new(), true);
        for piece in text.pieces_in(range) {
            if let Origin::Hole(hole) = &piece.origin {
                labels.push(hole.label.clone());
                is_known &= hole.kind.is_package();
            } else if piece.is_verbatim() && range.covers(piece.range) && !site.covers(piece.source)
            {
                let start = piece.range.start - range.start;
                spellings.push((Span::new(start, start + piece.range.len()), piece.source));
            }
        }
        let name = &text.string[range];
        let parsed = name.contains('=').then(|| benchname_grammar::parse(name));
        let pairs = parsed.iter().flat_map(Parsed::pairs);
        Self {
            text: name.to_owned(),
            pairs: pairs.filter_map(|pair| Some((pair.word, pair.value?))).collect(),
            invocation: printed.invocation.clone(),
            timed: own_uses(printed).unwrap_or_default(),
            labels,
            is_known,
            spellings,
            guard,
            has_several_inputs: false,
        }
    }

    /// A part of the name, with each hole written as `{label}`.
    pub fn render(&self, range: Span) -> String {
        let mut labels = self.labels.iter().skip(self.text[..range.start].matches(HOLE).count());
        let mut parts = self.text[range].split(HOLE);
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |done, part| {
            done + "{" + labels.next().map_or("", |label| label) + "}" + part
        })
    }

    /// The name, with each hole written as `{label}`.
    pub fn printed(&self) -> String {
        self.render(Span::new(0, self.text.len()))
    }

    /// The range of the value of `parameter`.
    pub fn value(&self, parameter: &str) -> Option<Span> {
        self.pairs.iter().find(|(word, _)| self.text[*word] == *parameter).map(|&(_, value)| value)
    }

    /// The value of each of its benchmark's [`given`](crate::BenchmarkCode::given) arguments. Empty if
    /// those are not known.
    pub fn given(&self) -> &[TracedValue] {
        self.invocation.as_ref().map_or(&[], |invocation| &invocation.values)
    }

    /// What reaches its timed code. Known for JavaScript and C, if that code could be followed.
    pub fn timed(&self) -> Option<&[TimedUse]> {
        let uses = self.invocation.as_ref()?.timed.as_deref()?;
        Some(&uses[self.timed.clone()])
    }

    /// The name's components as plain data.
    pub fn record(&self) -> Record {
        benchname_grammar::parse(&self.text).record_with(|range| self.render(range))
    }

    /// The literal outside the site that spells exactly `range`.
    pub fn spelling(&self, range: Span) -> Option<Span> {
        self.spellings.iter().find(|&&(spelled, _)| spelled == range).map(|&(_, source)| source)
    }

    /// True if it has no hole, other than one for the name of its package.
    pub fn is_known(&self) -> bool {
        self.is_known
    }

    /// True if it is printed each time that its file runs.
    pub fn is_certain(&self) -> bool {
        self.guard == 0
    }

    /// True if `other`, a name of the same file, is printed whenever this one is, and only then.
    pub fn runs_with(&self, other: &Self) -> bool {
        self.guard == other.guard
    }
}

/// A C function that prints names may hold the timed code of several. Each has the next after it.
fn own_uses(printed: &Printed) -> Option<Range<usize>> {
    let invocation = printed.invocation.as_ref()?;
    let uses = invocation.timed.as_ref()?;
    if printed.argument.is_some() || !printed.calls.contains(&invocation.call) {
        return Some(0..uses.len());
    }
    let start = uses.iter().position(|used| used.region.start >= printed.site.end)?;
    let count = uses[start..].iter().take_while(|used| used.region == uses[start].region).count();
    Some(start..start + count)
}
