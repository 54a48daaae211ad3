use clap::CommandFactory;

use super::Status;
use crate::{Cli, output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "benchname", &mut script);
    output::to_stdout(|out| out.write_all(&script))?;
    Ok(Status::Success)
}
