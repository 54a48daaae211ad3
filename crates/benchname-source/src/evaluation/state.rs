//! What is known at one point of a program: the values of variables, and the line that is open.

use std::rc::Rc;

use benchname_grammar::Span;

use super::flaw::Flaw;
use super::printed::Printed;
use super::value::Value;

/// An index into the evaluator's list of bindings.
pub(super) type BindingId = usize;

/// The binding of a variable that has no value yet.
pub(super) const UNSET: BindingId = 0;

/// The binding of a variable or a list that may have any value.
pub(super) const VARIES: BindingId = 1;

/// A value that was given to a variable, an element or a call.
#[derive(Clone)]
pub(super) struct Binding {
    pub(super) value: Value,
    pub(super) notes: Notes,
    /// The code that gave the value.
    pub(super) definition: Span,
    /// True if that code is a definition or an argument, so that nothing else receives its value.
    pub(super) is_exclusive: bool,
    /// The index of the call that was running.
    pub(super) frame: usize,
    /// Where its statement, or its unbroken run of statements, starts.
    pub(super) statement: usize,
    /// Where the value is written, if it is a concatenation with a literal.
    pub(super) concatenation: Option<Span>,
}

/// What the evaluator records while it computes a value.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// Each binding that went into the value, with the code that read it.
    pub(super) reads: Vec<(Span, BindingId)>,
    pub(super) flaws: Vec<Flaw>,
    /// Where the separators of the lists that were joined are written.
    pub(super) joints: Vec<Span>,
    /// The index of the outermost running call on which the value depends.
    pub(super) outermost_call: Option<usize>,
    /// True if the value depends on the iteration of a loop.
    pub(super) is_of_iteration: bool,
    /// A hash of the known per-iteration values that it was computed from.
    pub(super) iteration_hash: u64,
}

/// An unfinished line of output.
#[derive(Clone)]
pub(super) struct OpenLine {
    pub(super) printed: Printed,
    /// For each statement that added to it: a serial number, and the length of the text after it.
    pub(super) parts: Vec<(usize, usize)>,
    /// The function that added to it last.
    pub(super) function: usize,
    /// If several branches left unfinished lines: the guard at the point where they were joined.
    pub(super) alternative_under: Option<usize>,
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) slots: Slots,
    /// The index of the unknown conditions under which this point is reached. 0 is none.
    pub(super) guard: usize,
    /// The unfinished lines. At run time, at most one of them exists.
    pub(super) lines: Vec<Rc<OpenLine>>,
    /// True if the next output may start a new line.
    pub(super) may_start_line: bool,
    /// True if unknown code may have printed the start of the next line.
    pub(super) is_start_unknown: bool,
}

const CHUNK: usize = 64;

/// The binding of each variable, and then of each list. Copies share their unchanged parts.
#[derive(Clone, Default)]
pub(super) struct Slots(Vec<Rc<[BindingId; CHUNK]>>);

impl Slots {
    pub(super) fn get(&self, slot: usize) -> BindingId {
        self.0.get(slot / CHUNK).map_or(UNSET, |chunk| chunk[slot % CHUNK])
    }

    pub(super) fn set(&mut self, slot: usize, binding: BindingId) {
        if self.get(slot) != binding {
            let needed = self.0.len().max(slot / CHUNK + 1);
            self.0.resize_with(needed, || Rc::new([UNSET; CHUNK]));
            Rc::make_mut(&mut self.0[slot / CHUNK])[slot % CHUNK] = binding;
        }
    }

    /// The slots whose bindings differ from those of `other`.
    pub(super) fn differences(&self, other: &Self) -> Vec<usize> {
        let is_shared = |index: usize| {
            self.0.get(index).zip(other.0.get(index)).is_some_and(|(a, b)| Rc::ptr_eq(a, b))
        };
        let chunks = (0..self.0.len().max(other.0.len())).filter(|&index| !is_shared(index));
        let slots = chunks.flat_map(|index| index * CHUNK..(index + 1) * CHUNK);
        slots.filter(|&slot| self.get(slot) != other.get(slot)).collect()
    }

    /// About how many steps a copy takes.
    pub(super) fn cost(&self) -> usize {
        1 + self.0.len() / 16
    }
}

impl Notes {
    pub(super) fn depend_on_call(&mut self, frame: Option<usize>) {
        self.outermost_call = self.outermost_call.into_iter().chain(frame).min();
    }
}
