use benchname_lsp::LogLevel;

use super::Status;

#[derive(clap::Args)]
pub struct Args {
    /// Talk over stdin and stdout, which is the default and the only way
    #[arg(long)]
    stdio: bool,
    /// How much to log to stderr: off, error, warn, info, debug or trace
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: LogLevel,
    /// Some clients add this. The server needs no process to watch, as it ends when stdin closes
    #[arg(long = "clientProcessId", value_name = "PID", hide = true)]
    client_process_id: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    crate::allocator::expect_long_run();
    let was_shut_down = benchname_lsp::serve(args.log_level)?;
    Ok(if was_shut_down { Status::Success } else { Status::Findings })
}
