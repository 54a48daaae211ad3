//! The names that were added, removed and changed since a revision.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use benchname_grammar::Name;
use benchname_source::{HoleKind, Template};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::list::{Printed, Site};
use super::selection::Selection;
use crate::files::{FileError, MANIFEST, PathSet};
use crate::git::History;
use crate::packages::{Job, Workspace};

/// A name on one side of a comparison.
pub struct Version {
    /// The name as it is written, with its place.
    pub printed: Printed,
    /// The names that it prints.
    pub expansions: Vec<String>,
    /// The folder of the file's package.
    pub package: Option<PathBuf>,
    /// Whether the other side has no package in that folder.
    pub is_in_lone_package: bool,
    /// Whether the other side has no file at this path.
    is_in_lone_file: bool,
    /// The text with bare holes, and its components: renaming a variable changes neither.
    shape: (String, Name),
    /// The names that it prints, with bare holes.
    values: BTreeSet<String>,
    /// If some of its values are unknown: the labels of its holes, and the code behind them.
    unknown: Option<(Vec<String>, String)>,
}

/// A name that only one side has, or one that became another.
pub struct NameChange {
    /// The name in the revision.
    pub old: Option<Version>,
    /// The name today.
    pub new: Option<Version>,
    /// The components that differ, if there are both.
    pub components: Vec<&'static str>,
}

impl Selection {
    /// The names that differ from those of [`Request::since`](super::Request::since), and the
    /// paths that could not be read. `None` if the request had no revision.
    pub fn name_changes(&self) -> Option<(Vec<NameChange>, Vec<FileError>)> {
        let history = self.history.as_ref()?;
        let (changes, mut errors) = changes(&self.workspace, history, &self.jobs, &self.paths);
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

    // A name is looked for in its file, then in its package, then among files that came or went.
    type Place = fn(&Version) -> Option<Option<&PathBuf>>;
    let places: [Place; 3] = [
        |it| Some(Some(&it.printed.path)),
        |it| it.package.as_ref().map(Some),
        |it| it.is_in_lone_file.then_some(None),
    ];
    let mut sides = Sides { old, new, changes: Vec::new() };
    let is_changed = |a: &Version, b: &Version| Some(usize::from(a.values != b.values));
    for place in places {
        sides.pair(|it| Some((place(it)?.cloned(), it.printed.record.name.clone())), is_changed);
        sides.pair(|it| Some((place(it)?.cloned(), it.shape.0.clone())), is_changed);
    }
    sides.pair(|it| Some(it.printed.path.clone()), |a, b| Some(distance(a, b)));
    let is_close = |a: &Version, b: &Version| (components(a, b).len() == 1).then(|| distance(a, b));
    sides.pair(|it| it.is_in_lone_file.then(|| it.package.clone()), is_close);
    sides.pair(
        |it| it.is_in_lone_file.then(|| it.printed.path.file_name().map(|it| it.to_owned())),
        is_close,
    );

    let Sides { old, new, mut changes } = sides;
    let alone = |old, new| NameChange { old, new, components: Vec::new() };
    changes.extend(old.into_iter().map(|it| alone(Some(it), None)));
    changes.extend(new.into_iter().map(|it| alone(None, Some(it))));
    changes.sort_by_cached_key(|it| {
        it.new.as_ref().or(it.old.as_ref()).map(|it| (it.printed.path.clone(), it.printed.position))
    });
    (changes, errors)
}

fn side(workspace: &Workspace, jobs: &[Job], other: &Workspace) -> (Vec<Version>, Vec<FileError>) {
    let version = |job: &Job, site: Site| {
        let Site { file, name, expansions, .. } = site;
        let labels = || name.holes(name.whole()).map(|(_, hole)| hole.label.clone()).collect();
        let is_known = expansions.iter().all(|it| it.is_known()) && !expansions.is_empty();
        Version {
            printed: site.printed(),
            expansions: expansions.iter().map(|it| it.printed()).collect(),
            package: job.package.clone(),
            is_in_lone_package: job
                .package
                .as_ref()
                .is_some_and(|it| !other.store.has(&it.join(MANIFEST))),
            is_in_lone_file: !other.store.has(&file.path),
            shape: (name.parsed.text().to_owned(), name.parsed.name()),
            values: expansions.iter().map(|it| it.text.clone()).collect(),
            unknown: (!is_known).then(|| (labels(), code_of_holes(name, file.document.text()))),
        }
    };
    let (names, errors): (Vec<_>, Vec<_>) =
        jobs.par_iter().map(|job| workspace.names(job, |site| version(job, site))).unzip();
    (names.into_iter().flatten().collect(), errors.concat())
}

/// The code that fills the holes of `name`, without blanks, and with `_` for each variable.
fn code_of_holes(name: &Template, source: &str) -> String {
    let code = name.holes(name.whole()).map(|(_, hole)| match hole.kind {
        HoleKind::Assigned(span) => &source[span],
        _ => &hole.label,
    });
    let mut plain = String::new();
    for code in code {
        let is_of_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|c| !is_of_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            let (token, after) = (&rest[..length], rest[length..].trim_start());
            let is_variable = is_of_word(first)
                && !first.is_numeric()
                && !after.starts_with('(')
                && !plain.ends_with(['.', '\'', '"']);
            plain.push_str(if is_variable { "_" } else { token });
            rest = after;
        }
        plain.push(';');
    }
    plain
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
fn distance(a: &Version, b: &Version) -> usize {
    let [a, b] = [a, b].map(|it| it.shape.0.split([':', ',', '=']).collect::<FxHashSet<_>>());
    a.symmetric_difference(&b).filter(|word| !word.is_empty()).count()
}

fn components(old: &Version, new: &Version) -> Vec<&'static str> {
    // A value may move from the string into a variable.
    if old.unknown.is_none() && old.values == new.values {
        return Vec::new();
    }
    let sorted = |labels: &[String]| labels.iter().cloned().collect::<BTreeSet<_>>();
    let (a, b) = (&old.shape.1, &new.shape.1);
    let is_same_shape = old.shape.0 == new.shape.0;
    let unknown = old.unknown.as_ref().zip(new.unknown.as_ref()).filter(|_| is_same_shape);
    // Variables may be renamed, but the same ones in other places print other values.
    let is_swapped =
        unknown.is_some_and(|(old, new)| old.0 != new.0 && sorted(&old.0) == sorted(&new.0));
    let is_half_known = old.unknown.is_some() != new.unknown.is_some();
    let differences = [
        ("language", a.language() != b.language()),
        ("base", a.base() != b.base()),
        ("facets", a.facets() != b.facets()),
        ("method", a.method() != b.method()),
        ("parameters", a.parameters() != b.parameters() || is_swapped),
        ("punctuation", a == b && !is_same_shape),
        ("values", is_same_shape && !is_half_known && old.values != new.values),
        (
            "expression",
            (is_same_shape && is_half_known)
                || (!is_swapped && unknown.is_some_and(|(old, new)| old.1 != new.1)),
        ),
    ];
    differences.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}
