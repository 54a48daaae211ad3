//! What the commands that read benchmarks share: selecting files, and working through them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use benchname_results::visible;
use benchname_workspace::commands::{EmptyCause, Request, Selection};
use benchname_workspace::{FileError, Job, guard};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

use super::Status;
use crate::{interrupt, output};

#[derive(clap::Args)]
pub struct Files {
    /// Files, and folders to look for benchmarks in
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Apply `exclude` to files given on the command line too, as a hook needs
    #[arg(long)]
    force_exclude: bool,
}

impl Files {
    /// The request for these files, as the disk has them.
    pub fn request(&self) -> Request<'_> {
        Request { paths: &self.paths, force_exclude: self.force_exclude, ..Request::default() }
    }
}

/// Runs `work` on all jobs in parallel, with a progress bar on a terminal if that takes long.
/// The errors include those of the selection. No job starts after an interrupt or a failure of git.
pub fn each<T: Send>(
    selection: &Selection,
    work: impl Fn(&Job) -> (Vec<T>, Vec<FileError>) + Sync,
) -> (Vec<T>, Vec<FileError>) {
    const PROGRESS_DELAY: Duration = Duration::from_secs(1);
    const FEW_PACKAGES: usize = 16;
    if selection.jobs.len() > FEW_PACKAGES {
        crate::allocator::expect_long_run();
    }
    let total = file_count(selection) as u64;
    let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} files") {
        bar.set_style(style);
    }
    let (start, shown) = (Instant::now(), std::sync::Once::new());
    let jobs = selection.jobs.par_iter().with_max_len(1);
    let jobs = jobs.filter(|_| !interrupt::is_requested() && selection.check_git().is_ok());
    let outcomes = jobs.map(|job| {
        let outcome = guard(&job.targets[0], || work(job));
        if start.elapsed() > PROGRESS_DELAY {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(job.targets.len() as u64);
        outcome.unwrap_or_else(|error| (Vec::new(), vec![error]))
    });
    let (results, errors): (Vec<_>, Vec<_>) = outcomes.unzip();
    bar.finish_and_clear();
    let mut errors: Vec<_> = errors.into_iter().flatten().chain(selection.errors.clone()).collect();
    errors.extend(selection.check_git().err());
    errors.sort();
    errors.dedup();
    (results.into_iter().flatten().collect(), errors)
}

/// Like [`each`]. If `work` writes files, an interrupt lets the jobs that have started finish.
pub fn each_uninterrupted<T: Send>(
    selection: &Selection,
    writes: bool,
    work: impl Fn(&Job) -> (Vec<T>, Vec<FileError>) + Sync,
) -> anyhow::Result<(Vec<T>, Vec<FileError>)> {
    let run = || each(selection, work);
    Ok(if writes { interrupt::deferred(Status::Interrupted as i32, run)? } else { run() })
}

/// Ends a command that was interrupted. `done` says what it had written.
pub fn conclude_interrupted(errors: &[FileError], done: &str) -> Status {
    errors.iter().for_each(output::tell_file_error);
    output::tell(&format!(
        "{done}\nInterrupted. No package is partly changed; run the command again to finish."
    ));
    Status::Interrupted
}

pub fn file_count(selection: &Selection) -> usize {
    selection.jobs.iter().map(|job| job.targets.len()).sum()
}

/// Ends a command: prints the errors and what was skipped, and then `summary`. If there were no
/// files, it prints the cause in place of the summary.
pub fn conclude(selection: &Selection, errors: &[FileError], summary: &dyn std::fmt::Display) {
    tell_omissions(selection, errors);
    if !selection.jobs.is_empty() {
        output::tell(summary);
    } else if errors.is_empty() {
        output::tell(&format!("No files to check: {}", visible(&explain(selection.why_empty()))));
    }
}

/// Names the files that could not be read, and that don't make the command fail.
pub fn tell_skipped(mut skipped: Vec<FileError>) {
    skipped.sort();
    skipped.dedup();
    for error in skipped {
        let error = FileError { path: output::relative(&error.path).into(), ..error };
        output::tell(&format!("Skipped {}.", visible(&error.to_string())));
    }
}

/// Prints the errors, and the nested repositories that were skipped.
pub fn tell_omissions(selection: &Selection, errors: &[FileError]) {
    errors.iter().for_each(output::tell_file_error);
    for root in &selection.skipped_repositories {
        let root = visible(&output::relative(root));
        output::tell(&format!("Skipped {root}: it is a git repository of its own."));
    }
}

pub fn explain(cause: EmptyCause) -> String {
    match cause {
        EmptyCause::OtherLanguages => {
            "none of the given files is in a supported language.".to_owned()
        }
        EmptyCause::Excluded(file) => format!(
            "`exclude` in benchname.toml matches every benchmark, such as {}.",
            output::relative(&file)
        ),
        EmptyCause::Ignored(file) => format!(
            "git ignores every benchmark here, such as {}. `git check-ignore -v` shows which ignore \
             file matches it. A file that git tracks, or that you name, is always checked.",
            output::relative(&file)
        ),
        EmptyCause::NotIncluded => {
            "`include` matched nothing. It matches files below a folder named \
             `benchmark` or `benchmarks`, or named `bench*`, unless benchname.toml says otherwise. \
             To check any other file, name it: benchname check path/to/file.js"
                .to_owned()
        }
        EmptyCause::OtherRepositories => "this repository has no benchmark of its own.".to_owned(),
        EmptyCause::Unchanged(revision) => {
            format!("no package with benchmarks has changed since {revision}.")
        }
        EmptyCause::NothingStaged => "no staged change affects a benchmark.".to_owned(),
        EmptyCause::Merged => {
            "every changed package comes unmodified from the merged branch.".to_owned()
        }
    }
}
