//! Decides when the index scans the disk, and has a thread in the background do it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use benchname_workspace::{Index, Key, Session, Workspace, guard};
use tower_lsp::lsp_types::*;

use crate::outbox::{Message, Outbox};
use crate::positions;

/// Most editors watch no files below `node_modules`, where all of stdlib is. So when a file is
/// opened or saved after this long, the folders are looked through for changes.
const FRESH_FOR: Duration = Duration::from_secs(30);

pub(crate) struct Indexer {
    pub(crate) index: Arc<Index>,
    pub(crate) shows_progress: bool,
    outbox: Outbox,
    folders: BTreeSet<PathBuf>,
    /// Files that have to be looked at, with their packages.
    wanted: BTreeSet<PathBuf>,
    /// When all folders were last asked for. `None` if they have to be.
    scanned: Option<Instant>,
    /// Whether the next scan of all folders has much to read.
    has_new_folder: bool,
    /// `None` until a file with a name is opened.
    scans: Option<mpsc::Sender<Scan>>,
}

struct Scan {
    workspace: Workspace,
    folders: BTreeSet<PathBuf>,
    /// `None` for all of the folders.
    files: Option<BTreeSet<PathBuf>>,
    outbox: Option<Outbox>,
}

impl Indexer {
    pub(crate) fn new(outbox: Outbox) -> Self {
        Self {
            index: Arc::new(Index::new(positions::locator)),
            shows_progress: false,
            outbox,
            folders: BTreeSet::new(),
            wanted: BTreeSet::new(),
            scanned: None,
            has_new_folder: false,
            scans: None,
        }
    }

    pub(crate) fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.has_new_folder |= !added.is_empty();
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(added);
        self.want_everything();
    }

    pub(crate) fn want_everything(&mut self) {
        self.scanned = None;
    }

    pub(crate) fn want(&mut self, path: &Path) {
        self.scanned.take_if(|at| at.elapsed() > FRESH_FOR);
        self.wanted.insert(path.to_owned());
    }

    pub(crate) fn close(&mut self, key: &Path) {
        self.index.close_buffer(key);
        self.want(key);
    }

    /// Takes in the open documents `keys`, and starts the scans that are due.
    pub(crate) fn settle(&mut self, session: &Session, keys: &[Key]) {
        for (loaded, index) in keys.iter().filter_map(|key| session.find(key)) {
            let file = &loaded.files[index];
            self.index.set_buffer(file, &loaded.settings(index).libraries);
            if self.scans.is_none() && !file.document.facts().names.is_empty() {
                self.scans = Some(spawn(self.index.clone()));
            }
        }
        let wanted = std::mem::take(&mut self.wanted);
        let Some(scans) = &self.scans else { return };
        let scan = |files, outbox| {
            let scan = Scan {
                workspace: session.workspace(),
                folders: self.folders.clone(),
                files,
                outbox,
            };
            scans.send(scan).ok();
        };
        if self.scanned.is_none() {
            self.scanned = Some(Instant::now());
            let is_long = std::mem::take(&mut self.has_new_folder);
            scan(None, (is_long && self.shows_progress).then(|| self.outbox.clone()));
        } else if !wanted.is_empty() {
            scan(Some(wanted), None);
        }
    }
}

fn spawn(index: Arc<Index>) -> mpsc::Sender<Scan> {
    let (sender, scans) = mpsc::channel::<Scan>();
    std::thread::spawn(move || {
        // A pool of its own, so that loading a package for diagnostics never queues behind it.
        let Ok(pool) = rayon::ThreadPoolBuilder::new().build() else { return };
        for (number, scan) in scans.into_iter().enumerate() {
            guard(Path::new(""), || pool.install(|| scan.run(&index, number))).ok();
        }
    });
    sender
}

impl Scan {
    fn run(self, index: &Index, number: usize) {
        let is_inside = |path: &Path| self.folders.iter().any(|folder| path.starts_with(folder));
        match &self.files {
            Some(files) => files.iter().for_each(|file| index.retain(file, is_inside)),
            None => index.retain(Path::new(""), is_inside),
        }
        let paths: BTreeSet<_> = match &self.files {
            Some(files) => {
                let packages = files.iter().filter_map(|file| self.workspace.package_of(file));
                // The whole repository is a package too, and is not scanned for one file's sake.
                let packages = packages.filter(|package| !self.folders.contains(package));
                files.iter().cloned().chain(packages).filter(|it| is_inside(it)).collect()
            }
            None => self.folders.clone(),
        };
        let paths = Vec::from_iter(paths);
        let Some(outbox) = self.outbox else {
            return index.scan(&self.workspace, &paths, &|_, _| {});
        };

        let (reports, receiver) = tokio::sync::mpsc::unbounded_channel();
        outbox.send(Message::Progress(
            NumberOrString::String(format!("benchname/index/{number}")),
            receiver,
        ));
        let title = "Indexing benchmark names".to_owned();
        let begin = WorkDoneProgressBegin { title, percentage: Some(0), ..Default::default() };
        reports.send(WorkDoneProgress::Begin(begin)).ok();
        let shown = AtomicU32::new(0);
        index.scan(&self.workspace, &paths, &|done, all| {
            let percentage = (done * 20 / all.max(1)) as u32 * 5;
            if shown.fetch_max(percentage, Ordering::Relaxed) < percentage {
                let message = Some(format!("{done}/{all} files"));
                let report = WorkDoneProgressReport {
                    message,
                    percentage: Some(percentage),
                    cancellable: None,
                };
                reports.send(WorkDoneProgress::Report(report)).ok();
            }
        });
        reports.send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).ok();
    }
}
