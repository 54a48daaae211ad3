//! Handles Ctrl-C and other requests to terminate.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Calls `handler` for each request to terminate. A process can call this once.
pub fn set_handler(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // `ctrlc` also takes over a hangup that `nohup` has told the process to ignore.
    let is_under_nohup = ignore_hangup();
    ctrlc::set_handler(handler)?;
    if is_under_nohup {
        ignore_hangup();
    }
    Ok(())
}

/// Returns true if it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface reads or sets the action for a signal")]
fn ignore_hangup() -> bool {
    // SAFETY: `SIG_IGN` installs no code, so nothing runs in the context of a signal.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}

/// Runs `work`, during which an interrupt only sets [`is_requested`]. A second one does no more,
/// since a launcher such as npm's passes on the signal that the terminal has sent to both.
/// Afterwards, an interrupt exits with `exit_code`. A process can call this once.
pub fn deferred<T>(exit_code: i32, work: impl FnOnce() -> T) -> Result<T, ctrlc::Error> {
    IS_DEFERRED.store(true, SeqCst);
    set_handler(move || {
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
