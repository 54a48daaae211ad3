//! Starts a program, reads its output, and stops it with all that it started.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::{Failure, program_name};
use crate::system::{open_terminal, orphans, stop_group};

/// The most that is kept of a program's stdout, and of its stderr.
const MAX_OUTPUT: u64 = 64 << 20;

/// How long a program has to clean up before it is killed, and its output to end after it.
const GRACE: Duration = Duration::from_secs(1);

/// Starts a message on stdout, wherever in a line it stands. The line's end ends it.
pub(crate) const MARKER: &str = "\u{1E}benchname ";

/// Stops a run from another thread, such as the handler of Ctrl-C.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<Mutex<Running>>);

#[derive(Default)]
struct Running {
    is_interrupted: bool,
    /// The id of each program, which is also that of its process group.
    programs: Vec<u32>,
}

/// How a program is connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Connection {
    /// No stdin, and a pipe for stdout.
    Pipe,
    /// A terminal for stdout. C's library then writes each line at once, so a crash loses none.
    Terminal,
    /// Pipes for both, which also carry messages.
    Messages,
}

/// A running program. Dropping it stops the program.
pub(crate) struct Process {
    pub(crate) id: u32,
    name: String,
    interrupt: Interrupt,
    stdin: Option<ChildStdin>,
    notices: Receiver<Notice>,
    stdout: Vec<u8>,
    stderr: File,
    is_stdout_open: bool,
    status: Option<io::Result<ExitStatus>>,
    timeout: Duration,
    /// Only waiting for the program counts, and not the turns of its partner.
    time_left: Duration,
    /// Why it was stopped.
    stopped: Option<Failure>,
}

/// What the threads that watch a program find.
enum Notice {
    Line(Vec<u8>),
    EndOfOutput,
    Exit(io::Result<ExitStatus>),
}

/// What a program printed, and what went wrong.
pub(crate) struct Finished {
    pub(crate) stdout: Vec<u8>,
    pub(crate) failure: Option<Failure>,
}

impl Interrupt {
    /// Stops the running programs, and keeps others from starting. This blocks for a second.
    pub fn request(&self) {
        self.running().is_interrupted = true;
        self.running().programs.iter().for_each(|&group| stop_group(group, false));
        thread::sleep(GRACE);
        self.running().programs.iter().for_each(|&group| stop_group(group, true));
    }

    /// True once [`Self::request`] was called.
    pub fn is_requested(&self) -> bool {
        self.running().is_interrupted
    }

    fn running(&self) -> MutexGuard<'_, Running> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Process {
    pub(crate) fn start(
        mut command: Command,
        connection: Connection,
        timeout: Duration,
        interrupt: &Interrupt,
    ) -> Result<Self, Failure> {
        // With stderr in a file, no pipe fills up unread.
        let stderr = tempfile::tempfile()?;
        let stdout: Box<dyn Read + Send> = if connection == Connection::Terminal
            && let Ok((reader, writer)) = open_terminal()
        {
            command.stdout(writer);
            Box::new(reader)
        } else {
            let (reader, writer) = io::pipe()?;
            command.stdout(writer);
            Box::new(reader)
        };
        let stdin = if connection == Connection::Messages { Stdio::piped() } else { Stdio::null() };
        command.stdin(stdin).stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut running = interrupt.running();
        if running.is_interrupted {
            return Err(Failure::new("interrupted", None));
        }
        orphans::adopt();
        let mut child = command.spawn().map_err(|error| Failure::cannot_run(&command, &error))?;
        running.programs.push(child.id());

        let (id, stdin, (sender, notices)) = (child.id(), child.stdin.take(), mpsc::channel());
        let exit_sender = sender.clone();
        thread::spawn(move || exit_sender.send(Notice::Exit(child.wait())));
        thread::spawn(move || read_lines(stdout, &sender));
        Ok(Self {
            id,
            name: program_name(&command),
            interrupt: interrupt.clone(),
            stdin,
            notices,
            stdout: Vec::new(),
            stderr,
            is_stdout_open: true,
            status: None,
            timeout,
            time_left: timeout,
            stopped: None,
        })
    }

