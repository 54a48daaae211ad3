//! Starts a benchmark file, and talks to it if it uses stdlib's harness. `preload.cjs` is the other
//! end. Any other program sends no message, and simply runs to its end.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::addon::ADDON;
use crate::failure::Failure;
use crate::process::{MARKER, Process};
use crate::selection::BenchmarkFile;
use crate::toolchain::Toolchain;

/// What a JavaScript benchmark is started for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ScriptMode {
    /// The harness times the wanted benchmarks in its own way.
    Harness,
    /// The process takes samples on request.
    Samples,
    /// The same, but to find the files that it reads. Its add-on is a stub.
    Trace,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ScriptMessage {
    /// Should the harness run the benchmark with this name?
    Wants(String),
    /// A line of the harness's TAP.
    Line(String),
    Loaded(PathBuf),
    /// These benchmarks are registered, and the process waits for a request.
    Batch(Vec<Registered>),
    Sample(Sample),
    Failed(String),
    Skipped,
}

/// A benchmark as its file gave it to the harness.
#[derive(Deserialize)]
pub(crate) struct Registered {
    pub(crate) name: String,
    pub(crate) iterations: Option<u64>,
    pub(crate) is_skipped: bool,
}

/// One run of a benchmark.
#[derive(Deserialize)]
pub(crate) struct Sample {
    /// The seconds between `tic` and `toc`.
    pub(crate) elapsed: f64,
    /// The message of an assertion that failed.
    pub(crate) failure: Option<String>,
    /// True if it ended after its function had returned.
    pub(crate) is_async: bool,
}

/// Why a request gave no sample.
pub(crate) enum NoSample {
    Failed(String),
    Skipped,
    /// The process has ended.
    Ended,
}

/// The command for a JavaScript file. `built_addon` takes the place of its package's add-on.
pub(crate) fn command(
    file: &BenchmarkFile,
    mode: ScriptMode,
    built_addon: Option<&Path>,
    reports_files: bool,
    tools: Toolchain,
) -> Command {
    let addon: PathBuf = file.package.join(ADDON).components().collect();
    let settings = json!({
        "mode": mode,
        "marker": MARKER,
        "addon": file.needs_addon.then(|| addon.to_string_lossy()),
        "builtAddon": built_addon.map(Path::to_string_lossy),
        "reportsFiles": reports_files,
    });
    let mut command = tools.node(&file.package);
    command.arg("--require").arg(tools.helpers.preload()).arg(&file.path);
    command.env("BENCHNAME_PRELOAD", settings.to_string());
    command
}

type LoadCheck<'c> = dyn Fn(&Path) -> Result<(), Failure> + 'c;

/// A running benchmark file.
pub(crate) struct ScriptProcess<'c> {
    pub(crate) process: Process,
    pub(crate) wants: Box<dyn Fn(&str) -> bool + 'c>,
    /// Sees each file that it reports. An error stops the process.
    pub(crate) on_load: Box<LoadCheck<'c>>,
}

impl ScriptProcess<'_> {
    /// Waits until the process has benchmarks to take samples of. None once it has ended.
    pub(crate) fn next_batch(&mut self) -> Option<Vec<Registered>> {
        loop {
            if let ScriptMessage::Batch(batch) = self.next_reply()? {
                return Some(batch);
            }
        }
    }

    /// Runs one benchmark of the batch.
    pub(crate) fn sample(&mut self, index: usize, iterations: u64) -> Result<Sample, NoSample> {
        self.process.send(&json!({ "index": index, "iterations": iterations }).to_string());
        match self.next_reply() {
            Some(ScriptMessage::Sample(sample)) => Ok(sample),
            Some(ScriptMessage::Failed(reason)) => Err(NoSample::Failed(reason)),
            Some(ScriptMessage::Skipped) => Err(NoSample::Skipped),
            _ => Err(NoSample::Ended),
        }
    }

    /// Lets the process go on after a batch.
    pub(crate) fn end_batch(&mut self) {
        self.process.send("null");
    }

    /// Handles the messages that may come at any time, and returns the next other one.
    fn next_reply(&mut self) -> Option<ScriptMessage> {
        loop {
            match serde_json::from_slice(&self.process.receive()?) {
                Ok(ScriptMessage::Wants(name)) => {
                    self.process.send(&(self.wants)(&name).to_string())
                }
                Ok(ScriptMessage::Line(line)) => self.process.print(line.as_bytes()),
                Ok(ScriptMessage::Loaded(path)) => {
                    if let Err(failure) = (self.on_load)(&path) {
                        self.process.stop(failure);
                    }
                }
                Ok(reply) => return Some(reply),
                Err(error) => {
                    self.process.stop(Failure::new(format!("its reply is damaged: {error}"), None));
                }
            }
        }
    }
}
