//! What `check`, `list` and `diff` share: finding files, and working through them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use benchname_workspace::{Discovery, Job, Trouble, Workspace, guard};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

use crate::output;

#[derive(clap::Args)]
pub struct Files {
    /// Files, and folders to look for benchmarks in [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Let `exclude` apply to the files that are named too, as a hook needs
    #[arg(long)]
    force_exclude: bool,
}

impl Files {
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![".".into()] } else { self.paths.clone() }
    }

    pub fn discover(&self, workspace: &Workspace) -> Result<Discovery, Trouble> {
        under_sound_settings(workspace, workspace.discover(&self.paths(), self.force_exclude))
    }

    /// The job for text that stands in for the file at `path`.
    pub fn buffer(&self, workspace: &Workspace, path: &Path) -> Result<Discovery, Trouble> {
        let job =
            workspace.takes(path, self.force_exclude).then(|| workspace.job(vec![path.to_owned()]));
        under_sound_settings(
            workspace,
            Discovery { jobs: Vec::from_iter(job), troubles: Vec::new() },
        )
    }
}

pub fn explain_nothing(paths: &[PathBuf]) {
    output::tell(&if paths.iter().any(|path| path.is_dir()) {
        "No files to check: `include` matched nothing. It takes files below a folder named \
             `benchmark` or `benchmarks`, or named `bench*`, unless benchname.toml says otherwise. \
             To check any other file, name it: benchname check path/to/file.js"
    } else {
        "No files to check: those named are excluded, or in none of the seven languages."
    });
}

fn under_sound_settings(workspace: &Workspace, found: Discovery) -> Result<Discovery, Trouble> {
    workspace.settings_troubles().into_iter().min().map_or(Ok(found), Err)
}

/// Runs `work` on all jobs in parallel, with a progress bar on a terminal if that takes long.
pub fn each<T: Send>(
    found: Discovery,
    work: impl Fn(&Job) -> (Vec<T>, Vec<Trouble>) + Sync,
) -> (Vec<T>, Vec<Trouble>) {
    const QUIET: Duration = Duration::from_secs(1);
    const FEW_PACKAGES: usize = 16;
    if found.jobs.len() > FEW_PACKAGES {
        crate::allocator::expect_long_run();
    }
    let total = found.jobs.iter().map(|job| job.targets.len() as u64).sum();
    let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} files") {
        bar.set_style(style);
    }
    let (start, shown) = (Instant::now(), std::sync::Once::new());
    let outcomes = found.jobs.par_iter().with_max_len(1).map(|job| {
        let outcome = guard(&job.targets[0], || work(job));
        if start.elapsed() > QUIET {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(job.targets.len() as u64);
        outcome.unwrap_or_else(|trouble| (Vec::new(), vec![trouble]))
    });
    let (results, troubles): (Vec<_>, Vec<_>) = outcomes.unzip();
    bar.finish_and_clear();
    let mut troubles: Vec<_> = troubles.into_iter().flatten().chain(found.troubles).collect();
    troubles.sort();
    (results.into_iter().flatten().collect(), troubles)
}

pub fn complain(troubles: &[Trouble]) {
    troubles.iter().for_each(output::tell_trouble);
}
