//! One module a subcommand.

mod compare;
mod parse;
mod results;
mod tap_input;

/// How a command ended. The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// Errors remain, or there is a difference.
    Findings = 1,
    /// The tool could not do all of its job.
    Trouble = 2,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Split names into their components
    Parse(parse::Args),
    /// Turn the output of benchmarks into records
    Results(results::Args),
    /// Compare the results of benchmarks in tables and charts
    Compare(compare::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Parse(args) => parse::run(args),
            Self::Results(args) => results::run(args),
            Self::Compare(args) => compare::run(args),
        }
    }
}
