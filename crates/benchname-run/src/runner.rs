//! Carries out a [`RunPlan`], a package at a time: builds each file when it is first needed, and
//! runs it in rounds.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use std::{io, process};

use benchname_grammar::Language;
use benchname_results::{
    Annotation, FailedFile, MIN_PAIRS, Options, Outcome, RESULTS_VERSION, ResultsHeader, Samples,
};

use crate::addon::Addon;
use crate::environment;
use crate::event::{RunEvent, Side};
use crate::failure::Failure;
use crate::lock::lock;
use crate::makefile::{Executable, Makefile};
use crate::plan::{FileVersions, RunPlan, RunRequest};
use crate::process::{Connection, Process};
use crate::reach::ChangeReach;
use crate::recorder::{Recorder, path_text};
use crate::sampling::{Sampler, take_samples};
use crate::schedule::{MAX_ROUNDS, Schedule, TimeSpent, rounds_to_come};
use crate::script::{self, Conversation, ScriptMode};
use crate::selection::BenchmarkFile;
use crate::toolchain::{Helpers, Toolchain};

/// One side of a file, and what its rounds have shown.
struct Entrant<'e> {
    side: Side,
    file: &'e BenchmarkFile,
    executable: Option<Executable>,
    /// The names that it has measured.
    names: HashSet<String>,
    rounds: usize,
    /// True if it is known to wait for requests, so that its partner may start beside it.
    takes_turns: bool,
    /// True if it failed or measured nothing, so that another round would be wasted.
    is_dropped: bool,
}

struct Runner<'r> {
    plan: &'r RunPlan<'r>,
    request: &'r RunRequest<'r>,
    helpers: &'r Helpers,
    /// Tells the results and the pairs of this run from those of others.
    session: String,
    recorder: Recorder<'r>,
    schedule: Schedule,
    /// The add-on of the current package, for each side that has needed it.
    addons: BTreeMap<Side, Result<Addon, Failure>>,
}

impl RunPlan<'_> {
    /// Runs the files, until they are measured or the run is interrupted.
    pub fn run(&self) -> io::Result<Samples> {
        let (request, helpers) = (self.request, Helpers::write()?);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut runner = Runner {
            plan: self,
            request,
            helpers: &helpers,
            session: format!("{}-{}", now.as_millis(), process::id()),
            recorder: Recorder::new(request.against, request.report),
            schedule: Schedule::new(0, 0),
            addons: BTreeMap::new(),
        };
        runner.write_headers();
        let files = runner.reached_files();
        runner.schedule = Schedule::new(files.len(), runner.planned_rounds());
        let numbered: Vec<_> = files.into_iter().enumerate().collect();
        for package in numbered.chunk_by(|(_, first), (_, second)| first.package == second.package)
        {
            runner.run_package(package);
        }
        if request.interrupt.is_requested() {
            let failure =
                FailedFile { reason: "it was interrupted".into(), ..FailedFile::default() };
            runner.recorder.annotate(Side::WorkingTree, &Annotation::Failed(failure));
        }
        Ok(runner.recorder.all)
    }
}

