//! Prints a [`Comparison`](crate::Comparison).

mod conclusion;
mod csv;
mod grid;
mod markdown;
pub(crate) mod numbers;
mod terminal;
pub(crate) mod words;

pub use self::csv::csv;
pub use self::markdown::markdown;
pub use self::terminal::{bars, conclusion, terminal};
