//! Lets the two processes of a pair take turns in short samples, so that the machine's drift slows
//! both alike.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use crate::script::{Conversation, NoSample, Registered};
use crate::system::on_one_cpu;

/// The seconds that a sample should take. A short one is seldom interrupted, even on a busy machine.
const SAMPLE_TIME: f64 = 0.001;

/// A sample is not made longer than this on purpose. It is what the harness asks of a repeat.
const LONGEST_SAMPLE: f64 = 0.1;

/// The seconds that a benchmark runs before its first sample, so that its code is optimized.
const WARM_UP_TIME: f64 = 0.005;

/// As in the harness.
const MAX_ITERATIONS: f64 = 1e10;

/// The samples of each side. A slow benchmark gets as few as two, once [`TIME_LIMIT`] has passed.
const SAMPLES: usize = 10;
const TIME_LIMIT: Duration = Duration::from_millis(200);

/// One process of a pair.
pub(crate) struct Sampler<'s> {
    pub(crate) conversation: Conversation<'s>,
    /// The batch that it waits in.
    batch: Option<Vec<Registered>>,
    /// The samples as TAP, without the first and the last line. None until it has sent a batch.
    tap: Option<String>,
    assertions: usize,
    pub(crate) has_ended_early: bool,
}

/// One benchmark in one process.
struct Contender {
    sampler: usize,
    index: usize,
    has_own_iterations: bool,
    is_async: bool,
    iterations: u64,
    /// Seconds, or why it has left.
    samples: Result<Vec<f64>, NoSample>,
}

impl<'s> Sampler<'s> {
    pub(crate) fn new(conversation: Conversation<'s>) -> Self {
        Self { conversation, batch: None, tap: None, assertions: 0, has_ended_early: false }
    }

    /// Waits until the process is idle: until it has a batch, or has ended.
    pub(crate) fn settle(&mut self) {
        if self.batch.is_none() {
            self.batch = self.conversation.next_batch();
        }
    }

    /// The samples as a TAP document, if the process took any requests.
    pub(crate) fn tap(&self) -> Option<String> {
        Some(format!("TAP version 13\n{}1..{}\n", self.tap.as_ref()?, self.assertions))
    }

