//! Checks and fixes the files of a job, and keeps only what output needs.

use std::path::PathBuf;
use std::sync::Arc;

use benchname_lint::{File, Finding, Fix, Package, Related, Settings};

use crate::files::{FileError, Replacement, guard};
use crate::git::Baseline;
use crate::packages::{Job, LoadedPackage};

/// What is done about findings that have a fix.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fixing {
    /// Whether to make the fixes.
    pub applies: bool,
    /// Whether the unsafe ones are among them.
    pub allows_unsafe: bool,
    /// Whether the results replace the files on disk.
    pub writes: bool,
}

/// The outcome for one file.
pub struct Report {
    /// The file.
    pub path: PathBuf,
    /// Its text, after any fixes. Empty if there is nothing to show of it.
    pub text: Arc<str>,
    /// Its text before the fixes, if there were any.
    pub original: Option<Arc<str>>,
    /// How many fixes were made.
    pub fixed: usize,
    /// How many names it has.
    pub names: usize,
    /// How many hints are not among the diagnostics.
    pub hints: usize,
    /// What is still wrong.
    pub diagnostics: Vec<Diagnostic>,
}

/// A finding with its verified fixes.
pub struct Diagnostic {
    /// The finding, without its proposed fixes.
    pub finding: Finding,
    /// The text of the file of each related place.
    pub related_texts: Vec<Arc<str>>,
    /// The fixes, the likeliest first.
    pub fixes: Vec<Fix>,
}

impl LoadedPackage {
    /// Reports on those targets of `job` that could be read, less what `baseline` knows.
    pub fn report(
        &self,
        job: &Job,
        fixing: Fixing,
        baseline: Option<&Baseline>,
    ) -> (Vec<Report>, Vec<FileError>) {
        let mut errors = Vec::new();
        let targets: Vec<_> = job.targets.iter().filter_map(|it| self.position(it)).collect();
        let wanted = |file: &File, findings| match baseline {
            Some(baseline) => baseline.only_new(file, findings),
            None => findings,
        };

        let mut fixed = fixing.applies.then(|| self.fixed(&targets, fixing.allows_unsafe, &wanted));
        if let Some((files, counts)) = fixed.as_mut().filter(|_| fixing.writes) {
            for (&target, count) in targets.iter().zip(counts).filter(|it| *it.1 > 0) {
                let old = &self.files[target];
                let new = files[target].document.text();
                let replacement = Replacement { path: &old.path, old: old.document.text(), new };
                if let Err(error) = replacement.write() {
                    errors.push(FileError::new(&old.path, format!("not fixed: {error}")));
                    (files[target], *count) = (old.clone(), 0);
                }
            }
        }

        let files = fixed.as_ref().map_or(&self.files, |it| &it.0);
        let package = Package::new(files, &self.folder);
        let mut reports = Vec::new();
        for (at, &target) in targets.iter().enumerate() {
            let (file, settings) = (&files[target], self.settings(target));
            let count = fixed.as_ref().map_or(0, |it| it.1[at]);
            let outcome = guard(&file.path, || {
                let findings = wanted(file, package.check(target, settings)).into_iter();
                let (shown, hints): (Vec<_>, Vec<_>) =
                    findings.partition(|it| settings.acts_on(it.severity));
                let is_shown = count > 0 || !shown.is_empty();
                Report {
                    path: file.path.clone(),
                    text: if is_shown { file.document.shared_text() } else { Arc::default() },
                    original: (count > 0).then(|| self.files[target].document.shared_text()),
                    fixed: count,
                    names: file.document.facts().distinct().count(),
                    hints: hints.len(),
                    diagnostics: diagnostics(&package, target, settings, shown),
                }
            });
            outcome.map_or_else(|it| errors.push(it), |it| reports.push(it));
        }
        (reports, errors)
    }
}

fn diagnostics(
    package: &Package,
    file: usize,
    settings: &Settings,
    findings: Vec<Finding>,
) -> Vec<Diagnostic> {
    let offered = package.fixes(file, settings, &findings);
    let text_of = |related: &Related| package.files[related.file].document.shared_text();
    let diagnostics = findings.into_iter().zip(offered).map(|(finding, fixes)| Diagnostic {
        fixes,
        related_texts: finding.related.iter().map(text_of).collect(),
        finding: Finding { fixes: Vec::new(), ..finding },
    });
    diagnostics.collect()
}
