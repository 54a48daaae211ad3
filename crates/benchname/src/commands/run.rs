use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use benchname_results::{Note, Samples, Tally};
use benchname_run::{Interrupt, RunEvent, RunPlan, RunRequest, RunTarget};

use super::Status;
use super::tables::Tables;
use crate::output::progress::Progress;
use crate::output::tap_files::TapFiles;
use crate::{interrupt, output};

const DETAILS: &str = "\
This runs the project's code: its Makefiles, its binding.gyp and its benchmarks. Ctrl-C stops \
them, and prints what was measured.

Environment variables, as in stdlib's recipes:
  NODE, PYTHON, JULIA, RSCRIPT    The interpreters, with any flags
  C_COMPILER, CXX_COMPILER, FORTRAN_COMPILER, CFLAGS, CXXFLAGS, FFLAGS
                                  Read by the Makefiles
  BLAS, BLAS_DIR                  The BLAS library for C and for add-ons, such as `openblas`
  INCLUDE, SOURCE_FILES, LIBRARIES, LIBPATH
                                  Replace what manifest.json gives a C benchmark
  SIMD, SIMD_DIR, NODE_GYP, NODE_GYP_FLAGS, GYP_DEFINES
                                  For add-ons
  BOOST, CEPHES_SRC               The folder that holds `boost/`, and the C files of Cephes. By
                                  default both are looked for in deps/build
  NODE_ENV                        `benchmark`, unless it is set";

#[derive(clap::Args)]
#[command(after_long_help = DETAILS)]
pub struct Args {
    /// Benchmark files, folders or packages [default: `.`, or with `--against` the changed packages]
    ///
    /// Any other path in a package, such as `lib/main.js`, means that package. With a line: the
    /// benchmarks of that line, and their counterparts in the package's other files.
    #[arg(value_name = "PATH[:LINE]")]
    paths: Vec<PathBuf>,
    /// Also run this git revision, and show what changed since
    ///
    /// `A...B` is the merge base of A and B, and `:/text` the last commit with that text in its
    /// message. A copy of the revision is kept in `.git/benchname`, and can be deleted at any time.
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// With `--against`, also run the files that the change cannot reach
    #[arg(long)]
    all: bool,
    /// How often to run each file [default: 1, or with `--against` 6, and more where a row is undecided]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    runs: Option<u16>,
    /// Stop a benchmark file or a build that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "1800", value_parser = seconds)]
    timeout: Duration,
    /// Keep the results in this file, which must be new or hold earlier results
    ///
    /// With `--against`, those of the revision go to a second file: `out.before.tap` for `out.tap`.
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    tables: Tables,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let targets: Vec<RunTarget> = args.paths.iter().cloned().map(RunTarget::from).collect();
    let first = Path::new(".").join(targets.first().map_or(Path::new(""), |target| &target.path));
    let folder = if first.is_dir() { &first } else { first.parent().unwrap_or(&first) };
    let options = args.tables.options(folder)?;
    let against = args.against.as_deref();
    if args.tables.limit().is_some() && against.is_none() {
        bail!("`--fail-slower` needs a revision to compare with; add `--against REV`");
    }
    let interrupt = Interrupt::default();
    let handler = interrupt.clone();
    interrupt::set_handler(move || handler.request())?;

    let files = RefCell::new(TapFiles::new(args.output.as_deref(), against.is_some())?);
    let (progress, tally) = (RefCell::new(Progress::new(against)), RefCell::new(Tally::default()));
    let report = |event: RunEvent| match event {
        RunEvent::Output(side, text, repeats) => {
            repeats.iter().for_each(|repeat| tally.borrow_mut().add(repeat));
            files.borrow_mut().append(side, text, tally.borrow().has_measurements());
        }
        event => progress.borrow_mut().show(event),
    };
    let request = RunRequest {
        targets: &targets,
        against,
        all: args.all,
        rounds: args.runs.map(usize::from),
        limit: args.tables.limit(),
        timeout: args.timeout,
        describes_environment: args.output.is_some() || args.tables.shows_environment(),
        options: &options,
        interrupt: &interrupt,
        report: &report,
    };
    let samples = measure(&request, &progress);
    progress.borrow().finish(&tally.borrow());
    let status = samples.and_then(|samples| conclude(&args, &request, &samples, &tally.borrow()));
    let written = files.into_inner().finish();
    if interrupt.is_requested() {
        let remark = if status.is_ok() { ": these results are incomplete" } else { "" };
        output::tell(&format!("Interrupted{remark}."));
        return Ok(Status::Interrupted);
    }
    written.and(status)
}

fn measure(request: &RunRequest, progress: &RefCell<Progress>) -> anyhow::Result<Samples> {
    let plan = RunPlan::new(request)?;
    for (side, error) in &plan.errors {
        progress.borrow().show_error(*side, error);
    }
    if plan.is_empty() && plan.errors.is_empty() {
        if plan.has_unwanted {
            bail!("no benchmark matches the filter; `benchname list --expand` shows their names");
        }
        if request.against.is_none() || !request.targets.is_empty() {
            bail!(
                "no benchmark was found; name a benchmark file, or a package or folder that has some"
            );
        }
        output::tell(
            &"No package with benchmarks has changed. Name a package to run its benchmarks.",
        );
        return Ok(Samples::default());
    }
    plan.run().context("cannot write a temporary file")
}

/// Prints the tables. It is an error if files were run, and none gave a measurement.
fn conclude(
    args: &Args,
    request: &RunRequest,
    samples: &Samples,
    tally: &Tally,
) -> anyhow::Result<Status> {
    if !tally.has_measurements() {
        let remarks = samples.remarks(request.options);
        let is_out_of_reach = tally.is_empty()
            && remarks.failures.is_empty()
            && (!remarks.skipped.is_empty() || samples.is_empty());
        let printed = args.tables.report_remarks(remarks);
        if !is_out_of_reach {
            bail!("nothing was measured");
        }
        return printed.map(|()| Status::Success);
    }
    let mut comparison = samples.compare(request.options)?;
    // What a filter excludes was never run, so the results cannot show that it exists.
    comparison.notes.retain(|note| !matches!(note, Note::NothingNegated(_)));
    args.tables.report(&comparison)
}
