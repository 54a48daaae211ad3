//! Counts the steps of a run, estimates the time left, and bounds the rounds that are added.

use std::time::Duration;

use benchname_results::Need;

use crate::event::RunPosition;

/// No file gets more rounds than this, unless the user asks for them.
pub(crate) const MAX_ROUNDS: usize = 100;

/// With fewer pairs than this, one stray pair is an end of the interval.
const ROBUST_PAIRS: usize = 9;

/// The rounds to expect of a file that is due for `round`. An interval narrows every third pair.
pub(crate) fn rounds_to_come(round: usize, planned: usize) -> usize {
    let last = if round <= planned { planned } else { round.next_multiple_of(3) };
    last + 1 - round
}

/// The time that a package's rounds have taken.
#[derive(Default)]
pub(crate) struct TimeSpent {
    pub(crate) planned: Duration,
    pub(crate) added: Duration,
}

impl TimeSpent {
    /// True if a row with this need gets another round. A gate that cannot decide fails, so it has
    /// a far larger budget than a mere interval.
    pub(crate) fn allows(&self, need: Need, rounds: usize) -> bool {
        let budget = match need {
            Need::Precision | Need::Pairs => (self.planned / 4).max(Duration::from_millis(1500)),
            Need::Decision => (self.planned * 5).max(Duration::from_secs(45)),
        };
        rounds < ROBUST_PAIRS || self.added < budget
    }
}

pub(crate) struct Schedule {
    /// For each file: its planned rounds that are still to come, and the time of its last round.
    files: Vec<(usize, Option<Duration>)>,
    steps_done: usize,
}

impl Schedule {
    pub(crate) fn new(files: usize, rounds: usize) -> Self {
        Self { files: vec![(rounds, None); files], steps_done: 0 }
    }

    /// The position of the next step.
    pub(crate) fn position(&self) -> RunPosition {
        let known: Vec<Duration> = self.files.iter().filter_map(|&(_, time)| time).collect();
        let mean = known.iter().sum::<Duration>().checked_div(known.len() as u32);
        let time_left = mean.map(|mean| {
            let times =
                self.files.iter().map(|&(rounds, time)| time.unwrap_or(mean) * rounds as u32);
            times.sum::<Duration>()
        });
        let planned: usize = self.files.iter().map(|&(rounds, _)| rounds).sum();
        RunPosition { step: self.steps_done + 1, steps: self.steps_done + planned, time_left }
    }

    pub(crate) fn finish_step(&mut self, file: usize, time: Duration) {
        self.files[file] = (self.files[file].0.saturating_sub(1), Some(time));
        self.steps_done += 1;
    }

    /// Sets the rounds of a file that are still to come.
    pub(crate) fn plan(&mut self, file: usize, rounds: usize) {
        self.files[file].0 = rounds;
    }
}
