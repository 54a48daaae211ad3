//! Assembles lines from the output of sinks, and records the lines that may hold a name.

use std::rc::Rc;
use std::sync::Arc;

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::branches::BranchPoint;
use super::calls::Passed;
use super::evaluator::Evaluator;
use super::flaw::{ChangeKind, Flaw, FlawKind, FormatFlaw, Limit};
use super::printed::{Followed, Invocation, Printed};
use super::state::{Notes, OpenLine, State};
use super::text::{HoleKind, Origin, Place, Text};
use super::trace::TracedValue;
use super::value::Content;
use super::variables::concatenation;
use crate::limits;
use crate::program::Call;
use crate::program::expr::{Expr, Kind, Sink, Style, Target};
use crate::syntax::tap;

/// The most unfinished lines that are tracked at once.
const MOST_OPEN_LINES: usize = 16;

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn run_sink(&mut self, sink: &'e Sink) {
        self.observed.reached.insert(sink.span.start);
        match &sink.target {
            Target::Harness { arguments, callback } => {
                return self.give_to_harness(sink, arguments, callback.as_ref());
            }
            Target::Stdout => {}
            Target::Stream(stream) => match self.noted(|this| this.eval(stream)).0.content {
                Content::Stream { is_stdout: true } => {}
                Content::Stream { is_stdout: false } => {
                    self.observed.other_output.insert(sink.span.start);
                    return;
                }
                _ => return self.may_print(sink.span, true),
            },
        }
        if self.cx.has_hidden_output {
            self.end_lines_with_hole(sink.span);
        }
        if sink.is_message() && self.state.lines.is_empty() {
            return self.pass_over(sink);
        }
        let (text, notes) = self.noted(|this| this.text(&sink.printed));
        let is_other = tap::is_other_lines(&text.string);
        for (at, _) in text.string.match_indices('#') {
            self.observed.printed_literals.extend(text.piece_at(at).map(|piece| piece.source));
        }
        if text.string.is_empty() && notes.flaws.is_empty() {
            return;
        }
        if is_other && self.state.lines.is_empty() {
            return self.pass_over(sink);
        }
        let mut starts_line = self.state.may_start_line;
        let new = self.describe_output(sink.span, text, notes);
        self.state.may_start_line = false;
        for line in std::mem::take(&mut self.state.lines) {
            let is_elsewhere =
                line.function != self.function() && line.printed.guard != self.state.guard;
            if is_elsewhere && tap::starts_sentence(&new.text.string) {
                // It is the message of a check that failed, which a good run doesn't print.
                self.state.lines.push(line);
            } else if has_content(&line.printed.text.string)
                && tap::starts_tap_line(&new.text.string)
            {
                self.record(Rc::unwrap_or_clone(line).printed);
                starts_line = true;
            } else if line.alternative_under.is_some_and(|guard| guard != self.state.guard) {
                // It is not known which unfinished line belongs to which branch.
                self.record_with_hole(Rc::unwrap_or_clone(line).printed, sink.span);
                (self.state.may_start_line, self.state.is_start_unknown) =
                    (true, !new.text.string.ends_with('\n'));
            } else {
                let line = self.extended(Rc::unwrap_or_clone(line), new.clone());
                self.keep_or_record(line);
            }
        }
        if starts_line {
            let printed = Printed {
                is_start_unknown: std::mem::take(&mut self.state.is_start_unknown),
                ..new
            };
            let parts = vec![(self.serial(), printed.text.len())];
            self.keep_or_record(OpenLine {
                printed,
                parts,
                function: self.function(),
                alternative_under: None,
            });
        }
    }

    /// Notes that `sink` prints whole lines, none of which is a name.
    fn pass_over(&mut self, sink: &Sink) {
        self.state.is_start_unknown = false;
        self.observed.other_output.insert(sink.span.start);
    }

    fn serial(&mut self) -> usize {
        self.next_serial += 1;
        self.next_serial - 1
    }

    fn extended(&mut self, mut line: OpenLine, more: Printed) -> OpenLine {
        let old = &mut line.printed;
        self.steps += old.text.pieces.len() / 4 + old.trail.len() / 4;
        // If a function only prints the start of the line, the name's site is the statement that
        // continues it.
        if !has_content(&old.text.string) && line.function != self.function() {
            (old.site, old.calls, old.caller_count) = (more.site, more.calls, more.caller_count);
        } else if more.caller_count > old.caller_count && more.calls.ends_with(&old.calls) {
            (old.calls, old.caller_count) = (more.calls, more.caller_count);
        }
        if line.alternative_under.is_none() {
            old.guard = more.guard;
        }
        old.text.append(more.text);
        old.flaws.extend(more.flaws);
        old.joints.extend(more.joints);
        old.trail.extend(more.trail);
        line.parts.push((self.serial(), line.printed.text.len()));
        OpenLine { function: self.function(), ..line }
    }

    fn keep_or_record(&mut self, mut line: OpenLine) {
        let printed = &mut line.printed;
        let is_full = printed.text.len() >= limits::NAME_LENGTH - 8;
        let ((), notes) = self.noted(|this| this.shorten(&mut printed.text, printed.site));
        printed.flaws.extend(notes.flaws);
        if is_full || printed.text.string.ends_with('\n') {
            self.state.may_start_line = true;
            self.record(line.printed);
        } else {
            self.state.lines.push(Rc::new(line));
        }
    }

    fn give_to_harness(&mut self, sink: &'e Sink, arguments: &[Span], callback: Option<&Expr>) {
        let name = &sink.printed;
        let (mut text, mut notes) = self.noted(|this| this.text(name));
        let assigned = || match name.kind {
            Kind::Reference(Some(variable)) => self.bindings[self.current(variable)].concatenation,
            _ => None,
        };
        if let Some(span) = concatenation(name).or_else(assigned) {
            notes.flaws.push(
                Flaw::new(FlawKind::Concatenation, span).changed(ChangeKind::Convert(span), true),
            );
        }
        if !arguments.is_empty() {
            let flaw = Flaw::new(FlawKind::Format(FormatFlaw::MissingCall), name.span);
            let all = [name.span].into_iter().chain(arguments.iter().copied()).collect();
            notes.flaws.push(flaw.changed(ChangeKind::Wrap(all), false));
        }
        if text.slots.is_empty() && !matches!(name.kind, Kind::Literal(_)) {
            let slot = self.slot(name, Place { span: name.span, cut: None }, Style::Bare);
            text.slots.push(super::text::Slot { range: text.whole(), ..slot });
        }
        let mut printed =
            Printed { argument: Some(name.span), ..self.describe_output(sink.span, text, notes) };
        if let Some(callback) = callback {
            let ((), notes) = self.noted(|this| this.depend_on_variables_in(callback.span));
            printed.callback = Some(callback.span);
            printed.fingerprint = Some((notes.iteration_hash >> 12) as f64);
            printed.invocation = self.benchmark_in(callback);
        }
        self.record(printed);
    }

    /// The benchmark that the harness gets as `callback`.
    fn benchmark_in(&mut self, callback: &Expr) -> Option<Arc<Invocation>> {
        if !matches!(callback.kind, Kind::Reference(_) | Kind::Call | Kind::Function(_)) {
            return None;
        }
        let (value, _) = self.noted(|this| this.eval(callback));
        match (value.content, value.origin.as_deref()) {
            (Content::Benchmark(invocation), _) => Some(invocation),
            (_, Some(&TracedValue::Function(id))) => {
                let timed = self.trace(id, &[Passed::ANY], self.frames.len());
                Some(Arc::new(Invocation { timed, ..self.invocation(id, callback.span, &[]) }))
            }
            _ => None,
        }
    }

    fn describe_output(&mut self, site: Span, text: Text, notes: Notes) -> Printed {
        let known_calls = self.frames.iter().rev().map_while(|frame| frame.call);
        let calls: Vec<_> = known_calls.collect();
        let caller_count = notes
            .outermost_call
            .map_or(0, |frame| self.frames.len().saturating_sub(frame))
            .min(calls.len());
        // A function may print the name of its own timed code.
        let mut timing = self
            .frames
            .iter()
            .rev()
            .filter(|frame| !self.cx.functions[frame.function].timed.is_empty());
        let invocation = timing.next().and_then(|frame| frame.invocation.clone());
        // A jump may skip any statement.
        let has_jump = self.frames.iter().any(|frame| self.cx.functions[frame.function].has_jump);
        let guard = if has_jump { self.add_guard(Default::default()) } else { self.state.guard };
        let Notes { reads, mut flaws, mut joints, .. } = notes;
        let mut trail = Vec::new();
        let mut pending: Vec<_> = reads.into_iter().map(|read| (read, None)).collect();
        let mut seen = FxHashSet::default();
        while let Some(((read_at, value), reader)) = pending.pop() {
            let binding = &self.bindings[value];
            let is_exclusive = binding.is_exclusive;
            trail.push(Followed {
                read_at,
                definition: binding.definition,
                is_exclusive,
                value,
                reader,
            });
            if seen.insert(value) {
                pending.extend(binding.notes.reads.iter().map(|&read| (read, Some(value))));
                flaws.extend(binding.notes.flaws.iter().cloned());
                joints.extend(&binding.notes.joints);
            }
        }
        let mut has_limit = false;
        flaws.retain(|flaw| {
            !matches!(flaw.kind, FlawKind::Limit(_)) || !std::mem::replace(&mut has_limit, true)
        });
        self.steps += trail.len() + calls.len();
        Printed {
            site,
            text,
            flaws,
            joints,
            trail,
            calls,
            caller_count,
            guard,
            invocation,
            ..Printed::default()
        }
    }

    fn record(&mut self, mut printed: Printed) {
        if printed.argument.is_none() && !tap::may_hold_name(&printed.text.string) {
            self.observed.other_output.insert(printed.site.start);
            return;
        }
        let count = self.counts.get(&printed.site).copied().unwrap_or(0);
        if count >= limits::NAMES_PER_SITE && self.iterated_loops > 0 {
            self.has_overflowed = true;
        } else if count > limits::NAMES_PER_SITE {
            return;
        } else if count == limits::NAMES_PER_SITE {
            // Past the limit, one name replaces all further ones: the site's own text, followed by
            // a hole.
            let parameters =
                printed.text.references.iter().filter(|reference| reference.is_parameter);
            let end = parameters.map(|reference| reference.range.start).min();
            let end = end.unwrap_or(printed.text.string.trim_end().len());
            printed.text = printed.text.slice(Span::new(0, end));
            let site = Span::at(printed.site.start);
            printed.text.append(self.hole(site, HoleKind::Limit));
            (printed.flaws, printed.caller_count) =
                (vec![Flaw::new(FlawKind::Limit(Limit::NamesPerSite), site)], 0);
        }
        self.counts.insert(printed.site, count + 1);
        self.steps += printed.text.parts() + printed.text.len() / 16;
        self.printed.push(printed);
    }

    fn record_with_hole(&mut self, mut printed: Printed, span: Span) {
        printed.text.append(self.hole(span, HoleKind::RestOfLine));
        printed.text.push("\n", span, Origin::Computed);
        self.record(printed);
    }

    /// Records the open lines as they are, since nothing more is printed.
    pub(super) fn end_lines(&mut self) {
        for line in std::mem::take(&mut self.state.lines) {
            self.record(Rc::unwrap_or_clone(line).printed);
        }
    }

    /// Records the open lines with a hole for whatever the code at `span` adds to them.
    pub(super) fn end_lines_with_hole(&mut self, span: Span) {
        for line in std::mem::take(&mut self.state.lines) {
            self.record_with_hole(Rc::unwrap_or_clone(line).printed, span);
        }
        (self.state.may_start_line, self.state.is_start_unknown) = (true, true);
    }

    /// Runs a call of code that is not in this file.
    pub(super) fn run_unseen_code(&mut self, call: &Call<'t>) {
        let changes_nothing =
            self.state.lines.is_empty() && (self.state.is_start_unknown || !call.is_statement);
        // A call in timed code is the function being measured, and is taken to print nothing.
        let function = &self.cx.functions[self.function()];
        let is_timed = || {
            let starts_here = self.state.lines.iter().any(|line| line.function == self.function());
            !starts_here
                && self.frames.iter().any(|frame| {
                    self.cx.functions[frame.function].times
                        && (frame.function == self.function() || !function.prints)
                })
        };
        if !changes_nothing && !is_timed() && !self.cx.front.lower.is_silent(self.cx, call) {
            self.may_print(call.node.span(), call.is_statement);
        }
    }

    /// Records that the code at `span` may continue an unfinished line or, if `may_start`, start
    /// one.
    pub(super) fn may_print(&mut self, span: Span, may_start: bool) {
        if may_start || !self.state.lines.is_empty() {
            self.end_lines_with_hole(span);
        }
    }

    /// Joins the unfinished lines of `states`. A line that differs between them ends in a hole.
    /// Lines that started on different paths are all kept.
    pub(super) fn join_lines(&mut self, states: &[State], start: BranchPoint) {
        self.state.is_start_unknown = states.iter().any(|state| state.is_start_unknown);
        self.state.may_start_line = states.iter().any(|state| state.may_start_line);
        let mut all: Vec<&Rc<OpenLine>> = states.iter().flat_map(|state| &state.lines).collect();
        all.sort_by_key(|line| (line.parts[0].0, line.parts.last().map(|(site, _)| site)));
        self.state.lines.clear();
        let is_crowded = all.len() > MOST_OPEN_LINES * states.len().min(2);
        let mut has_changed = false;
        for group in all.chunk_by(|a, b| a.parts[0].0 == b.parts[0].0) {
            let first = group[0];
            let shared = |at: &usize| {
                group.iter().all(|other| other.parts.get(*at) == Some(&first.parts[*at]))
            };
            let length =
                (0..first.parts.len()).take_while(shared).last().map_or(0, |at| first.parts[at].1);
            let length = length.min(first.printed.text.len());
            let is_alike = group.iter().all(|other| other.parts == first.parts);
            let is_new = first.parts[0].0 >= start.serial;
            let is_everywhere = group.len() >= states.len();
            if is_alike && is_everywhere {
                self.state.lines.push(Rc::clone(first));
            } else if !is_crowded
                && ((is_alike && is_new) || !has_content(&first.printed.text.string[..length]))
            {
                has_changed = true;
                self.state.lines.extend(
                    group.chunk_by(|a, b| a.parts == b.parts).map(|lines| Rc::clone(lines[0])),
                );
            } else {
                let mut printed = first.printed.clone();
                printed.text = printed.text.slice(Span::new(0, length));
                printed.flaws.retain(|flaw| printed.site.covers(flaw.span));
                self.record_with_hole(printed, start.span);
                (self.state.may_start_line, self.state.is_start_unknown) = (true, true);
            }
        }
        if has_changed {
            for index in 0..self.state.lines.len() {
                let guard = self.add_guard(Default::default());
                let line = Rc::make_mut(&mut self.state.lines[index]);
                (line.printed.guard, line.alternative_under) = (guard, Some(self.state.guard));
            }
        }
    }
}

/// Whether the last line of `text` has more than the `# ` of a comment.
fn has_content(text: &str) -> bool {
    text.rsplit('\n').next().is_some_and(|line| !line.trim_matches([' ', '#']).is_empty())
}
