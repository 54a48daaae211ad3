//! The findings that a revision already had, matched to those of today even if they have moved.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use benchname_grammar::Role;
use benchname_lint::{File, Finding};
use benchname_source::LineIndex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::history::History;
use crate::files::guard;
use crate::packages::{Job, Workspace};

/// The findings that are not new. It has one map from today's files to their old findings for each
/// revision; a merge has several.
pub struct Baseline(Vec<FxHashMap<PathBuf, Vec<Fingerprint>>>);

/// The parts of a finding that stay the same when its line, its file or its package moves.
#[derive(Clone, Copy)]
struct Fingerprint {
    rule: &'static str,
    /// A hash of the name, without its package and the labels of its holes.
    name: u64,
    /// A hash of the line of source, without white space.
    line: u64,
}

/// The findings of one file.
struct FileFindings {
    path: PathBuf,
    package: Option<PathBuf>,
    fingerprints: Vec<Fingerprint>,
}

impl Baseline {
    /// Works out which findings of `jobs` each of `histories` had.
    pub(crate) fn new<'h>(
        present: &Workspace,
        histories: impl Iterator<Item = &'h History>,
        jobs: &[Job],
    ) -> Self {
        // Whole packages are checked, to tell a finding that moved from one that was copied.
        let whole = jobs.iter().map(|job| match present.is_member(&job.targets[0]) {
            true => Job { targets: present.files_of(job), is_complete: true, ..job.clone() },
            false => job.clone(),
        });
        let new = check(present, &whole.collect::<Vec<_>>());
        if new.is_empty() {
            return Self(Vec::new());
        }
        let inherited_from =
            |it: &History| inherited(present, &check(&it.past, &it.past_jobs), &new);
        Self(histories.map(inherited_from).collect())
    }

    /// Those of `findings` that no revision had.
    pub(crate) fn only_new(&self, file: &File, findings: Vec<Finding>) -> Vec<Finding> {
        let new = fingerprints(file, &findings);
        let olds = self.0.iter().filter_map(|by_file| by_file.get(&file.path));
        let matchings: Vec<_> = olds.map(|old| match_up(old, &new)).collect();
        let is_new = |index: usize| matchings.iter().all(|matches| matches[index].is_none());
        findings.into_iter().enumerate().filter(|it| is_new(it.0)).map(|it| it.1).collect()
    }
}

/// For each file of `new`: those of its findings that have a match in `old`.
fn inherited(
    present: &Workspace,
    old: &[FileFindings],
    new: &[FileFindings],
) -> FxHashMap<PathBuf, Vec<Fingerprint>> {
    type FileFingerprint<'f> = (&'f FileFindings, Fingerprint);
    /// The group in which a finding looks for its match. `None` leaves it out of this round.
    type Grouping<'g> = &'g dyn Fn(&FileFindings, usize) -> Option<PathBuf>;
    const OLD: usize = 0;
    const NEW: usize = 1;
    // A match is looked for in the same file, then in the same package, then in deleted files.
    let rounds: [Grouping; 3] =
        [&|file, _| Some(file.path.clone()), &|file, _| file.package.clone(), &|file, side| {
            (side == NEW || !present.store.has(&file.path)).then(PathBuf::new)
        }];

    let mut unmatched = [old, new].map(|files| -> Vec<FileFingerprint> {
        files.iter().flat_map(|file| file.fingerprints.iter().map(move |&it| (file, it))).collect()
    });
    let mut inherited: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for group_of in rounds {
        let mut groups: BTreeMap<_, [Vec<FileFingerprint>; 2]> = BTreeMap::new();
        for side in [OLD, NEW] {
            let findings = std::mem::take(&mut unmatched[side]);
            for run in findings.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
                groups.entry(group_of(run[0].0, side)).or_default()[side].extend(run);
            }
        }
        for (group, [old, new]) in groups {
            let bare =
                |findings: &[FileFingerprint]| findings.iter().map(|it| it.1).collect::<Vec<_>>();
            let candidates = if group.is_some() { bare(&old) } else { Vec::new() };
            let mut old: Vec<_> = old.into_iter().map(Some).collect();
            for (finding, found) in new.iter().zip(match_up(&candidates, &bare(&new))) {
                match found {
                    Some(index) => {
                        old[index] = None;
                        inherited.entry(finding.0.path.clone()).or_default().push(finding.1);
                    }
                    None => unmatched[NEW].push(*finding),
                }
            }
            unmatched[OLD].extend(old.into_iter().flatten());
        }
    }
    inherited
}

/// The targets of `jobs` that have findings.
fn check(workspace: &Workspace, jobs: &[Job]) -> Vec<FileFindings> {
    let of_job = |job: &Job| {
        let loaded = workspace.load(job);
        let package = loaded.package();
        let of_file = |path: &Path| {
            let index = loaded.position(path)?;
            let findings = guard(path, || package.check(index, loaded.settings(index))).ok()?;
            (!findings.is_empty()).then(|| FileFindings {
                path: path.to_owned(),
                package: job.package.clone(),
                fingerprints: fingerprints(&loaded.files[index], &findings),
            })
        };
        job.targets.iter().filter_map(|path| of_file(path)).collect::<Vec<_>>()
    };
    jobs.par_iter().flat_map_iter(of_job).collect()
}

fn fingerprints(file: &File, findings: &[Finding]) -> Vec<Fingerprint> {
    let text = file.document.text();
    let lines = LineIndex::new(text);
    // One line may hold thousands of findings, so each line is hashed once.
    let mut line_hashes = FxHashMap::default();
    let fingerprint = |finding: &Finding| {
        let name = finding.name.map(|index| {
            let name = &file.document.facts().names[index];
            let package = name.parsed.word(Role::Base).filter(|it| name.is_package(it.1));
            &name.parsed.text()[package.map_or(0, |it| it.1.end)..]
        });
        let line = *line_hashes.entry(lines.line(finding.span.start)).or_insert_with_key(|&line| {
            hash(&text[lines.span(line)].split_whitespace().collect::<String>())
        });
        Fingerprint { rule: finding.rule.name, name: hash(name.unwrap_or(&finding.message)), line }
    };
    findings.iter().map(fingerprint).collect()
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// For each of `new`, the index of its match in `old`. A match has the same rule, and in order of
/// priority: the same name and line, the same name, or the same line.
fn match_up(old: &[Fingerprint], new: &[Fingerprint]) -> Vec<Option<usize>> {
    let (mut matches, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for (by_name, by_line) in [(true, true), (true, false), (false, true)] {
        let key =
            |it: &Fingerprint| (it.rule, by_name.then_some(it.name), by_line.then_some(it.line));
        let mut free: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, fingerprint) in old.iter().enumerate().rev().filter(|it| !is_taken[it.0]) {
            free.entry(key(fingerprint)).or_default().push(index);
        }
        for (found, fingerprint) in matches.iter_mut().zip(new).filter(|it| it.0.is_none()) {
            *found = free.get_mut(&key(fingerprint)).and_then(Vec::pop);
            found.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    matches
}
