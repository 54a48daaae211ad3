//! From the print statements of a program to the names that they print.

use benchname_grammar::{HOLE, Language, Span};
use rustc_hash::FxHashMap;
use tree_sitter::Node;

use crate::eval::Evaluator;
use crate::expr::{Kind, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::languages::Sink;
use crate::languages::javascript::concatenation;
use crate::program::{Program, RegionId};
use crate::syntax::Syntax;
use crate::text::{Origin, Place, Provenance, Slot, Style, Text};
use crate::{PackageNames, Template, limits, lines};

/// For some functions, the call whose arguments their parameters get.
type Callers<'t> = Vec<(RegionId, Node<'t>)>;

/// The names of `program`, and a flaw if a limit kept some from being read.
pub(crate) fn names(
    program: &Program,
    package_names: &PackageNames,
) -> (Vec<Template>, Option<Flaw>) {
    let is_script = program.front.language() == Language::JavaScript;
    let whole = program.calls.iter().filter(|call| is_script || !call.node.has_error());
    let sinks: Vec<_> = whole.filter_map(|call| program.front.sink(program, call)).collect();
    let steps = limits::steps_per_file(program.source.len());
    let mut extractor = Extractor {
        program,
        package_names,
        is_script,
        steps,
        names: Vec::new(),
        only_callers: FxHashMap::default(),
        limit: None,
    };
    let mut rest = sinks.as_slice();
    while let Some(sink) = rest.first() {
        if extractor.steps == 0 {
            let message =
                "this file takes too long to work out; the names from here on are not checked";
            return (
                extractor.names,
                Some(Flaw::new(FlawKind::Limit, Span::at(sink.span.start), message)),
            );
        }
        rest = &rest[extractor.site(rest)..];
    }
    (extractor.names, extractor.limit)
}

struct Extractor<'e, 't> {
    program: &'e Program<'t>,
    package_names: &'e PackageNames,
    is_script: bool,
    /// The work that is still allowed.
    steps: usize,
    names: Vec<Template>,
    /// For each function that was asked about, its call if it has just one.
    only_callers: FxHashMap<RegionId, Option<Node<'t>>>,
    /// A limit that kept a statement from showing whether it prints a name.
    limit: Option<Flaw>,
}

