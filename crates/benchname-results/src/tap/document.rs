//! The state machine that turns classified lines into repeats and warnings.

use std::collections::VecDeque;
use std::sync::Arc;

use benchname_grammar::{Parsed, parse};

use super::block::{Block, Reading};
use super::comment::{Comment, Confidence, is_qualified};
use super::event::{Event, Problem, Warning};
use super::line::{Assertion, TapLine};
use super::pending::PendingRepeat;
use crate::annotation::Annotation;
use crate::repeat::{Repeat, RepeatOutcome};

#[derive(Default)]
pub(super) struct Documents {
    events: VecDeque<Event>,
    /// The number of the last line read that is not blank.
    line: u64,
    /// Between `TAP version` and the plan.
    is_open: bool,
    document: u64,
    source: Option<Arc<str>>,
    source_line: u64,
    pair: Option<Arc<str>>,
    previous_name: Option<Arc<Parsed>>,
    pending: Option<PendingRepeat>,
    /// The likeliest name among the comments since the last result or assertion.
    candidate: Option<Comment>,
    block: Option<Block>,
}

impl Documents {
    pub(super) fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub(super) fn line(&mut self, number: u64, text: &str) {
        let line = TapLine::classify(text);
        match line {
            TapLine::Version => self.abort_document(),
            TapLine::Running(_) => self.end_program(),
            _ => {}
        }
        if !text.trim().is_empty() {
            self.line = number;
        }
        if let Some(block) = &mut self.block {
            match line {
                _ if block.continues_string(text) => return,
                TapLine::Other => return block.read_field(text),
                TapLine::BlockEnd | TapLine::FailureMessage(_) => {}
                _ => self.block = None,
            }
        }
        match line {
            TapLine::Running(path) => (self.source, self.source_line) = (Some(path.into()), number),
            TapLine::Annotation(json) => self.annotation(json),
            TapLine::Version => self.is_open = true,
            TapLine::Plan => self.plan(),
            TapLine::BailOut => self.abort_document(),
            TapLine::Comment(text) => self.comment(text),
            TapLine::Skip(name) => self.skip(name),
            TapLine::Error(text) | TapLine::FailureMessage(text) if self.is_running() => {
                self.fail(text)
            }
            TapLine::Error(text) | TapLine::Warning(text) => {
                self.warn(Problem::Reported(text.into()))
            }
            TapLine::Assertion(assertion) => self.assertion(assertion),
            TapLine::BlockStart => self.block = Some(Block::default()),
            TapLine::BlockEnd => {
                if let Some(block) = self.block.take().filter(Block::is_result) {
                    self.result(block.reading());
                }
            }
            TapLine::FailureMessage(_) | TapLine::Other => {}
        }
    }

    /// Ends the output of a program, which may have failed to build or to start.
    pub(super) fn end_program(&mut self) {
        self.abort_document();
        if let Some(path) = &self.source {
            self.warn_at(self.source_line, Problem::NoOutput(path.to_string()));
        }
        (self.source, self.pair) = (None, None);
    }

    fn annotation(&mut self, json: &str) {
        match Annotation::parse(json) {
            Some(Annotation::Pair(id)) => self.pair = Some(id.into()),
            Some(annotation) => self.events.push_back(Event::Annotation(annotation)),
            None => self.warn(Problem::UnknownAnnotation),
        }
    }

    /// Ends the current document, if any, before its plan (`1..N`), and warns of the cut.
    fn abort_document(&mut self) {
        let in_block = self.block.take().is_some_and(|block| block.is_result());
        let candidate = self.candidate.take();
        let candidate = candidate.filter(|it| in_block || it.confidence == Confidence::High);
        // A result with no `ok` is complete once the next name has been printed.
        let unfinished =
            self.pending.take_if(|pending| candidate.is_none() && !pending.has_outcome());
        self.finish_repeat();
        match candidate
            .map(|it| it.text)
            .or(unfinished.map(|pending| pending.name.text().to_owned()))
        {
            Some(name) => self.warn(Problem::CutOffIn(name)),
            None if self.is_open => self.warn(Problem::CutOff),
            None => {}
        }
        self.leave_document();
    }

    fn plan(&mut self) {
        if self.candidate.as_ref().is_some_and(|it| it.confidence == Confidence::High) {
            self.resolve_candidate(true);
        }
        self.candidate = None;
        self.finish_repeat();
        self.leave_document();
    }

