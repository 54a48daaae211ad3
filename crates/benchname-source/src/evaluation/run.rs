//! One run through a program.

use super::evaluator::{Evaluator, Frame, Input, Observed};
use super::printed::Printed;
use crate::program::FILE;

pub(crate) struct Evaluated {
    /// In the order in which it is printed.
    pub(crate) printed: Vec<Printed>,
    pub(crate) observed: Observed,
}

/// Runs the program.
pub(crate) fn run(input: Input) -> Evaluated {
    run_file(Evaluator::new(input, false))
}

/// Reaches every sink, by following no condition, call or exit. This finds the names in dead code.
pub(crate) fn run_exhaustively(input: Input) -> Evaluated {
    run_file(Evaluator::new(input, true))
}

fn run_file(mut evaluator: Evaluator) -> Evaluated {
    evaluator.frames.push(Frame { function: FILE, call: None, guard: 0, invocation: None });
    evaluator.run_function(FILE);
    // A function that escapes may run last, for example through `atexit`.
    match evaluator.cx.functions.iter().find(|function| function.escapes && function.prints) {
        Some(function) => evaluator.end_lines_with_hole(function.span),
        None => evaluator.end_lines(),
    }
    let Evaluator { mut printed, observed, unknown_operands, .. } = evaluator;
    if !unknown_operands.is_empty() {
        for slot in printed.iter_mut().flat_map(|printed| &mut printed.text.slots) {
            slot.is_movable &= !unknown_operands.contains(&slot.expression);
        }
    }
    Evaluated { printed, observed }
}
