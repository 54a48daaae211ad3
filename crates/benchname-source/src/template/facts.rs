//! Runs a program as often as its names need, and collects them.

use std::sync::Arc;

use benchname_grammar::{HOLE, Role, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::expansion::{self, Expansion};
use super::name::Template;
use super::{macros, tap_line, unfollowed};
use crate::evaluation::flaw::{Flaw, FlawKind, Limit};
use crate::evaluation::printed::Printed;
use crate::evaluation::text::{HoleKind, Origin};
use crate::evaluation::{self, Detail, Input, Observed};
use crate::syntax::parse;
use crate::syntax::words::words;

/// What a source says about benchmark names.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The names, in the order of their sites. A site has one for each way it is reached, and for
    /// each facet or method that it takes from a list.
    pub names: Vec<Template>,
    /// The places where a name may be printed in a way that is not followed, each as a name of
    /// which no more than the language is known. Rules don't see these.
    pub unfollowed: Vec<Template>,
    /// Set if a limit kept names from being found.
    pub limit: Option<Flaw>,
    /// The code that shows that this is a benchmark, and so has to print a name.
    pub benchmark_mark: Option<Span>,
    /// The starts of the sinks that print something else than a name, at least sometimes.
    pub(crate) other_output: FxHashSet<usize>,
}

impl Facts {
    /// The names as they are written: with a hole for a word from a list, and without repeats.
    pub fn distinct(&self) -> impl Iterator<Item = &Template> {
        let mut seen = FxHashSet::default();
        self.names.iter().filter_map(move |name| {
            let is_alone = name.callers.is_empty() && name.general.is_none();
            let name = name.as_written();
            (is_alone || seen.insert((name.site, name.printed()))).then_some(name)
        })
    }