    fn leave_document(&mut self) {
        // `make` prints the path before `TAP version`, so keep it until a document has begun.
        if self.previous_name.take().is_some() || self.is_open {
            (self.source, self.pair) = (None, None);
            self.document += 1;
        }
        self.is_open = false;
    }

    fn comment(&mut self, text: &str) {
        let confidence = match &self.previous_name {
            None if self.is_open && self.candidate.is_none() => Confidence::High,
            previous => Confidence::of(text, previous.as_deref().map(Parsed::text)),
        };
        if confidence == Confidence::High
            && self.pending.as_ref().is_some_and(|pending| pending.finished)
        {
            self.finish_repeat();
        }
        let is_better = |old: &Comment| {
            confidence > old.confidence || (is_qualified(text) && !is_qualified(&old.text))
        };
        if self.candidate.as_ref().is_none_or(is_better) {
            self.candidate = Some(Comment { text: text.to_owned(), line: self.line, confidence });
        } else if is_qualified(text) {
            self.warn(Problem::SecondName(text.to_owned()));
        }
    }

    fn skip(&mut self, name: &str) {
        let is_named = self.candidate.as_ref().is_some_and(|it| it.confidence == Confidence::High);
        let is_comment = is_named || self.pending.as_ref().is_some_and(|pending| !pending.asserted);
        if is_comment && !is_qualified(name) {
            return;
        }
        if is_named {
            self.resolve_candidate(true);
        }
        self.start_repeat(name, self.line).assert(Assertion::Skipped);
        self.finish_repeat();
    }

    fn is_running(&self) -> bool {
        self.candidate.as_ref().is_some_and(|it| self.is_open || it.confidence == Confidence::High)
            || self.pending.as_ref().is_some_and(|pending| !pending.finished)
    }

    fn fail(&mut self, reason: &str) {
        if let Some(pending) = self.resolve_candidate(false) {
            pending.fail(reason);
        }
    }

    fn assertion(&mut self, assertion: Assertion<'_>) {
        match self.resolve_candidate(false) {
            Some(pending) => pending.assert(assertion),
            None if matches!(assertion, Assertion::Failed(_)) => self.warn(Problem::Nameless),
            None => {}
        }
    }

    fn result(&mut self, reading: Reading) {
        let is_taken = self.pending.as_ref().is_some_and(|pending| pending.reading.is_some());
        match self.resolve_candidate(is_taken) {
            Some(pending) if pending.reading.is_none() && !pending.finished => {
                pending.reading = Some(reading)
            }
            _ => {
                // The assertions that follow are not about the repeat before.
                self.finish_repeat();
                self.warn(Problem::Nameless);
            }
        }
    }

    /// Starts a new repeat named by the candidate, or drops the candidate as a mere comment. Returns
    /// the repeat that the current line belongs to.
    fn resolve_candidate(&mut self, must_be_name: bool) -> Option<&mut PendingRepeat> {
        if let Some(comment) = self.candidate.take()
            && (must_be_name
                || self.pending.as_ref().is_none_or(|pending| pending.is_ended_by(&comment)))
        {
            self.start_repeat(&comment.text, comment.line);
        }
        self.pending.as_mut()
    }

    fn start_repeat(&mut self, text: &str, line: u64) -> &mut PendingRepeat {
        self.finish_repeat();
        let repeated = self.previous_name.take().filter(|name| name.text() == text);
        if repeated.is_none() && text.contains(char::REPLACEMENT_CHARACTER) {
            self.warn_at(line, Problem::NotUtf8(text.to_owned()));
        }
        let name = repeated.unwrap_or_else(|| Arc::new(parse(text)));
        self.previous_name = Some(name.clone());
        self.pending.insert(PendingRepeat::new(name, line))
    }

    fn finish_repeat(&mut self) {
        let Some(pending) = self.pending.take() else { return };
        let (name, line) = (pending.name.clone(), pending.line);
        let outcome = pending.outcome();
        if let RepeatOutcome::Failed(reason) = &outcome {
            let (name, reason) = (name.text().to_owned(), reason.clone());
            self.warn_at(line, Problem::Failed { name, reason });
        }
        let (source, document, pair) = (self.source.clone(), self.document, self.pair.clone());
        self.events.push_back(Event::Repeat(Repeat { name, source, document, pair, outcome }));
    }

    fn warn(&mut self, problem: Problem) {
        self.warn_at(self.line, problem);
    }

    fn warn_at(&mut self, line: u64, problem: Problem) {
        self.events.push_back(Event::Warning(Warning {
            line,
            source: self.source.clone(),
            problem,
        }));
    }
}
