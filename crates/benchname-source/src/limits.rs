//! Where the analysis stops, so that no input can make it run long.

/// The largest source that is read, in bytes.
pub const FILE_SIZE: usize = 4 << 20;

/// The longest name, in bytes.
pub const NAME_LENGTH: usize = 16 << 10;

/// The most names that one statement yields.
pub const NAMES_PER_SITE: usize = 1000;

/// How deep expressions, and the definitions that they refer to, may nest.
pub const DEPTH: usize = 100;

/// How deep the functions, blocks, loops and branches of a file may nest.
pub const NESTING: usize = 1000;

/// The work allowed for one name, in steps that each take about as long as visiting a node.
pub(crate) const STEPS_PER_NAME: usize = 100_000;

/// The work allowed for a file of `length` bytes. Real files use under a hundredth of it.
pub(crate) const fn steps_per_file(length: usize) -> usize {
    1_000_000 + 4 * length
}
