//! The input of `results` and `compare`, and what stderr says about it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anstream::eprintln;
use benchname_results::{Annotation, Event, Problem, Tally, TapReader, is_control};

use super::Status;

/// A broken run can warn on every repeat, which would bury the summary.
const MAX_WARNINGS: usize = 20;

pub fn label(path: &Path) -> String {
    if path == "-" {
        return "stdin".into();
    }
    path.to_string_lossy().replace(is_control, "\u{FFFD}")
}

/// Hands the events of one input to `take`. Trouble with the input is reported here, so that the
/// caller can go on to the next; an error is one of `take`.
pub fn read(
    path: &Path,
    mut take: impl FnMut(Event) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let label = label(path);
    let trouble = |message: &dyn Display| {
        eprintln!("error: {label}: {message}");
        Ok(Status::Trouble)
    };
    let input = match open(path) {
        Ok(input) => input,
        Err(error) => return trouble(&error),
    };
    let mut tally = Tally::default();
    let mut warnings = Warnings::default();
    // One side of a run has no results if every benchmark is new, or failed there.
    let mut is_from_run = false;
    for event in TapReader::new(input) {
        match event {
            Ok(Event::Warning(it)) => {
                let message = format_args!("{label}:{}: {}", it.line, it.problem);
                match it.problem {
                    // Nothing else tells that results are missing, so this is never held back.
                    Problem::CutOff | Problem::CutOffIn(_) => eprintln!("warning: {message}"),
                    _ => warnings.show(message),
                }
                take(Event::Warning(it))?;
            }
            Ok(event) => {
                if let Event::Repeat(repeat) = &event {
                    tally.add(repeat);
                }
                is_from_run |= matches!(event, Event::Annotation(Annotation::Results(_)));
                take(event)?;
            }
            Err(error) => return trouble(&error),
        }
    }
    warnings.finish();
    if tally.is_empty() && !is_from_run {
        return trouble(&"no results; expected the TAP output of stdlib's benchmarks, in UTF-8");
    }
    if !tally.has_results() && !is_from_run {
        return trouble(&format_args!("no results: {tally}"));
    }
    eprintln!("{label}: {tally}");
    Ok(Status::Success)
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path != "-" {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        eprintln!("reading TAP from the terminal; name a file, or pipe a benchmark's output in");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// Prints the first warnings and counts the rest.
#[derive(Default)]
pub struct Warnings(usize);

impl Warnings {
    pub fn show(&mut self, message: impl Display) {
        self.0 += 1;
        if self.0 <= MAX_WARNINGS {
            eprintln!("warning: {message}");
        }
    }

    pub fn finish(self) {
        if self.0 > MAX_WARNINGS {
            eprintln!("warning: {} more warnings are not shown", self.0 - MAX_WARNINGS);
        }
    }
}
