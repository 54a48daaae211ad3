//! The `benchname` command: arguments and output formats.

mod allocator;
mod commands;
mod output;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Command, Status};

/// Checks the benchmark names of stdlib, in your editor and on the command line.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    allocator::install();
    let status = Cli::parse().command.run().unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Success;
        }
        match error.downcast_ref() {
            Some(error) => output::tell_file_error(error),
            None => output::tell_error(&format!("{error:#}")),
        }
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = match cause.downcast_ref::<csv::Error>().map(csv::Error::kind) {
            Some(csv::ErrorKind::Io(error)) => Some(error.kind()),
            _ => cause.downcast_ref::<io::Error>().map(io::Error::kind),
        };
        let json = cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
        kind.or(json) == Some(io::ErrorKind::BrokenPipe)
    })
}
