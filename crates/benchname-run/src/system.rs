//! What differs between operating systems about placing and stopping programs, and reading their
//! output.

use std::fs::File;
use std::io;

#[cfg(unix)]
pub(crate) fn stop_group(id: u32, is_forced: bool) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let signal = if is_forced { Signal::KILL } else { Signal::TERM };
    if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        // This fails only if the group has already ended.
        kill_process_group(group, signal).ok();
    }
}

/// Windows itself sends Ctrl-C to every process of the console.
#[cfg(not(unix))]
pub(crate) fn stop_group(id: u32, is_forced: bool) {
    if is_forced {
        let arguments = ["/F", "/T", "/PID", &id.to_string()];
        std::process::Command::new("taskkill").args(arguments).output().ok();
    }
}

/// The two ends of a pseudo-terminal: the one to read, and the one for a program's stdout.
#[cfg(unix)]
pub(crate) fn open_terminal() -> io::Result<(File, File)> {
    use rustix::fs::{Mode, OFlags};
    use rustix::{pty, termios};
    let reader = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&reader, rustix::io::FdFlags::CLOEXEC)?;
    pty::grantpt(&reader)?;
    pty::unlockpt(&reader)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let writer = rustix::fs::open(&*pty::ptsname(&reader, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&writer)?;
    settings.make_raw();
    termios::tcsetattr(&writer, termios::OptionalActions::Now, &settings)?;
    Ok((reader.into(), writer.into()))
}

#[cfg(not(unix))]
pub(crate) fn open_terminal() -> io::Result<(File, File)> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Runs `work` with the main threads of these processes on one CPU. Their other threads stay free.
#[cfg(target_os = "linux")]
pub(crate) fn on_one_cpu(ids: &[u32], work: impl FnOnce()) {
    use rustix::process::Pid;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let mut one = CpuSet::new();
    one.set(sched_getcpu());
    let threads = ids.iter().filter_map(|&id| Pid::from_raw(id.try_into().ok()?));
    let allowed: Vec<_> =
        threads.filter_map(|id| Some((id, sched_getaffinity(Some(id)).ok()?))).collect();
    for (id, _) in &allowed {
        sched_setaffinity(Some(*id), &one).ok();
    }
    work();
    for (id, cpus) in &allowed {
        sched_setaffinity(Some(*id), cpus).ok();
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn on_one_cpu(_: &[u32], work: impl FnOnce()) {
    work();
}

/// A daemon leaves the process group of the program that started it. On Linux, it can be made a
/// child of this process when that program ends.
#[cfg(target_os = "linux")]
pub(crate) mod orphans {
    use std::fs;
    use std::sync::OnceLock;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// The children from before any program, such as the `tee` of a shell's `>(tee log)`.
    static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

    pub(crate) fn adopt() {
        INHERITED.get_or_init(|| {
            process::set_child_subreaper(Some(process::getpid())).ok();
            children()
        });
    }

    /// Kills the adopted processes. No program may be running.
    pub(crate) fn stop() {
        let Some(inherited) = INHERITED.get() else { return };
        let mut has_killed = true;
        // The children of a killed orphan are adopted in turn.
        while std::mem::take(&mut has_killed) {
            for orphan in children().into_iter().filter(|child| !inherited.contains(child)) {
                if process::kill_process(orphan, Signal::KILL).is_ok() {
                    has_killed |= process::waitpid(Some(orphan), WaitOptions::empty()).is_ok();
                }
            }
        }
    }

    fn children() -> Vec<Pid> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::All, peek).is_err() {
            return Vec::new();
        }
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        ids.filter(|&id| parent_of(id) == Some(std::process::id()))
            .filter_map(Pid::from_raw)
            .collect()
    }

    fn parent_of(id: i32) -> Option<u32> {
        // The line is `ID (NAME) STATE PARENT …`.
        let status = fs::read(format!("/proc/{id}/stat")).ok()?;
        String::from_utf8_lossy(&status).rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) mod orphans {
    pub(crate) fn adopt() {}
    pub(crate) fn stop() {}
}
