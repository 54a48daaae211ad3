use benchname_lint::{RULES, RuleName};

use super::Status;
use crate::output::{self, BOLD};

#[derive(clap::Args)]
pub struct Args {
    /// The rule to explain. Without one, all are listed
    rule: Option<RuleName>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let width = RULES.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    output::to_stdout(|out| match args.rule {
        Some(name) => write!(out, "{}", name.rule().documentation(1)),
        None => RULES.iter().try_for_each(|rule| {
            let (name, level) = (rule.name, rule.level.as_str());
            writeln!(out, "{BOLD}{name:width$}{BOLD:#}  {level:7}  {}", rule.summary)
        }),
    })?;
    Ok(Status::Success)
}
