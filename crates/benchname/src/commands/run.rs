use std::path::{Path, PathBuf};

use anyhow::bail;
use benchname_results::{Note, Options, Samples, Tally, visible};
use benchname_run::{Event, Interrupt, Plan, Request, Side, Target};

use super::Status;
use super::tables::Tables;
use crate::output;
use crate::output::progress::Progress;
use crate::output::tap_files::TapFiles;

const WORKING_TREE: &str = "working tree";
const RUNS_AGAINST: u16 = 5;

#[derive(clap::Args)]
#[command(
    after_help = "This runs the project's code: its Makefiles, its binding.gyp and its benchmarks. \
Ctrl-C stops them, and prints what was measured."
)]
pub struct Args {
    /// Benchmark files, folders or packages. With a line, the benchmarks of that line and their
    /// counterparts in the package's other files
    #[arg(value_name = "PATH[:LINE]", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Also run this git revision, in alternating runs, and show what changed since
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// How often to run each file [default: 1, or 5 with `--against`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    runs: Option<u16>,
    /// Keep the TAP output in this file. With `--against`, that of the revision goes to a second
    /// file: `out.before.tap` for `out.tap`
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    tables: Tables,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let targets: Vec<Target> = args.paths.iter().cloned().map(Target::from).collect();
    let first = &targets[0].path;
    let folder = if first.is_dir() { first } else { first.parent().unwrap_or(Path::new(".")) };
    let against = args.against.as_deref();
    let options = Options {
        inputs_are_versions: against.is_some(),
        ..args.tables.options(&Path::new(".").join(folder))?
    };
    if args.tables.has_gate() && against.is_none() {
        bail!("`--fail-slower` needs a revision to compare with; add `--against REV`");
    }
    let interrupt = Interrupt::default();
    let handler = interrupt.clone();
    ctrlc::set_handler(move || handler.request())?;

    let mut files = TapFiles::new(args.output.as_deref(), against.is_some())?;
    let request = Request { targets: &targets, against, options: &options };
    let status = plan_and_report(&args, &request, &mut files, &interrupt);
    if interrupt.is_requested() {
        output::tell(&if status.is_ok() {
            "Interrupted: these results are incomplete."
        } else {
            "Interrupted."
        });
        return Ok(Status::Interrupted);
    }
    files.finish().and(status)
}

fn plan_and_report(
    args: &Args,
    request: &Request,
    files: &mut TapFiles,
    interrupt: &Interrupt,
) -> anyhow::Result<Status> {
    let progress = Progress::new();
    if let Some(revision) = request.against {
        progress.show(format!("Copying {}", visible(revision)));
    }
    // The plan outlives the report, because removing the copy of a revision can take seconds.
    let plan = Plan::new(request, interrupt).map_err(unwrap_file_error)?;
    plan.errors.iter().for_each(output::tell_file_error);
    if plan.is_empty() && plan.has_unwanted {
        bail!("no benchmark matches the filter; `benchname list --expand` shows their names");
    } else if plan.is_empty() {
        bail!(
            "no benchmark was found; name a benchmark file, or a package or folder that has some"
        );
    }
    let rounds = args.runs.unwrap_or(if request.against.is_some() { RUNS_AGAINST } else { 1 });
    let samples = measure(&plan, request.against, rounds, files, progress, interrupt)?;
    let mut comparison = samples.compare(request.options)?;
    // What a filter excludes was never run, so the results cannot show that it exists.
    comparison.notes.retain(|note| !matches!(note, Note::NothingNegated(_)));
    args.tables.report(&comparison)
}

/// Runs the benchmarks. It is an error if none gives a measurement.
fn measure(
    plan: &Plan,
    against: Option<&str>,
    rounds: u16,
    files: &mut TapFiles,
    mut progress: Progress,
    interrupt: &Interrupt,
) -> anyhow::Result<Samples> {
    let label = |side| match (side, against) {
        (Side::Revision, Some(revision)) => revision,
        _ => WORKING_TREE,
    };
    let (mut samples, mut tally) = (Samples::default(), Tally::default());
    against.into_iter().chain([WORKING_TREE]).for_each(|input| samples.begin_input(input));
    plan.run(rounds.into(), interrupt, &mut |step, event| {
        let version = against.map(|_| label(step.side));
        match event {
            Event::Building => progress.start("Building", step, version),
            Event::Running => progress.start("Running", step, version),
            Event::Failed(reason) => progress.warn(step, version, format!("not run: {reason}")),
            Event::Warning(problem) => progress.warn(step, version, problem),
            Event::Finished { tap, repeats } => {
                files.append(step.side, tap);
                samples.resume_input(label(step.side));
                for repeat in repeats {
                    tally.add(&repeat);
                    samples.add(repeat);
                }
            }
        }
    })?;
    progress.finish(&tally);
    if !tally.has_measurements() {
        bail!("nothing was measured");
    }
    Ok(samples)
}

/// `main` prints a [`FileError`](benchname_workspace::FileError) with a relative path.
fn unwrap_file_error(error: benchname_run::Error) -> anyhow::Error {
    match error {
        benchname_run::Error::File(error) => error.into(),
        error => error.into(),
    }
}
