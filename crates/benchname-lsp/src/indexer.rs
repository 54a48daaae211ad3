//! Decides when the index scans the disk, and runs the scans on a background thread.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use benchname_workspace::editor::{Index, Key, Session};
use benchname_workspace::{Workspace, guard};
use tokio::sync::watch;
use tower_lsp::lsp_types::*;

use crate::outbox::{Message, Outbox};
use crate::positions;

/// Most editors watch no files below `node_modules`, where all of stdlib is. So opening or saving
/// a file starts a full scan if the last one is older than this.
const FRESH_FOR: Duration = Duration::from_secs(30);

pub(crate) struct Indexer {
    pub(crate) index: Arc<Index>,
    pub(crate) shows_progress: bool,
    outbox: Outbox,
    folders: BTreeSet<PathBuf>,
    /// The files to scan at the next `settle`, with their packages.
    changed: BTreeSet<PathBuf>,
    /// When the last full scan was queued. `None` if one is due.
    scanned: Option<Instant>,
    /// Whether the next full scan has a new folder to read, and so is worth a progress report.
    has_new_folder: bool,
    /// The queue of the background thread. `None` until something needs the index.
    scans: Option<mpsc::Sender<Scan>>,
    /// True once the first scan has finished.
    is_ready: watch::Sender<bool>,
}

struct Scan {
    workspace: Workspace,
    folders: BTreeSet<PathBuf>,
    is_full: bool,
    changed: BTreeSet<PathBuf>,
    /// Where to report progress, if at all.
    outbox: Option<Outbox>,
}

impl Indexer {
    pub(crate) fn new(outbox: Outbox) -> Self {
        Self {
            index: Arc::new(Index::new(positions::locator)),
            shows_progress: false,
            outbox,
            folders: BTreeSet::new(),
            changed: BTreeSet::new(),
            scanned: None,
            has_new_folder: false,
            scans: None,
            is_ready: watch::Sender::new(false),
        }
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(PathBuf::as_path)
    }

    pub(crate) fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.has_new_folder |= !added.is_empty();
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(added);
        self.request_full_scan();
    }

    pub(crate) fn request_full_scan(&mut self) {
        self.scanned = None;
    }

    pub(crate) fn request_scan(&mut self, path: &Path) {
        self.scanned.take_if(|at| at.elapsed() > FRESH_FOR);
        self.changed.insert(path.to_owned());
    }

    pub(crate) fn close(&mut self, key: &Path) {
        self.index.close_buffer(key);
        self.request_scan(key);
    }

    /// Has the index built, if that hasn't begun. The result turns true when it is complete.
    pub(crate) fn start(&mut self) -> watch::Receiver<bool> {
        self.scans.get_or_insert_with(|| spawn(self.index.clone(), self.is_ready.clone()));
        self.is_ready.subscribe()
    }

    /// Indexes the open documents `keys`, and queues the scan that is due.
    pub(crate) fn settle(&mut self, session: &Session, keys: &BTreeSet<Key>) {
        for key in keys {
            let Some((loaded, index)) = session.find(key) else {
                self.index.remove(key);
                continue;
            };
            let file = &loaded.files[index];
            self.index.set_buffer(file, &loaded.settings(index).libraries);
            if !file.document.facts().names.is_empty() {
                self.start();
            }
        }
        let (changed, is_full) = (std::mem::take(&mut self.changed), self.scanned.is_none());
        let Some(scans) = self.scans.as_ref().filter(|_| is_full || !changed.is_empty()) else {
            return;
        };
        self.scanned.get_or_insert_with(Instant::now);
        let shows_progress = std::mem::take(&mut self.has_new_folder) && self.shows_progress;
        let outbox = shows_progress.then(|| self.outbox.clone());
        let (workspace, folders) = (session.workspace(), self.folders.clone());
        scans.send(Scan { workspace, folders, is_full, changed, outbox }).ok();
    }
}

fn spawn(index: Arc<Index>, is_ready: watch::Sender<bool>) -> mpsc::Sender<Scan> {
    let (sender, scans) = mpsc::channel::<Scan>();
    std::thread::spawn(move || {
        // A pool of its own, so that loading a package for diagnostics never queues behind it.
        let Ok(pool) = rayon::ThreadPoolBuilder::new().build() else { return };
        let mut filters = FilterFiles::default();
        for (number, first) in scans.iter().enumerate() {
            // All that was requested during the last scan is done in one.
            let scan = scans.try_iter().fold(first, Scan::merge);
            guard(Path::new(""), || pool.install(|| scan.run(&index, &mut filters, number))).ok();
            is_ready.send_replace(true);
        }
    });
    sender
}

