//! The nesting of functions, blocks, loops and branches.

use std::cmp::Reverse;

use benchname_grammar::Span;

use crate::limits;

pub(crate) type RegionId = usize;

/// Of regions with one span, the earlier kind is the outer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// One arm of the choice that starts at this offset.
    Branch(usize),
    Function,
    Scope,
    Loop,
}

struct Region {
    span: Span,
    kind: Kind,
    parent: RegionId,
    depth: usize,
}

/// Sorted by start, parents first. The file itself counts as a function.
pub(crate) struct Regions(Vec<Region>);

impl Default for Regions {
    fn default() -> Self {
        let span = Span::new(0, usize::MAX);
        Self(vec![Region { span, kind: Kind::Function, parent: Self::FILE, depth: 0 }])
    }
}

impl Regions {
    pub(crate) const FILE: RegionId = 0;

    /// Fails with the offset at which they nest too deep, since every look-up walks outwards.
    pub(super) fn new(mut found: Vec<(Span, Kind)>) -> Result<Self, usize> {
        found.sort_unstable_by_key(|&(span, kind)| (span.start, Reverse(span.end), kind));
        found.dedup();
        let mut regions = Self::default();
        for (span, kind) in found {
            let last = regions.0.len() - 1;
            let parent = regions.outwards(last).find(|&id| regions.0[id].span.covers(span));
            let parent = parent.unwrap_or(Self::FILE);
            let depth = regions.0[parent].depth + 1;
            if depth > limits::NESTING {
                return Err(span.start);
            }
            regions.0.push(Region { span, kind, parent, depth });
        }
        Ok(regions)
    }

    /// The innermost region at `offset`.
    pub(crate) fn at(&self, offset: usize) -> RegionId {
        let last = self.0.partition_point(|region| region.span.start <= offset) - 1;
        self.outwards(last).find(|&id| self.0[id].span.contains(offset)).unwrap_or(Self::FILE)
    }

    /// `from` and the regions around it.
    pub(crate) fn outwards(&self, from: RegionId) -> impl Iterator<Item = RegionId> {
        std::iter::successors(Some(from), |&id| (id != Self::FILE).then(|| self.0[id].parent))
    }

    pub(crate) fn parent(&self, id: RegionId) -> RegionId {
        self.0[id].parent
    }

    pub(crate) fn span(&self, id: RegionId) -> Span {
        self.0[id].span
    }

    pub(super) fn kind(&self, id: RegionId) -> Kind {
        self.0[id].kind
    }

    fn nearest(&self, from: RegionId, wanted: impl Fn(Kind) -> bool) -> RegionId {
        self.outwards(from).find(|&id| wanted(self.0[id].kind)).unwrap_or(Self::FILE)
    }

    pub(crate) fn function(&self, from: RegionId) -> RegionId {
        self.nearest(from, |kind| kind == Kind::Function)
    }

    pub(super) fn scope(&self, from: RegionId) -> RegionId {
        self.nearest(from, |kind| matches!(kind, Kind::Function | Kind::Scope))
    }

    /// The nearest region whose code runs all together or not at all.
    pub(super) fn control(&self, from: RegionId) -> RegionId {
        self.nearest(from, |kind| kind != Kind::Scope)
    }

    /// The choices made on the way to `from`, each with the arm taken.
    pub(crate) fn arms(&self, from: RegionId) -> impl Iterator<Item = (usize, RegionId)> {
        self.outwards(from).filter_map(|id| match self.0[id].kind {
            Kind::Branch(choice) => Some((choice, id)),
            _ => None,
        })
    }

    /// Whether the two lie in different arms of one choice.
    pub(crate) fn exclude(&self, mut a: RegionId, mut b: RegionId) -> bool {
        // The arms of a choice are siblings.
        while a != b && self.parent(a) != self.parent(b) {
            if self.0[a].depth > self.0[b].depth {
                a = self.parent(a);
            } else {
                b = self.parent(b);
            }
        }
        a != b && matches!(self.kind(a), Kind::Branch(_)) && self.kind(a) == self.kind(b)
    }

    /// Whether code in `later` runs once, each time that the code in front of it in `from` has.
    pub(crate) fn follows(&self, from: RegionId, later: RegionId) -> bool {
        let home = self.control(later);
        let mut outwards = self.outwards(from);
        outwards.find(|&id| id == home || matches!(self.kind(id), Kind::Loop | Kind::Function))
            == Some(home)
    }
}
