//! The names that were added, removed and changed since a revision.

use std::collections::BTreeMap;
use std::path::PathBuf;

use benchname_grammar::{Name, Record};
use benchname_source::LineIndex;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::discover::{Job, Workspace};
use crate::error::FileError;
use crate::history::History;
use crate::paths::PathSet;
use crate::store::MANIFEST;

/// A name that a file prints.
pub struct Printed {
    /// The file.
    pub path: PathBuf,
    /// The line and the column of the emitting call, from 1.
    pub position: (usize, usize),
    /// The name, with each hole written as `{label}`.
    pub record: Record,
    /// The folder of the file's package.
    pub package: Option<PathBuf>,
    /// Whether the other side of a comparison has no package in that folder.
    pub is_in_lone_package: bool,
    /// Whether the other side has no file at this path.
    is_in_lone_file: bool,
    /// The text with bare holes, and its components: renaming a variable changes neither.
    shape: (String, Name),
    labels: Vec<String>,
}

/// A name that only one side has, or one that became another.
pub struct NameChange {
    /// The name in the revision.
    pub old: Option<Printed>,
    /// The name today.
    pub new: Option<Printed>,
    /// The components that differ, if there are both.
    pub components: Vec<&'static str>,
}

impl Workspace {
    /// The names of the targets of `job`, in the order of the source.
    pub fn names(&self, job: &Job) -> (Vec<Printed>, Vec<FileError>) {
        let loaded = self.load(&Job { is_complete: true, ..job.clone() });
        let mut names = Vec::new();
        for file in &loaded.files {
            let lines = LineIndex::new(file.document.text());
            names.extend(file.document.facts().distinct().map(|name| Printed {
                path: file.path.clone(),
                position: lines.position(name.site.start),
                record: name.record(),
                package: job.package.clone(),
                is_in_lone_package: false,
                is_in_lone_file: false,
                shape: (name.parsed.text().to_owned(), name.parsed.name()),
                labels: name.holes(name.whole()).map(|(_, hole)| hole.label.clone()).collect(),
            }));
        }
        (names, loaded.troubles)
    }
}

/// How the names of `jobs`, which were found in the absolute `paths`, differ from those of the revision.
pub fn changes(
    present: &Workspace,
    history: &History,
    jobs: &[Job],
    paths: &[PathBuf],
) -> (Vec<NameChange>, Vec<FileError>) {
    let (mut old, _) = side(&history.past, &history.past_jobs, present);
    let (new, errors) = side(present, jobs, &history.past);
    let paths = PathSet::new(paths);
    let unreadable: FxHashSet<_> = errors.iter().map(|error| &error.path).collect();
    old.retain(|name| paths.covers(&name.path) && !unreadable.contains(&name.path));

    // A name is looked for in its file, then in its package, then among files that came or went.
    type Place = fn(&Printed) -> Option<Option<&PathBuf>>;
    let places: [Place; 3] = [
        |it| Some(Some(&it.path)),
        |it| it.package.as_ref().map(Some),
        |it| it.is_in_lone_file.then_some(None),
    ];
    let mut sides = Sides { old, new, changes: Vec::new() };
    for place in places {
        sides.pair(|it| Some((place(it)?.cloned(), it.record.name.clone())), |_, _| Some(0));
        sides.pair(|it| Some((place(it)?.cloned(), it.shape.0.clone())), |_, _| Some(0));
    }
    sides.pair(|it| Some(it.path.clone()), |a, b| Some(distance(a, b)));
    let is_close = |a: &Printed, b: &Printed| (components(a, b).len() == 1).then(|| distance(a, b));
    sides.pair(|it| it.is_in_lone_file.then(|| it.package.clone()), is_close);
    sides.pair(
        |it| it.is_in_lone_file.then(|| it.path.file_name().map(|it| it.to_owned())),
        is_close,
    );

    let Sides { old, new, mut changes } = sides;
    let alone = |old, new| NameChange { old, new, components: Vec::new() };
    changes.extend(old.into_iter().map(|it| alone(Some(it), None)));
    changes.extend(new.into_iter().map(|it| alone(None, Some(it))));
    changes.sort_by_cached_key(|it| {
        it.new.as_ref().or(it.old.as_ref()).map(|it| (it.path.clone(), it.position))
    });
    (changes, errors)
}

fn side(workspace: &Workspace, jobs: &[Job], other: &Workspace) -> (Vec<Printed>, Vec<FileError>) {
    let (names, errors): (Vec<_>, Vec<_>) = jobs.par_iter().map(|it| workspace.names(it)).unzip();
    let placed = |it: Printed| Printed {
        is_in_lone_package: it
            .package
            .as_ref()
            .is_some_and(|it| !other.store.has(&it.join(MANIFEST))),
        is_in_lone_file: !other.store.has(&it.path),
        ..it
    };
    (names.into_iter().flatten().map(placed).collect(), errors.concat())
}

struct Sides {
    old: Vec<Printed>,
    new: Vec<Printed>,
    changes: Vec<NameChange>,
}

impl Sides {
    /// Pairs off names with the same `key`, the least `distance` first.
    fn pair<K: Ord>(
        &mut self,
        key: impl Fn(&Printed) -> Option<K>,
        distance: impl Fn(&Printed, &Printed) -> Option<usize>,
    ) {
        /// How far from its own place in the row a name's partner is looked for.
        const REACH: usize = 64;
        let mut groups: BTreeMap<K, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, names) in [&self.old, &self.new].into_iter().enumerate() {
            for (index, key) in names.iter().enumerate().filter_map(|it| Some((it.0, key(it.1)?))) {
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
            if let (Some(before), Some(after)) = (&old[a], &new[b]) {
                let components = components(before, after);
                let change = NameChange { old: old[a].take(), new: new[b].take(), components };
                self.changes.extend((!change.components.is_empty()).then_some(change));
            }
        }
        self.old = old.into_iter().flatten().collect();
        self.new = new.into_iter().flatten().collect();
    }
}

/// How many words only one of the two has.
fn distance(a: &Printed, b: &Printed) -> usize {
    let [a, b] = [a, b].map(|it| it.shape.0.split([':', ',', '=']).collect::<FxHashSet<_>>());
    a.symmetric_difference(&b).filter(|word| !word.is_empty()).count()
}

fn components(old: &Printed, new: &Printed) -> Vec<&'static str> {
    let sorted = |labels: &[String]| {
        let mut labels = labels.to_vec();
        labels.sort();
        labels
    };
    let (a, b) = (&old.shape.1, &new.shape.1);
    // Variables may be renamed, but the same ones in other places print other values.
    let is_swapped = old.shape.0 == new.shape.0
        && old.labels != new.labels
        && sorted(&old.labels) == sorted(&new.labels);
    let differences = [
        ("language", a.language() != b.language()),
        ("base", a.base() != b.base()),
        ("facets", a.facets() != b.facets()),
        ("method", a.method() != b.method()),
        ("parameters", a.parameters() != b.parameters() || is_swapped),
        ("punctuation", a == b && old.shape.0 != new.shape.0),
    ];
    differences.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}
