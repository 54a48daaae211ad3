//! Runs one program at a time, and stops it on request, with all that it started.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::failure::Failure;

/// The most that is read of a program's stdout, and of its stderr.
const MAX_OUTPUT: u64 = 64 << 20;

/// How long a program has to clean up, before it is killed.
const GRACE: Duration = Duration::from_secs(1);

/// Stops a run from another thread, such as the handler of Ctrl-C.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_requested: bool,
    /// The id of the program that is running, which is also that of its process group.
    running: Option<u32>,
}

/// What a program printed, and how it ended.
pub(crate) struct Finished {
    pub(crate) status: ExitStatus,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
}

/// Sees each line of stdout. If it returns an answer, that goes to the program's stdin, and the
/// line is dropped.
pub(crate) type OnLine<'f> = &'f mut dyn FnMut(&[u8]) -> Option<&'static [u8]>;

impl Interrupt {
    /// Stops the running program, and keeps others from starting. This may block for a second.
    pub fn request(&self) {
        for (is_forced, delay) in [(false, Duration::ZERO), (true, GRACE)] {
            thread::sleep(delay);
            let mut state = self.state();
            state.is_requested = true;
            let Some(group) = state.running else { return };
            stop_group(group, is_forced);
        }
    }

    /// True once [`Self::request`] was called.
    pub fn is_requested(&self) -> bool {
        self.state().is_requested
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a program that has to succeed, and returns its stdout.
    pub(crate) fn output(&self, command: &mut Command) -> Result<Vec<u8>, Failure> {
        self.output_with(command, Stdio::null())
    }

    /// Like [`Self::output`], with input.
    pub(crate) fn output_with(
        &self,
        command: &mut Command,
        stdin: Stdio,
    ) -> Result<Vec<u8>, Failure> {
        let finished = self.run(command.stdin(stdin), &mut |_| None)?;
        if finished.status.success() { Ok(finished.stdout) } else { Err(finished.failure(command)) }
    }

    /// Runs a program to its end.
    pub(crate) fn run(&self, command: &mut Command, on_line: OnLine) -> Result<Finished, Failure> {
        self.try_run(command, on_line).map_err(|error| Failure::cannot_run(command, &error))
    }

    fn try_run(&self, command: &mut Command, on_line: OnLine) -> io::Result<Finished> {
        // With stderr in a file, one thread can read stdout and no pipe fills up.
        let mut errors = tempfile::tempfile().map_err(io::Error::other)?;
        let mut child = self.spawn(command.stdout(Stdio::piped()).stderr(errors.try_clone()?))?;
        let stdout = read_stdout(&mut child, on_line);
        if stdout.is_err() {
            stop_group(child.id(), true);
            child.kill().ok();
        }
        let status = child.wait();
        self.state().running = None;
        if self.is_requested() {
            stop_group(child.id(), true);
        }
        let mut stderr = Vec::new();
        errors.rewind()?;
        errors.take(MAX_OUTPUT).read_to_end(&mut stderr)?;
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        Ok(Finished { status: status?, stdout: stdout?, stderr })
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut state = self.state();
        if state.is_requested {
            return Err(io::ErrorKind::Interrupted.into());
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        state.running = Some(child.id());
        Ok(child)
    }
}

impl Finished {
    pub(crate) fn failure(&self, command: &Command) -> Failure {
        Failure::exited(command, self.status, &self.stderr)
    }
}

fn read_stdout(child: &mut Child, on_line: OnLine) -> io::Result<Vec<u8>> {
    let Some(stdout) = child.stdout.take() else { return Ok(Vec::new()) };
    let (mut stdout, mut text) = (BufReader::new(stdout).take(MAX_OUTPUT), Vec::new());
    loop {
        let start = text.len();
        if stdout.read_until(b'\n', &mut text)? == 0 {
            break;
        }
        if let Some((answer, stdin)) = on_line(&text[start..]).zip(child.stdin.as_mut()) {
            text.truncate(start);
            // If the program has ended, its exit status tells why.
            stdin.write_all(answer).ok();
        }
    }
    if stdout.limit() == 0 {
        return Err(io::Error::other(format!("it printed over {} MiB", MAX_OUTPUT >> 20)));
    }
    Ok(text)
}

#[cfg(unix)]
fn stop_group(id: u32, is_forced: bool) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let signal = if is_forced { Signal::KILL } else { Signal::TERM };
    if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        // This fails only if the group has already ended.
        kill_process_group(group, signal).ok();
    }
}

/// Windows sends Ctrl-C to every process of the console.
#[cfg(not(unix))]
fn stop_group(_: u32, _: bool) {}
