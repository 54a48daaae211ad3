use std::fmt;
use std::sync::Arc;

use benchname_grammar::Parsed;

use crate::repeat::{Repeat, RepeatOutcome};
use crate::text::excerpt;

/// Counts repeats by outcome. It prints as a summary for people.
#[derive(Debug, Default)]
pub struct Tally {
    measured: u64,
    failed: u64,
    skipped: u64,
    malformed: u64,
    first_malformed: Option<Arc<Parsed>>,
}

impl Tally {
    /// Counts one repeat.
    pub fn add(&mut self, repeat: &Repeat) {
        match repeat.outcome {
            RepeatOutcome::Measured(_) => self.measured += 1,
            RepeatOutcome::Failed(_) => self.failed += 1,
            RepeatOutcome::Skipped => self.skipped += 1,
        }
        if !repeat.name.faults().is_empty() {
            self.malformed += 1;
            self.first_malformed.get_or_insert_with(|| repeat.name.clone());
        }
    }

    /// Whether any benchmark ran, with or without success.
    pub fn has_results(&self) -> bool {
        self.measured + self.failed > 0
    }

    /// Whether any benchmark ran with success.
    pub fn has_measurements(&self) -> bool {
        self.measured > 0
    }

    /// Whether nothing was counted.
    pub fn is_empty(&self) -> bool {
        !self.has_results() && self.skipped == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.measured == 1 { "" } else { "s" };
        write!(f, "{} repeat{plural} measured", self.measured)?;
        for (count, what) in [(self.failed, "failed"), (self.skipped, "skipped")] {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        if let Some(name) = &self.first_malformed {
            let example = excerpt(name.text());
            write!(f, "; {} with a malformed name, first `{example}`", self.malformed)?;
        }
        Ok(())
    }
}
