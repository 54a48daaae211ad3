//! One module a subcommand.

mod check;
mod compare;
mod completions;
mod diff;
mod files;
mod list;
mod parse;
mod rename;
mod results;
mod rule;
mod run;
mod server;
mod tables;
mod tap_input;
mod words;

use benchname_workspace::FileError;

/// How a command ended. The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// Errors remain, or there is a difference.
    Findings = 1,
    /// The tool could not do all of its job.
    Trouble = 2,
    /// Ctrl-C stopped the command.
    Interrupted = 130,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TextOrJson {
    Text,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TextJsonOrCsv {
    Text,
    Json,
    Csv,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report the mistakes in benchmark names, and fix them
    Check(check::Args),
    /// List the names that benchmarks print
    List(list::Args),
    /// Show the names that were added, removed or changed since a git revision
    ///
    /// Untracked files count. A name that only moved, within its package or with its file, is no
    /// change, and neither is a renamed variable. Another loop or argument is reported as `changed
    /// values`, or as `changed expression` where the values are unknown.
    Diff(diff::Args),
    /// Count the facets, methods and parameter names, and show those spelled in several ways
    ///
    /// Words are variants if they differ in letter case or separators (`built-in`, `builtin`), by
    /// a common abbreviation (`nrows`, `num_rows`), or in a role that the code leaves open
    /// (`::factory`, `:factory`), unless one name has both. The code settles the role of a timed
    /// method, of the property in `::get:dtype`, and of a facet that is not a timed member.
    ///
    /// A singular and a plural, or a list and a number, are listed apart as a guess. Then come the
    /// parameters that occur in both orders, and all words. Variants don't change the exit code.
    Words(words::Args),
    /// Rename a facet, a method or a parameter, in every language
    Rename(rename::Args),
    /// Split names into their components
    Parse(parse::Args),
    /// List the rules, or explain one
    Rule(rule::Args),
    /// Build and run benchmarks in every language, and compare them with each other or with a revision
    Run(run::Args),
    /// Turn the output of benchmarks into records
    Results(results::Args),
    /// Compare the results of benchmarks in tables and charts
    Compare(compare::Args),
    /// Run the language server
    Server(server::Args),
    /// Write the script that completes these commands in a shell
    Completions(completions::Args),
}

impl Status {
    fn of(errors: &[FileError], has_findings: bool) -> Self {
        match (errors, has_findings) {
            ([], false) => Self::Success,
            ([], true) => Self::Findings,
            _ => Self::Trouble,
        }
    }
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Check(args) => check::run(args),
            Self::List(args) => list::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Words(args) => words::run(args),
            Self::Rename(args) => rename::run(args),
            Self::Parse(args) => parse::run(args),
            Self::Rule(args) => rule::run(args),
            Self::Run(args) => run::run(args),
            Self::Results(args) => results::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Server(args) => server::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
