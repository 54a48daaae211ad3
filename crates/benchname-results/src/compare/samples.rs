use std::sync::Arc;

use benchname_grammar::Name;
use indexmap::IndexMap;

use crate::{Outcome, Repeat};

/// Repeats, gathered by input and benchmark.
#[derive(Debug, Default)]
pub struct Samples {
    inputs: Vec<String>,
    benchmarks: IndexMap<Origin, Benchmark>,
    /// The index of the input that repeats are added to.
    current: usize,
    /// Each stream counts its documents from 0. Adding this makes the numbers of runs unique.
    first_run: u64,
    runs: u64,
}

/// What tells one benchmark from another.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub(super) input: usize,
    pub(super) text: String,
    pub(super) source: Option<Arc<str>>,
}

#[derive(Debug, Default)]
pub(super) struct Benchmark {
    pub(super) name: Name,
    pub(super) is_malformed: bool,
    /// The rate of each measured repeat, after the number of its run.
    pub(super) rates: Vec<(u64, f64)>,
    pub(super) failed: usize,
    pub(super) skipped: usize,
}

impl Samples {
    /// Starts the next input, such as a file. Where inputs are the columns, `label` heads its own.
    pub fn begin_input(&mut self, label: &str) {
        (self.current, self.first_run) = (self.inputs.len(), self.runs);
        self.inputs.push(label.to_owned());
    }

    /// Goes on with the input that has this label, or starts it. What follows are new runs.
    pub fn resume_input(&mut self, label: &str) {
        match self.inputs.iter().position(|known| known == label) {
            Some(input) => (self.current, self.first_run) = (input, self.runs),
            None => self.begin_input(label),
        }
    }

    /// Adds a repeat to the input that was begun or resumed last.
    pub fn add(&mut self, Repeat { name, source, document, outcome }: Repeat) {
        let (input, run) = (self.current, self.first_run + document);
        self.runs = self.runs.max(run + 1);
        let origin = Origin { input, text: name.text().to_owned(), source };
        let benchmark = self.benchmarks.entry(origin).or_insert_with(|| Benchmark {
            name: name.name(),
            is_malformed: !name.faults().is_empty(),
            ..Benchmark::default()
        });
        match outcome {
            Outcome::Measured(measurement) => benchmark.rates.push((run, measurement.rate)),
            Outcome::Failed(_) => benchmark.failed += 1,
            Outcome::Skipped => benchmark.skipped += 1,
        }
    }

    pub(super) fn inputs(&self) -> &[String] {
        &self.inputs
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Origin, &Benchmark)> {
        self.benchmarks.iter()
    }
}
