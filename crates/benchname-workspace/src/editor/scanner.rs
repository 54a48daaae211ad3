//! Decides when the workspace is scanned, and runs the scans on a background thread.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;

use super::config::{Config, POLL_INTERVAL};
use super::index::NameIndex;
use super::scan::{Scan, ScanProgress, ScanResult};
use crate::files::guard;
use crate::sync::lock;

/// Completion only ranks words by the index, so it can do with an older one.
const FRESH_FOR_COMPLETION: Duration = Duration::from_secs(30);

/// The rest between two polls of the whole workspace, which leaves time for a pass within two seconds.
const REST: Duration = Duration::from_millis(1500);

/// In a very large workspace, the thread rests this many times as long as a poll takes.
const REST_FACTOR: u32 = 10;

/// What a session's background thread tells its owner.
pub trait Listener: Send + Sync {
    /// There are new findings, which the next [`Session::settle`](super::Session::settle) takes in.
    fn wake(&self);

    /// A scan of new folders has made progress.
    fn progress(&self, progress: ScanProgress);

    /// A scan has failed. `message` is for the user.
    fn fail(&self, message: String);
}

type Callback = Box<dyn FnOnce() + Send>;

struct ScanRequest {
    config: Config,
    /// Whether a file is known to have changed since the last request.
    has_news: bool,
    on_done: Option<Callback>,
}

pub(super) struct ScanThread {
    pub(super) index: Arc<NameIndex>,
    listener: Arc<dyn Listener>,
    /// The queue of the thread, and when it was last used. `None` until something needs a scan.
    requests: Option<(mpsc::Sender<ScanRequest>, Instant)>,
    has_news: bool,
    /// The thread's latest outcome, until it is taken.
    outcome: Arc<Mutex<Option<ScanResult>>>,
}

impl ScanThread {
    pub(super) fn new(index: NameIndex, listener: Arc<dyn Listener>) -> Self {
        let index = Arc::new(index);
        Self { index, listener, requests: None, has_news: false, outcome: Arc::default() }
    }

    /// A file may have changed on disk.
    pub(super) fn note_change(&mut self) {
        self.has_news = true;
    }

    /// Queues the pass that is due. `has_names` is true if an open file has a benchmark name.
    pub(super) fn settle(&mut self, config: &Config, is_new_config: bool, has_names: bool) {
        let checks = config.checked_folders().next().is_some();
        let is_due = match self.requests {
            None => checks || has_names,
            Some(_) => is_new_config || (checks && self.has_news),
        };
        if is_due {
            self.request(config, None);
        }
    }

    pub(super) fn refresh_for_completion(&mut self, config: &Config) {
        let last = self.requests.as_ref().map(|(_, time)| time.elapsed());
        if self.has_news || last.is_none_or(|age| age > FRESH_FOR_COMPLETION) {
            self.request(config, None);
        }
    }

    /// `on_done` is called once the index is up to date.
    pub(super) fn request(&mut self, config: &Config, on_done: Option<Callback>) {
        let sender = self.requests.take().map_or_else(|| self.spawn(), |(sender, _)| sender);
        let has_news = std::mem::take(&mut self.has_news);
        sender.send(ScanRequest { config: config.clone(), has_news, on_done }).ok();
        self.requests = Some((sender, Instant::now()));
    }

    pub(super) fn take_outcome(&self) -> Option<ScanResult> {
        lock(&self.outcome).take()
    }

    fn spawn(&self) -> mpsc::Sender<ScanRequest> {
        let (sender, requests) = mpsc::channel();
        let (index, listener) = (self.index.clone(), self.listener.clone());
        let outcome = self.outcome.clone();
        let started = std::thread::Builder::new().spawn(move || {
            serve(ThreadPoolBuilder::new(), &requests, &index, &*listener, &outcome);
        });
        if let Err(error) = started {
            self.listener.fail(failure(&error));
        }
        sender
    }
}

fn failure(cause: &dyn std::fmt::Display) -> String {
    format!(
        "benchname cannot scan the workspace: {cause}. Searches, and findings in packages with \
         no open file, are incomplete until the server is restarted"
    )
}

/// Scans on a `pool` of its own, so that loading an open package never queues behind a scan.
fn serve(
    pool: ThreadPoolBuilder,
    requests: &mpsc::Receiver<ScanRequest>,
    index: &NameIndex,
    listener: &dyn Listener,
    outcome: &Mutex<Option<ScanResult>>,
) {
    let pool = match pool.build() {
        Ok(pool) => pool,
        Err(error) => return listener.fail(failure(&error)),
    };
    let (mut scan, mut last_pass) = (Scan::default(), Instant::now());
    let mut has_panicked = false;
    loop {
        let rest = if scan.checks_any_folder() {
            (scan.poll_time * REST_FACTOR).max(REST)
        } else {
            Duration::MAX
        };
        let first = match requests.recv_timeout(rest.saturating_sub(last_pass.elapsed())) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        // All that was requested during the last pass is done in one. The keys of one search come
        // in quick succession, and need no pass each.
        let (mut is_due, mut callbacks) = (last_pass.elapsed() >= POLL_INTERVAL, Vec::new());
        for request in first.into_iter().chain(requests.try_iter()) {
            is_due |= scan.configure(request.config) || request.has_news;
            callbacks.extend(request.on_done);
        }
        if is_due {
            let is_reported = scan.take_has_new_folder();
            let report = |progress| {
                if is_reported {
                    listener.progress(progress);
                }
            };
            report(ScanProgress::Started);
            let has_read = guard(Path::new(""), || pool.install(|| scan.pass(index, &report)));
            if has_read.is_err() && !std::mem::replace(&mut has_panicked, true) {
                listener.fail(failure(&"it has hit a bug, which the log shows"));
            }
            if has_read.unwrap_or(true) {
                *lock(outcome) = Some(scan.outcome());
                listener.wake();
            }
            report(ScanProgress::Finished);
            last_pass = Instant::now();
        }
        callbacks.into_iter().for_each(|callback| callback());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Listener for Mutex<Vec<String>> {
        fn wake(&self) {}

        fn progress(&self, _: ScanProgress) {}

        fn fail(&self, message: String) {
            lock(self).push(message);
        }
    }

    #[test]
    fn a_pool_that_cannot_start_is_reported() {
        let pool = ThreadPoolBuilder::new().stack_size(usize::MAX / 2);
        let index = NameIndex::new(|_| Box::new(|_| Default::default()));
        let failures = Mutex::new(Vec::new());
        serve(pool, &mpsc::channel().1, &index, &failures, &Mutex::default());
        assert!(lock(&failures)[0].starts_with("benchname cannot scan the workspace: "));
    }
}