impl<'t> Extractor<'_, 't> {
    /// Adds the names of the first sink, and says how many sinks print them.
    fn site(&mut self, sinks: &[Sink]) -> usize {
        let (program, sink) = (self.program, &sinks[0]);
        let mut pending: Vec<Callers> = vec![Vec::new()];
        let (mut room, mut taken) = (limits::NAMES_PER_SITE - 1, 1);
        while let Some(callers) = pending.pop().filter(|_| self.steps > 0) {
            let mut evaluator = Evaluator::new(program, self.package_names, &callers);
            let text;
            (text, taken) = self.print(&mut evaluator, sinks);
            self.steps = self.steps.saturating_sub(evaluator.steps);
            let mut flaws = evaluator.flaws;
            if let Some(function) =
                evaluator.wanted.filter(|_| self.is_script || lines::may_hold_name(&text.string))
            {
                let calls = program.callers(function);
                self.steps = self.steps.saturating_sub(program.calls.len() / 16);
                let followed = calls.len().min(room + 1);
                room -= followed.saturating_sub(1);
                let with = |&call| [callers.as_slice(), &[(function, call)]].concat();
                if followed == calls.len() {
                    pending.extend(calls.iter().rev().map(with));
                    continue;
                }
                pending.extend(calls[..followed - 1].iter().rev().map(with));
                let most = limits::NAMES_PER_SITE;
                let message = format!(
                    "this statement prints more than {most} names; the rest are not checked"
                );
                flaws.push(Flaw::new(FlawKind::Limit, Span::at(sink.span.start), message));
            }
            self.add(sink, &callers, text, flaws, &evaluator.joints);
        }
        taken
    }

    /// What the first sink prints, with the statements that go on with its line, and their number.
    fn print(&self, evaluator: &mut Evaluator<'_, 't>, sinks: &[Sink]) -> (Text, usize) {
        let regions = &self.program.regions;
        let frame = sinks[0].span.start;
        let mut text = evaluator.eval_in(frame, &sinks[0].printed).text;
        let mut taken = 1;
        while let Some(next) =
            sinks.get(taken).filter(|_| !self.is_script && text.len() < limits::NAME_LENGTH)
        {
            let previous = sinks[taken - 1].span;
            let is_open = !text.string.ends_with('\n') && lines::may_hold_name(&text.string);
            let (here, there) = (regions.at(previous.start), regions.at(next.span.start));
            if !is_open
                || text.string.starts_with(HOLE)
                || regions.function(here) != regions.function(there)
            {
                break;
            }
            let more = evaluator.eval_in(next.span.start, &next.printed).text;
            if lines::starts_tap_line(&more.string) {
                break;
            }
            if here != there {
                text.append(evaluator.hole(next.span, Provenance::Varies, Type::Text).text);
                text.push("\n", next.span, Origin::Computed);
                break;
            }
            text.append(more);
            taken += 1;
        }
        (text, taken)
    }

    /// The choices on the way to `site`, as far as it is known who calls whom.
    fn arms(&mut self, site: Span, callers: &Callers<'t>) -> Vec<(usize, usize)> {
        const MOST_CALLS: usize = 8;
        let regions = &self.program.regions;
        let caller = |&region: &RegionId| {
            let function = regions.function(region);
            let only = self.only_callers.entry(function).or_insert_with(|| {
                self.steps = self.steps.saturating_sub(self.program.calls.len() / 16);
                <[Node; 1]>::try_from(self.program.callers(function)).ok().map(|[call]| call)
            });
            let call = callers.iter().find(|it| it.0 == function).map(|it| it.1).or(*only)?;
            Some(regions.at(call.start_byte()))
        };
        let path = std::iter::successors(Some(regions.at(site.start)), caller).take(MOST_CALLS);
        path.flat_map(|region| regions.arms(region)).collect()
    }

    fn add(
        &mut self,
        sink: &Sink,
        callers: &Callers<'t>,
        mut text: Text,
        mut flaws: Vec<Flaw>,
        joints: &[Span],
    ) {
        let program = self.program;
        let expression = if self.is_script { sink.printed.span } else { sink.span };
        let lines = if self.is_script {
            flaws.extend(concatenation::flaw(program, &sink.printed));
            if text.slots.is_empty() && !matches!(sink.printed.kind, Kind::Literal(_)) {
                let (range, place) = (text.whole(), Place { span: expression, cut: None });
                text.slots.push(Slot {
                    range,
                    place,
                    companion: None,
                    expression,
                    style: Style::Bare,
                    frame: 0,
                    is_open: false,
                });
            }
            vec![lines::argument(&text, expression)]
        } else {
            lines::printed(&text, program.source, expression)
        };
        if lines.is_empty() && text.string.starts_with([HOLE, '#']) && self.limit.is_none() {
            self.limit = flaws.iter().find(|flaw| flaw.kind == FlawKind::Limit).cloned();
        }
        let calls: Vec<Span> = callers.iter().map(|(_, call)| call.span()).collect();
        let arms = self.arms(sink.span, callers);
        let count = lines.len();
        for (index, line) in lines.into_iter().enumerate() {
            let is_last = index + 1 == count;
            self.steps = self.steps.saturating_sub(text.pieces.len() + text.len() / 16);
            if self.steps == 0 && !is_last {
                continue;
            }
            let text = if is_last { std::mem::take(&mut text) } else { text.clone() };
            self.names.push(Template {
                site: sink.span,
                expression,
                callers: calls.clone(),
                parsed: benchname_grammar::parse(&text.string[line.name.range()]),
                flaws: flaws.iter().cloned().chain(line.flaws).collect(),
                arms: arms.clone(),
                joints: joints.to_vec(),
                name: line.name,
                text,
            });
        }
    }
}
