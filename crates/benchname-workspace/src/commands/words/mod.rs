//! The facets, methods and parameter names of a project, and where they are inconsistent.

mod counts;
mod groups;
mod orders;
mod spelling;

pub use counts::{Count, WordCounts, WordUsage};
pub use groups::WordVariants;
pub use orders::OrderConflict;

/// The words of a project.
pub struct Vocabulary {
    /// Sorted by role, and then with the most used first.
    pub words: Vec<WordUsage>,
    /// The groups that look like one word, the most used first.
    pub groups: Vec<WordVariants>,
    /// The groups of a singular and a plural, which may or may not mean the same.
    pub guesses: Vec<WordVariants>,
    /// The pairs of parameters that come in both orders, the most used first.
    pub order_conflicts: Vec<OrderConflict>,
    /// A value for `parameters.order` that settles all of those, and changes few names.
    pub parameter_order: Vec<String>,
    /// How many names were read.
    pub names: usize,
}

impl Vocabulary {
    /// Adds up the counts of `packages`.
    pub fn new(packages: Vec<WordCounts>) -> Self {
        let counts = packages.into_iter().fold(WordCounts::default(), WordCounts::add);
        let words = counts.sorted_words();
        let order_conflicts = orders::conflicts(&counts);
        let (groups, guesses) = groups::find(&words, &counts);
        Self {
            groups,
            guesses,
            parameter_order: orders::best_order(&order_conflicts, &counts),
            names: counts.names,
            words,
            order_conflicts,
        }
    }
}
