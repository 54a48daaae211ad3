//! Where the analysis stops, so that no input can make it run long.

/// The largest source that is read, in bytes.
pub const FILE_SIZE: usize = 4 << 20;

/// The longest name, in bytes.
pub const NAME_LENGTH: usize = 16 << 10;

/// The most pieces, operands and variables that a name is made of.
pub const PARTS: usize = 16 << 10;

/// The most names that one statement yields.
pub const NAMES_PER_SITE: usize = 1000;

/// How deep expressions, constants, macros and calls may nest.
pub const DEPTH: usize = 100;

/// How deep the functions, blocks, loops and branches of a file may nest.
pub const NESTING: usize = 1000;

/// The most iterations that are followed of a loop that prints names.
pub const ITERATIONS: usize = 1000;

/// The most iterations that are followed of any other loop, such as one that fills a list of sizes.
pub const SILENT_ITERATIONS: usize = 64;

/// The most elements of a list or members of an object whose values are known.
pub const ELEMENTS: usize = 1000;

/// The most tokens that the macros of a file may expand to. Past it, none of them is followed.
pub const MACRO_TOKENS: usize = 1_000_000;

/// Runs `recurse` with enough stack for one more level of nesting.
pub(crate) fn with_stack<T>(recurse: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, recurse)
}

/// The work allowed for one expression, in steps that each take about as long as visiting a node.
pub(crate) const STEPS_PER_EXPRESSION: usize = 100_000;

/// The steps allowed for one run through a file of `length` bytes.
pub(crate) const fn steps_per_file(length: usize) -> usize {
    1_000_000 + 4 * length
}

/// The most values that one run keeps. Three pieces of a text count as one more, and take about as
/// much memory.
pub(crate) const KEPT_VALUES: usize = 1_000_000;

/// The work allowed for parsing `length` bytes that have syntax errors, in bytes that the parser
/// reads. Recovery from errors can take quadratic time.
pub(crate) const fn parser_work(length: usize) -> usize {
    (64 << 20) + 200 * length
}
