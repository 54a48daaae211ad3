//! Puts lines together into repeats.

use std::collections::VecDeque;
use std::sync::Arc;

use benchname_grammar::{Parsed, parse};

use super::block::{Block, Reading};
use super::comment::{Comment, Likeness, is_qualified};
use super::line::{Assertion, Line};
use super::run::Run;
use super::{Event, Problem, Warning};
use crate::{Outcome, Repeat};

#[derive(Default)]
pub(super) struct Documents {
    events: VecDeque<Event>,
    /// The number of the last line that was taken in and is not blank.
    line: u64,
    /// Between `TAP version` and the plan.
    is_open: bool,
    document: u64,
    source: Option<Arc<str>>,
    source_line: u64,
    previous_name: Option<Arc<Parsed>>,
    run: Option<Run>,
    /// The likeliest name among the comments since the last result or assertion.
    candidate: Option<Comment>,
    block: Option<Block>,
}

impl Documents {
    pub(super) fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub(super) fn line(&mut self, number: u64, text: &str) {
        let line = Line::classify(text);
        match line {
            Line::Version => self.break_off(),
            Line::Running(_) => self.end_program(),
            _ => {}
        }
        if !text.trim().is_empty() {
            self.line = number;
        }
        if let Some(block) = &mut self.block {
            match line {
                _ if block.quotes(text) => return,
                Line::Other => return block.field(text),
                Line::BlockEnd | Line::Complaint(_) => {}
                _ => self.block = None,
            }
        }
        match line {
            Line::Running(path) => (self.source, self.source_line) = (Some(path.into()), number),
            Line::Version => self.is_open = true,
            Line::Plan => self.plan(),
            Line::BailOut => self.break_off(),
            Line::Comment(text) => self.comment(text),
            Line::Skip(name) => self.skip(name),
            Line::Error(text) | Line::Complaint(text) if self.is_running() => self.fail(text),
            Line::Error(text) | Line::Warning(text) => self.warn(Problem::Reported(text.into())),
            Line::Assertion(assertion) => self.assertion(assertion),
            Line::BlockStart => self.block = Some(Block::default()),
            Line::BlockEnd => {
                if let Some(block) = self.block.take().filter(Block::is_result) {
                    self.result(block.reading());
                }
            }
            Line::Complaint(_) | Line::Other => {}
        }
    }

    /// Ends the output of a program, which may have failed to build or to start.
    pub(super) fn end_program(&mut self) {
        self.break_off();
        if let Some(path) = self.source.take() {
            self.warn_at(self.source_line, Problem::NoOutput(path.to_string()));
        }
    }

    /// Ends the document, if there is one, where no plan has ended it.
    fn break_off(&mut self) {
        let in_block = self.block.take().is_some_and(|block| block.is_result());
        let candidate = self.candidate.take();
        let candidate = candidate.filter(|it| in_block || it.likeness == Likeness::Sure);
        // A result with no `ok` is complete once the next name has been printed.
        let unsettled = self.run.take_if(|run| candidate.is_none() && !run.is_settled());
        self.close_run();
        match candidate.map(|it| it.text).or(unsettled.map(|run| run.name.text().to_owned())) {
            Some(name) => self.warn(Problem::CutOffIn(name)),
            None if self.is_open => self.warn(Problem::CutOff),
            None => {}
        }
        self.leave_document();
    }

    fn plan(&mut self) {
        if self.candidate.as_ref().is_some_and(|it| it.likeness == Likeness::Sure) {
            self.resolve_candidate(true);
        }
        self.candidate = None;
        self.close_run();
        self.leave_document();
    }

    fn leave_document(&mut self) {
        // A path stands before its document, so it is used up only by one that has begun.
        if self.previous_name.take().is_some() || self.is_open {
            self.source = None;
            self.document += 1;
        }
        self.is_open = false;
    }

