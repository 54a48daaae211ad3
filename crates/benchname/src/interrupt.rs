//! Defers Ctrl-C and other requests to terminate while files are being written.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Runs `work`, during which an interrupt only sets [`is_requested`]. A second one does no more,
/// since a launcher such as npm's passes on the signal that the terminal has sent to both.
/// Afterwards, an interrupt exits with `exit_code`. A process can call this once.
pub fn deferred<T>(exit_code: i32, work: impl FnOnce() -> T) -> Result<T, ctrlc::Error> {
    IS_DEFERRED.store(true, SeqCst);
    ctrlc::set_handler(move || {
        // A repeat must not cut off the message that says how far the work got.
        if !IS_REQUESTED.swap(true, SeqCst) && !IS_DEFERRED.load(SeqCst) {
            process::exit(exit_code);
        }
    })?;
    let result = work();
    IS_DEFERRED.store(false, SeqCst);
    Ok(result)
}

/// True if the user has asked the process to stop.
pub fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}
