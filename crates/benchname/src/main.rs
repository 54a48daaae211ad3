//! The `benchname` command: arguments and output formats.

mod allocator;
mod commands;
mod interrupt;
mod output;

use std::process::{self, ExitCode};
use std::{env, io};

use benchname_results::is_control;
use clap::Parser;

use crate::commands::{Command, Status};
use crate::output::escape::visible_source;

/// Checks the benchmark names of stdlib, in your editor and on the command line.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    allocator::install();
    let status = parse_arguments().command.run().unwrap_or_else(|error| {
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

/// Exits if the arguments are wrong or ask for help.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // clap quotes a wrong argument as it is, and that may be a file name from a glob.
        let has_control = env::args_os().any(|word| word.to_string_lossy().contains(is_control));
        if has_control && error.use_stderr() {
            output::tell(&visible_source(&error.to_string()).trim_end());
            process::exit(Status::Trouble as i32);
        }
        error.exit()
    })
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
