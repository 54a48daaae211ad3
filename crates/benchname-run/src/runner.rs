//! Carries out a [`RunPlan`], a package at a time, and decides which files get another round.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::SystemTime;
use std::{io, process};

use benchname_grammar::Language;
use benchname_results::{
    Annotation, FailedFile, MIN_PAIRS, Options, RESULTS_VERSION, ResultsHeader, Samples,
};
use rayon::prelude::*;

use crate::environment;
use crate::event::{RunEvent, Side};
use crate::failure::Failure;
use crate::lock::lock;
use crate::plan::{FileVersions, RunPlan, RunRequest};
use crate::reach::ChangeReach;
use crate::recorder::{Recorder, path_text};
use crate::round::{FileSide, Rounds};
use crate::schedule::{MAX_ROUNDS, Schedule, TimeSpent, rounds_to_come};
use crate::toolchain::{Helpers, Toolchain};

struct Runner<'r> {
    plan: &'r RunPlan<'r>,
    request: &'r RunRequest<'r>,
    rounds: Rounds<'r>,
    schedule: Schedule,
}

impl RunPlan<'_> {
    /// Runs the files, until they are measured or the run is interrupted.
    pub fn run(&self) -> io::Result<Samples> {
        let (request, helpers) = (self.request, Helpers::write()?);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let RunRequest { interrupt, timeout, .. } = *request;
        let rounds = Rounds {
            request,
            revision_tools: Toolchain {
                helpers: &helpers,
                interrupt,
                timeout,
                copy: self.copy.as_ref(),
            },
            session: format!("{}-{}", now.as_millis(), process::id()),
            recorder: Recorder::new(request.against, request.report),
            addons: BTreeMap::new(),
        };
        let mut runner = Runner { plan: self, request, rounds, schedule: Schedule::new(0, 0) };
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
            runner.rounds.recorder.annotate(Side::WorkingTree, &Annotation::Failed(failure));
        }
        Ok(runner.rounds.recorder.all)
    }
}

impl<'r> Runner<'r> {
    fn planned_rounds(&self) -> usize {
        self.request.rounds.unwrap_or(if self.request.against.is_some() { MIN_PAIRS } else { 1 })
    }

    fn write_headers(&mut self) {
        let mut environment = BTreeMap::new();
        if self.request.describes_environment {
            let versions = self.plan.files.iter().flat_map(|file| file.sides.values());
            let languages: BTreeSet<Language> = versions.map(|file| file.language).collect();
            environment = environment::describe(&languages, self.rounds.tools(Side::WorkingTree));
        }
        let revision = self.request.against.map(|_| Side::Revision);
        for side in revision.into_iter().chain([Side::WorkingTree]) {
            let header = ResultsHeader {
                version: RESULTS_VERSION,
                session: self.rounds.session.clone(),
                commit: self.plan.commits.get(&side).cloned(),
                environment: environment.clone(),
            };
            self.rounds.recorder.annotate(side, &Annotation::Results(header));
        }
        for (side, error) in &self.plan.errors {
            self.rounds.recorder.fail(&error.path, *side, &[], &Failure::new(&error.message, None));
        }
    }

    /// Leaves out the files that the change cannot reach, and records those and the edited ones.
    fn reached_files(&mut self) -> Vec<&'r FileVersions> {
        let Some(copy) = &self.plan.copy else { return self.plan.files.iter().collect() };
        let reach = ChangeReach { changes: &copy.changes, workspace: &self.plan.workspace };
        let tools = [self.rounds.tools(Side::Revision), self.rounds.tools(Side::WorkingTree)];
        let runs_all = self.request.all;
        (self.request.report)(RunEvent::Tracing);
        // Nothing is timed yet, so the files are examined in parallel.
        let (reached, skipped): (Vec<_>, Vec<_>) = self.plan.files.par_iter().partition(|file| {
            match (file.sides.get(&Side::Revision), file.sides.get(&Side::WorkingTree)) {
                (Some(old), Some(new)) => runs_all || reach.includes([old, new], tools),
                _ => true,
            }
        });
        for file in reached.iter().filter(|file| copy.differs(&file.path)) {
            self.rounds
                .recorder
                .annotate(Side::WorkingTree, &Annotation::Edited(path_text(&file.path)));
        }
        if !skipped.is_empty() {
            let paths = skipped.iter().map(|file| path_text(&file.path)).collect();
            self.rounds.recorder.annotate(Side::WorkingTree, &Annotation::Skipped(paths));
        }
        reached
    }

    /// `files` are those of one package, each after its index in the schedule.
    fn run_package(&mut self, files: &[(usize, &'r FileVersions)]) {
        let _lock = lock(&files[0].1.package, self.request.interrupt, self.request.report);
        self.rounds.recorder.start_package();
        let mut sides: Vec<Vec<FileSide>> =
            files.iter().map(|(_, file)| file.sides.iter().map(FileSide::new).collect()).collect();
        let (planned, mut spent) = (self.planned_rounds(), TimeSpent::default());
        // None while every name is wanted.
        let mut undecided: Option<HashSet<String>> = None;
        for round in 1..=self.request.rounds.unwrap_or(MAX_ROUNDS) {
            let is_due = |version: &FileSide| version.is_due(undecided.as_ref());
            for ((index, _), sides) in files.iter().zip(&sides) {
                let rounds =
                    if sides.iter().any(is_due) { rounds_to_come(round, planned) } else { 0 };
                self.schedule.plan(*index, rounds);
            }
            for ((index, file), sides) in files.iter().zip(&mut sides) {
                let due: Vec<_> = sides.iter_mut().filter(|version| is_due(version)).collect();
                match self.rounds.run(
                    &file.path,
                    due,
                    round,
                    undecided.as_ref(),
                    self.schedule.position(),
                ) {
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
                undecided = Some(self.undecided_names(&sides, &spent, round));
            }
            if undecided.as_ref().is_some_and(HashSet::is_empty)
                || self.request.interrupt.is_requested()
            {
                break;
            }
        }
        files.iter().for_each(|(index, _)| self.schedule.plan(*index, 0));
        self.rounds.addons.clear();
    }

    /// The names that deserve another round, as far as their budgets allow.
    fn undecided_names(
        &self,
        sides: &[Vec<FileSide>],
        spent: &TimeSpent,
        rounds: usize,
    ) -> HashSet<String> {
        // The verdicts are those of each benchmark, however the tables are laid out.
        let options = Options {
            columns: Vec::new(),
            rows: Vec::new(),
            baseline: None,
            unit: Default::default(),
            ..self.request.options.clone()
        };
        let comparison = self.rounds.recorder.package.compare(&options).unwrap_or_default();
        let mut undecided = comparison.undecided(self.request.limit);
        let dropped = sides.iter().flatten().filter(|version| version.is_dropped);
        let lost: HashSet<&str> =
            dropped.flat_map(|version| &version.names).map(String::as_str).collect();
        undecided.retain(|&(name, need)| spent.allows(need, rounds) && !lost.contains(name));
        undecided.into_iter().map(|(name, _)| name.to_owned()).collect()
    }
}
