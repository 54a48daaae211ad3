//! Runs a program, and collects its names.

use benchname_grammar::{HOLE, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::expansion::Expansion;
use super::name::Template;
use super::{grouping, macros, tap_line, unfollowed};
use crate::benchmark::{Describer, Load};
use crate::evaluation::flaw::{Flaw, FlawKind, Limit};
use crate::evaluation::printed::Printed;
use crate::evaluation::text::{HoleKind, Origin};
use crate::evaluation::{self, Input};
use crate::limits;
use crate::program::Lowering;
use crate::syntax::parse;
use crate::syntax::words::words;

/// What a source says about benchmark names.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The names, in the order of their sites. A site has one for each way it is reached, and for
    /// each facet or method that it takes from a list.
    pub names: Vec<Template>,
    /// The places where a name may be printed in a way that is not followed. Each is a name that is
    /// a hole, apart from its language. Rules don't check these.
    pub unfollowed: Vec<Template>,
    /// Set if a limit kept names from being found.
    pub limit: Option<Flaw>,
    /// The code that shows that this is a benchmark, and so has to print a name.
    pub benchmark_mark: Option<Span>,
    /// The modules or headers that it loads.
    pub loads: Vec<Load>,
    /// The starts of the sinks that sometimes or always print something other than a name.
    pub(crate) other_output: FxHashSet<usize>,
}

impl Facts {
    /// The names as they are written: with a hole for a word from a list, and without repeats.
    pub fn distinct(&self) -> impl Iterator<Item = &Template> {
        let mut seen = FxHashSet::default();
        self.names.iter().filter_map(move |name| {
            let name = name.as_written();
            seen.insert((name.site, name.printed())).then_some(name)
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
            all[at].1.extend(
                name.expansions
                    .iter()
                    .filter(|printed| seen.insert((name.site, printed.printed()))),
            );
        }
        all.sort_by_key(|(name, _)| name.site.start);
        all
    }

    /// The facts of a file whose analysis stopped at `limit`, at `span`.
    pub(crate) fn past(limit: Limit, span: Span) -> Self {
        Self { limit: Some(Flaw::new(FlawKind::Limit(limit), span)), ..Self::default() }
    }

    /// If `needs_evidence`, only the names that look like stdlib's are kept.
    pub(crate) fn new(input: Input, needs_evidence: bool) -> Self {
        let (cx, mut describer) = (input.cx, Describer::new(input));
        let mut facts = Self { loads: describer.loads(), ..Self::default() };
        let evaluation::Evaluated { printed, mut observed } = evaluation::run(input);
        let mut unclear = facts.add_names(input, &mut describer, &printed);
        let is_reached = |site: Span| observed.reached.contains(&site.start);
        if let Some(offset) = observed.exhausted_at {
            facts.limit = Self::past(Limit::Steps, Span::at(offset)).limit;
        } else if cx.sinks().any(|sink| !is_reached(sink.span) && !sink.is_message()) {
            // The names in dead code are checked, and print nothing.
            let mut dead = evaluation::run_exhaustively(input);
            dead.printed.retain(|printed| !is_reached(printed.site));
            let live = facts.names.len();
            unclear.extend(facts.add_names(input, &mut describer, &dead.printed));
            facts.names[live..].iter_mut().for_each(|name| name.expansions.clear());
            observed.printed_literals.extend(dead.observed.printed_literals);
        }
        facts.other_output.extend(&observed.other_output);
        facts.names.sort_by(|a, b| (a.site.start, &a.callers).cmp(&(b.site.start, &b.callers)));
        if let Some(offset) = cx.root.has_error().then(|| parse::too_deep(cx.source)).flatten() {
            facts.limit = Self::past(Limit::Brackets, Span::at(offset)).limit;
        }
        if needs_evidence {
            let is_stdlib = cx.front.harness.is_some_and(|harness| harness.is_stdlib(cx));
            facts.names.retain(|name| is_stdlib || has_evidence(name, cx.source));
            facts.limit = facts.limit.filter(|_| !facts.names.is_empty());
        } else {
            facts.benchmark_mark = benchmark_mark(cx);
            if facts.limit.is_none() {
                facts.unfollowed = unfollowed::find(cx, &observed, unclear);
            }
        }
        if let Some((_, map)) = input.written {
            let names = facts.names.iter_mut().chain(&mut facts.unfollowed);
            names.for_each(|name| macros::map_template(map, name));
            facts.limit.iter_mut().for_each(|limit| macros::map_flaw(map, limit));
            facts.benchmark_mark = facts.benchmark_mark.map(|mark| map.outside_macros(mark));
        }
        facts
    }

    /// Adds the names in `all`. Returns the sinks of the lines that may or may not be names.
    fn add_names(&mut self, input: Input, describer: &mut Describer, all: &[Printed]) -> Vec<Span> {
        /// Each name of a statement holds a copy of all that the statement prints.
        const MOST_COPIED: usize = 1 << 18;
        let (mut occurrences, mut unclear) = (Vec::new(), Vec::new());
        for printed in all {
            let names = tap_line::ranges(printed, input.cx.source);
            if names.is_empty() {
                self.other_output.insert(printed.site.start);
                let limit =
                    printed.flaws.iter().find(|flaw| matches!(flaw.kind, FlawKind::Limit(_)));
                let may_be_name = printed.text.string.starts_with([HOLE, '#']);
                self.limit = self.limit.take().or(limit.filter(|_| may_be_name).cloned());
                unclear.extend(
                    tap_line::is_unclear(&printed.text, input.cx.source).then_some(printed.site),
                );
            }
            let room = MOST_COPIED / (printed.text.parts() + printed.trail.len() + 1);
            let room = room.clamp(1, limits::NAMES_PER_SITE);
            if names.len() > room {
                self.limit = Self::past(Limit::Steps, printed.site).limit;
            }
            occurrences.extend(names.into_iter().map(|name| (printed, name)).zip(0..room));
        }
        self.names.extend(grouping::templates(input, describer, &occurrences));
        unclear
    }
}

/// The import of a harness, or the statement that prints the first line of TAP.
fn benchmark_mark(cx: &Lowering) -> Option<Span> {
    if let Some(harness) = cx.front.harness {
        return harness.import(cx);
    }
    let header =
        cx.sinks().map(|sink| sink.span).find(|&span| cx.source[span].contains("TAP version"));
    let mut includes = cx.loads.iter().filter(|&&path| cx.text(path) == "\"stdlib/bench.h\"");
    header.or_else(|| includes.next().map(|path| path.span()))
}

/// True if a name outside `include` looks like one of stdlib's.
fn has_evidence(name: &Template, source: &str) -> bool {
    let code = &source[name.expression];
    let identifiers = name.text.references.iter().map(|reference| &source[reference.identifier]);
    let is_package = |origin: &Origin| match origin {
        Origin::Hole(hole) => matches!(hole.kind, HoleKind::Package | HoleKind::UndeclaredPackage),
        origin => matches!(origin, Origin::Package),
    };
    name.parsed.text().contains("::")
        || name.text.pieces.iter().any(|piece| is_package(&piece.origin))
        || words(code)
            .map(|word| &code[word])
            .chain(identifiers)
            .any(|word| word == "pkg" || word == "NAME")
}
