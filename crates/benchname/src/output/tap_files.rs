//! The files of `run --output`: one for each side, so that `compare` can read them again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use benchname_results::starts_results;
use benchname_run::Side;
use benchname_workspace::language_of_path;

#[derive(Default)]
pub struct TapFiles {
    paths: BTreeMap<Side, PathBuf>,
    /// Created with the first measurement, so that a run that has none keeps the earlier results.
    files: BTreeMap<Side, File>,
    /// The output until then.
    pending: Vec<(Side, Vec<u8>)>,
    error: Option<anyhow::Error>,
}

impl TapFiles {
    /// Checks now that the files can be written, and not after minutes of measuring.
    pub fn new(path: Option<&Path>, has_revision: bool) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        if language_of_path(path).is_some() {
            bail!(
                "`--output {}` would overwrite a source file; name a file such as `results.tap`",
                path.display()
            );
        }
        let mut paths = BTreeMap::from([(Side::WorkingTree, path.to_owned())]);
        if has_revision {
            let before = path
                .with_extension("before")
                .with_added_extension(path.extension().unwrap_or_default());
            paths.insert(Side::Revision, before);
        }
        for path in paths.values() {
            if !may_overwrite(path).with_context(|| cannot_write(path))? {
                bail!(
                    "`--output` would overwrite {}, which holds no results; delete it, or name another file",
                    path.display()
                );
            }
            let is_new = path.symlink_metadata().is_err();
            File::options()
                .append(true)
                .create(true)
                .open(path)
                .with_context(|| cannot_write(path))?;
            if is_new {
                fs::remove_file(path).with_context(|| cannot_write(path))?;
            }
        }
        Ok(Self { paths, ..Self::default() })
    }

    /// An error is kept for [`Self::finish`], so that it costs no table.
    pub fn append(&mut self, side: Side, tap: &[u8], has_measurements: bool) {
        self.pending.push((side, tap.to_owned()));
        if !has_measurements {
            return;
        }
        for (side, tap) in std::mem::take(&mut self.pending) {
            if self.error.is_none() {
                let written = self.try_append(side, &tap);
                self.error = written.with_context(|| cannot_write(&self.paths[&side])).err();
            }
        }
    }

    fn try_append(&mut self, side: Side, tap: &[u8]) -> io::Result<()> {
        // Both are emptied together, or one could keep the results of an earlier run.
        if self.files.is_empty() {
            for (&side, path) in &self.paths {
                self.files.insert(side, File::create(path)?);
            }
        }
        self.files.get_mut(&side).map_or(Ok(()), |file| file.write_all(tap))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.error.map_or(Ok(()), Err)
    }
}

/// True for a file that is missing, is empty, is a device or a pipe, or starts as results do.
fn may_overwrite(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(true);
    }
    let mut start = Vec::new();
    File::open(path)?.take(4096).read_to_end(&mut start)?;
    Ok(start.is_empty() || starts_results(&String::from_utf8_lossy(&start)))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
