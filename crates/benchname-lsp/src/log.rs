//! The log, which goes to stderr.

use std::sync::{OnceLock, PoisonError, RwLock};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::dynamic_filter_fn;
use tracing_subscriber::prelude::*;

/// How much is logged. It parses from `off`, `error`, `warn`, `info`, `debug` and `trace`.
pub type LogLevel = LevelFilter;

static INITIAL_LEVEL: OnceLock<LogLevel> = OnceLock::new();
static LEVEL: RwLock<LogLevel> = RwLock::new(LogLevel::OFF);

pub(crate) fn start(level: LogLevel) {
    INITIAL_LEVEL.get_or_init(|| level);
    set_level(None);
    let filter = dynamic_filter_fn(|event, _| {
        let level = *LEVEL.read().unwrap_or_else(PoisonError::into_inner);
        // tower-lsp warns of harmless things, and its `trace` is every message in full.
        let is_wanted = event.target().starts_with("benchname")
            || *event.level() == LogLevel::ERROR
            || level == LogLevel::TRACE;
        is_wanted && *event.level() <= level
    });
    let output = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    // Reporting a failed write would panic, as it goes to the same closed stderr.
    let subscriber = tracing_subscriber::registry().with(output.log_internal_errors(false));
    tracing::subscriber::set_global_default(subscriber.with(filter)).ok();
}

/// `None` goes back to the level that the server was started with.
pub(crate) fn set_level(level: Option<LogLevel>) {
    if let Some(level) = level.or(INITIAL_LEVEL.get().copied()) {
        *LEVEL.write().unwrap_or_else(PoisonError::into_inner) = level;
    }
}
