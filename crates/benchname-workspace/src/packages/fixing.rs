//! Fixes the files of a package, in passes.

use benchname_lint::{File, Finding, Package};
use benchname_source::{Document, Template};
use rustc_hash::{FxHashMap, FxHashSet};

use super::loading::LoadedPackage;
use crate::files::guard;

/// More passes than any chain of fixes needs. Each pass makes all fixes that go together.
const MOST_PASSES: usize = 32;

/// What the fixes of one pass have changed so far. Each was vetted against the other files as they
/// were before the pass, so one that depends on such a change waits for the next.
#[derive(Default)]
struct Changes {
    files: FxHashSet<usize>,
    /// For each name that a fix wrote: the name that it was before.
    names: FxHashMap<String, String>,
}

impl LoadedPackage {
    /// The files once the `wanted` findings of `targets` are fixed, and how many fixes each target took.
    pub fn fixed(
        &self,
        targets: &[usize],
        allow_unsafe: bool,
        wanted: &dyn Fn(&File, Vec<Finding>) -> Vec<Finding>,
    ) -> (Vec<File>, Vec<usize>) {
        let (mut files, mut counts) = (self.files.clone(), vec![0; targets.len()]);
        for _ in 0..MOST_PASSES {
            let package = Package::new(&files, &self.folder);
            let (mut changes, mut edited) = (Changes::default(), Vec::new());
            for (&target, count) in targets.iter().zip(&mut counts) {
                let (file, settings) = (&files[target], self.settings(target));
                let fix = guard(&file.path, || {
                    let mut findings = wanted(file, package.check(target, settings));
                    findings.retain(|finding| settings.acts_on(finding.severity));
                    let mut related = findings.iter().flat_map(|finding| &finding.related);
                    if related.any(|place| changes.files.contains(&place.file)) {
                        return None;
                    }
                    package.fix(target, settings, &findings, allow_unsafe)
                });
                if let Ok(Some((document, made))) = fix
                    && changes.add(target, &file.document, &document)
                {
                    edited.push((target, document));
                    *count += made;
                }
            }
            drop(package);
            if edited.is_empty() {
                break;
            }
            for (target, document) in edited {
                files[target].document = document;
            }
        }
        (files, counts)
    }
}

impl Changes {
    /// Adds the change of `file`, unless it gives a name that another name has just been changed to.
    fn add(&mut self, file: usize, old: &Document, new: &Document) -> bool {
        let names = old.facts().names.iter().zip(&new.facts().names);
        let mut renamed: Vec<_> =
            names.map(|(old, new)| (first_text(new), first_text(old))).collect();
        renamed.retain(|(new, old)| new != old);
        if renamed.iter().any(|(new, old)| self.names.get(new).is_some_and(|other| other != old)) {
            return false;
        }
        self.names.extend(renamed);
        self.files.insert(file)
    }
}

fn first_text(name: &Template) -> String {
    name.expansions.first().map(|printed| printed.text.clone()).unwrap_or_default()
}
