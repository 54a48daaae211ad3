use std::io::{self, Write};

use anyhow::Context;
use benchname_grammar::{Record, parse};

use super::{Status, TextOrJson};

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
            TextOrJson::Json => writeln!(out, "{}", serde_json::to_string(&record)?)?,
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
    writeln!(out, "{}", record.name)?;
    writeln!(out, "  language   {}", record.language)?;
    writeln!(out, "  base       {}", record.base)?;
    for facet in &record.facets {
        writeln!(out, "  facet      {facet}")?;
    }
    if let Some(method) = &record.method {
        writeln!(out, "  method     {method}")?;
    }
    for parameter in &record.parameters {
        writeln!(out, "  parameter  {} = {}", parameter.name, parameter.value)?;
    }
    for error in &record.errors {
        writeln!(out, "  error      {} [{}]", error.message, error.rule)?;
    }
    Ok(())
}
