//! What one run of a sink prints.

use std::sync::Arc;

use benchname_grammar::Span;

use super::flaw::Flaw;
use super::text::Text;
use super::trace::{TimedUse, TracedValue};
use crate::program::FunctionId;

/// The name that a harness is given, or lines of output that may hold names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Printed {
    /// The call or statement that starts it.
    pub(crate) site: Span,
    /// The argument of the harness. `None` for lines of output.
    pub(crate) argument: Option<Span>,
    pub(crate) text: Text,
    pub(crate) flaws: Vec<Flaw>,
    /// Where the separators of joined lists are written.
    pub(crate) joints: Vec<Span>,
    /// The values that went into it.
    pub(crate) trail: Vec<Followed>,
    /// The calls that lead to the site, the innermost first.
    pub(crate) calls: Vec<Span>,
    /// How many of those pass parts of it down.
    pub(crate) caller_count: usize,
    /// Equal for two that are printed under the same unknown conditions. 0 is none.
    pub(crate) guard: usize,
    /// True if unknown code may have printed the start of its first line.
    pub(crate) is_start_unknown: bool,
    /// The code that gives the harness its callback.
    pub(crate) callback: Option<Span>,
    /// The call that makes or runs its benchmark.
    pub(crate) invocation: Option<Arc<Invocation>>,
    /// A number that stands for the values which the harness's callback depends on.
    pub(crate) fingerprint: Option<f64>,
}

impl Printed {
    /// The calls that pass parts of the name down to the site, the innermost first.
    pub(crate) fn callers(&self) -> &[Span] {
        &self.calls[..self.caller_count]
    }

    /// Numbers that stand for what its timed code is given.
    pub(crate) fn fingerprints(&self) -> &[f64] {
        let of_call = self.invocation.as_ref().filter(|_| self.fingerprint.is_none());
        of_call.map_or(self.fingerprint.as_slice(), |invocation| &invocation.fingerprints)
    }
}

/// One call of a function that makes or runs a benchmark, or a benchmark that is written in place.
#[derive(Debug)]
pub(crate) struct Invocation {
    pub(crate) function: FunctionId,
    pub(crate) call: Span,
    /// The value of each argument.
    pub(crate) values: Vec<TracedValue>,
    /// For each argument: its value if that is a number, and else a hash of what it is made of.
    pub(crate) fingerprints: Vec<f64>,
    /// What reaches the timed code, if that could be traced.
    pub(crate) timed: Option<Arc<[TimedUse]>>,
}

/// A value that went into a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Followed {
    /// The code that read it: an identifier, an element or a call.
    pub(crate) read_at: Span,
    /// The code that gave it.
    pub(crate) definition: Span,
    /// True if that code is a definition or an argument, whose value goes nowhere else.
    pub(crate) is_exclusive: bool,
    /// Its serial number. A value has a higher one than those that went into it.
    pub(crate) value: usize,
    /// The value that it went into, unless that is the name.
    pub(crate) reader: Option<usize>,
}