    /// The same names and the [unfollowed](Self::unfollowed) ones, each with what it prints. A site
    /// prints no expansion twice here.
    pub fn expanded(&self) -> Vec<(&Template, Vec<&Expansion>)> {
        let mut all: Vec<(&Template, Vec<&Expansion>)> = Vec::new();
        let (mut positions, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for name in self.names.iter().chain(&self.unfollowed) {
            let at =
                *positions.entry((name.site, name.as_written().printed())).or_insert(all.len());
            if at == all.len() {
                all.push((name.as_written(), Vec::new()));
            }
            all[at]
                .1
                .extend(name.expansions.iter().filter(|it| seen.insert((name.site, it.printed()))));
        }
        all.sort_by_key(|it| it.0.site.start);
        all
    }

    /// All that callers can see of these facts, as text. Two readings of one source must agree in it.
    pub fn summary(&self) -> String {
        let of_name = |name: &Template| {
            let flaws: Vec<_> =
                name.flaws.iter().map(|it| (&it.kind, it.span, it.is_certain)).collect();
            let places: Vec<_> =
                name.parsed.parts().iter().map(|it| name.locate(it.span)).collect();
            let holes: Vec<_> = name.holes(name.whole()).collect();
            let expansions: Vec<_> = name
                .expansions
                .iter()
                .map(|it| (it.printed(), it.is_certain(), it.has_several_inputs))
                .collect();
            format!(
                "{:?}\n",
                (name.site, &name.callers, name.printed(), flaws, places, holes, expansions)
            )
        };
        let rest = (self.limit.as_ref().map(|it| (&it.kind, it.span)), self.benchmark_mark);
        self.names
            .iter()
            .chain(&self.unfollowed)
            .map(of_name)
            .chain([format!("{rest:?}")])
            .collect()
    }

    /// The facts of a file in which nothing is known beyond `limit`, at `span`.
    pub(crate) fn past(limit: Limit, span: Span) -> Self {
        Self { limit: Some(Flaw::new(FlawKind::Limit(limit), span)), ..Self::default() }
    }

    /// If `needs_evidence`, only names with a sign of being stdlib's are kept.
    pub(crate) fn new(input: Input, needs_evidence: bool) -> Self {
        let cx = input.cx;
        let mut facts = Self::default();
        let first = evaluation::run(input, Detail::Templates, &Observed::default());
        let mut observed = first.observed;
        let unclear =
            first.printed.iter().filter(|it| tap_line::is_name_after_hole(&it.text, cx.source));
        let unclear: Vec<_> = unclear.map(|it| it.site).collect();
        facts.add_names(input, first.printed);
        facts.other_output.extend(observed.other_output.drain());
        let mut sinks = cx.calls.iter().filter_map(|it| it.sink.as_ref());
        if let Some(offset) = observed.exhausted_at {
            facts.limit = Self::past(Limit::Steps, Span::at(offset)).limit;
        } else if sinks.any(|it| !observed.reached.contains(&it.span.start)) {
            facts.add_unreached(input, &observed);
        }
        if needs_evidence && !cx.front.has_stdlib_harness(cx) {
            facts.names.retain(|name| has_evidence(name, cx.source));
        }
        if observed.exhausted_at.is_none() {
            facts.fill_words(input, &observed);
            facts.fill_values(input, &observed);
        }
        facts.names.sort_by(|a, b| (a.site.start, &a.callers).cmp(&(b.site.start, &b.callers)));
        if let Some(offset) = cx.root.has_error().then(|| parse::too_deep(cx.source)).flatten() {
            facts.limit = Self::past(Limit::Brackets, Span::at(offset)).limit;
        }
        if !needs_evidence {
            facts.benchmark_mark = cx.front.benchmark_mark(cx);
            if facts.limit.is_none() {
                facts.unfollowed = unfollowed::find(cx, &facts.names, &facts.other_output, unclear);
            }
        } else if facts.names.is_empty() {
            facts.limit = None;
        }
        if let Some((_, map)) = input.written {
            let names = facts.names.iter_mut().chain(&mut facts.unfollowed);
            names.for_each(|it| macros::map_template(map, it));
            facts.limit.iter_mut().for_each(|it| macros::map_flaw(map, it));
            facts.benchmark_mark = facts.benchmark_mark.map(|it| map.outside_macros(it));
        }
        facts
    }

    fn add_names(&mut self, input: Input, all: Vec<Printed>) {
        for printed in all {
            let lines = tap_line::names(&printed, input.cx.source);
            if lines.is_empty() {
                self.other_output.insert(printed.site.start);
                let limit = printed.flaws.iter().find(|it| matches!(it.kind, FlawKind::Limit(_)));
                let may_be_name = printed.text.string.starts_with([HOLE, '#']);
                self.limit = self.limit.take().or(limit.filter(|_| may_be_name).cloned());
            }
            // Each name of a statement holds all that the statement prints.
            let room = crate::limits::NAMES_PER_SITE
                .min(MOST_COPIED / (printed.text.pieces.len() + printed.trail.len() + 1));
            if lines.len() > room.max(1) {
                self.limit = Self::past(Limit::Steps, printed.site).limit;
            }
            let lines: Vec<_> = lines.into_iter().take(room.max(1)).collect();
            let copies = std::iter::repeat_n(printed, lines.len());
            self.names.extend(
                copies
                    .zip(lines)
                    .map(|(printed, line)| Template::new(printed, line, input.cx.source)),
            );
        }
    }

    /// Adds the names in code that never runs. They are checked, and print nothing.
    fn add_unreached(&mut self, input: Input, observed: &Observed) {
        let mut printed = evaluation::run(input, Detail::EverySink, observed).printed;
        printed.retain(|it| !observed.reached.contains(&it.site.start));
        let earlier = self.names.len();
        self.add_names(input, printed);
        self.names[earlier..].iter_mut().for_each(|name| name.expansions.clear());
    }

    /// Replaces a name whose facet or method comes from a list by one name for each word.
    fn fill_words(&mut self, input: Input, observed: &Observed) {
        if self.names.iter().all(|name| unknown_words(name) == 0) {
            return;
        }
        let outcome = evaluation::run(input, Detail::Words, observed);
        let mut found = Self::default();
        found.add_names(input, outcome.printed);
        if outcome.observed.exhausted_at.is_some() || found.limit.is_some() {
            return;
        }
        let index = Index::new(&self.names);
        let mut specific: Vec<Vec<Template>> = vec![Vec::new(); self.names.len()];
        for name in found.names {
            if let Some(at) = index.find(name.site, &name.callers, name.parsed.text()) {
                specific[at].push(name);
            }
        }
        let all = std::mem::take(&mut self.names).into_iter().zip(specific);
        for (general, specific) in all {
            if specific.iter().any(|it| unknown_words(it) < unknown_words(&general)) {
                let general = Some(Arc::new(general));
                self.names.extend(
                    specific.into_iter().map(|it| Template { general: general.clone(), ..it }),
                );
            } else {
                self.names.push(general);
            }
        }
    }

    /// Gives each name its expansions. Where they are not worked out, it is its own only one.
    fn fill_values(&mut self, input: Input, observed: &Observed) {
        let has_values = |name: &Template| name.general.is_some() || name.is_computed(name.whole());
        if self.names.is_empty() || !(observed.prints_in_loop || self.names.iter().any(has_values))
        {
            return;
        }
        let outcome = evaluation::run(input, Detail::Values, observed);
        if outcome.observed.exhausted_at.is_some() {
            return;
        }
        let index = Index::new(&self.names);
        let mut all = vec![Vec::new(); self.names.len()];
        for printed in &outcome.printed {
            for range in tap_line::ranges(printed, input.cx.source) {
                let expansion = Expansion::new(&printed.text, range, printed.site, printed.guard);
                if let Some(at) = index.find(printed.site, &printed.calls, &expansion.text) {
                    all[at].push((expansion, printed.inputs.clone()));
                }
            }
        }
        for (name, printed) in self.names.iter_mut().zip(all) {
            name.expansions = expansion::distinct(printed);
        }
    }
}

/// The most pieces of text that are copied for the names of one statement.
const MOST_COPIED: usize = 1 << 18;

/// How many parts of `name` other than values have a hole that this file may fill.
fn unknown_words(name: &Template) -> usize {
    let parts = name.parsed.parts().iter();
    parts.filter(|it| it.role != Role::Value && name.is_computed(it.span)).count()
}

/// Whether a name outside `include` has a sign of being one of stdlib's.
fn has_evidence(name: &Template, source: &str) -> bool {
    let code = &source[name.expression];
    let identifiers = name.text.references.iter().map(|it| &source[it.identifier]);
    let is_package = |origin: &Origin| match origin {
        Origin::Hole(hole) => matches!(hole.kind, HoleKind::Package | HoleKind::UndeclaredPackage),
        origin => matches!(origin, Origin::Package),
    };
    name.parsed.text().contains("::")
        || name.text.pieces.iter().any(|it| is_package(&it.origin))
        || words(code).map(|it| &code[it]).chain(identifiers).any(|it| it == "pkg" || it == "NAME")
}

/// Finds the template that a name from a more detailed run belongs to.
struct Index<'n> {
    names: &'n [Template],
    /// The names of each site, by their innermost caller.
    by_place: FxHashMap<(Span, Option<Span>), Vec<usize>>,
    first_of_site: FxHashMap<Span, usize>,
}

impl<'n> Index<'n> {
    fn new(names: &'n [Template]) -> Self {
        let (mut by_place, mut first_of_site) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (at, name) in names.iter().enumerate() {
            by_place.entry((name.site, name.callers.first().copied())).or_default().push(at);
            first_of_site.entry(name.site).or_insert(at);
        }
        Self { names, by_place, first_of_site }
    }

    fn find(&self, site: Span, calls: &[Span], text: &str) -> Option<usize> {
        let candidates = || {
            let lists =
                [calls.first().copied(), None].map(|caller| self.by_place.get(&(site, caller)));
            lists
                .into_iter()
                .flatten()
                .flatten()
                .copied()
                .filter(|&at| calls.starts_with(&self.names[at].callers))
        };
        let exact = candidates().find(|&at| expansion::matches(self.names[at].parsed.text(), text));
        exact.or_else(|| candidates().next()).or_else(|| self.first_of_site.get(&site).copied())
    }
}
