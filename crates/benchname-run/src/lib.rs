//! Builds and runs benchmarks, for `benchname run`. No other crate runs a project's code.
//!
//! A [`RunPlan`] finds the files to start, in the working tree and in a copy of a revision.
//! [`RunPlan::run`] builds each with the project's own recipe, measures it in rounds, and reports
//! [`RunEvent`]s. A file that cannot be built or run is recorded as failed, and the others go on.
//!
//! Each group imports only from those above it.
//!
//! | Modules | Job |
//! |---|---|
//! | `failure`, `event`, `lock`, `system`, `process` | Starts and stops programs |
//! | `selection`, `changes`, `revision` | Finds the benchmark files, and what differs from a revision |
//! | `toolchain`, `manifest`, `libraries`, `makefile`, `addon`, `environment` | Builds as stdlib's recipes do |
//! | `script`, `sampling`, `reach` | Talks to a JavaScript benchmark, and decides what a change can affect |
//! | `plan`, `schedule`, `recorder`, `round`, `runner` | Runs the rounds |

mod addon;
mod changes;
mod environment;
mod event;
mod failure;
mod libraries;
mod lock;
mod makefile;
mod manifest;
mod plan;
mod process;
mod reach;
mod recorder;
mod revision;
mod round;
mod runner;
mod sampling;
mod schedule;
mod script;
mod selection;
mod system;
mod toolchain;

pub use event::{RunEvent, RunPosition, Side};
pub use plan::{RunPlan, RunRequest};
pub use process::Interrupt;
pub use selection::RunTarget;
