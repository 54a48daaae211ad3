//! The names that were added, removed and changed since a revision.

mod change;
mod words;

use std::collections::BTreeMap;
use std::path::PathBuf;

use change::components;
pub use change::{NameChange, NameChangeKind, Version};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
pub use words::NameDifference;

use super::selection::Selection;
use crate::files::{FileError, PathSet};
use crate::git::History;
use crate::packages::{Job, Workspace};

impl Selection {
    /// The names that differ from those of [`Request::since`](super::Request::since), and the
    /// paths that could not be read. `None` if the request had no revision.
    pub fn name_changes(&self) -> Option<(Vec<NameChange>, Vec<FileError>)> {
        let history = self.history.as_ref()?;
        let (changes, mut errors) = changes(&self.workspace, history, &self.jobs, &self.paths);
        // A file that has not changed has the same names, whether or not they can be read.
        errors.retain(|error| history.has_changed(&error.path));
        // A path that was deleted is no error here: its names were removed.
        let is_deleted = |error: &&FileError| !error.path.exists() && history.had(&error.path);
        errors.extend(self.errors.iter().filter(|error| !is_deleted(error)).cloned());
        Some((changes, errors))
    }
}

/// How the names of `jobs`, which were found in the absolute `paths`, differ from those of the revision.
fn changes(
    present: &Workspace,
    history: &History,
    jobs: &[Job],
    paths: &[PathBuf],
) -> (Vec<NameChange>, Vec<FileError>) {
    let (mut old, _) = side(&history.past, &history.past_jobs, present);
    let (new, errors) = side(present, jobs, &history.past);
    let paths = PathSet::new(paths);
    let unreadable: FxHashSet<_> = errors.iter().map(|error| &error.path).collect();
    old.retain(|name| paths.covers(&name.printed.path) && !unreadable.contains(&name.printed.path));

    // A name is looked for in its file, then in its package, then among added and deleted files.
    type GroupOf = fn(&Version) -> Option<Option<&PathBuf>>;
    let places: [GroupOf; 3] = [
        |name| Some(Some(&name.printed.path)),
        |name| name.package.as_ref().map(Some),
        |name| name.is_in_lone_file.then_some(None),
    ];
    let mut sides = Sides { old, new, changes: Vec::new() };
    let is_changed = |a: &Version, b: &Version| Some(usize::from(a.values != b.values));
    for place in places {
        sides.pair(
            |name| Some((place(name)?.cloned(), name.printed.record.name.clone())),
            is_changed,
        );
        sides.pair(|name| Some((place(name)?.cloned(), name.shape.0.clone())), is_changed);
    }
    sides.pair(|name| Some(name.printed.path.clone()), |a, b| Some(distance(a, b)));
    let is_close = |a: &Version, b: &Version| (components(a, b).len() == 1).then(|| distance(a, b));
    sides.pair(|name| name.is_in_lone_file.then(|| name.package.clone()), is_close);
    sides.pair(
        |name| name.is_in_lone_file.then(|| name.printed.path.file_name().map(ToOwned::to_owned)),
        is_close,
    );

    let Sides { old, new, mut changes } = sides;
    changes.extend(old.into_iter().map(NameChange::removed));
    changes.extend(new.into_iter().map(NameChange::added));
    changes.sort_by_cached_key(|change| {
        let printed = &change.latest().printed;
        (printed.path.clone(), printed.position)
    });
    (changes, errors)
}

fn side(workspace: &Workspace, jobs: &[Job], other: &Workspace) -> (Vec<Version>, Vec<FileError>) {
    let of_job = |job| workspace.names(job, |site| Version::new(site, job, workspace, other));
    let (names, errors): (Vec<_>, Vec<_>) = jobs.par_iter().map(of_job).unzip();
    (names.into_iter().flatten().collect(), errors.concat())
}

struct Sides {
    old: Vec<Version>,
    new: Vec<Version>,
    changes: Vec<NameChange>,
}

impl Sides {
    /// Pairs off names with the same `key`, the least `distance` first.
    fn pair<K: Ord>(
        &mut self,
        key: impl Fn(&Version) -> Option<K>,
        distance: impl Fn(&Version, &Version) -> Option<usize>,
    ) {
        /// How many positions away from a name its partner may be, within their group.
        const REACH: usize = 64;
        let mut groups: BTreeMap<K, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, names) in [&self.old, &self.new].into_iter().enumerate() {
            for (index, key) in names.iter().map(&key).enumerate() {
                let Some(key) = key else { continue };
                groups.entry(key).or_default()[side].push(index);
            }
        }
        let mut candidates = Vec::new();
        for [old, new] in groups.values() {
            for (rank, &a) in old.iter().enumerate() {
                let near = new.iter().enumerate().skip(rank.saturating_sub(REACH)).take(2 * REACH);
                candidates.extend(near.filter_map(|(other, &b)| {
                    Some((distance(&self.old[a], &self.new[b])?, rank.abs_diff(other), a, b))
                }));
            }
        }
        candidates.sort_unstable();
        let mut old: Vec<_> = self.old.drain(..).map(Some).collect();
        let mut new: Vec<_> = self.new.drain(..).map(Some).collect();
        for (.., a, b) in candidates {
            if old[a].is_some() && new[b].is_some() {
                let pair = old[a].take().zip(new[b].take());
                self.changes.extend(pair.and_then(|(old, new)| NameChange::between(old, new)));
            }
        }
        self.old = old.into_iter().flatten().collect();
        self.new = new.into_iter().flatten().collect();
    }
}

/// How many words only one of the two has.
fn distance(a: &Version, b: &Version) -> usize {
    let [a, b] = [a, b].map(|name| name.shape.0.split([':', ',', '=']).collect::<FxHashSet<_>>());
    a.symmetric_difference(&b).filter(|word| !word.is_empty()).count()
}
