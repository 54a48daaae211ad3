use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use benchname_lint::{Layer, RuleName, Severity};
use benchname_source::{SourceError, limits};
use benchname_workspace::commands::{Fixing, Report, Request, Selection};
use benchname_workspace::{FileError, with_slashes};

use super::Status;
use super::files::{self, Files};
use crate::interrupt;
use crate::output::escape::visible_source;
use crate::output::{self, CheckSummary, FindingsFormat, patch, summary};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Apply the safe fixes
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, also apply the likeliest unsafe fix of each finding
    #[arg(long)]
    unsafe_fixes: bool,
    /// Show the fixes as a patch for `git apply`, and change no file
    #[arg(long, conflicts_with = "statistics")]
    diff: bool,
    /// Run just these rules, even ones that are off or hints
    ///
    /// Otherwise hints are counted, but neither shown nor fixed.
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    select: Option<Vec<RuleName>>,
    /// Turn these rules off
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    ignore: Vec<RuleName>,
    /// Make `bracketed-list` an error, as the naming guide requires
    #[arg(long)]
    strict: bool,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Report and fix only findings that are new since this git revision
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Check the staged files, reading everything from git's index
    #[arg(long, conflicts_with = "stdin_filename")]
    staged: bool,
    /// Show a count for each rule instead of the findings, as text or JSON
    #[arg(long)]
    statistics: bool,
    /// Check stdin as if it were this file. With --fix, the text goes to stdout and the findings to stderr
    #[arg(long, value_name = "FILE")]
    stdin_filename: Option<PathBuf>,
    /// How to write the findings
    #[arg(long, value_enum, default_value_t = FindingsFormat::Full)]
    format: FindingsFormat,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if args.staged && args.fix {
        bail!("--fix changes files, not the index; run it without --staged, and then `git add`");
    }
    let mut overrides = Layer::default();
    overrides.strict = args.strict.then_some(true);
    (overrides.select, overrides.ignore) = (args.select.clone(), args.ignore.clone());
    let fixing = Fixing {
        applies: args.fix || args.diff,
        allows_unsafe: args.unsafe_fixes,
        writes: args.fix && !args.diff && args.stdin_filename.is_none(),
    };

    let stdin = read_stdin(&args)?;
    let mut selection = Selection::new(Request {
        paths: if stdin.is_some() { args.stdin_filename.as_slice() } else { &args.files.paths },
        is_buffer: stdin.is_some(),
        staged: args.staged,
        since: args.since.as_deref(),
        overrides,
        ..args.files.request()
    })?;
    let baseline = selection.baseline();

    let (outcomes, errors) = files::each_uninterrupted(&selection, fixing.writes, |job| {
        let loaded = match &stdin {
            Some(text) => selection.workspace.load_text(job, text),
            None => selection.workspace.load(job),
        };
        if selection.check_git().is_err() {
            return Default::default();
        }
        let (reports, errors) = loaded.report(job, fixing, baseline.as_ref());
        let unread = selection.unread(job, &loaded);
        if selection.jobs.len() == 1 {
            // The process is about to end, which is quicker than freeing the syntax trees.
            std::mem::forget(loaded);
        }
        (vec![(reports, unread.warnings)], [errors, unread.errors].concat())
    })?;
    let (mut reports, mut skipped) = (Vec::new(), Vec::new());
    for (of_job, warnings) in outcomes {
        reports.extend(of_job);
        skipped.extend(warnings);
    }
    if interrupt::is_requested() {
        return Ok(files::conclude_interrupted(&errors, &summary::fixes("Made", &reports)));
    }
    selection.check_git()?;
    reports.sort_by(|a, b| a.path.cmp(&b.path));

    let status = status(&args, &reports, &errors);
    // A reader that has seen enough must not turn a failed check into a pass.
    match write(&args, &reports, stdin.as_deref()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
        other => other?,
    }
    let summary = CheckSummary {
        reports: &reports,
        errors: errors.len(),
        fixing,
        is_patch: args.diff,
        is_staged: args.staged,
        since: args.since.as_deref(),
    };
    files::tell_skipped(skipped);
    files::conclude(&selection, &errors, &summary);
    Ok(status)
}

fn read_stdin(args: &Args) -> anyhow::Result<Option<String>> {
    let is_dash = |path: &PathBuf| path == Path::new("-");
    let Some(path) = &args.stdin_filename else {
        if args.files.paths.iter().any(is_dash) {
            bail!("to check stdin, give --stdin-filename FILE, whose extension sets the language");
        }
        return Ok(None);
    };
    if !args.files.paths.iter().all(|path| is_dash(path) || path == Path::new(".")) {
        bail!("--stdin-filename cannot be used with paths");
    }
    let mut bytes = Vec::new();
    io::stdin().take(limits::FILE_SIZE as u64 + 1).read_to_end(&mut bytes).context("stdin")?;
    if bytes.len() > limits::FILE_SIZE {
        bail!("{}: {}", with_slashes(path), SourceError::TooLarge);
    }
    let text =
        String::from_utf8(bytes).with_context(|| format!("{}: not UTF-8", with_slashes(path)))?;
    Ok(Some(text))
}

fn write(args: &Args, reports: &[Report], stdin: Option<&str>) -> io::Result<()> {
    let findings = |out: &mut dyn Write| {
        if args.statistics {
            summary::statistics(out, reports, args.format)
        } else {
            args.format.write(out, reports)
        }
    };
    match stdin {
        _ if args.diff => patch::write(reports.iter().filter_map(|report| {
            Some((&*report.path, report.original.as_deref()?, &*report.text))
        })),
        Some(text) if args.fix => {
            let fixed =
                reports.iter().find(|report| report.fixed > 0).map_or(text, |report| &report.text);
            if io::stdout().is_terminal() {
                io::stdout().write_all(visible_source(fixed).as_bytes())?;
            } else {
                io::stdout().write_all(fixed.as_bytes())?;
            }
            io::stdout().flush()?;
            findings(&mut anstream::stderr())
        }
        _ => output::to_stdout(findings),
    }
}

fn status(args: &Args, reports: &[Report], errors: &[FileError]) -> Status {
    let least = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let fails = |report: &Report| {
        (args.diff && report.fixed > 0)
            || report.diagnostics.iter().any(|diagnostic| diagnostic.finding.severity >= least)
    };
    Status::of(errors, reports.iter().any(fails))
}
