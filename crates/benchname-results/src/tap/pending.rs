//! A repeat that is still being read.

use std::sync::Arc;

use benchname_grammar::Parsed;

use super::block::Reading;
use super::comment::{Comment, Confidence, is_qualified};
use super::line::Assertion;
use crate::repeat::RepeatOutcome;

/// A failure may come before the result, after it, or even after an `ok`, so the outcome is not
/// final until the next repeat begins.
pub(super) struct PendingRepeat {
    pub(super) name: Arc<Parsed>,
    pub(super) line: u64,
    pub(super) reading: Option<Reading>,
    pub(super) asserted: bool,
    pub(super) finished: bool,
    skipped: bool,
    failure: Option<String>,
}

impl PendingRepeat {
    pub(super) fn new(name: Arc<Parsed>, line: u64) -> Self {
        let (asserted, finished, skipped) = (false, false, false);
        Self { name, line, reading: None, asserted, finished, skipped, failure: None }
    }

    pub(super) fn assert(&mut self, assertion: Assertion<'_>) {
        self.asserted = true;
        match assertion {
            Assertion::Finished => self.finished = true,
            Assertion::Passed => {}
            Assertion::Skipped => self.skipped = true,
            Assertion::Failed(reason) => self.fail(reason),
        }
    }

    /// Keeps the first reason, since later ones tend to follow from it.
    pub(super) fn fail(&mut self, reason: &str) {
        self.failure.get_or_insert_with(|| reason.to_owned());
    }

    /// True if `comment` is the name of the next repeat, and not a comment of this one.
    pub(super) fn is_ended_by(&self, comment: &Comment) -> bool {
        // After a qualified name, an unqualified comment starts a repeat only once this one has
        // finished.
        comment.confidence == Confidence::High
            || self.finished
            || (self.asserted && !is_qualified(self.name.text()))
    }

    /// True if the outcome is known even if the output ends here. A result alone is not enough,
    /// as the next line might have been `not ok`.
    pub(super) fn has_outcome(&self) -> bool {
        self.failure.is_some() || self.skipped || (self.reading.is_some() && self.asserted)
    }

    pub(super) fn outcome(self) -> RepeatOutcome {
        match (self.failure, self.reading) {
            (Some(reason), _) => RepeatOutcome::Failed(reason),
            _ if self.skipped => RepeatOutcome::Skipped,
            (None, Some(Ok(measurement))) => RepeatOutcome::Measured(measurement),
            (None, Some(Err(reason))) => RepeatOutcome::Failed(reason),
            (None, None) => RepeatOutcome::Failed("it printed no complete result".into()),
        }
    }
}
