//! Carries out a [`Plan`]: builds each program when it is first needed, and runs it in each round.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};

use benchname_grammar::Language;
use benchname_results::{self as results, Outcome, RUNNING, Reader, Repeat};

use crate::error::Error;
use crate::failure::Failure;
use crate::node::{self, QUESTION, Scripts};
use crate::plan::{Plan, Program, Side};
use crate::process::Interrupt;
use crate::{addon, makefile};

/// One run of one file.
#[derive(Clone, Copy, Debug)]
pub struct Step<'s> {
    /// The file, by its path in the working tree.
    pub path: &'s Path,
    /// Which version of it runs.
    pub side: Side,
    /// The position of this step, from 1.
    pub number: usize,
    /// How many steps are planned.
    pub total: usize,
}

/// What happens in a [`Step`].
#[derive(Debug)]
pub enum Event<'e> {
    /// The file, or its package's add-on, is being built.
    Building,
    /// The file has started.
    Running,
    /// The file could not be built or run, and is left out from here on. The text is the reason: one
    /// or more lines that are safe for a terminal.
    Failed(String),
    /// The output has a problem. The text is as for [`Self::Failed`].
    Warning(String),
    /// The file has ended.
    Finished {
        /// All that it printed, after a line with its path.
        tap: &'e [u8],
        /// The repeats of the wanted benchmarks.
        repeats: Vec<Repeat>,
    },
}

enum State {
    NotBuilt,
    Ready(Box<Command>),
    /// It failed or measured nothing, so another run would be wasted.
    Dropped,
}

struct Runner<'r> {
    plan: &'r Plan<'r>,
    interrupt: &'r Interrupt,
    scripts: Scripts,
    /// The result of each add-on's build, by package folder.
    addons: HashMap<&'r Path, Result<(), Failure>>,
}

impl Plan<'_> {
    /// Runs every program `rounds` times, or until `interrupt` is requested.
    pub fn run(
        &self,
        rounds: usize,
        interrupt: &Interrupt,
        report: &mut dyn FnMut(Step, Event),
    ) -> Result<(), Error> {
        let mut runner =
            Runner { plan: self, interrupt, scripts: Scripts::write()?, addons: HashMap::new() };
        let mut states: Vec<State> = self.programs.iter().map(|_| State::NotBuilt).collect();
        let total = self.programs.len() * rounds;
        for position in (0..total).take_while(|_| !interrupt.is_requested()) {
            let index = position % states.len();
            let program = &self.programs[index];
            let step =
                Step { path: &program.path, side: program.side, number: position + 1, total };
            let report = &mut |event: Event| {
                // What goes wrong after an interrupt is the interrupt's doing.
                if !interrupt.is_requested() || matches!(event, Event::Finished { .. }) {
                    report(step, event);
                }
            };
            let state = std::mem::replace(&mut states[index], State::Dropped);
            match runner.step(program, state, report) {
                Ok(state) => states[index] = state,
                Err(failure) => report(Event::Failed(failure.to_string())),
            }
        }
        Ok(())
    }
}

impl<'r> Runner<'r> {
    fn step(
        &mut self,
        program: &'r Program,
        state: State,
        report: &mut dyn FnMut(Event),
    ) -> Result<State, Failure> {
        let mut command = match state {
            State::NotBuilt => Box::new(self.build(program, report)?),
            State::Ready(command) => command,
            State::Dropped => return Ok(State::Dropped),
        };
        report(Event::Running);
        let has_measured = self.measure(program, &mut command, report)?;
        Ok(if has_measured { State::Ready(command) } else { State::Dropped })
    }

