use std::io::{self, Write};

use benchname_lint::Layer;
use benchname_results::visible;
use benchname_workspace::{History, NameChange, Workspace, changes};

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
    let (workspace, paths) = (Workspace::new(Layer::default()), args.files.paths());
    let mut found = args.files.discover(&workspace)?;
    let history = History::new(&workspace, &args.revision, &paths)?;
    // A path that was deleted is worth asking about.
    found.troubles.retain(|trouble| trouble.path.exists() || !history.had(&trouble.path));
    found.jobs.retain(|job| history.touches(job));
    let (changes, mut troubles) = changes(&workspace, &history, &found.jobs, &paths);
    troubles.extend(found.troubles);

    output::to_stdout(|out| {
        changes.iter().try_for_each(|change| match args.format {
            TextOrJson::Text => write_text(out, change),
            TextOrJson::Json => write_json(out, change),
        })
    })?;
    files::complain(&troubles);
    let total = |wanted| changes.iter().filter(|change| kind(change) == wanted).count();
    let [added, removed, changed] = ["added", "removed", "changed"].map(total);
    let revision = &args.revision;
    output::tell(&match changes.len() {
        0 => format!("No name differs from {revision}."),
        _ => {
            format!("Names since {revision}: {added} added, {removed} removed, {changed} changed.")
        }
    });
    Ok(Status::of(&troubles, !changes.is_empty()))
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