    /// Writes a line to its stdin. If the program has ended, its exit status tells why.
    pub(crate) fn send(&mut self, line: &str) {
        if let Some(stdin) = &mut self.stdin {
            stdin.write_all(format!("{line}\n").as_bytes()).ok();
        }
    }

    /// The next message. None once the program has ended.
    pub(crate) fn receive(&mut self) -> Option<Vec<u8>> {
        while self.is_stdout_open || self.status.is_none() {
            match self.next_notice() {
                Some(Notice::Line(line)) => {
                    let start = memchr::memmem::find(&line, MARKER.as_bytes());
                    self.print(&line[..start.unwrap_or(line.len())]);
                    if let Some(start) = start {
                        return Some(line[start + MARKER.len()..].to_vec());
                    }
                }
                Some(Notice::Exit(status)) => self.clean_up(status),
                Some(Notice::EndOfOutput) | None => self.is_stdout_open = false,
            }
        }
        None
    }

    /// Adds to what counts as its stdout. A line that the program left unfinished is ended.
    pub(crate) fn print(&mut self, text: &[u8]) {
        if self.stdout.len() as u64 + text.len() as u64 >= MAX_OUTPUT {
            return self.stop(too_much_output());
        }
        self.stdout.extend(text);
        if !text.is_empty() && !text.ends_with(b"\n") {
            self.stdout.push(b'\n');
        }
    }

    /// Kills the program. The first reason becomes its failure.
    pub(crate) fn stop(&mut self, reason: Failure) {
        self.stopped.get_or_insert(reason);
        if self.status.is_none() {
            stop_group(self.id, true);
        }
    }

    /// Waits for the program to end.
    pub(crate) fn finish(mut self) -> Finished {
        while self.receive().is_some() {}
        let failure = self.stopped.take().or_else(|| self.exit_failure().unwrap_or_else(Some));
        Finished { stdout: std::mem::take(&mut self.stdout), failure }
    }

    fn exit_failure(&mut self) -> Result<Option<Failure>, Failure> {
        let status = match &self.status {
            Some(Ok(status)) if !status.success() => *status,
            Some(Err(error)) => return Err(Failure::new(error, None)),
            _ => return Ok(None),
        };
        let mut stderr = Vec::new();
        self.stderr.rewind()?;
        (&self.stderr).take(MAX_OUTPUT).read_to_end(&mut stderr)?;
        Ok(Some(Failure::exited(&self.name, status, &String::from_utf8_lossy(&stderr))))
    }

    /// None if the program has ended, and something else holds its stdout open.
    fn next_notice(&mut self) -> Option<Notice> {
        loop {
            if self.status.is_none() && self.time_left.is_zero() {
                let cause = format!("it was stopped after {} s", self.timeout.as_secs_f64());
                self.stop(Failure::new(cause, Some("give it more time with `--timeout`")));
                return self.notices.recv().ok();
            }
            if self.stderr.metadata().is_ok_and(|metadata| metadata.len() >= MAX_OUTPUT) {
                self.stop(too_much_output());
            }
            let start = Instant::now();
            let notice = self.notices.recv_timeout(self.time_left.min(GRACE)).ok();
            self.time_left = self.time_left.saturating_sub(start.elapsed());
            if notice.is_some() || self.status.is_some() {
                return notice;
            }
        }
    }

    /// Stops what the program left running.
    fn clean_up(&mut self, status: io::Result<ExitStatus>) {
        (self.status, self.time_left) = (Some(status), GRACE);
        if cfg!(unix) {
            stop_group(self.id, true);
        }
        let mut running = self.interrupt.running();
        running.programs.retain(|&id| id != self.id);
        if running.programs.is_empty() {
            orphans::stop();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop(Failure::new("it is not needed", None));
        while self.receive().is_some() {}
    }
}

fn too_much_output() -> Failure {
    Failure::new(format!("it printed over {} MiB", MAX_OUTPUT >> 20), None)
}

fn read_lines(stdout: impl Read, sender: &Sender<Notice>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        // A terminal ends with an error, which may follow half a line.
        stdout.by_ref().take(MAX_OUTPUT).read_until(b'\n', &mut line).ok();
        if line.is_empty() || sender.send(Notice::Line(line)).is_err() {
            break;
        }
    }
    sender.send(Notice::EndOfOutput).ok();
}
