use std::io;

use anyhow::bail;
use benchname_grammar::{Role, validate};
use benchname_results::visible;
use benchname_workspace::commands::{RenamedFile, Selection};
use benchname_workspace::{FileError, Symbol};

use super::Status;
use super::files::{self, Files};
use crate::interrupt;
use crate::output::{self, count, patch};

#[derive(clap::Args)]
pub struct Args {
    /// The role of the word
    #[arg(value_enum)]
    role: RenamedRole,
    /// The current word
    old: String,
    /// Its replacement
    new: String,
    #[command(flatten)]
    files: Files,
    /// Show the changes as a patch, and change no file
    #[arg(long)]
    diff: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RenamedRole {
    Facet,
    Method,
    Parameter,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let role = match args.role {
        RenamedRole::Facet => Role::Facet,
        RenamedRole::Method => Role::Method,
        RenamedRole::Parameter => Role::Parameter,
    };
    validate(role, &args.old)?;
    validate(role, &args.new)?;
    if args.old == args.new {
        bail!("the old and the new {} are the same", role.as_str());
    }
    let symbol = Symbol { role, word: args.old.as_str().into(), parameter: "".into() };
    let mut selection = Selection::new(args.files.request())?;
    // A mistyped path must not leave the project half renamed.
    if !selection.errors.is_empty() {
        files::tell_omissions(&selection, &selection.errors);
        output::tell(&"Nothing was renamed.");
        return Ok(Status::Trouble);
    }
    // Loading a job reads its whole package, whichever of its files were named.
    selection.merge_by_package();

    let (packages, refusals) = files::each_uninterrupted(&selection, !args.diff, |job| {
        let package = selection.workspace.load(job);
        if selection.check_git().is_err() {
            return Default::default();
        }
        match package.rename_files(&symbol, &args.new, !args.diff) {
            Ok(files) => (Vec::from_iter((!files.is_empty()).then_some(files)), Vec::new()),
            Err(reason) => {
                let path = job.package.as_ref().unwrap_or(&job.targets[0]).clone();
                let message = format!("not renamed: {reason}");
                (Vec::new(), vec![FileError { path, position: None, message }])
            }
        }
    })?;
    if interrupt::is_requested() {
        return Ok(files::conclude_interrupted(&refusals, &done(&args, role, &packages)));
    }
    if selection.check_git().is_err() {
        files::conclude(&selection, &refusals, &done(&args, role, &packages));
        return Ok(Status::Trouble);
    }
    let status = Status::of(&refusals, args.diff && !packages.is_empty());
    if args.diff {
        let mut files: Vec<_> = packages.iter().flatten().collect();
        files.sort_by_key(|file| &file.path);
        match patch::write(files.iter().map(|file| (&*file.path, &*file.old, &*file.new))) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
            other => other?,
        }
    }
    files::conclude(&selection, &refusals, &summary(&args, role, &packages, refusals.len()));
    Ok(status)
}

fn summary(args: &Args, role: Role, packages: &[Vec<RenamedFile>], refused: usize) -> String {
    let done = done(args, role, packages);
    match (packages.len(), refused) {
        (0, 0) => format!(
            "No name has the {} `{}`. `benchname words` lists the words in use.",
            role.as_str(),
            visible(&args.old)
        ),
        (_, 0) => done,
        _ => {
            format!("{done}\nLeft {} unchanged, for the reasons above.", count(refused, "package"))
        }
    }
}

/// What was renamed.
fn done(args: &Args, role: Role, packages: &[Vec<RenamedFile>]) -> String {
    if packages.is_empty() {
        return "Nothing was renamed.".to_owned();
    }
    let files = || packages.iter().flatten();
    format!(
        "{} the {} `{}` to `{}` in {}, in {} of {}.",
        if args.diff { "Would rename" } else { "Renamed" },
        role.as_str(),
        visible(&args.old),
        visible(&args.new),
        count(files().map(|file| file.names).sum(), "name"),
        count(files().count(), "file"),
        count(packages.len(), "package"),
    )
}
