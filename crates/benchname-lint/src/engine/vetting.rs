//! Decides which fixes are offered: those that end at a true name, and not just at a quiet one.
//!
//! The file is checked as it would be after each fix. Rules only propose.

use benchname_source::{Document, Plan};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fix::{Fix, plans};
use crate::model::{File, Finding, Group, ProposedFix, Settings, Severity};
use crate::package::Package;

/// How many more fixes may be needed after the first.
const MOST_FURTHER_FIXES: usize = 3;

/// Where a fix leads, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Clean,
    /// It uncovers another mistake, and the first fixes from there end at a clean name.
    CleanLater,
    /// It mends a broken name, which also has an older mistake that no fix mends.
    Reported,
}

/// A proposed fix that could be turned into edits.
struct Candidate<'f> {
    /// The index of its finding.
    owner: usize,
    finding: &'f Finding,
    proposed: &'f ProposedFix,
    plan: Plan,
}

/// One version of a file in its package, with its errors and warnings by their names.
struct Checked<'c, 'p> {
    package: &'c Package<'p>,
    file: usize,
    settings: &'c Settings,
    findings: FxHashMap<usize, Vec<Finding>>,
}

impl Package<'_> {
    /// The fixes to offer for each of `findings`, which are findings in `file`.
    pub fn fixes(&self, file: usize, settings: &Settings, findings: &[Finding]) -> Vec<Vec<Fix>> {
        let mut fixes = vec![Vec::new(); findings.len()];
        if findings.iter().all(|finding| finding.fixes.is_empty()) {
            return fixes;
        }
        let settings = settings.without_selection();
        for fix in Checked::new(self, file, &settings).vetted(findings, MOST_FURTHER_FIXES) {
            fixes[fix.owner].push(Fix::new(fix.proposed, fix.plan));
        }
        fixes
    }

    /// Applies the first fix of each finding, but only one to a name. Returns the new document and
    /// the number of fixes, or `None` if there is nothing to do. A fix can uncover another mistake,
    /// so callers check and fix again until they get `None`.
    pub fn fix(
        &self,
        file: usize,
        settings: &Settings,
        findings: &[Finding],
        allow_unsafe: bool,
    ) -> Option<(Document, usize)> {
        let mut findings = findings.to_vec();
        findings.retain(|finding| finding.fixes.iter().any(|fix| allow_unsafe || fix.safe));
        findings.first()?;
        let settings = settings.without_selection();
        Checked::new(self, file, &settings).fixed(&findings, allow_unsafe, MOST_FURTHER_FIXES)
    }
}

impl<'c, 'p> Checked<'c, 'p> {
    fn new(package: &'c Package<'p>, file: usize, settings: &'c Settings) -> Self {
        let mut findings: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for finding in package.check(file, settings) {
            if let Some(name) = finding.name
                && finding.severity > Severity::Hint
            {
                findings.entry(name).or_default().push(finding);
            }
        }
        Self { package, file, settings, findings }
    }

    /// Checks `document` in the place of this version, and passes the result to `then`.
    fn with_document<T>(&self, document: Document, then: impl FnOnce(&Checked) -> T) -> T {
        let edited = File { document, path: self.package.file(self.file).path.clone() };
        let package = self.package.with_file(self.file, &edited);
        then(&Checked::new(&package, self.file, self.settings))
    }

