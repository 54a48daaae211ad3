//! One round of one file: builds its sides if they are new, runs them, and records what they give.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use benchname_grammar::Language;
use benchname_results::{Annotation, RepeatOutcome};

use crate::addon::Addon;
use crate::event::{RunEvent, RunPosition, Side};
use crate::failure::{Failure, FailureKind};
use crate::makefile::{Executable, Makefile};
use crate::plan::RunRequest;
use crate::process::{Connection, MARKER, Process};
use crate::recorder::Recorder;
use crate::sampling::{Sampler, take_samples};
use crate::script::{self, ScriptMode, ScriptProcess};
use crate::selection::BenchmarkFile;
use crate::toolchain::Toolchain;

/// One side of a file, and what its rounds have shown.
pub(crate) struct FileSide<'e> {
    side: Side,
    file: &'e BenchmarkFile,
    executable: Option<Executable>,
    /// The names that it has measured.
    pub(crate) names: HashSet<String>,
    rounds: usize,
    /// True if it is known to wait for requests, so that its partner may start beside it.
    takes_turns: bool,
    /// True if it failed or measured nothing, so that another round would be wasted.
    pub(crate) is_dropped: bool,
}

/// What the rounds of all files share.
pub(crate) struct Rounds<'r> {
    pub(crate) request: &'r RunRequest<'r>,
    /// The revision's tools. Those of the working tree are the same without the copy.
    pub(crate) revision_tools: Toolchain<'r>,
    /// Tells the results and the pairs of this run from those of others.
    pub(crate) session: String,
    pub(crate) recorder: Recorder<'r>,
    /// The add-on of the current package, for each side that has needed it.
    pub(crate) addons: BTreeMap<Side, Result<Addon, Failure>>,
}

