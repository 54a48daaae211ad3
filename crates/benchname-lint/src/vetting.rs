//! Decides which fixes are offered: those that make a name true, and not just quiet.
//!
//! The package is checked as it would be after each fix. Rules only propose.

use benchname_grammar::Part;
use benchname_source::{Document, Plan};
use rustc_hash::FxHashMap;

use crate::file::File;
use crate::finding::{Finding, ProposedFix};
use crate::fix::{Fix, plans};
use crate::package::Package;
use crate::rule::{Group, Severity};
use crate::rules::{duplicate_name, missing_native_facet, unmatched_name};
use crate::settings::Settings;

/// What a fix leaves on its names, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Mended,
    /// A rule that had to skip the name now finds a mistake that the fix did not make.
    Uncovers,
}

/// A proposed fix that could be turned into edits.
struct Candidate<'f> {
    /// The index of its finding.
    owner: usize,
    finding: &'f Finding,
    proposed: &'f ProposedFix,
    plan: Plan,
}

/// A package, with the errors and warnings of one file by their names.
struct Checked<'c, 'p> {
    package: &'c Package<'p>,
    file: usize,
    findings: FxHashMap<usize, Vec<Finding>>,
    reports_duplicates: bool,
}

impl Package<'_> {
    /// The fixes to offer for each of `findings`, which are findings in `file`.
    pub fn fixes(&self, file: usize, settings: &Settings, findings: &[Finding]) -> Vec<Vec<Fix>> {
        let mut fixes = vec![Vec::new(); findings.len()];
        for Candidate { owner, proposed, plan, .. } in self.vetted(file, settings, findings) {
            fixes[owner].push(Fix::new(proposed, plan));
        }
        fixes
    }

    /// Applies the first fix of each finding, except those that conflict with an earlier one.
    /// Returns the new document and the number of fixes, or `None` if there is nothing to do. A fix
    /// can uncover another mistake, so callers check and fix again until they get `None`.
    pub fn fix(
        &self,
        file: usize,
        settings: &Settings,
        findings: &[Finding],
        allow_unsafe: bool,
    ) -> Option<(Document, usize)> {
        let is_wanted =
            |finding: &&Finding| allow_unsafe || finding.fixes.iter().any(|fix| fix.safe);
        let findings: Vec<_> = findings.iter().filter(is_wanted).cloned().collect();
        let mut usable = self.vetted(file, settings, &findings);
        usable.retain(|fix| allow_unsafe || (fix.proposed.safe && fix.plan.is_safe));
        usable.dedup_by_key(|fix| fix.owner);
        let plans: Vec<_> = usable.iter().map(|fix| &fix.plan).collect();
        let (edited, made) = self.files[file].document.verify(&plans).into_iter().next()?;
        Some((edited, made.len()))
    }

    /// The proposed fixes that do what they say and pass [`judge`], in their order.
    fn vetted<'f>(
        &self,
        file: usize,
        settings: &Settings,
        findings: &'f [Finding],
    ) -> Vec<Candidate<'f>> {
        let document = &self.files[file].document;
        let (owners, proposed): (Vec<_>, Vec<_>) = findings
            .iter()
            .enumerate()
            .flat_map(|(owner, finding)| finding.fixes.iter().map(move |fix| (owner, fix)))
            .unzip();
        let planned = owners.into_iter().zip(&proposed).zip(plans(document, &proposed));
        let candidates: Vec<_> = planned
            .filter_map(|((owner, proposed), plan)| {
                Some(Candidate { owner, finding: &findings[owner], proposed, plan: plan? })
            })
            .collect();
        if candidates.is_empty() {
            return candidates;
        }
        let settings = settings.without_selection();
        let before = Checked::new(self, file, &settings);
        let mut outcomes = vec![None; candidates.len()];
        let mut files = self.files.to_vec();
        for (document, batch) in
            document.verify(&Vec::from_iter(candidates.iter().map(|fix| &fix.plan)))
        {
            files[file] = File { document, path: self.files[file].path.clone() };
            let package = Package::new(&files, self.surroundings);
            let after = Checked::new(&package, file, &settings);
            for index in batch {
                outcomes[index] = judge(&candidates[index], &before, &after);
            }
        }
        let mut best = vec![Outcome::Uncovers; findings.len()];
        for (fix, outcome) in candidates.iter().zip(&outcomes) {
            best[fix.owner] = best[fix.owner].min(outcome.unwrap_or(Outcome::Uncovers));
        }
        let judged = candidates.into_iter().zip(outcomes);
        judged
            .filter(|(fix, outcome)| *outcome == Some(best[fix.owner]))
            .map(|(fix, _)| fix)
            .collect()
    }
}

