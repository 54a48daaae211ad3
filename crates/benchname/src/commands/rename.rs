use std::io;

use anyhow::bail;
use benchname_grammar::{Role, validate};
use benchname_results::visible;
use benchname_workspace::commands::{RenamedFile, Selection};
use benchname_workspace::{FileError, Symbol};

use super::Status;
use super::files::{self, Files};
use crate::output::{self, count, patch};

#[derive(clap::Args)]
pub struct Args {
    /// The role of the word
    #[arg(value_enum)]
    role: WordRole,
    /// The word as it is
    old: String,
    /// The word as it is to be
    new: String,
    #[command(flatten)]
    files: Files,
    /// Show the changes as a patch, and change no file
    #[arg(long)]
    diff: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WordRole {
    Facet,
    Method,
    Parameter,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let role = match args.role {
        WordRole::Facet => Role::Facet,
        WordRole::Method => Role::Method,
        WordRole::Parameter => Role::Parameter,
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

    let (packages, refusals) = files::each(&selection, |job| {
        match selection.workspace.load(job).rename_files(&symbol, &args.new, !args.diff) {
            Ok(files) => (Vec::from_iter((!files.is_empty()).then_some(files)), Vec::new()),
            Err(reason) => {
                let path = job.package.as_ref().unwrap_or(&job.targets[0]).clone();
                let message = format!("not renamed: {reason}");
                (Vec::new(), vec![FileError { path, position: None, message }])
            }
        }
    });
    let status = Status::of(&refusals, args.diff && !packages.is_empty());
    if args.diff {
        let mut files: Vec<_> = packages.iter().flatten().collect();
        files.sort_by_key(|file| &file.path);
        match patch::write(files.iter().map(|it| (&*it.path, &*it.old, &*it.new))) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
            other => other?,
        }
    }
    files::conclude(&selection, &refusals, &summary(&args, role, &packages, refusals.len()));
    Ok(status)
}

fn summary(args: &Args, role: Role, packages: &[Vec<RenamedFile>], refused: usize) -> String {
    let word = format!("the {} `{}`", role.as_str(), visible(&args.old));
    let files = || packages.iter().flatten();
    let done = match (packages.len(), refused) {
        (0, 0) => format!("No name has {word}. `benchname words` lists the words in use."),
        (0, _) => "Nothing was renamed.".to_owned(),
        _ => format!(
            "{} {word} to `{}` in {}, in {} of {}.",
            if args.diff { "Would rename" } else { "Renamed" },
            visible(&args.new),
            count(files().map(|file| file.names).sum(), "name"),
            count(files().count(), "file"),
            count(packages.len(), "package"),
        ),
    };
    match refused {
        0 => done,
        _ => {
            format!("{done}\nLeft {} unchanged, for the reasons above.", count(refused, "package"))
        }
    }
}
