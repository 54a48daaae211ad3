//! The language server. This is the only crate that knows the protocol's types.
//!
//! The handlers in `server` only queue work. One thread, the `worker`, owns the `state` and does
//! that work in the order in which it arrived. What it has to tell the client goes through the
//! `outbox`. So edits never overtake each other, and nothing waits for the client.

mod capabilities;
mod features;
mod indexer;
mod options;
mod outbox;
mod positions;
mod server;
mod state;
mod transport;
mod worker;

pub use transport::serve;