    fn record(&mut self, name: &str, contender: &Contender) {
        let tap = self.tap.get_or_insert_default();
        let mut repeats = Vec::new();
        match &contender.samples {
            Ok(samples) => repeats.extend(samples.iter().map(|elapsed| {
                let (iterations, rate) =
                    (contender.iterations, contender.iterations as f64 / elapsed);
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
        for contenders in benchmarks.values_mut() {
            for contender in &mut *contenders {
                contender.warm_up(samplers);
            }
        }
        for ((name, _), contenders) in &mut benchmarks {
            on_one_cpu(&processes_to_pin(contenders, samplers), || alternate(contenders, samplers));
            contenders
                .iter()
                .for_each(|contender| samplers[contender.sampler].record(name, contender));
        }
        for sampler in &mut *samplers {
            if sampler.batch.take().is_some() {
                sampler.tap.get_or_insert_default();
                sampler.conversation.end_batch();
            }
        }
    }
}

/// The wanted benchmarks, by name and by how often the file has used that name before.
fn match_by_name(samplers: &[Sampler]) -> IndexMap<(String, usize), Vec<Contender>> {
    let mut benchmarks: IndexMap<_, Vec<_>> = IndexMap::new();
    for (position, sampler) in samplers.iter().enumerate() {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for (index, registered) in sampler.batch.iter().flatten().enumerate() {
            if !(sampler.conversation.wants)(&registered.name) {
                continue;
            }
            let occurrence =
                *uses.entry(&registered.name).and_modify(|uses| *uses += 1).or_default();
            benchmarks.entry((registered.name.clone(), occurrence)).or_default().push(Contender {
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
            });
        }
    }
    benchmarks
}

/// On a shared machine, each CPU has its own slow moments, so both sides use the same one. An
/// asynchronous benchmark may need several.
fn processes_to_pin(contenders: &[Contender], samplers: &[Sampler]) -> Vec<u32> {
    if contenders.iter().any(|contender| contender.is_async) {
        return Vec::new();
    }
    contenders.iter().map(|contender| samplers[contender.sampler].conversation.process.id).collect()
}

/// The cost of an iteration can depend on their number, so sides of similar speed use the same.
fn share_iterations(contenders: &mut [Contender]) {
    const SIMILAR: u64 = 8;
    let [first, second] = contenders else { return };
    let (few, many) =
        (first.iterations.min(second.iterations), first.iterations.max(second.iterations));
    if !first.has_own_iterations && !second.has_own_iterations && many <= few * SIMILAR {
        let shared = (few as f64 * many as f64).sqrt() as u64;
        (first.iterations, second.iterations) = (shared, shared);
    }
}

/// Takes the samples in the order ABBA, so that each side is first as often as it is second.
fn alternate(contenders: &mut [Contender], samplers: &mut [Sampler]) {
    let start = Instant::now();
    for contender in &mut *contenders {
        contender.recalibrate(samplers);
    }
    share_iterations(contenders);
    for turn in 1..=SAMPLES {
        for contender in &mut *contenders {
            if let Some(elapsed) = contender.time(contender.iterations, samplers)
                && let Ok(samples) = &mut contender.samples
            {
                samples.push(elapsed);
            }
        }
        contenders.reverse();
        if turn % 2 == 0 && start.elapsed() > TIME_LIMIT {
            break;
        }
    }
}

impl Contender {
    /// The seconds for one run of the benchmark. None once it has failed.
    fn time(&mut self, iterations: u64, samplers: &mut [Sampler]) -> Option<f64> {
        self.samples.as_ref().ok()?;
        let sample = samplers[self.sampler].conversation.sample(self.index, iterations);
        let sample = sample.map_err(|reason| self.samples = Err(reason)).ok()?;
        self.is_async |= sample.is_async;
        Some(sample.elapsed)
    }

    /// Raises the iterations, if the code has been optimized further since the warm-up.
    fn recalibrate(&mut self, samplers: &mut [Sampler]) {
        if !self.has_own_iterations
            && self.iterations > 1
            && let Some(elapsed) = self.time(self.iterations, samplers)
        {
            self.scale((SAMPLE_TIME / elapsed).max(1.0));
        }
    }

    fn scale(&mut self, factor: f64) {
        self.iterations =
            (self.iterations as f64 * factor.min(10.0)).ceil().min(MAX_ITERATIONS) as u64;
    }

    /// Runs the benchmark until its code is optimized, and chooses its iterations. They grow from 1,
    /// as the harness's do: with a large count from the start, V8 compiles other code.
    fn warm_up(&mut self, samplers: &mut [Sampler]) -> Option<()> {
        let mut elapsed = self.time(1, samplers)?;
        if self.has_own_iterations {
            return self.time(self.iterations, samplers).map(drop);
        }
        let mut total = elapsed;
        while (elapsed < SAMPLE_TIME / 2.0 || total < WARM_UP_TIME)
            && (self.iterations as f64) < MAX_ITERATIONS
        {
            self.scale(SAMPLE_TIME / elapsed);
            elapsed = self.time(self.iterations, samplers)?;
            total += elapsed;
        }
        // If four times the iterations take much less than four times as long, a fixed cost inside
        // the timed code outweighs them, or the code has only now been optimized.
        while elapsed < LONGEST_SAMPLE / 4.0 && (self.iterations as f64) < MAX_ITERATIONS {
            let longer = self.time(self.iterations * 4, samplers)?;
            if longer > elapsed * 3.3 {
                break;
            }
            (self.iterations, elapsed) = (self.iterations * 4, longer);
        }
        Some(())
    }
}
