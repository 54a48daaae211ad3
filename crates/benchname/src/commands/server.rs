use super::Status;

#[derive(clap::Args)]
pub struct Args {
    /// Talk over stdin and stdout, which is the default and the only way
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Args) -> anyhow::Result<Status> {
    crate::allocator::expect_long_run();
    let was_shut_down = benchname_lsp::serve()?;
    Ok(if was_shut_down { Status::Success } else { Status::Findings })
}
