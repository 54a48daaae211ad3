//! Lets the two processes of a pair take turns in short samples, so that the machine's drift slows
//! both alike.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use crate::script::{NoSample, Registered, Sample, ScriptProcess};
use crate::system::on_one_cpu;

/// A sample takes from this many seconds to ten times that. A short one is seldom interrupted, even
/// on a busy machine.
const SHORTEST_SAMPLE: f64 = 0.0003;

/// What the harness asks of a repeat. A sample is not made longer on purpose.
const HARNESS_SAMPLE: f64 = 0.1;

/// The seconds that a benchmark runs before its first sample, so that its code is optimized.
const WARM_UP_TIME: f64 = 0.007;

/// As in the harness.
const MAX_ITERATIONS: u64 = 10_000_000_000;

/// The share of a sample that a fixed cost in the timed code may take.
const FIXED_COST_SHARE: f64 = 0.15;

/// The samples of each side. A slow benchmark gets as few as two, once [`TIME_LIMIT`] has passed.
const SAMPLES: usize = 10;
const TIME_LIMIT: Duration = Duration::from_millis(200);

/// One process of a pair.
pub(crate) struct Sampler<'s> {
    pub(crate) script: ScriptProcess<'s>,
    /// The batch that it waits in.
    batch: Option<Vec<Registered>>,
    /// The samples as TAP, without the first and the last line. None until it has sent a batch.
    tap: Option<String>,
    assertions: usize,
    pub(crate) has_ended_early: bool,
}

/// One benchmark in one process.
struct SampledBenchmark {
    sampler: usize,
    index: usize,
    has_own_iterations: bool,
    is_async: bool,
    /// A power of ten, as in the harness, unless it has its own. Real assertions depend on that.
    iterations: u64,
    /// Seconds, or why it has left.
    samples: Result<Vec<f64>, NoSample>,
}

impl<'s> Sampler<'s> {
    pub(crate) fn new(script: ScriptProcess<'s>) -> Self {
        Self { script, batch: None, tap: None, assertions: 0, has_ended_early: false }
    }

    /// Waits until the process is idle: until it has a batch, or has ended.
    pub(crate) fn settle(&mut self) {
        if self.batch.is_none() {
            self.batch = self.script.next_batch();
        }
    }

    /// The samples as a TAP document, if the process took any requests.
    pub(crate) fn tap(&self) -> Option<String> {
        Some(format!("TAP version 13\n{}1..{}\n", self.tap.as_ref()?, self.assertions))
    }

    fn record(&mut self, name: &str, benchmark: &SampledBenchmark) {
        let tap = self.tap.get_or_insert_default();
        let mut repeats = Vec::new();
        match &benchmark.samples {
            Ok(samples) => repeats.extend(samples.iter().map(|elapsed| {
                let (iterations, rate) =
                    (benchmark.iterations, benchmark.iterations as f64 / elapsed);
                format!(
                    "  ---\n  iterations: {iterations}\n  elapsed: {elapsed}\n  rate: {rate}\n  ..."
                )
            })),
            Err(NoSample::Failed(reason)) => {
                self.assertions += 1;
                // After a `#`, the text could be read as a directive.
                repeats.push(format!("not ok {} {}", self.assertions, reason.replace('#', "")));
            }
            Err(NoSample::Skipped) => *tap += &format!("# SKIP {name}\n"),
            Err(NoSample::Ended) => self.has_ended_early = true,
        }
        for repeat in repeats {
            self.assertions += 1;
            *tap += &format!("# {name}\n{repeat}\nok {} benchmark finished\n", self.assertions);
        }
    }
}

/// Takes samples of the wanted benchmarks, until every process has ended.
pub(crate) fn take_samples(samplers: &mut [Sampler]) {
    loop {
        samplers.iter_mut().for_each(Sampler::settle);
        if samplers.iter().all(|sampler| sampler.batch.is_none()) {
            return;
        }
        let mut benchmarks = match_by_name(samplers);
        // The harness too warms up all benchmarks first. Those of one file share compiled code.
        for pair in benchmarks.values_mut() {
            for benchmark in &mut *pair {
                benchmark.warm_up(samplers);
            }
        }
        for ((name, _), pair) in &mut benchmarks {
            on_one_cpu(&processes_to_pin(pair, samplers), || alternate(pair, samplers));
            pair.iter().for_each(|benchmark| samplers[benchmark.sampler].record(name, benchmark));
        }
        for sampler in &mut *samplers {
            if sampler.batch.take().is_some() {
                sampler.tap.get_or_insert_default();
                sampler.script.end_batch();
            }
        }
    }
}

