//! What `run` says on stderr while benchmarks run.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use benchname_results::{Tally, visible};
use benchname_run::Step;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{relative, tell};

/// One line that is redrawn on a terminal, and a line for each step elsewhere.
pub struct Progress {
    bar: ProgressBar,
    /// The warnings that were printed, so that later rounds do not repeat them.
    printed: HashSet<String>,
    /// The first file that had each reason, so that a long reason is printed once.
    reasons: HashMap<String, String>,
}

impl Progress {
    pub fn new() -> Self {
        let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
        if let Ok(style) = ProgressStyle::with_template("{elapsed:>4} {wide_msg}") {
            bar.set_style(style);
        }
        // Redrawing more often would take time from the benchmark.
        bar.enable_steady_tick(Duration::from_secs(1));
        Self { bar, printed: HashSet::new(), reasons: HashMap::new() }
    }

    pub fn show(&self, line: String) {
        if self.bar.is_hidden() { tell(&line) } else { self.bar.set_message(line) }
    }

    /// `version` names the side, where there are two.
    pub fn start(&self, action: &str, step: Step, version: Option<&str>) {
        self.show(format!("[{}/{}] {action} {}", step.number, step.total, file(step, version)));
    }

    pub fn warn(&mut self, step: Step, version: Option<&str>, reason: String) {
        let file = file(step, version);
        let first = self.reasons.entry(reason.clone()).or_insert_with(|| file.clone());
        let warning = match reason.split_once('\n').filter(|_| *first != file) {
            Some((headline, _)) => format!("warning: {file}: {headline}, as for {first}"),
            None => format!("warning: {file}: {reason}"),
        };
        if self.printed.insert(warning.clone()) {
            self.bar.suspend(|| tell(&warning));
        }
    }

    pub fn finish(self, tally: &Tally) {
        self.bar.finish_and_clear();
        tell(&format!("Finished in {:.1} s: {tally}", self.bar.elapsed().as_secs_f64()));
    }
}

fn file(step: Step, version: Option<&str>) -> String {
    let version = version.map(|version| format!(" ({version})")).unwrap_or_default();
    visible(&format!("{}{version}", relative(step.path)))
}