impl<'c, 'p> Checked<'c, 'p> {
    fn new(package: &'c Package<'p>, file: usize, settings: &Settings) -> Self {
        let mut findings: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for finding in package.check(file, settings) {
            if let Some(name) = finding.name.filter(|_| finding.severity > Severity::Hint) {
                findings.entry(name).or_default().push(finding);
            }
        }
        let reports_duplicates = settings.severity(&duplicate_name::RULE).is_some();
        Self { package, file, findings, reports_duplicates }
    }

    fn findings_on(&self, names: &[usize]) -> Vec<&Finding> {
        names.iter().filter_map(|name| self.findings.get(name)).flatten().collect()
    }
}

/// `None` if `fix` leaves a new finding on one of its names, or hides one.
fn judge(fix: &Candidate, before: &Checked, after: &Checked) -> Option<Outcome> {
    let mut names: Vec<_> = fix.proposed.changes.iter().map(|&(name, _)| name).collect();
    names.dedup();
    if names.iter().any(|&name| hides_name(before, after, name)) {
        return None;
    }
    let mut left = after.findings_on(&names);
    let is_fixed =
        |old: &Finding| old.rule.name == fix.finding.rule.name && old.span == fix.finding.span;
    for old in before.findings_on(&names).into_iter().filter(|old| !is_fixed(old)) {
        let is_edited = || fix.plan.edits.iter().any(|edit| edit.span.adjoins(old.span));
        match left.iter().position(|new| new.rule.name == old.rule.name) {
            Some(same) => _ = left.remove(same),
            // A mistake can't be mended without an edit of it, or of what it is compared with.
            None if old.rule.group == Group::Package
                && old.rule.explains_collision
                && !is_edited() =>
            {
                return None;
            }
            None => {}
        }
    }
    match left[..] {
        [] => Some(Outcome::Mended),
        _ => left
            .iter()
            .all(|new| is_uncovered(new, fix, before, after))
            .then_some(Outcome::Uncovers),
    }
}

/// True if the mistake behind the `new` finding was there before `fix`, but could not be reported.
fn is_uncovered(new: &Finding, fix: &Candidate, before: &Checked, after: &Checked) -> bool {
    let id = (before.file, new.name.unwrap_or_default());
    let (old, name) = (before.package.name(id), after.package.name(id));
    if before.package.files[id.0].is_well_formed(old) {
        // Names are matched without `native`, so adding it takes no counterpart away.
        return new.rule.name == unmatched_name::RULE.name
            && fix.finding.rule.name == missing_native_facet::RULE.name;
    }
    let is_as_before = |part: &Part| {
        let word = &name.parsed.text()[part.span];
        let has_other_role = |old_part: &Part| {
            old_part.role != part.role && old.parsed.text()[old_part.span] == *word
        };
        // `native` is meant as the facet wherever it is.
        old.parsed.text().contains(word)
            && (word == "native" || !old.parsed.parts().iter().any(has_other_role))
    };
    let mut reported =
        name.parsed.parts().iter().filter(|part| name.locate(part.span).overlaps(new.span));
    let is_about_whole_name = new.span.covers(name.locate(name.whole()));
    // A fix with only one reading gives the name that was meant, whatever else is wrong with that.
    fix.proposed.safe
        || (new.rule.name != duplicate_name::RULE.name
            && (is_about_whole_name || reported.all(is_as_before)))
}

/// True if the rules can see less of a name than before: a value became unknown, or the name now
/// differs from that of a benchmark which has the same code.
fn hides_name(before: &Checked, after: &Checked, index: usize) -> bool {
    let id = (before.file, index);
    let [old, new] = [before.package.name(id), after.package.name(id)]
        .map(|name| name.expansions.iter().all(|printed| printed.is_known()));
    let is_disguised = |original| {
        after.package.copy_of(id).is_none()
            && after.package.describe(id).code.is_same_as(after.package.describe(original).code)
    };
    let is_checked = before.package.files[id.0].is_well_formed(before.package.name(id));
    let original = before.reports_duplicates.then(|| before.package.copy_of(id)).flatten();
    (is_checked && old && !new) || original.is_some_and(is_disguised)
}