/// The wanted benchmarks, by name and by how often the file has used that name before.
fn match_by_name(samplers: &[Sampler]) -> IndexMap<(String, usize), Vec<SampledBenchmark>> {
    let mut benchmarks: IndexMap<_, Vec<_>> = IndexMap::new();
    for (position, sampler) in samplers.iter().enumerate() {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for (index, registered) in sampler.batch.iter().flatten().enumerate() {
            if !(sampler.script.wants)(&registered.name) {
                continue;
            }
            let occurrence =
                *uses.entry(&registered.name).and_modify(|uses| *uses += 1).or_default();
            benchmarks.entry((registered.name.clone(), occurrence)).or_default().push(
                SampledBenchmark {
                    sampler: position,
                    index,
                    is_async: false,
                    has_own_iterations: registered.iterations.is_some(),
                    iterations: registered.iterations.unwrap_or(1),
                    samples: if registered.is_skipped {
                        Err(NoSample::Skipped)
                    } else {
                        Ok(Vec::new())
                    },
                },
            );
        }
    }
    benchmarks
}

/// On a shared machine, each CPU has its own slow moments, so both sides use the same one. An
/// asynchronous benchmark may need several.
fn processes_to_pin(pair: &[SampledBenchmark], samplers: &[Sampler]) -> Vec<u32> {
    if pair.iter().any(|benchmark| benchmark.is_async) {
        return Vec::new();
    }
    pair.iter().map(|benchmark| samplers[benchmark.sampler].script.process.id).collect()
}

/// The cost of an iteration can depend on their number, so sides of similar speed use the same.
fn share_iterations(pair: &mut [SampledBenchmark]) {
    let [first, second] = pair else { return };
    let most = first.iterations.max(second.iterations);
    let are_similar = most <= 10 * first.iterations.min(second.iterations);
    if are_similar && !first.has_own_iterations && !second.has_own_iterations {
        (first.iterations, second.iterations) = (most, most);
    }
}

/// Takes the samples in the order ABBA, so that each side is first as often as it is second.
fn alternate(pair: &mut [SampledBenchmark], samplers: &mut [Sampler]) {
    let start = Instant::now();
    for benchmark in &mut *pair {
        benchmark.calibrate(samplers);
    }
    share_iterations(pair);
    for turn in 1..=SAMPLES {
        for benchmark in &mut *pair {
            if let Some(elapsed) = benchmark.run_checked(benchmark.iterations, samplers)
                && let Ok(samples) = &mut benchmark.samples
            {
                samples.push(elapsed);
            }
        }
        pair.reverse();
        if turn % 2 == 0 && start.elapsed() > TIME_LIMIT {
            break;
        }
    }
}

impl SampledBenchmark {
    /// Runs the benchmark once. None once it has left.
    fn run(&mut self, iterations: u64, samplers: &mut [Sampler]) -> Option<Sample> {
        self.samples.as_ref().ok()?;
        let sample = samplers[self.sampler].script.sample(self.index, iterations);
        let sample = sample.map_err(|reason| self.samples = Err(reason)).ok()?;
        self.is_async |= sample.is_async;
        Some(sample)
    }

    /// Returns the seconds of a run whose assertions have to hold. As in the harness, those of the
    /// runs that look for the iterations do not.
    fn run_checked(&mut self, iterations: u64, samplers: &mut [Sampler]) -> Option<f64> {
        let sample = self.run(iterations, samplers)?;
        if let Some(reason) = sample.failure {
            self.samples = Err(NoSample::Failed(reason));
            return None;
        }
        Some(sample.elapsed)
    }

    /// Runs the benchmark until its code is optimized. The iterations grow from 1, as the harness's
    /// do: with a large count from the start, V8 compiles other code.
    fn warm_up(&mut self, samplers: &mut [Sampler]) -> Option<()> {
        let mut elapsed = self.run_checked(1, samplers)?;
        if self.has_own_iterations {
            return self.run_checked(self.iterations, samplers).map(drop);
        }
        let mut total = elapsed;
        while (elapsed < SHORTEST_SAMPLE || total < WARM_UP_TIME)
            && self.iterations < MAX_ITERATIONS
        {
            if elapsed < SHORTEST_SAMPLE {
                self.iterations *= 10;
            }
            elapsed = self.run(self.iterations, samplers)?.elapsed;
            total += elapsed;
        }
        Some(())
    }

    /// Raises the iterations as far as the samples need it.
    fn calibrate(&mut self, samplers: &mut [Sampler]) -> Option<()> {
        if self.has_own_iterations {
            return Some(());
        }
        let mut sample = self.run(self.iterations, samplers)?;
        let single =
            if self.iterations == 1 { sample.elapsed } else { self.run(1, samplers)?.elapsed };
        while self.iterations < MAX_ITERATIONS && sample.elapsed < HARNESS_SAMPLE {
            // An assertion may hold only for the iterations that the harness would choose.
            let is_unusable = sample.elapsed < SHORTEST_SAMPLE || sample.failure.is_some();
            // The time of one iteration may be mostly a fixed cost, such as opening a stream.
            let may_be_fixed_cost = single > FIXED_COST_SHARE * sample.elapsed
                && 10.0 * sample.elapsed < HARNESS_SAMPLE;
            if !is_unusable && !may_be_fixed_cost {
                break;
            }
            let longer = self.run(10 * self.iterations, samplers)?;
            if !is_unusable && longer.elapsed > 6.0 * sample.elapsed {
                break;
            }
            (self.iterations, sample) = (10 * self.iterations, longer);
        }
        Some(())
    }
}
