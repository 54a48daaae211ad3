//! The names that a template prints, with the values of its holes filled in.

use benchname_grammar::{HOLE, Parsed, Record, Span};
use rustc_hash::FxHashMap;

use crate::evaluation::text::{Origin, Text};

/// One name as it really prints. A value that stays unknown is still a hole.
#[derive(Clone, Debug)]
pub struct Expansion {
    /// The name, with [`HOLE`] for each unknown stretch.
    pub text: String,
    /// The label of each hole.
    labels: Vec<String>,
    is_known: bool,
    /// The ranges of `text` that a literal outside the site spells, each with its source.
    pub(super) spellings: Vec<(Span, Span)>,
    /// Equal for two names of one file that are printed under the same unknown conditions.
    pub(super) guard: usize,
    /// True if the site prints this name several times, for timed code with different inputs.
    pub has_several_inputs: bool,
}

impl Expansion {
    /// The name at `range` of what the sink at `site` prints.
    pub(super) fn new(text: &Text, range: Span, site: Span, guard: usize) -> Self {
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
        Self {
            text: text.string[range.range()].to_owned(),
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
        let mut parts = self.text[range.range()].split(HOLE);
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |done, part| done + "{" + labels.next().map_or("", |it| it) + "}" + part)
    }

    /// The name, with each hole written as `{label}`.
    pub fn printed(&self) -> String {
        self.render(Span::new(0, self.text.len()))
    }

    /// The name's components.
    pub fn parse(&self) -> Parsed {
        benchname_grammar::parse(&self.text)
    }

    /// The name's components as plain data.
    pub fn record(&self) -> Record {
        self.parse().record_with(|range| self.render(range))
    }

    /// The literal outside the site that spells exactly `range`.
    pub fn spelling(&self, range: Span) -> Option<Span> {
        self.spellings.iter().find(|it| it.0 == range).map(|it| it.1)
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

/// Drops the repeats among `printed`. Each comes with numbers that stand for its timed code's inputs.
pub(super) fn distinct(printed: Vec<(Expansion, Vec<f64>)>) -> Vec<Expansion> {
    let mut distinct: Vec<(Expansion, Vec<Vec<f64>>)> = Vec::new();
    let mut positions = FxHashMap::default();
    for (expansion, inputs) in printed {
        let at = *positions.entry(expansion.printed()).or_insert(distinct.len());
        match distinct.get_mut(at) {
            None => distinct.push((expansion, vec![inputs])),
            Some((first, all)) if first.guard == expansion.guard => all.push(inputs),
            Some((first, _)) => first.guard = first.guard.min(expansion.guard),
        }
    }
    let marked = |(expansion, inputs): (_, Vec<_>)| Expansion {
        has_several_inputs: differ(&inputs),
        ..expansion
    };
    distinct.into_iter().map(marked).collect()
}

/// Whether the lists of inputs differ in more than a counter of repeats.
fn differ(inputs: &[Vec<f64>]) -> bool {
    let shortest = inputs.iter().map(Vec::len).min().unwrap_or(0);
    (0..shortest).any(|position| {
        let mut values: Vec<_> = inputs.iter().map(|it| it[position]).collect();
        values.sort_by(f64::total_cmp);
        values.windows(2).any(|pair| ![0.0, 1.0].contains(&(pair[1] - pair[0])))
    })
}

/// Whether `text` is what `pattern` gives, for some values of its holes.
pub(super) fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once(HOLE) else { return pattern == text };
    let (middle, last) = rest.rsplit_once(HOLE).unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|it| it.strip_suffix(last));
    inner.is_some_and(|inner| {
        middle.split(HOLE).try_fold(inner, |it, part| Some(it.split_once(part)?.1)).is_some()
    })
}
