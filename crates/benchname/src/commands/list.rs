use std::io::{self, Write};

use benchname_grammar::Record;
use benchname_results::{csv_safe, visible};
use benchname_workspace::{Printed, Selection};

use super::Status;
use super::files::{self, Files};
use crate::output::{self, count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to write the names
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

/// A name with its place, as JSON has it.
#[derive(serde::Serialize)]
pub struct Listed<'n> {
    path: String,
    line: usize,
    column: usize,
    #[serde(flatten)]
    record: &'n Record,
}

impl<'n> From<&'n Printed> for Listed<'n> {
    fn from(name: &'n Printed) -> Self {
        let (line, column) = name.position;
        Self { path: output::relative(&name.path), line, column, record: &name.record }
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let selection = Selection::new(args.files.request())?;
    let (mut names, errors) = files::each(&selection, |job| selection.workspace.names(job));
    names.sort_by(|a, b| a.path.cmp(&b.path));

    let mut listed = names.iter().map(Listed::from);
    output::to_stdout(|out| match args.format {
        Format::Text => listed.try_for_each(|Listed { path, line, column, record }| {
            writeln!(out, "{}:{line}:{column}: {}", visible(&path), visible(&record.name))
        }),
        Format::Json => listed.try_for_each(|name| output::json_line(out, &name)),
        Format::Csv => write_csv(out, listed),
    })?;
    let (names, files) = (count(names.len(), "name"), count(files::file_count(&selection), "file"));
    files::conclude(&selection, &errors, &format!("Found {names} in {files}."));
    Ok(Status::of(&errors, false))
}

fn write_csv<'n>(out: &mut dyn Write, names: impl Iterator<Item = Listed<'n>>) -> io::Result<()> {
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
