//! The editor's folders and settings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use benchname_lint::Layer;

use crate::files::WatchedDisk;
use crate::packages::{PerFolder, Workspace};

/// How often the disk is polled, so that a change shows within two seconds.
pub(super) const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Which files get findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DiagnosticScope {
    /// The open files.
    File,
    /// Also every benchmark of a package that has an open file.
    #[default]
    Package,
    /// Also every benchmark in the workspace's folders.
    Workspace,
}

/// The settings of an editor that a session depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct EditorSettings {
    /// Overrides the settings files. An error is the mistake in them: nothing is checked then.
    pub overrides: Result<Layer, String>,
    /// Which files get findings.
    pub diagnostic_scope: DiagnosticScope,
}

impl Default for EditorSettings {
    fn default() -> Self {
        Self { overrides: Ok(Layer::default()), diagnostic_scope: DiagnosticScope::default() }
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Config {
    pub(super) folders: BTreeSet<PathBuf>,
    pub(super) settings: PerFolder<EditorSettings>,
}

impl Config {
    /// A view of `disk` under these settings, with empty caches.
    pub(super) fn workspace(&self, disk: &Arc<WatchedDisk>) -> Workspace {
        let overrides = self.settings.map(|settings| settings.overrides.clone());
        Workspace::with_overrides(disk.clone(), overrides)
    }

    pub(super) fn scope_at(&self, path: &Path) -> DiagnosticScope {
        self.settings.at(path).diagnostic_scope
    }

    /// Whether a benchmark at `path` gets findings even if nothing of its package is open.
    pub(super) fn checks(&self, path: &Path) -> bool {
        self.scope_at(path) == DiagnosticScope::Workspace
    }

    /// The folders that are not inside another one.
    pub(super) fn outer_folders(&self) -> Vec<&Path> {
        let mut folders: Vec<_> = self.folders.iter().map(PathBuf::as_path).collect();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        folders
    }

    /// The folders in which every benchmark gets findings.
    pub(super) fn checked_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().filter(|folder| self.checks(folder))
    }
}
