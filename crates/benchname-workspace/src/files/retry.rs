//! On Windows, a virus scanner, an indexer or an editor may lock a file for a moment.

use std::time::{Duration, Instant};
use std::{io, thread};

const LONGEST_WAIT: Duration = Duration::from_secs(2);

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

/// Repeats `attempt` for a while if it fails because another program has the file open.
pub(super) fn while_locked<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut first_failure = None;
    loop {
        let result = attempt();
        let code = result.as_ref().err().and_then(io::Error::raw_os_error);
        // Replacing an open file fails with "access denied".
        let is_locked = cfg!(windows)
            && matches!(
                code,
                Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION)
            );
        if !is_locked || first_failure.get_or_insert_with(Instant::now).elapsed() > LONGEST_WAIT {
            return result;
        }
        thread::sleep(Duration::from_millis(25));
    }
}
