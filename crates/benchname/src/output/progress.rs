//! What `run` says on stderr while benchmarks run.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use benchname_results::{Tally, visible};
use benchname_run::{RunEvent, RunPosition, Side};
use benchname_workspace::FileError;
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::{relative, tell, tell_error, tell_file_error};

/// One line that is redrawn on a terminal, and a line for each step elsewhere.
pub struct Progress<'p> {
    /// Its length is the second at which the run is expected to end, or 0.
    bar: ProgressBar,
    revision: Option<&'p str>,
    /// The warnings that were printed, so that later rounds do not repeat them.
    printed: HashSet<String>,
    /// The first file that had each reason, so that a long reason is printed once.
    reasons: HashMap<String, String>,
}

impl<'p> Progress<'p> {
    pub fn new(revision: Option<&'p str>) -> Self {
        let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
        if let Ok(style) = ProgressStyle::with_template("{elapsed:>4}{left} {wide_msg}") {
            bar.set_style(style.with_key("left", count_down));
        }
        // Redrawing more often would take time from the benchmark.
        bar.enable_steady_tick(Duration::from_secs(1));
        Self { bar, revision, printed: HashSet::new(), reasons: HashMap::new() }
    }

    pub fn show(&mut self, event: RunEvent) {
        match event {
            RunEvent::Waiting(folder) => {
                self.say(&format!("Waiting for another `benchname run` in {}", shown(folder)));
            }
            RunEvent::Copying(folder) => {
                let revision = visible(Side::Revision.label(self.revision));
                self.say(&format!("Updating the copy of {revision} in {}", shown(folder)));
            }
            RunEvent::Tracing => self.bar.set_message("Finding what the change can reach"),
            RunEvent::Building(path, side, position) => {
                self.start_step(&format!("Building {}", self.file(path, side)), position);
            }
            RunEvent::Running(path, position) => {
                self.start_step(&format!("Running {}", shown(path)), position);
            }
            RunEvent::Warning(path, side, reason) => self.warn(self.file(path, side), reason),
            RunEvent::Output(..) => {}
        }
    }

    pub fn show_error(&self, side: Side, error: &FileError) {
        self.bar.suspend(|| match side {
            Side::WorkingTree => tell_file_error(error),
            Side::Revision => {
                tell_error(&format!("{}: {}", self.file(&error.path, side), error.message))
            }
        });
    }

    pub fn finish(&self, tally: &Tally) {
        self.bar.finish_and_clear();
        if !tally.is_empty() {
            tell(&format!("Finished in {:.1} s: {tally}", self.bar.elapsed().as_secs_f64()));
        }
    }

    fn say(&self, line: &str) {
        self.bar.suspend(|| tell(&line));
    }

    fn start_step(&self, action: &str, RunPosition { step, steps, time_left }: RunPosition) {
        let line = format!("[{step}/{steps}] {action}");
        if self.bar.is_hidden() {
            tell(&(line + &time_left.map(|time| estimate(time.as_secs())).unwrap_or_default()));
        } else {
            self.bar
                .set_length(time_left.map_or(0, |time| (self.bar.elapsed() + time).as_secs() + 1));
            self.bar.set_message(line);
        }
    }

    fn warn(&mut self, file: String, reason: String) {
        let first = self.reasons.entry(reason.clone()).or_insert_with(|| file.clone());
        let warning = match reason.split_once('\n') {
            Some((headline, _)) if *first != file => {
                format!("warning: {file}: {headline}, as for {first}")
            }
            _ => format!("warning: {file}: {reason}"),
        };
        if self.printed.insert(warning.clone()) {
            self.say(&warning);
        }
    }

    /// Names the side too, where there are two.
    fn file(&self, path: &Path, side: Side) -> String {
        match self.revision {
            Some(_) => format!("{} ({})", shown(path), visible(side.label(self.revision))),
            None => shown(path),
        }
    }
}

fn shown(path: &Path) -> String {
    visible(&relative(path))
}

fn count_down(state: &ProgressState, out: &mut dyn Write) {
    if let Some(end) = state.len().filter(|&end| end > 0) {
        out.write_str(&estimate(end.saturating_sub(state.elapsed().as_secs()))).ok();
    }
}

fn estimate(seconds: u64) -> String {
    match seconds {
        ..120 => format!(", about {} s left", seconds.max(1)),
        _ => format!(", about {} min left", seconds.div_ceil(60)),
    }
}
