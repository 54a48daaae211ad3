//! What one run of a sink prints.

use benchname_grammar::Span;

use super::flaw::Flaw;
use super::text::Text;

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
    /// Numbers that stand for what the timed code is given, in a turn of a loop.
    pub(crate) inputs: Vec<f64>,
}

/// A value that went into a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Followed {
    /// The code that read it: an identifier, an element or a call.
    pub(crate) read_at: Span,
    /// The code that gave it.
    pub(crate) definition: Span,
    /// True if that code is a definition or an argument, whose value goes nowhere else.
    pub(crate) is_plain: bool,
    /// Its serial number. A value has a higher one than those that went into it.
    pub(crate) value: usize,
    /// The value that it went into, unless that is the name.
    pub(crate) reader: Option<usize>,
}
