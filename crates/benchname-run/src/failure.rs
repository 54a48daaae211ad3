//! Why a file could not be built or run, with advice on how to get what is missing.

use std::path::Path;
use std::process::{Command, ExitStatus};
use std::{fmt, io};

use benchname_results::visible;

const EXCERPT_LINES: usize = 6;
const EXCERPT_WIDTH: usize = 300;

/// Each program, with how to get it.
const TOOLS: [(&str, &str); 9] = [
    ("node", "install Node.js from https://nodejs.org, or set NODE to its path"),
    ("node-gyp", "install it with `npm install --global node-gyp`"),
    ("make", "install it, as with `apt install make` or `xcode-select --install`"),
    ("gcc", "install gcc, as with `apt install gcc`, or set C_COMPILER"),
    ("g++", "install g++, as with `apt install g++`, or set CXX_COMPILER"),
    ("gfortran", "install gfortran, as with `apt install gfortran` or `brew install gcc`"),
    ("python3", "install Python from https://python.org, or set PYTHON to its path"),
    ("julia", "install Julia from https://julialang.org, or set JULIA to its path"),
    ("Rscript", "install R from https://r-project.org, or set RSCRIPT to its path"),
];

/// The words before the name of a missing library in each interpreter's error, and how to get it.
const LIBRARIES: [(&str, &str); 4] = [
    (
        "Cannot find module ",
        "run `npm install` in the package, or `make install-node-modules` in stdlib, to get {}",
    ),
    ("No module named ", "install it with `python3 -m pip install {}`"),
    ("ArgumentError: Package ", "install it with `julia -e 'import Pkg; Pkg.add(\"{}\")'`"),
    ("there is no package called ", "install it with `Rscript -e 'install.packages(\"{}\")'`"),
];

/// Prints as several lines that are safe for a terminal.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    cause: String,
    /// The lines of the program's stderr that explain the most.
    excerpt: Vec<String>,
    advice: Option<String>,
    pub(crate) kind: FailureKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FailureKind {
    /// The program ended with an error. What it had printed is sound.
    Crash,
    /// It used code of the other side, so what it printed is wrong.
    Tainted,
    /// It did not start, or had to be stopped.
    Other,
}

impl Failure {
    pub(crate) fn new(cause: impl fmt::Display, advice: Option<&str>) -> Self {
        let (cause, advice) = (cause.to_string(), advice.map(str::to_owned));
        Self { cause, excerpt: Vec::new(), advice, kind: FailureKind::Other }
    }

    pub(crate) fn tainted(cause: String) -> Self {
        Self { kind: FailureKind::Tainted, ..Self::new(cause, None) }
    }

    pub(crate) fn cannot_run(command: &Command, error: &io::Error) -> Self {
        let program = program_name(command);
        if error.kind() != io::ErrorKind::NotFound {
            return Self::new(format!("cannot run `{program}`: {error}"), None);
        }
        let advice = TOOLS.iter().find(|(tool, _)| *tool == program).map(|(_, advice)| *advice);
        Self::new(format!("`{}` was not found", command.get_program().display()), advice)
    }

    pub(crate) fn exited(program: &str, status: ExitStatus, stderr: &str) -> Self {
        Self {
            excerpt: excerpt(stderr),
            kind: FailureKind::Crash,
            advice: missing_tool(stderr).or_else(|| missing_library(stderr)),
            ..Self::new(format!("`{program}` failed ({status})"), None)
        }
    }

    /// Replaces the sentence that says what failed.
    pub(crate) fn because(self, cause: &str) -> Self {
        if self.excerpt.is_empty() { self } else { Self { cause: cause.to_owned(), ..self } }
    }

    /// All of it on one line.
    pub(crate) fn brief(&self) -> String {
        let parts = [&self.cause].into_iter().chain(self.excerpt.first()).chain(&self.advice);
        parts.map(String::as_str).collect::<Vec<_>>().join("; ")
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error, None)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(&self.cause))?;
        self.excerpt.iter().try_for_each(|line| write!(f, "\n  | {}", visible(line)))?;
        self.advice.iter().try_for_each(|advice| write!(f, "\n  help: {}", visible(advice)))
    }
}

pub(crate) fn program_name(command: &Command) -> String {
    Path::new(command.get_program()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The lines from the first error on, or else the last lines.
fn excerpt(stderr: &str) -> Vec<String> {
    let lines: Vec<&str> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let is_error = |line: &&str| {
        let line = line.to_lowercase();
        ["error:", "error in", "not found", "no such file", "undefined reference"]
            .iter()
            .any(|mark| line.contains(mark))
    };
    let start =
        lines.iter().position(is_error).unwrap_or(lines.len().saturating_sub(EXCERPT_LINES));
    // What follows these is the stack trace of Node.js or of node-gyp, not of the project.
    let is_trace = |line: &str| {
        ["Require stack:", "gyp ERR!", "    at "].iter().any(|mark| line.starts_with(mark))
    };
    let shown = lines[start..]
        .iter()
        .enumerate()
        .take_while(|(index, line)| *index == 0 || !is_trace(line));
    let shown = shown.take(EXCERPT_LINES).map(|(_, line)| line.replace('\t', "    "));
    shown.map(|line| line.chars().take(EXCERPT_WIDTH).collect()).collect()
}

/// Advice for a program that make, a shell or node-gyp could not start.
fn missing_tool(stderr: &str) -> Option<String> {
    let is_missing = |tool: &str| {
        let endings = ["not found", "command not found", "Command not found", "No such file"];
        endings.iter().any(|ending| stderr.contains(&format!(" {tool}: {ending}")))
            || stderr.contains(&format!("not found: {tool}"))
    };
    TOOLS.iter().find(|(tool, _)| is_missing(tool)).map(|(_, advice)| (*advice).to_owned())
}

fn missing_library(stderr: &str) -> Option<String> {
    LIBRARIES.iter().find_map(|(lead, advice)| {
        let word = stderr.split_once(lead)?.1.split_whitespace().next()?;
        let name = word.trim_matches(['\'', '"', '‘', '’']);
        // A missing file of the project is nothing to install.
        let is_library = !name.starts_with('.') && !Path::new(name).is_absolute();
        is_library.then(|| advice.replace("{}", name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_gets_its_own_command() {
        for (stderr, command) in [
            ("Error: Cannot find module '@stdlib/bench'\nRequire stack:", "`npm install`"),
            ("ModuleNotFoundError: No module named 'scipy'", "pip install scipy`"),
            ("ArgumentError: Package BenchmarkTools not found in", "add(\"BenchmarkTools\")"),
            ("  there is no package called ‘microbenchmark’", "packages(\"microbenchmark\")"),
        ] {
            assert!(missing_library(stderr).unwrap().contains(command), "{stderr}");
        }
        assert_eq!(missing_library("Error: Cannot find module './../lib'"), None);
    }

    #[test]
    fn a_missing_compiler_is_told_from_a_missing_header() {
        for stderr in
            ["make: gfortran: No such file or directory", "/bin/sh: 1: gfortran: not found"]
        {
            assert!(missing_tool(stderr).unwrap().contains("install gfortran"), "{stderr}");
        }
        assert_eq!(missing_tool("a.c:1:10: fatal error: b.h: No such file or directory"), None);
    }
}