    /// Builds what the program needs, and returns the command that starts it.
    fn build(
        &mut self,
        program: &'r Program,
        report: &mut dyn FnMut(Event),
    ) -> Result<Command, Failure> {
        let benchmark = &program.benchmark;
        let (variable, interpreter, flags): (_, _, &[&str]) = match benchmark.language {
            Language::JavaScript => return self.javascript(program, report),
            Language::C | Language::Cpp | Language::Fortran => {
                report(Event::Building);
                let mut command = makefile::build(benchmark, &self.scripts, self.interrupt)?;
                command.stdin(Stdio::null());
                return Ok(command);
            }
            // It writes no `__pycache__`, and no buffer holds results back from an interrupted run.
            Language::Python => {
                ("PYTHON", if cfg!(windows) { "python" } else { "python3" }, &["-B", "-u"])
            }
            Language::Julia => ("JULIA", "julia", &[]),
            Language::R => ("RSCRIPT", "Rscript", &[]),
        };
        let mut command = node::program(variable, interpreter);
        command
            .args(flags)
            .arg(&benchmark.path)
            .current_dir(&benchmark.package)
            .stdin(Stdio::null());
        Ok(command)
    }

    fn javascript(
        &mut self,
        program: &'r Program,
        report: &mut dyn FnMut(Event),
    ) -> Result<Command, Failure> {
        let (benchmark, package) = (&program.benchmark, &*program.benchmark.package);
        let has_addon = benchmark.needs_addon && addon::has_recipe(package);
        if has_addon {
            let built = self.addons.entry(package).or_insert_with(|| {
                report(Event::Building);
                addon::build(package, self.interrupt)
            });
            built.clone()?;
        }
        let checkout = self.plan.checkout.as_ref().filter(|_| program.side == Side::Revision);
        let asks = !benchmark.wants_all(self.plan.options);
        let settings = serde_json::json!({
            "asks": asks,
            "addon": has_addon.then(|| addon::path(package).to_string_lossy().into_owned()),
            "workingTree": checkout.map(|copy| copy.working_tree.to_string_lossy()),
            "shared": checkout.map(|copy| Vec::from_iter(copy.shared.iter().map(|folder| folder.to_string_lossy()))),
        });
        let mut command = node::node(package);
        command.arg("--require").arg(self.scripts.preload()).arg(&benchmark.path);
        command.env("BENCHNAME_PRELOAD", settings.to_string());
        command.stdin(if asks { Stdio::piped() } else { Stdio::null() });
        Ok(command)
    }

    /// Runs the program once. Returns true if it measured a wanted benchmark.
    fn measure(
        &self,
        program: &Program,
        command: &mut Command,
        report: &mut dyn FnMut(Event),
    ) -> Result<bool, Failure> {
        let is_wanted = |name: &str| program.benchmark.may_want(name, self.plan.options);
        let mut has_declined = false;
        let finished = self.interrupt.run(command, &mut |line| {
            let is_wanted = is_wanted(String::from_utf8_lossy(line.strip_prefix(QUESTION)?).trim());
            has_declined |= !is_wanted;
            Some(if is_wanted { b"y" } else { b"n" })
        })?;
        if finished.stdout.is_empty() && !finished.status.success() {
            return Err(finished.failure(command));
        }
        if finished.stdout.is_empty() && has_declined {
            return Ok(false);
        }
        let heading = format!("{RUNNING} {}\n", results::visible(&program.path.to_string_lossy()));
        let tap = [heading.as_bytes(), &finished.stdout, b"\n"].concat();
        let (mut repeats, mut has_failed_repeat) = (Vec::new(), false);
        for event in Reader::new(&*tap) {
            match event {
                Ok(results::Event::Repeat(repeat)) => {
                    has_failed_repeat |= matches!(repeat.outcome, Outcome::Failed(_));
                    repeats.extend(is_wanted(repeat.name.text()).then_some(repeat));
                }
                Ok(results::Event::Warning(warning)) => {
                    report(Event::Warning(warning.problem.to_string()))
                }
                Ok(results::Event::Waiting) => {}
                Err(error) => report(Event::Warning(error.to_string())),
            }
        }
        let has_measured =
            repeats.iter().any(|repeat| matches!(repeat.outcome, Outcome::Measured(_)));
        report(Event::Finished { tap: &tap, repeats });
        // The harness also exits with an error after a failed repeat, which has its own warning.
        if !finished.status.success() && !has_failed_repeat {
            report(Event::Warning(finished.failure(command).to_string()));
        }
        Ok(has_measured)
    }
}