impl<'r> Runner<'r> {
    fn tools(&self, side: Side) -> Toolchain<'r> {
        let RunRequest { interrupt, timeout, .. } = *self.request;
        let copy = self.plan.copy.as_ref().filter(|_| side == Side::Revision);
        Toolchain { helpers: self.helpers, interrupt, timeout, copy }
    }

    fn planned_rounds(&self) -> usize {
        self.request.rounds.unwrap_or(if self.request.against.is_some() { MIN_PAIRS } else { 1 })
    }

    fn write_headers(&mut self) {
        let mut environment = BTreeMap::new();
        if self.request.describes_environment {
            let versions = self.plan.files.iter().flat_map(|file| file.sides.values());
            let languages: BTreeSet<Language> = versions.map(|file| file.language).collect();
            environment = environment::describe(&languages, self.tools(Side::WorkingTree));
        }
        let revision = self.request.against.map(|_| Side::Revision);
        for side in revision.into_iter().chain([Side::WorkingTree]) {
            let header = ResultsHeader {
                version: RESULTS_VERSION,
                session: self.session.clone(),
                commit: self.plan.commits.get(&side).cloned(),
                environment: environment.clone(),
            };
            self.recorder.annotate(side, &Annotation::Results(header));
        }
        for (side, error) in &self.plan.errors {
            self.recorder.fail(&error.path, *side, &[], &Failure::new(&error.message, None));
        }
    }

    /// Leaves out the files that the change cannot reach, and records those and the edited ones.
    fn reached_files(&mut self) -> Vec<&'r FileVersions> {
        let Some(copy) = &self.plan.copy else { return self.plan.files.iter().collect() };
        let reach = ChangeReach { changes: &copy.changes, workspace: &self.plan.workspace };
        let (mut reached, mut skipped) = (Vec::new(), Vec::new());
        for file in &self.plan.files {
            if copy.differs(&file.path) {
                self.recorder
                    .annotate(Side::WorkingTree, &Annotation::Edited(path_text(&file.path)));
            }
            if self.request.all || self.is_reached(file, &reach) {
                reached.push(file);
            } else {
                skipped.push(path_text(&file.path));
            }
        }
        if !skipped.is_empty() {
            self.recorder.annotate(Side::WorkingTree, &Annotation::Skipped(skipped));
        }
        reached
    }

    fn is_reached(&self, file: &FileVersions, reach: &ChangeReach) -> bool {
        let (Some(old), Some(new)) =
            (file.sides.get(&Side::Revision), file.sides.get(&Side::WorkingTree))
        else {
            return true;
        };
        (self.request.report)(RunEvent::Tracing(&file.path));
        if reach.includes(new, self.tools(Side::WorkingTree)) {
            return true;
        }
        // Only the revision can show that it loads a file which has since been deleted.
        old.language == Language::JavaScript
            && reach.changes.iter().any(|path| !path.exists())
            && reach.is_loaded_by(old, self.tools(Side::Revision))
    }

    /// `files` are those of one package, each after its index in the schedule.
    fn run_package(&mut self, files: &[(usize, &'r FileVersions)]) {
        let _lock = lock(&files[0].1.package, self.request.interrupt, self.request.report);
        self.recorder.start_package();
        let mut entrants: Vec<Vec<Entrant>> =
            files.iter().map(|(_, file)| file.sides.iter().map(Entrant::new).collect()).collect();
        let (planned, mut spent) = (self.planned_rounds(), TimeSpent::default());
        // None while every name is wanted.
        let mut undecided: Option<HashSet<String>> = None;
        for round in 1..=self.request.rounds.unwrap_or(MAX_ROUNDS) {
            let is_due = |entrant: &Entrant| entrant.is_due(undecided.as_ref());
            for ((index, _), entrants) in files.iter().zip(&entrants) {
                let rounds =
                    if entrants.iter().any(is_due) { rounds_to_come(round, planned) } else { 0 };
                self.schedule.plan(*index, rounds);
            }
            for ((index, file), entrants) in files.iter().zip(&mut entrants) {
                let due: Vec<_> = entrants.iter_mut().filter(|entrant| is_due(entrant)).collect();
                match self.run_round(&file.path, due, round, undecided.as_ref()) {
                    Some(time) => {
                        self.schedule.finish_step(*index, time);
                        let total =
                            if round <= planned { &mut spent.planned } else { &mut spent.added };
                        *total += time;
                    }
                    None => self.schedule.plan(*index, 0),
                }
            }
            if self.request.rounds.is_none() {
                undecided = Some(self.undecided_names(&spent, round));
            }
            if undecided.as_ref().is_some_and(HashSet::is_empty)
                || self.request.interrupt.is_requested()
            {
                break;
            }
        }
        files.iter().for_each(|(index, _)| self.schedule.plan(*index, 0));
        self.addons.clear();
    }

    /// The names that deserve another round, as far as their budgets allow.
    fn undecided_names(&self, spent: &TimeSpent, rounds: usize) -> HashSet<String> {
        // The verdicts are those of each benchmark, however the tables are laid out.
        let options = Options {
            columns: Vec::new(),
            rows: Vec::new(),
            baseline: None,
            unit: Default::default(),
            ..self.request.options.clone()
        };
        let comparison = self.recorder.package.compare(&options).unwrap_or_default();
        let mut undecided = comparison.undecided(self.request.limit);
        undecided.retain(|&(_, need)| spent.allows(need, rounds));
        undecided.into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// Runs the sides of one file that are due. Returns the time that this took, without builds, or
    /// None if there was nothing to run.
    fn run_round(
        &mut self,
        path: &Path,
        mut due: Vec<&mut Entrant<'r>>,
        round: usize,
        undecided: Option<&HashSet<String>>,
    ) -> Option<Duration> {
        // The side that goes first alternates, in case the machine favours the first or the second.
        if round.is_multiple_of(2) {
            due.reverse();
        }
        for entrant in due.iter_mut().filter(|entrant| entrant.rounds == 0) {
            if let Err(failure) = self.build(path, entrant) {
                self.fail(path, entrant, &failure, "not run: ");
            }
        }
        due.retain(|entrant| !entrant.is_dropped);
        if due.is_empty() || self.request.interrupt.is_requested() {
            return None;
        }

        (self.request.report)(RunEvent::Running(path, self.schedule.position()));
        let (start, mut samplers, mut started) = (Instant::now(), Vec::new(), Vec::new());
        for entrant in due {
            match self.start(entrant, undecided) {
                Ok(mut sampler) => {
                    if !entrant.takes_turns {
                        sampler.settle();
                    }
                    samplers.push(sampler);
                    started.push(entrant);
                }
                Err(failure) => self.fail(path, entrant, &failure, "not run: "),
            }
        }
        take_samples(&mut samplers);
        for (entrant, sampler) in started.into_iter().zip(samplers) {
            self.finish(path, entrant, sampler, round);
        }
        Some(start.elapsed())
    }

    fn build(&mut self, path: &Path, entrant: &mut Entrant) -> Result<(), Failure> {
        let (file, tools) = (entrant.file, self.tools(entrant.side));
        let event = RunEvent::Building(path, entrant.side, self.schedule.position());
        if tools.interrupt.is_requested() {
            return Ok(());
        }
        tools.check_origin(&file.path)?;
        if matches!(file.language, Language::C | Language::Cpp | Language::Fortran) {
            (self.request.report)(event);
            entrant.executable = Some(Makefile::of(file)?.build(file, tools)?);
        } else if file.needs_addon {
            let built = self.addons.entry(entrant.side).or_insert_with(|| {
                (self.request.report)(event);
                Addon::build(&file.package, tools)
            });
            built.as_ref().map_err(Failure::clone)?;
        }
        Ok(())
    }

    fn start<'s>(
        &self,
        entrant: &Entrant<'r>,
        undecided: Option<&'s HashSet<String>>,
    ) -> Result<Sampler<'s>, Failure>
    where
        'r: 's,
    {
        let (file, options, tools) = (entrant.file, self.request.options, self.tools(entrant.side));
        let wants = move |name: &str| match undecided {
            Some(names) => names.contains(name.trim()),
            None => file.may_want(name, options),
        };
        Ok(Sampler::new(Conversation {
            process: self.start_process(entrant, tools)?,
            wants: Box::new(wants),
            on_load: Box::new(move |path| tools.check_origin(path)),
        }))
    }

    fn start_process(&self, entrant: &Entrant, tools: Toolchain) -> Result<Process, Failure> {
        let file = entrant.file;
        if let Some(executable) = &entrant.executable {
            return tools.start(executable.command(file, tools), Connection::Terminal);
        }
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
                let addon = self.addons.get(&entrant.side).and_then(|built| built.as_ref().ok());
                let reports_files = entrant.side == Side::Revision && entrant.rounds == 0;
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
        command.args(flags).arg(&file.path);
        tools.start(command, Connection::Pipe)
    }

    /// Records what a process gave.
    fn finish(&mut self, path: &Path, entrant: &mut Entrant, sampler: Sampler, round: usize) {
        let (samples, has_ended_early) = (sampler.tap(), sampler.has_ended_early);
        let finished = sampler.conversation.process.finish();
        (entrant.takes_turns, entrant.rounds) = (samples.is_some(), entrant.rounds + 1);
        let tap = samples.map_or(finished.stdout, String::into_bytes);
        let mut failure = finished.failure;
        // The harness exits with an error after a failed repeat, which has its own warning.
        if memchr::memmem::find(&tap, b"\n# fail ").is_some() {
            failure = None;
        }
        if has_ended_early {
            failure
                .get_or_insert_with(|| Failure::new("it ended in the middle of a benchmark", None));
        }
        if let Some(failure) = &failure {
            let is_void = tap.is_empty() || failure.voids_results;
            self.fail(path, entrant, failure, if is_void { "not run: " } else { "" });
            if is_void {
                return;
            }
        }
        let pair =
            self.request.against.map(|_| Annotation::Pair(format!("{}-{round}", self.session)));
        let is_wanted = |name: &str| entrant.file.may_want(name, self.request.options);
        let repeats = self.recorder.add_run(path, entrant.side, pair, &tap, &is_wanted);
        let measured =
            repeats.iter().filter(|repeat| matches!(repeat.outcome, Outcome::Measured(_)));
        entrant.names.extend(measured.map(|repeat| repeat.name.text().to_owned()));
        entrant.is_dropped |= entrant.names.is_empty();
    }

    /// `lead` goes before the reason in the warning.
    fn fail(&mut self, path: &Path, entrant: &mut Entrant, failure: &Failure, lead: &str) {
        entrant.is_dropped = true;
        // What goes wrong after an interrupt is the interrupt's doing.
        if !self.request.interrupt.is_requested() {
            (self.request.report)(RunEvent::Warning(
                path,
                entrant.side,
                format!("{lead}{failure}"),
            ));
            self.recorder.fail(path, entrant.side, &entrant.file.names, failure);
        }
    }
}

impl<'e> Entrant<'e> {
    fn new((&side, file): (&Side, &'e BenchmarkFile)) -> Self {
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

    fn is_due(&self, undecided: Option<&HashSet<String>>) -> bool {
        !self.is_dropped && undecided.is_none_or(|names| !names.is_disjoint(&self.names))
    }
}
