//! The findings that a revision had already, wherever they have moved since.

use std::path::{Path, PathBuf};

use benchname_grammar::Role;
use benchname_lint::{File, Finding};
use benchname_source::LineIndex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{History, Job, Workspace, guard};

/// For each of today's files, the old findings that it may keep unreported.
pub struct Baseline(FxHashMap<PathBuf, Vec<Mark>>);

/// What is left of a finding when lines, files and packages move.
#[derive(Clone)]
struct Mark {
    rule: &'static str,
    /// The name without its package and without what its holes are called.
    name: String,
    /// The line of source, without blanks.
    line: String,
}

/// The marks of one file.
struct Marked {
    path: PathBuf,
    package: Option<PathBuf>,
    marks: Vec<Mark>,
}

impl Baseline {
    /// Works out which findings of `jobs` the revision had.
    pub fn new(present: &Workspace, history: &History, jobs: &[Job]) -> Self {
        let mut old: FxHashMap<_, _> = marked(&history.past, &history.past_jobs)
            .into_iter()
            .map(|it| (it.path.clone(), it))
            .collect();
        // The findings of a file that is not asked about may still be there, or may have moved.
        let whole = jobs.iter().map(|job| {
            if !present.is_member(&job.targets[0]) {
                return job.clone();
            }
            Job { package: job.package.clone(), targets: present.files_of(job), is_complete: true }
        });
        let mut new = marked(present, &whole.collect::<Vec<_>>());
        let mut kept: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for file in &mut new {
            let own = old.get_mut(&file.path).map(|it| take(&mut it.marks, &mut file.marks));
            kept.insert(file.path.clone(), own.unwrap_or_default());
        }

        // What a file has lost may turn up in its package, or anywhere if the file is gone.
        let mut lost: Vec<_> = old.into_values().filter(|it| !it.marks.is_empty()).collect();
        lost.sort_by(|a, b| a.path.cmp(&b.path));
        let is_gone: Vec<_> = lost.iter().map(|it| !present.store.has(&it.path)).collect();
        for file in new.iter_mut().filter(|it| !it.marks.is_empty()) {
            for (source, &is_gone) in lost.iter_mut().zip(&is_gone) {
                if is_gone || (source.package.is_some() && source.package == file.package) {
                    let moved = take(&mut source.marks, &mut file.marks);
                    kept.entry(file.path.clone()).or_default().extend(moved);
                }
            }
        }
        Self(kept)
    }

    /// Those of `findings` that the revision didn't have.
    pub(crate) fn news(&self, file: &File, findings: Vec<Finding>) -> Vec<Finding> {
        let Some(old) = self.0.get(&file.path) else { return findings };
        let partners = pair(old, &marks(file, &findings));
        findings.into_iter().zip(partners).filter(|it| it.1.is_none()).map(|it| it.0).collect()
    }
}

fn marked(workspace: &Workspace, jobs: &[Job]) -> Vec<Marked> {
    let of_job = |job: &Job| {
        let loaded = workspace.load(job);
        let package = loaded.package();
        let of_file = |path: &Path| {
            let index = loaded.position(path)?;
            let findings = guard(path, || package.check(index, loaded.settings(index))).ok()?;
            let marks = marks(&loaded.files[index], &findings);
            Some(Marked { path: path.to_owned(), package: job.package.clone(), marks })
        };
        job.targets.iter().filter_map(|path| of_file(path)).collect::<Vec<_>>()
    };
    jobs.par_iter().flat_map_iter(of_job).collect()
}

fn marks(file: &File, findings: &[Finding]) -> Vec<Mark> {
    let text = file.document.text();
    let lines = LineIndex::new(text);
    let mark = |finding: &Finding| {
        let name = finding.name.map(|index| {
            let name = &file.document.facts().names[index];
            let package = name.parsed.word(Role::Base).filter(|it| name.is_package(it.1));
            name.parsed.text()[package.map_or(0, |it| it.1.end)..].to_owned()
        });
        let line = text[lines.span(lines.line(finding.span.start))].split_whitespace().collect();
        Mark {
            rule: finding.rule.name,
            name: name.unwrap_or_else(|| finding.message.clone()),
            line,
        }
    };
    findings.iter().map(mark).collect()
}

/// For each of `new`, the index of the one in `old` that it is. The closest likeness goes first.
fn pair(old: &[Mark], new: &[Mark]) -> Vec<Option<usize>> {
    let views: [fn(&Mark) -> [&str; 3]; 3] = [
        |it| [it.rule, &it.name, &it.line],
        |it| [it.rule, &it.name, ""],
        |it| [it.rule, "", &it.line],
    ];
    let (mut partners, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for view in views {
        let mut free: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, mark) in old.iter().enumerate().rev().filter(|it| !is_taken[it.0]) {
            free.entry(view(mark)).or_default().push(index);
        }
        for (partner, mark) in partners.iter_mut().zip(new).filter(|it| it.0.is_none()) {
            *partner = free.get_mut(&view(mark)).and_then(Vec::pop);
            partner.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    partners
}

/// Removes the marks that both have, and gives them as `new` has them.
fn take(old: &mut Vec<Mark>, new: &mut Vec<Mark>) -> Vec<Mark> {
    let partners = pair(old, new);
    let mut taken: Vec<_> = partners.iter().flatten().copied().collect();
    taken.sort_unstable();
    taken.into_iter().rev().for_each(|index| drop(old.swap_remove(index)));
    let mut partners = partners.iter();
    new.extract_if(.., |_| partners.next().is_some_and(Option::is_some)).collect()
}
