//! One module a subcommand.

mod parse;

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
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Parse(args) => parse::run(args),
        }
    }
}