    fn document(&self) -> &'p Document {
        &self.package.file(self.file).document
    }

    fn findings_on(&self, name: usize) -> &[Finding] {
        self.findings.get(&name).map_or(&[], Vec::as_slice)
    }

    fn fixed(
        &self,
        findings: &[Finding],
        allow_unsafe: bool,
        further: usize,
    ) -> Option<(Document, usize)> {
        let mut usable = self.vetted(findings, further);
        usable.retain(|fix| allow_unsafe || (fix.proposed.safe && fix.plan.is_safe));
        usable.dedup_by_key(|fix| fix.owner);
        let plans: Vec<_> = usable.iter().map(|fix| &fix.plan).collect();
        let (edited, made) = self.document().verify(&plans).into_iter().next()?;
        Some((edited, made.len()))
    }

    /// For each of `findings`, the proposed fixes that do what they say and have the best ending.
    fn vetted<'f>(&self, findings: &'f [Finding], further: usize) -> Vec<Candidate<'f>> {
        let (mut owners, mut proposed) = (Vec::new(), Vec::new());
        for (owner, finding) in findings.iter().enumerate() {
            owners.extend(finding.fixes.iter().map(|_| owner));
            proposed.extend(&finding.fixes);
        }
        let mut candidates = Vec::new();
        for (at, plan) in plans(self.document(), &proposed) {
            let (owner, proposed) = (owners[at], proposed[at]);
            candidates.push(Candidate { owner, finding: &findings[owner], proposed, plan });
        }
        let mut endings = vec![None; candidates.len()];
        let plans: Vec<_> = candidates.iter().map(|fix| &fix.plan).collect();
        for (document, batch) in self.document().verify(&plans) {
            let fixes: Vec<_> = batch.iter().map(|&index| &candidates[index]).collect();
            let found = self.with_document(document, |after| self.endings(&fixes, after, further));
            for (index, ending) in batch.into_iter().zip(found) {
                endings[index] = ending;
            }
        }
        let mut best = vec![Ending::Reported; findings.len()];
        for (fix, ending) in candidates.iter().zip(&endings) {
            best[fix.owner] = best[fix.owner].min(ending.unwrap_or(Ending::Reported));
        }
        let mut endings = endings.into_iter();
        candidates.retain(|fix| endings.next() == Some(Some(best[fix.owner])));
        candidates
    }

    /// Where each of `fixes` leads. `after` is this version with all of them. `None` rejects one.
    fn endings(
        &self,
        fixes: &[&Candidate],
        after: &Checked,
        further: usize,
    ) -> Vec<Option<Ending>> {
        // For each name: the rules of its other findings, which are not the fix's business.
        let mut known: FxHashMap<usize, Vec<&str>> = FxHashMap::default();
        for fix in fixes {
            for name in fix.names() {
                known.insert(name, self.others(fix, name).map(|other| other.rule.name).collect());
            }
        }
        let unsettled: FxHashSet<_> = after.new_findings(&known).iter().map(|f| f.name).collect();
        let left = after.left_after_fixes(self, &known, further);
        let (file, mut endings) = (self.package.file(self.file), Vec::new());
        for fix in fixes {
            let left: Vec<_> = fix.names().filter_map(|name| left.get(&name).copied()).collect();
            // A mistake is older than the fix if the name was too broken to be judged, and either
            // has only one reading or has the words at fault as before.
            let was_broken = fix.names().all(|name| !file.is_well_formed(&file.names()[name]));
            let is_older = was_broken && (fix.proposed.safe || !left.contains(&false));
            endings.push(if fix.names().any(|name| self.is_hidden_by(fix, name, after)) {
                None
            } else if !fix.names().any(|name| unsettled.contains(&Some(name))) {
                Some(Ending::Clean)
            } else if left.is_empty() {
                Some(Ending::CleanLater)
            } else {
                is_older.then_some(Ending::Reported)
            });
        }
        endings
    }

    /// The findings on `name` other than the one that `fix` is for.
    fn others(&self, fix: &Candidate, name: usize) -> impl Iterator<Item = &Finding> {
        let fixed = (fix.finding.rule.name, fix.finding.span);
        self.findings_on(name).iter().filter(move |other| (other.rule.name, other.span) != fixed)
    }

    /// The findings on the names in `known` that are not among those which are listed there.
    fn new_findings(&self, known: &FxHashMap<usize, Vec<&str>>) -> Vec<Finding> {
        let mut new = Vec::new();
        for (&name, rules) in known {
            let mut rules = rules.clone();
            for finding in self.findings_on(name) {
                match rules.iter().position(|rule| *rule == finding.rule.name) {
                    Some(same) => _ = rules.swap_remove(same),
                    None => new.push(finding.clone()),
                }
            }
        }
        new.sort_by_key(|finding| (finding.span, finding.rule.name));
        new
    }

    /// The names that still have a new finding after the first fix is taken up to `further` times.
    /// Each comes with whether `original` has the words at fault in the same roles.
    fn left_after_fixes(
        &self,
        original: &Checked,
        known: &FxHashMap<usize, Vec<&str>>,
        further: usize,
    ) -> FxHashMap<usize, bool> {
        let new = self.new_findings(known);
        if !new.is_empty()
            && let Some(further) = further.checked_sub(1)
            && let Some((document, _)) = self.fixed(&new, true, further)
        {
            return self
                .with_document(document, |next| next.left_after_fixes(original, known, further));
        }
        let mut left = FxHashMap::default();
        for finding in new {
            let id = (self.file, finding.name.unwrap_or_default());
            let (old, name) = (original.package.name(id), self.package.name(id));
            *left.entry(id.1).or_insert(true) &= name.parsed.parts().iter().all(|part| {
                let word = &name.parsed.text()[part.span];
                !name.locate(part.span).overlaps(finding.span)
                    || old.parsed.words(part.role).any(|(other, _)| other == word)
            });
        }
        left
    }

    /// True if the rules see less of `name` after `fix`: a value became unknown, a false part is no
    /// longer reported though it was not edited, or a copy of a benchmark now has another name.
    fn is_hidden_by(&self, fix: &Candidate, name: usize, after: &Checked) -> bool {
        let id = (self.file, name);
        let is_known = |package: &Package| package.name(id).expansions.iter().all(|e| e.is_known());
        let was_checked = self.package.file(id.0).is_well_formed(self.package.name(id));
        let loses_finding = self.others(fix, name).any(|old| {
            old.rule.group == Group::Truth
                && !after.findings_on(name).iter().any(|new| new.rule.name == old.rule.name)
                && !fix.plan.edits.iter().any(|edit| edit.span.adjoins(old.span))
        });
        let is_disguised = fix.finding.rule.group == Group::Truth
            && self.package.copy_of(id).is_some_and(|original| {
                after.package.copy_of(id).is_none() && after.package.has_same_code(id, original)
            });
        loses_finding
            || is_disguised
            || (was_checked && is_known(self.package) && !is_known(after.package))
    }
}

impl Candidate<'_> {
    fn names(&self) -> impl Iterator<Item = usize> {
        self.proposed.changes.iter().map(|&(name, _)| name)
    }
}
