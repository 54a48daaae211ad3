//! One run through a program.

use super::evaluator::{Detail, Evaluator, Frame, Input, Observed};
use super::printed::Printed;
use crate::program::FILE;

pub(crate) struct Outcome {
    /// In the order in which it is printed.
    pub(crate) printed: Vec<Printed>,
    pub(crate) observed: Observed,
}

/// Runs the program. `known` is what the run for templates observed, which tells the later runs
/// what is worth following.
pub(crate) fn run(input: Input, detail: Detail, known: &Observed) -> Outcome {
    let mut evaluator = Evaluator::new(input, detail, known);
    evaluator.frames.push(Frame { function: FILE, call: None, guard: 0, inputs: Vec::new() });
    evaluator.run_function(FILE);
    // A function that escapes may run last, as one that is given to `atexit` does.
    match input.cx.functions.iter().find(|it| it.escapes && it.prints) {
        Some(function) => evaluator.end_lines_with_hole(function.span),
        None => evaluator.end_lines(),
    }
    Outcome { printed: evaluator.printed, observed: evaluator.observed }
}
