use std::io::{self, Write};

use benchname_grammar::Record;
use benchname_results::{csv_safe, visible};
use benchname_workspace::commands::{ListedName, Selection, Site};

use super::files::{self, Files};
use super::{Status, TextJsonOrCsv};
use crate::output::{self, count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// List each name that a site prints, with the values of its parameters
    #[arg(long)]
    expand: bool,
    /// How to write the names. In CSV, text that a spreadsheet would run, such as `@stdlib/…`, gets a leading `'`
    #[arg(long, value_enum, default_value_t = TextJsonOrCsv::Text)]
    format: TextJsonOrCsv,
}

/// A name with its place, as JSON has it.
#[derive(serde::Serialize)]
pub struct Listed {
    path: String,
    line: usize,
    column: usize,
    #[serde(flatten)]
    record: Record,
}

impl From<&ListedName> for Listed {
    fn from(name: &ListedName) -> Self {
        let (line, column) = name.position;
        Self { path: output::relative(&name.path), line, column, record: name.record.clone() }
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let selection = Selection::new(args.files.request())?;
    // An expansion is small until it is parsed, so that is left to the moment it is written.
    let describe = |site: Site| {
        let expansions = site.expansions.iter().filter(|_| args.expand).map(|&it| it.clone());
        (site.printed(), expansions.collect::<Vec<_>>())
    };
    let (mut names, errors) = files::each(&selection, |job| {
        let loaded = selection.workspace.load_targets(job);
        (loaded.sites(describe), [loaded.supporting_errors(), loaded.errors].concat())
    });
    names.sort_by(|a, b| a.0.path.cmp(&b.0.path));

    let total = if args.expand { names.iter().map(|it| it.1.len()).sum() } else { names.len() };
    let mut listed = names.iter().flat_map(|(name, expansions)| {
        let written = Listed::from(name);
        let (path, line, column) = (written.path.clone(), written.line, written.column);
        let expanded = expansions.iter().map(move |it| Listed {
            path: path.clone(),
            line,
            column,
            record: it.record(),
        });
        (!args.expand).then_some(written).into_iter().chain(expanded)
    });
    output::to_stdout(|out| match args.format {
        TextJsonOrCsv::Text => listed.try_for_each(|Listed { path, line, column, record }| {
            writeln!(out, "{}:{line}:{column}: {}", visible(&path), visible(&record.name))
        }),
        TextJsonOrCsv::Json => listed.try_for_each(|name| output::json_line(out, &name)),
        TextJsonOrCsv::Csv => write_csv(out, listed),
    })?;
    let (names, files) = (count(total, "name"), count(files::file_count(&selection), "file"));
    files::conclude(&selection, &errors, &format!("Found {names} in {files}."));
    Ok(Status::of(&errors, false))
}

fn write_csv(out: &mut dyn Write, names: impl Iterator<Item = Listed>) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(
        "path line column name language base facets method parameters errors".split(' '),
    )?;
    for Listed { path, line, column, record } in names {
        let parameters = record.parameters.iter().map(|it| format!("{}={}", it.name, it.value));
        let cells = [
            path,
            line.to_string(),
            column.to_string(),
            record.name.clone(),
            record.language.to_owned(),
            record.base.clone(),
            record.facets.join(","),
            record.method.clone().unwrap_or_default(),
            parameters.collect::<Vec<_>>().join(","),
            record.errors.iter().map(|it| it.rule).collect::<Vec<_>>().join(","),
        ];
        table.write_record(cells.iter().map(|cell| csv_safe(&visible(cell)).into_owned()))?;
    }
    out.write_all(&table.into_inner().map_err(|it| it.into_error())?)
}
