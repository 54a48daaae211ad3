//! The language server. This is the only crate that knows the protocol's types.
//!
//! Each module imports only those after it in this list:
//!
//! - `transport` reads stdin and writes stdout.
//! - `server` has the handlers, which only queue tasks for the `worker`. That one thread does them
//!   in order of arrival, so edits never overtake each other.
//! - `backend` is what the worker owns. It decides what to publish after a batch of tasks.
//! - `capabilities` says what the server offers, and `features` answer the requests.
//! - `state` holds the open documents and the settings.
//! - The rest are helpers. Messages to the client go through the `outbox`, so nothing waits for it.

mod abilities;
mod backend;
mod capabilities;
mod features;
mod log;
mod options;
mod outbox;
mod positions;
mod progress;
mod project_files;
mod repair;
mod server;
mod state;
mod transport;
mod typing;
mod uris;
mod worker;

pub use log::LogLevel;
pub use transport::serve;
