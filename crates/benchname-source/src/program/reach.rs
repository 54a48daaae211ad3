//! Which definition gives a variable its value at a place.

use benchname_grammar::Span;

use super::regions::Kind;
use super::{Definition, Effect, Program, RegionId, Variable};
use crate::limits;
use crate::words::words;

pub(crate) enum Reach {
    /// This one, by its index.
    Definition(usize),
    /// Whichever holds where this function is called.
    Caller(RegionId),
    /// A loop, a branch or another function may have changed it.
    Varies,
}

impl<'t> Program<'t> {
    pub(crate) fn reach(&self, variable: &Variable<'t>, at: usize) -> Reach {
        let regions = &self.regions;
        let here = regions.at(at);
        let function = regions.function(here);
        let definitions = variable.definitions.as_slice();
        let always_runs = |definition: &Definition| {
            let control = regions.control(definition.region);
            regions.kind(control) == Kind::Function || regions.span(control).contains(at)
        };
        if let [only] = definitions
            && (only.effect == Effect::Constant || regions.function(only.region) != function)
        {
            return if always_runs(only) { Reach::Definition(0) } else { Reach::Varies };
        }
        if variable.is_shared && definitions.len() > 1 {
            return Reach::Varies;
        }
        // A macro that is defined anew goes by its place in the text, whoever calls the function.
        if !variable.is_constant
            && definitions.first().is_some_and(|it| regions.function(it.region) != function)
        {
            return Reach::Caller(function);
        }
        let before = |offset| definitions.partition_point(|it| it.span.end <= offset);
        let mut earlier = (0..before(at)).rev().take(limits::DEPTH);
        let Some(index) = earlier.find(|&it| !regions.exclude(definitions[it].region, here)) else {
            return Reach::Varies;
        };
        let definition = &definitions[index];
        let changes_in_loop = regions.outwards(here).any(|id| {
            let span = regions.span(id);
            regions.kind(id) == Kind::Loop
                && !span.contains(definition.span.start)
                && before(span.start) != before(span.end)
        });
        if always_runs(definition) && !changes_in_loop {
            Reach::Definition(index)
        } else {
            Reach::Varies
        }
    }

    /// Whether a recent condition in its function asks about the variable at `identifier`, and so
    /// may keep some of its values from coming here.
    pub(crate) fn is_tested(&self, identifier: Span) -> bool {
        const RECENT: usize = 16;
        const LONGEST: usize = 400;
        let function = self.regions.span(self.regions.function(self.regions.at(identifier.start)));
        let before =
            self.tests[..self.tests.partition_point(|it| it.start < identifier.start)].iter();
        let recent =
            before.rev().take(RECENT).filter(|it| function.covers(**it) && it.len() <= LONGEST);
        recent
            .map(|&test| &self.folded[test])
            .any(|test| words(test).any(|it| test[it] == self.folded[identifier]))
    }

    /// Whether the code at `offset` is in a branch of its function.
    pub(crate) fn is_conditional(&self, offset: usize) -> bool {
        let kinds = self.regions.outwards(self.regions.at(offset)).map(|id| self.regions.kind(id));
        kinds.take_while(|&kind| kind != Kind::Function).any(|kind| matches!(kind, Kind::Branch(_)))
    }

    /// Where the unbroken run of statements starts that ends with this definition. Nothing else
    /// happens between those, so an expression may move from one of them to another.
    pub(crate) fn run_start(&self, variable: &Variable<'t>, index: usize) -> usize {
        let pairs = variable.definitions[..=index].windows(2).rev().take(limits::DEPTH);
        let run = pairs.take_while(|pair| {
            let between = self.source.get(pair[0].span.end..pair[1].span.start);
            between.is_some_and(|text| text.chars().all(|c| c.is_whitespace() || c == ';'))
        });
        variable.definitions[index - run.count()].span.start
    }
}
