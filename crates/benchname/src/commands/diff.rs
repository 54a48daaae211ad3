use std::io::{self, Write};

use anyhow::Context;
use benchname_results::visible;
use benchname_workspace::{FileError, NameChange, Request, Selection, changes};

use super::files::{self, Files};
use super::list::Listed;
use super::{Status, TextOrJson};
use crate::output::{self, ADDED, BOLD, REMOVED};

#[derive(clap::Args)]
pub struct Args {
    /// The git revision to compare the working tree with
    #[arg(value_name = "REV")]
    revision: String,
    #[command(flatten)]
    files: Files,
    /// How to write the changes
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let request = Request { since: Some(&args.revision), ..args.files.request() };
    let selection = Selection::new(request)?;
    let Selection { workspace, jobs, paths, history, .. } = &selection;
    let history = history.as_ref().context("no revision to compare with")?;
    let (changes, mut errors) = changes(workspace, history, jobs, paths);
    // A path that was deleted is no error here: its names were removed.
    let is_deleted = |error: &&FileError| !error.path.exists() && history.had(&error.path);
    errors.extend(selection.errors.iter().filter(|it| !is_deleted(it)).cloned());

    output::to_stdout(|out| {
        changes.iter().try_for_each(|change| match args.format {
            TextOrJson::Text => write_text(out, change),
            TextOrJson::Json => write_json(out, change),
        })
    })?;
    files::tell_omissions(&selection, &errors);
    let total = |wanted| changes.iter().filter(|change| kind(change) == wanted).count();
    let [added, removed, changed] = ["added", "removed", "changed"].map(total);
    let revision = &args.revision;
    output::tell(&match changes.len() {
        0 => format!("No name differs from {revision}."),
        _ => {
            format!("Names since {revision}: {added} added, {removed} removed, {changed} changed.")
        }
    });
    Ok(Status::of(&errors, !changes.is_empty()))
}

fn kind(change: &NameChange) -> &'static str {
    match (&change.old, &change.new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

fn write_text(out: &mut dyn Write, change: &NameChange) -> io::Result<()> {
    let Some(name) = change.new.as_ref().or(change.old.as_ref()) else { return Ok(()) };
    let path = visible(&output::relative(&name.path));
    let what = format!("{} {}", kind(change), change.components.join(", "));
    writeln!(out, "{BOLD}{path}{BOLD:#}:{}: {}", name.position.0, what.trim_end())?;
    for (name, sign, style) in [(&change.old, '-', REMOVED), (&change.new, '+', ADDED)] {
        if let Some(name) = name {
            writeln!(out, "  {style}{sign} {}{style:#}", visible(&name.record.name))?;
        }
    }
    Ok(())
}

fn write_json(out: &mut dyn Write, change: &NameChange) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Line<'c> {
        change: &'static str,
        components: &'c [&'static str],
        old: Option<Listed<'c>>,
        new: Option<Listed<'c>>,
    }
    let (old, new) = (change.old.as_ref().map(Listed::from), change.new.as_ref().map(Listed::from));
    output::json_line(out, &Line { change: kind(change), components: &change.components, old, new })
}
