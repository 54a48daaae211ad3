//! Stage 5: finds the names in what a program prints, and ties each to the source that spells it.

mod expansion;
mod facts;
mod generalize;
mod grouping;
mod macros;
mod name;
mod tap_line;
mod unfollowed;

pub use expansion::Expansion;
pub use facts::Facts;
pub use name::Template;
pub(crate) use tap_line::CURSOR;