    fn comment(&mut self, text: &str) {
        let likeness = match &self.previous_name {
            None if self.is_open && self.candidate.is_none() => Likeness::Sure,
            previous => Likeness::of(text, previous.as_deref().map(Parsed::text)),
        };
        if likeness == Likeness::Sure && self.run.as_ref().is_some_and(|run| run.finished) {
            self.close_run();
        }
        let is_better = |old: &Comment| {
            likeness > old.likeness || (is_qualified(text) && !is_qualified(&old.text))
        };
        if self.candidate.as_ref().is_none_or(is_better) {
            self.candidate = Some(Comment { text: text.to_owned(), line: self.line, likeness });
        } else if is_qualified(text) {
            self.warn(Problem::SecondName(text.to_owned()));
        }
    }

    fn skip(&mut self, name: &str) {
        let is_named = self.candidate.as_ref().is_some_and(|it| it.likeness == Likeness::Sure);
        let is_remark = is_named || self.run.as_ref().is_some_and(|run| !run.asserted);
        if is_remark && !is_qualified(name) {
            return;
        }
        if is_named {
            self.resolve_candidate(true);
        }
        self.open_run(name, self.line).assert(Assertion::Skipped);
        self.close_run();
    }

    fn is_running(&self) -> bool {
        self.candidate.as_ref().is_some_and(|it| self.is_open || it.likeness == Likeness::Sure)
            || self.run.as_ref().is_some_and(|run| !run.finished)
    }

    fn fail(&mut self, reason: &str) {
        if let Some(run) = self.resolve_candidate(false) {
            run.fail(reason);
        }
    }

    fn assertion(&mut self, assertion: Assertion<'_>) {
        match self.resolve_candidate(false) {
            Some(run) => run.assert(assertion),
            None if matches!(assertion, Assertion::Failed(_)) => self.warn(Problem::Nameless),
            None => {}
        }
    }

    fn result(&mut self, reading: Reading) {
        let is_taken = self.run.as_ref().is_some_and(|run| run.reading.is_some());
        match self.resolve_candidate(is_taken) {
            Some(run) if run.reading.is_none() && !run.finished => run.reading = Some(reading),
            _ => {
                // The assertions that follow are not about the repeat before.
                self.close_run();
                self.warn(Problem::Nameless);
            }
        }
    }

    /// Makes the candidate the name of a new repeat or drops it as a remark, and gives the repeat
    /// that the current line belongs to.
    fn resolve_candidate(&mut self, must_be_name: bool) -> Option<&mut Run> {
        if let Some(comment) = self.candidate.take()
            && (must_be_name || self.run.as_ref().is_none_or(|run| run.gives_way_to(&comment)))
        {
            self.open_run(&comment.text, comment.line);
        }
        self.run.as_mut()
    }

    fn open_run(&mut self, text: &str, line: u64) -> &mut Run {
        self.close_run();
        let repeated = self.previous_name.take().filter(|name| name.text() == text);
        if repeated.is_none() && text.contains(char::REPLACEMENT_CHARACTER) {
            self.warn_at(line, Problem::NotUtf8(text.to_owned()));
        }
        let name = repeated.unwrap_or_else(|| Arc::new(parse(text)));
        self.previous_name = Some(name.clone());
        self.run.insert(Run::new(name, line))
    }

    fn close_run(&mut self) {
        let Some(run) = self.run.take() else { return };
        let (name, line) = (run.name.clone(), run.line);
        let outcome = run.outcome();
        if let Outcome::Failed(reason) = &outcome {
            let (name, reason) = (name.text().to_owned(), reason.clone());
            self.warn_at(line, Problem::Failed { name, reason });
        }
        let (source, document) = (self.source.clone(), self.document);
        self.events.push_back(Event::Repeat(Repeat { name, source, document, outcome }));
    }

    fn warn(&mut self, problem: Problem) {
        self.warn_at(self.line, problem);
    }

    fn warn_at(&mut self, line: u64, problem: Problem) {
        self.events.push_back(Event::Warning(Warning { line, problem }));
    }
}