/// The last contents of each `benchname.toml` and `.gitignore` that an event was about. A change
/// to one costs a scan of its folder, and many events come with no change.
#[derive(Default)]
struct FilterFiles(BTreeMap<PathBuf, Option<Vec<u8>>>);

impl FilterFiles {
    /// The folder of `path`, if that is such a file and it has changed.
    fn changed_folder(&mut self, path: &Path) -> Option<PathBuf> {
        let folder = path.parent().filter(|_| is_filter_file(path))?;
        let contents = path.is_file().then(|| std::fs::read(path).ok()).flatten();
        let earlier = self.0.insert(path.to_owned(), contents.clone());
        (earlier != Some(contents)).then(|| folder.to_owned())
    }
}

fn is_filter_file(path: &Path) -> bool {
    path.ends_with(benchname_workspace::SETTINGS_FILE) || path.ends_with(".gitignore")
}

impl Scan {
    fn merge(self, mut later: Self) -> Self {
        later.is_full |= self.is_full;
        later.changed.extend(self.changed);
        later.outbox = later.outbox.or(self.outbox);
        later
    }

    fn is_inside(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    /// The files and folders to scan. None of them is inside another.
    fn paths(&self, filters: &mut FilterFiles) -> Vec<PathBuf> {
        let mut paths = if self.is_full { self.folders.clone() } else { BTreeSet::new() };
        for path in &self.changed {
            if let Some(changed) = filters.changed_folder(path) {
                tracing::debug!("{}: scanning because its settings changed", changed.display());
                paths.extend(self.folders.iter().filter(|it| it.starts_with(&changed)).cloned());
                paths.insert(changed);
            } else if !is_filter_file(path) {
                // The whole repository is a package too, but too large to scan for one file.
                let package = self.workspace.package_of(path);
                paths.extend(package.filter(|it| !self.folders.contains(it)));
                paths.insert(path.clone());
            }
        }
        let mut paths: Vec<_> = paths.into_iter().filter(|it| self.is_inside(it)).collect();
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        paths
    }

    fn run(self, index: &Index, filters: &mut FilterFiles, number: usize) {
        let keeps = |path: &Path| self.is_inside(path);
        if self.is_full {
            index.retain(Path::new(""), keeps);
        }
        self.changed.iter().for_each(|file| index.retain(file, keeps));
        let (paths, start) = (self.paths(filters), Instant::now());
        match &self.outbox {
            _ if paths.is_empty() => return,
            Some(outbox) => with_progress(outbox, number, |report| {
                index.scan(&self.workspace, &paths, report);
            }),
            None => index.scan(&self.workspace, &paths, &|_, _| {}),
        }
        let time = start.elapsed().as_millis();
        if paths.iter().any(|it| self.folders.contains(it)) {
            tracing::info!("scanned the workspace for names in {time} ms");
        } else {
            tracing::debug!("scanned {paths:?} for names in {time} ms");
        }
    }
}

/// Runs `work` with a function that reports how many files are done, and of how many.
fn with_progress(
    outbox: &Outbox,
    number: usize,
    work: impl FnOnce(&(dyn Fn(usize, usize) + Sync)),
) {
    let (reports, receiver) = tokio::sync::mpsc::unbounded_channel();
    let token = NumberOrString::String(format!("benchname/index/{number}"));
    outbox.send(Message::Progress(token, receiver));
    let title = "Indexing benchmark names".to_owned();
    let begin = WorkDoneProgressBegin { title, percentage: Some(0), ..Default::default() };
    reports.send(WorkDoneProgress::Begin(begin)).ok();
    let shown = AtomicU32::new(0);
    work(&|done, all| {
        let percentage = (done * 20 / all.max(1)) as u32 * 5;
        if shown.fetch_max(percentage, Ordering::Relaxed) < percentage {
            let message = Some(format!("{done}/{all} files"));
            let report =
                WorkDoneProgressReport { message, percentage: Some(percentage), cancellable: None };
            reports.send(WorkDoneProgress::Report(report)).ok();
        }
    });
    reports.send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).ok();
}
