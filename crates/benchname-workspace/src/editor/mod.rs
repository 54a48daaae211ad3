//! What the language server needs: a [`Session`] of open buffers in their packages, and an
//! [`Index`] of the workspace's names.

mod index;
mod large_packages;
mod session;

pub use index::{Found, Index, Locator, Matching, Place};
pub use session::{Key, Session};
