//! Prints the tables of a [`Comparison`](crate::Comparison).

mod csv;
mod markdown;
mod terminal;
pub(crate) mod words;

pub use self::csv::csv;
pub use self::markdown::markdown;
pub use self::terminal::terminal;
