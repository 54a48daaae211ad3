use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use benchname_grammar::Name;
use indexmap::IndexMap;

use crate::{Annotation, Event, FailedFile, Repeat, RepeatOutcome};

/// Repeats, gathered by input and benchmark.
#[derive(Debug, Default)]
pub struct Samples {
    inputs: Vec<String>,
    benchmarks: IndexMap<BenchmarkId, BenchmarkRates>,
    /// Each after the index of its input.
    annotations: Vec<(usize, Annotation)>,
    /// The pair that a run belongs to, by the number of the run.
    pairs: HashMap<u64, Arc<str>>,
    /// The index of the input that repeats are added to.
    current: usize,
    /// Each stream counts its documents from 0. Adding this makes the numbers of runs unique.
    first_run: u64,
    runs: u64,
}

/// What tells one benchmark from another.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct BenchmarkId {
    pub(super) input: usize,
    pub(super) text: String,
    pub(super) source: Option<Arc<str>>,
}

#[derive(Debug, Default)]
pub(super) struct BenchmarkRates {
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

    /// Adds what a reader found to the input that was begun or resumed last.
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Repeat(repeat) => self.add_repeat(repeat),
            Event::Annotation(annotation) => self.annotations.push((self.current, annotation)),
            Event::Warning(warning) => {
                let Some(reason) = warning.problem.loss() else { return };
                let path = warning.source.as_deref().map(str::to_owned);
                let failure = FailedFile { path, reason: reason.to_owned(), names: Vec::new() };
                self.annotations.push((self.current, Annotation::Failed(failure)));
            }
            Event::Waiting => {}
        }
    }

    fn add_repeat(&mut self, Repeat { name, source, document, pair, outcome }: Repeat) {
        let (input, run) = (self.current, self.first_run + document);
        self.runs = self.runs.max(run + 1);
        self.pairs.extend(pair.map(|pair| (run, pair)));
        let origin = BenchmarkId { input, text: name.text().to_owned(), source };
        let benchmark = self.benchmarks.entry(origin).or_insert_with(|| BenchmarkRates {
            name: name.name(),
            is_malformed: !name.faults().is_empty(),
            ..BenchmarkRates::default()
        });
        match outcome {
            RepeatOutcome::Measured(measurement) => benchmark.rates.push((run, measurement.rate)),
            RepeatOutcome::Failed(_) => benchmark.failed += 1,
            RepeatOutcome::Skipped => benchmark.skipped += 1,
        }
    }

    /// True if no input was begun.
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub(super) fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// Each annotation, after the label of its input.
    pub(super) fn annotations(&self) -> impl Iterator<Item = (&str, &Annotation)> {
        let annotations = self.annotations.iter();
        annotations
            .filter_map(|(input, annotation)| Some((&**self.inputs.get(*input)?, annotation)))
    }

    pub(super) fn pair_of(&self, run: u64) -> Option<&str> {
        self.pairs.get(&run).map(|pair| &**pair)
    }

    /// True if two inputs are the sides of one `run --against`.
    pub(super) fn has_both_sides(&self) -> bool {
        let mut first_inputs = HashMap::new();
        self.annotations.iter().any(|(input, annotation)| {
            let Annotation::Results(header) = annotation else { return false };
            *first_inputs.entry(&header.session).or_insert(input) != input
        })
    }

    /// The paths of the benchmark files that differ between the sides.
    pub(super) fn edited_files(&self) -> HashSet<&str> {
        if !self.has_both_sides() {
            return HashSet::new();
        }
        let paths = self.annotations().filter_map(|(_, annotation)| match annotation {
            Annotation::Edited(path) => Some(path.as_str()),
            _ => None,
        });
        paths.collect()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&BenchmarkId, &BenchmarkRates)> {
        self.benchmarks.iter()
    }
}
