use std::io::{self, Write};

use benchname_grammar::Record;
use benchname_results::{csv_safe, visible};
use benchname_source::Expansion;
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

/// What is kept of a site once its file is dropped.
struct ListedSite {
    written: ListedName,
    /// `None` without `--expand`. They are small until they are parsed, so that waits for output.
    expansions: Option<Vec<Expansion>>,
}

impl ListedSite {
    fn new(site: Site, expands: bool) -> Self {
        let expansions = expands.then(|| site.expansions.iter().copied().cloned().collect());
        Self { written: site.printed(), expansions }
    }

    fn names(&self) -> Vec<Listed> {
        let written = Listed::from(&self.written);
        let Some(expansions) = &self.expansions else { return vec![written] };
        let names = expansions.iter().map(|expansion| Listed {
            path: written.path.clone(),
            record: expansion.record(),
            ..written
        });
        names.collect()
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let selection = Selection::new(args.files.request())?;
    let (mut sites, errors) = files::each(&selection, |job| {
        let loaded = selection.workspace.load_targets(job);
        let sites = loaded.sites(|site| ListedSite::new(site, args.expand));
        (sites, [loaded.supporting_errors(), loaded.errors].concat())
    });
    sites.sort_by(|a, b| a.written.path.cmp(&b.written.path));

    let total = sites.iter().map(|site| site.expansions.as_ref().map_or(1, Vec::len)).sum();
    let mut listed = sites.iter().flat_map(ListedSite::names);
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
        let parameters =
            record.parameters.iter().map(|pair| format!("{}={}", pair.name, pair.value));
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
            record.errors.iter().map(|error| error.rule).collect::<Vec<_>>().join(","),
        ];
        table.write_record(cells.iter().map(|cell| csv_safe(&visible(cell)).into_owned()))?;
    }
    out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}
