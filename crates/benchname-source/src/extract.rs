//! From the print statements of a program to the names that they print.

use std::cell::OnceCell;

use benchname_grammar::{HOLE, Language, Span};
use tree_sitter::Node;

use crate::eval::Evaluator;
use crate::expr::Kind;
use crate::flaw::{Flaw, FlawKind};
use crate::languages::Sink;
use crate::languages::javascript::concatenation;
use crate::output::Output;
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
    if let Some(offset) = program.too_deep {
        let most = limits::NESTING;
        let message = format!("blocks nest more than {most} deep here; the file is not checked");
        return (Vec::new(), Some(Flaw::new(FlawKind::Limit, Span::at(offset), message)));
    }
    let is_script = program.front.language() == Language::JavaScript;
    let whole = program.calls.iter().filter(|call| is_script || !call.node.has_error());
    let sinks: Vec<_> = whole.filter_map(|call| program.front.sink(program, call)).collect();
    let steps = limits::steps_per_file(program.source.len());
    let mut extractor = Extractor {
        program,
        package_names,
        output: Output::new(program, package_names, &sinks),
        is_script,
        spells_language: OnceCell::new(),
        steps,
        names: Vec::new(),
        limit: None,
    };
    let mut index = 0;
    while let Some(sink) = sinks.get(index) {
        if extractor.steps == 0 {
            let message =
                "this file takes too long to work out; the names from here on are not checked";
            return (
                extractor.names,
                Some(Flaw::new(FlawKind::Limit, Span::at(sink.span.start), message)),
            );
        }
        index += extractor.site(sink, index);
    }
    (extractor.names, extractor.limit.or_else(|| lost_in_brackets(program)))
}

/// A grammar may give up on deep nesting, as R's does, which looks like any syntax error.
fn lost_in_brackets(program: &Program) -> Option<Flaw> {
    let mut depth = 0_usize;
    let too_deep = |byte: u8| {
        depth += usize::from(b"([{".contains(&byte));
        depth = depth.saturating_sub(usize::from(b")]}".contains(&byte)));
        depth > limits::NESTING
    };
    let offset = program.root.has_error().then(|| program.source.bytes().position(too_deep))??;
    let most = limits::NESTING;
    let message = format!("brackets nest more than {most} deep here; the rest is not checked");
    Some(Flaw::new(FlawKind::Limit, Span::at(offset), message))
}

struct Extractor<'e, 't> {
    program: &'e Program<'t>,
    package_names: &'e PackageNames,
    output: Output<'e, 't>,
    is_script: bool,
    /// Whether a string of the file starts with its language, once that has been asked.
    spells_language: OnceCell<bool>,
    /// The work that is still allowed.
    steps: usize,
    names: Vec<Template>,
    /// A limit that kept a statement from showing whether it prints a name.
    limit: Option<Flaw>,
}

impl<'t> Extractor<'_, 't> {
    /// Adds the names of the sink with this index, and says how many sinks print them.
    fn site(&mut self, sink: &Sink, index: usize) -> usize {
        let program = self.program;
        let mut pending: Vec<Callers> = vec![Vec::new()];
        let (mut room, mut taken) = (limits::NAMES_PER_SITE - 1, 1);
        while let Some(callers) = pending.pop().filter(|_| self.steps > 0) {
            let mut evaluator = Evaluator::new(program, self.package_names, &callers);
            let text;
            (text, taken) = if self.is_script {
                (evaluator.eval_in(sink.span.start, &sink.printed).text, 1)
            } else {
                self.output.line(&mut evaluator, index)
            };
            self.steps = self.steps.saturating_sub(evaluator.steps);
            if let Some(function) =
                evaluator.wanted.filter(|_| self.is_script || lines::may_hold_name(&text.string))
            {
                let calls = program.callers(function);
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
                evaluator.flaws.push(Flaw::new(
                    FlawKind::Limit,
                    Span::at(sink.span.start),
                    message,
                ));
            }
            self.add(sink, &callers, text, evaluator);
        }
        taken
    }

    /// Whether `name` starts with a hole that may well be its language.
    fn may_hide_language(&self, text: &Text, name: Span) -> bool {
        let Some(Origin::Hole(hole)) = text.piece_at(name.start).map(|it| &it.origin) else {
            return false;
        };
        let label = hole.label.to_ascii_lowercase();
        let spells_language = || {
            let (source, language) = (self.program.source, self.program.front.language().as_str());
            source.match_indices(language).any(|(at, _)| {
                let after = &source[at + language.len()..];
                source[..at].ends_with(['"', '\''])
                    && (after.starts_with("::")
                        || (after.starts_with(['"', '\'']) && language.len() > 1))
            })
        };
        !self.is_script
            && (["lang", "prefix"].iter().any(|it| label.contains(it))
                || (hole.provenance != Provenance::Undeclared
                    && *self.spells_language.get_or_init(spells_language)))
    }

    /// The choices on the way to `site`, as far as it is known who calls whom.
    fn arms(&self, site: Span, callers: &Callers<'t>) -> Vec<(usize, usize)> {
        const MOST_CALLS: usize = 8;
        let regions = &self.program.regions;
        let caller = |&region: &RegionId| {
            let function = regions.function(region);
            let only = || <[Node; 1]>::try_from(self.program.callers(function)).ok().map(|[it]| it);
            let call = callers.iter().find(|it| it.0 == function).map(|it| it.1).or_else(only)?;
            Some(regions.at(call.start_byte()))
        };
        let path = std::iter::successors(Some(regions.at(site.start)), caller).take(MOST_CALLS);
        path.flat_map(|region| regions.arms(region)).collect()
    }

    fn add(&mut self, sink: &Sink, callers: &Callers<'t>, mut text: Text, evaluator: Evaluator) {
        let Evaluator { mut flaws, joints, trail, .. } = evaluator;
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
            self.steps =
                self.steps.saturating_sub(text.pieces.len() + trail.len() / 4 + text.len() / 16);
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
                joints: joints.clone(),
                trail: trail.clone(),
                may_hide_language: self.may_hide_language(&text, line.name),
                name: line.name,
                text,
            });
        }
    }
}
