use std::io::{self, Write};

use anyhow::Context;
use benchname_grammar::{Record, parse};
use benchname_results::visible;

use super::{Status, TextOrJson};
use crate::output::json_line;

#[derive(clap::Args)]
pub struct Args {
    /// The names. Without any, a line each from stdin
    names: Vec<String>,
    /// How to write the components
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut out = anstream::stdout().lock();
    let mut status = Status::Success;
    let mut show = |line: &str| -> anyhow::Result<()> {
        // The `# ` of a line copied from TAP is no part of the name.
        let record = parse(line.strip_prefix("# ").unwrap_or(line)).record();
        if !record.errors.is_empty() {
            status = Status::Findings;
        }
        match args.format {
            TextOrJson::Json => json_line(&mut out, &record)?,
            TextOrJson::Text => write_text(&mut out, &record)?,
        }
        Ok(())
    };
    if args.names.is_empty() {
        for line in io::stdin().lines() {
            let line = line.context("cannot read stdin")?;
            let line = line.trim_start_matches('\u{FEFF}');
            if !line.trim().is_empty() {
                show(line)?;
            }
        }
    }
    args.names.iter().try_for_each(|name| show(name))?;
    Ok(status)
}

fn write_text(out: &mut impl Write, record: &Record) -> io::Result<()> {
    writeln!(out, "{}", visible(&record.name))?;
    let mut row = |label: &str, text: &str| writeln!(out, "  {label:9}  {}", visible(text));
    row("language", record.language)?;
    row("base", &record.base)?;
    for facet in &record.facets {
        row("facet", facet)?;
    }
    if let Some(method) = &record.method {
        row("method", method)?;
    }
    for parameter in &record.parameters {
        row("parameter", &format!("{} = {}", parameter.name, parameter.value))?;
    }
    for error in &record.errors {
        row("error", &format!("{} [{}]", error.message, error.rule))?;
    }
    Ok(())
}