impl<'r> Rounds<'r> {
    pub(crate) fn tools(&self, side: Side) -> Toolchain<'r> {
        match side {
            Side::Revision => self.revision_tools,
            Side::WorkingTree => Toolchain { copy: None, ..self.revision_tools },
        }
    }

    /// Runs the sides of one file that are due. Returns the time that this took, without builds, or
    /// None if there was nothing to run.
    pub(crate) fn run(
        &mut self,
        path: &Path,
        mut due: Vec<&mut FileSide<'r>>,
        round: usize,
        undecided: Option<&HashSet<String>>,
        position: RunPosition,
    ) -> Option<Duration> {
        // The side that goes first alternates, in case the machine favours the first or the second.
        if round.is_multiple_of(2) {
            due.reverse();
        }
        for version in due.iter_mut().filter(|version| version.rounds == 0) {
            if let Err(failure) = self.build(path, version, position) {
                self.fail(path, version, &failure, "not run: ");
            }
        }
        due.retain(|version| !version.is_dropped);
        if due.is_empty() || self.request.interrupt.is_requested() {
            return None;
        }

        (self.request.report)(RunEvent::Running(path, position));
        let (start, mut samplers, mut started) = (Instant::now(), Vec::new(), Vec::new());
        for version in due {
            match self.start(version, undecided) {
                Ok(mut sampler) => {
                    if !version.takes_turns {
                        sampler.settle();
                    }
                    samplers.push(sampler);
                    started.push(version);
                }
                Err(failure) => self.fail(path, version, &failure, "not run: "),
            }
        }
        take_samples(&mut samplers);
        for (version, sampler) in started.into_iter().zip(samplers) {
            self.finish(path, version, sampler, round);
        }
        Some(start.elapsed())
    }

    fn build(
        &mut self,
        path: &Path,
        version: &mut FileSide,
        position: RunPosition,
    ) -> Result<(), Failure> {
        let (file, tools) = (version.file, self.tools(version.side));
        let event = RunEvent::Building(path, version.side, position);
        if tools.interrupt.is_requested() {
            return Ok(());
        }
        tools.check_origin(&file.path)?;
        if matches!(file.language, Language::C | Language::Cpp | Language::Fortran) {
            (self.request.report)(event);
            version.executable = Some(Makefile::of(file)?.build(file, tools)?);
        } else if file.needs_addon {
            let built = self.addons.entry(version.side).or_insert_with(|| {
                (self.request.report)(event);
                Addon::build(&file.package, tools)
            });
            built.as_ref().map_err(Failure::clone)?;
        }
        Ok(())
    }

    fn start<'s>(
        &self,
        version: &FileSide<'r>,
        undecided: Option<&'s HashSet<String>>,
    ) -> Result<Sampler<'s>, Failure>
    where
        'r: 's,
    {
        let (file, options, tools) = (version.file, self.request.options, self.tools(version.side));
        let wants = move |name: &str| match undecided {
            Some(names) => names.contains(name.trim()),
            None => file.may_want(name, options),
        };
        Ok(Sampler::new(ScriptProcess {
            process: self.start_process(version, tools)?,
            wants: Box::new(wants),
            on_load: Box::new(move |path| tools.check_origin(path)),
        }))
    }

    fn start_process(&self, version: &FileSide, tools: Toolchain) -> Result<Process, Failure> {
        let file = version.file;
        if let Some(executable) = &version.executable {
            return tools.start(executable.command(file, tools), Connection::Terminal);
        }
        // The first round shows whether the revision loads anything of the working tree.
        let reports_files = version.side == Side::Revision && version.rounds == 0;
        let (variable, default, flags): (_, _, &[&str]) = match file.language {
            // It writes no `__pycache__`, and no buffer holds results back from an interrupted run.
            Language::Python => {
                ("PYTHON", if cfg!(windows) { "python" } else { "python3" }, &["-B", "-u"])
            }
            Language::Julia => ("JULIA", "julia", &[]),
            Language::R => ("RSCRIPT", "Rscript", &[]),
            _ => {
                let mode = if self.request.against.is_some() {
                    ScriptMode::Samples
                } else {
                    ScriptMode::Harness
                };
                let addon = self.addons.get(&version.side).and_then(|built| built.as_ref().ok());
                let command = script::command(
                    file,
                    mode,
                    addon.map(Addon::path).as_deref(),
                    reports_files,
                    tools,
                );
                return tools.start(command, Connection::Messages);
            }
        };
        let mut command = tools.tool(variable, default, &file.package);
        command.args(flags);
        if reports_files && file.language == Language::Python {
            command.arg(tools.helpers.imports()).arg(MARKER);
        }
        command.arg(&file.path);
        tools.start(command, Connection::Pipe)
    }

    /// Records what a process gave.
    fn finish(&mut self, path: &Path, version: &mut FileSide, sampler: Sampler, round: usize) {
        let (samples, has_ended_early) = (sampler.tap(), sampler.has_ended_early);
        let finished = sampler.script.process.finish();
        (version.takes_turns, version.rounds) = (samples.is_some(), version.rounds + 1);
        let tap = samples.map_or(finished.stdout, String::into_bytes);
        let mut failure = finished.failure;
        // The harness exits with an error after a failed repeat, which has its own warning.
        if memchr::memmem::find(&tap, b"\n# fail ").is_some() {
            failure.take_if(|failure| failure.kind == FailureKind::Crash);
        }
        if has_ended_early {
            failure.get_or_insert(Failure::new("it ended in the middle of a benchmark", None));
        }
        if let Some(failure) = &failure {
            let is_void = tap.is_empty() || failure.kind == FailureKind::Tainted;
            self.fail(path, version, failure, if is_void { "not run: " } else { "" });
            if is_void {
                return;
            }
        }
        let pair =
            self.request.against.map(|_| Annotation::Pair(format!("{}-{round}", self.session)));
        let is_wanted = |name: &str| version.file.may_want(name, self.request.options);
        let repeats = self.recorder.add_run(path, version.side, pair, &tap, &is_wanted);
        let measured =
            repeats.iter().filter(|repeat| matches!(repeat.outcome, RepeatOutcome::Measured(_)));
        let names: Vec<String> = measured.map(|repeat| repeat.name.text().to_owned()).collect();
        // The benchmarks before a crash can still get their verdicts.
        let is_stuck = failure.is_some_and(|failure| failure.kind != FailureKind::Crash);
        version.is_dropped = is_stuck || names.is_empty();
        version.names.extend(names);
    }

    /// `lead` goes before the reason in the warning.
    fn fail(&mut self, path: &Path, version: &mut FileSide, failure: &Failure, lead: &str) {
        version.is_dropped = true;
        // What goes wrong after an interrupt is the interrupt's doing.
        if !self.request.interrupt.is_requested() {
            (self.request.report)(RunEvent::Warning(
                path,
                version.side,
                format!("{lead}{failure}"),
            ));
            self.recorder.fail(path, version.side, &version.file.names, failure);
        }
    }
}

impl<'e> FileSide<'e> {
    pub(crate) fn new((&side, file): (&Side, &'e BenchmarkFile)) -> Self {
        let names = HashSet::new();
        Self {
            side,
            file,
            executable: None,
            names,
            rounds: 0,
            takes_turns: false,
            is_dropped: false,
        }
    }

    pub(crate) fn is_due(&self, undecided: Option<&HashSet<String>>) -> bool {
        !self.is_dropped && undecided.is_none_or(|names| !names.is_disjoint(&self.names))
    }
}
