//! Revisions that move words from one component of a name to another.

use benchname_grammar::{Component, Item, Parsed, Section, Span};

use crate::evaluation::flaw::Change;
use crate::syntax::revision::{Chunk, Revision};

/// A revision in the making. It touches nothing but what it is told to, other faults included.
pub struct Reshape<'p> {
    sections: &'p [Section],
    revision: Revision,
    /// The sections that are gone, by their start.
    removed: Vec<usize>,
}

impl<'p> Reshape<'p> {
    /// Starts from the name as it is.
    pub fn new(parsed: &'p Parsed) -> Self {
        Self { sections: parsed.sections(), revision: Revision::default(), removed: Vec::new() }
    }

    fn revised(mut self, revise: impl FnOnce(Revision) -> Revision) -> Self {
        self.revision = revise(self.revision);
        self
    }

    /// Puts `chunk` in the place of `range`.
    pub fn replace(self, range: Span, chunk: impl Into<Chunk>) -> Self {
        self.revised(|revision| revision.splice(range, vec![chunk.into()]))
    }

    /// Removes the facets, methods and parameters that lie at `ranges`, with their delimiters.
    pub fn remove(mut self, ranges: &[Span]) -> Self {
        let goes = |item: &Item| ranges.iter().any(|range| range.overlaps(item.span));
        for section in self.sections.iter().filter(|section| section.filled().any(goes)) {
            if section.filled().all(goes) {
                self.removed.push(section.lead.start);
                self = self.revised(|revision| revision.remove(section.span()));
                continue;
            }
            let mut is_first = true;
            for item in &section.items {
                is_first &= goes(item);
                let Span { start, end } = item.outer;
                if goes(item) {
                    let with_comma = if is_first {
                        Span::new(start, end + 1)
                    } else {
                        Span::new(start - 1, end)
                    };
                    self = self.revised(|revision| revision.remove(with_comma));
                }
            }
        }
        self
    }

    /// The sections from the base on that are still there.
    fn rest(&self) -> impl Iterator<Item = &'p Section> {
        let sections =
            self.sections.iter().filter(|section| section.component != Component::Language);
        sections.filter(|section| {
            section.component == Component::Base || !self.removed.contains(&section.lead.start)
        })
    }

    /// The last of the facet sections that follow the base, or else the base.
    fn head(&self) -> Option<&'p Section> {
        self.rest().take_while(|section| section.component <= Component::Facets).last()
    }

    fn insert(self, offset: usize, delimiter: &str, chunks: Vec<Chunk>) -> Self {
        self.revised(|revision| {
            revision.insert(offset, [delimiter.into()].into_iter().chain(chunks).collect())
        })
    }

    /// Adds facets after those that the name has.
    fn add_facets(self, facets: Vec<Chunk>) -> Self {
        let Some(head) = self.head() else { return self };
        self.insert(
            head.body.end,
            if head.component == Component::Facets { "," } else { "::" },
            facets,
        )
    }

    /// Adds a facet in front of those that the name has.
    pub fn add_first_facet(self, facet: &str) -> Self {
        let first = self.rest().nth(1).filter(|section| section.component == Component::Facets);
        match first {
            Some(section) => self.insert(section.body.start, facet, vec![",".into()]),
            None => self.add_facets(vec![facet.into()]),
        }
    }

    /// Adds the method, after the facets.
    pub fn add_method(self, method: impl Into<Chunk>) -> Self {
        let Some(head) = self.head() else { return self };
        self.insert(head.body.end, ":", vec![method.into()])
    }

    /// Adds parameters that stood at `from`, on that side of those that the name has.
    pub fn add_parameters(self, from: Span, mut parameters: Vec<Chunk>) -> Self {
        let section = self.rest().find(|section| {
            section.component == Component::Parameters && section.pairs().next().is_some()
        });
        match section {
            Some(section) if section.body.start < from.start => {
                self.insert(section.body.end, ",", parameters)
            }
            Some(section) => {
                parameters.push(",".into());
                self.insert(section.body.start, "", parameters)
            }
            None => {
                let end = self.sections.last().map_or(0, |section| section.body.end);
                self.insert(end, ":", parameters)
            }
        }
    }

    /// Makes facets of the words at `ranges`.
    pub fn into_facets(self, ranges: &[Span]) -> Self {
        self.remove(ranges).add_facets(Chunk::list(ranges.iter().copied()))
    }

    /// Makes the method of the word at `range`.
    pub fn into_method(self, range: Span) -> Self {
        self.remove(&[range]).add_method(range)
    }
}

impl From<Reshape<'_>> for Change {
    fn from(reshape: Reshape) -> Self {
        reshape.revision.into()
    }
}
