use std::io::{self, Write};

use anyhow::Context;
use benchname_results::visible;
use benchname_workspace::commands::{EmptyCause, NameChange, Request, Selection};

use super::Status;
use super::files::{self, Files};
use super::list::Listed;
use crate::output;
use crate::output::changes::{totals, write_markdown, write_text};

#[derive(clap::Args)]
pub struct Args {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV")]
    revision: String,
    #[command(flatten)]
    files: Files,
    /// How to write the changes
    #[arg(long, value_enum, default_value_t = ChangesFormat::Text)]
    format: ChangesFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ChangesFormat {
    /// Summarizes a new or deleted package that has many names
    Text,
    /// One object a line, for every name
    Json,
    /// A comment for a pull request, within GitHub's limit. A change to many names appears once
    Markdown,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let request = Request { since: Some(&args.revision), ..args.files.request() };
    let selection = Selection::new(request)?;
    let (changes, errors) = selection.name_changes().context("no revision to compare with")?;
    selection.check_git()?;

    let status = Status::of(&errors, !changes.is_empty());
    let written = output::to_stdout(|out| match args.format {
        ChangesFormat::Text => write_text(out, &changes),
        ChangesFormat::Json => changes.iter().try_for_each(|change| write_json(out, change)),
        ChangesFormat::Markdown => write_markdown(out, &changes, errors.len()),
    });
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
        other => other?,
    }
    files::tell_omissions(&selection, &errors);
    let revision = visible(&args.revision);
    let no_files = (selection.jobs.is_empty() && changes.is_empty()).then(|| selection.why_empty());
    output::tell(&match no_files {
        _ if !changes.is_empty() => format!("Names since {revision}: {}.", totals(changes.iter())),
        _ if !errors.is_empty() => format!("No name that could be read differs from {revision}."),
        None | Some(EmptyCause::Unchanged(_)) => format!("No name differs from {revision}."),
        Some(cause) => format!("No files to compare: {}", visible(&files::explain(cause))),
    });
    Ok(status)
}

fn write_json(out: &mut dyn Write, change: &NameChange) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct ChangeRecord<'c> {
        change: &'static str,
        components: &'c [&'static str],
        old: Option<ExpandedName>,
        new: Option<ExpandedName>,
    }
    #[derive(serde::Serialize)]
    struct ExpandedName {
        #[serde(flatten)]
        name: Listed,
        expanded: Vec<String>,
    }
    let [old, new] = [&change.old, &change.new].map(|side| {
        side.as_ref().map(|name| ExpandedName {
            name: Listed::from(&name.printed),
            expanded: name.expansions(),
        })
    });
    output::json_line(
        out,
        &ChangeRecord { change: change.kind().as_str(), components: &change.components, old, new },
    )
}
