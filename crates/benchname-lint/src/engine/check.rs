//! Runs all rules over one file of a package.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Finding, Settings};
use crate::package::Package;
use crate::resolver::Resolver;
use crate::rules::coverage::{analysis_limit, no_name_found, unused_suppression};
use crate::rules::{CHECKS, Context, RULES};

impl Package<'_> {
    /// The findings in the file with this index, in the order of the source.
    pub fn check(&self, file: usize, settings: &Settings) -> Vec<Finding> {
        let (document, suppressions) = (&self.file(file).document, self.suppressions(file));
        let mut findings = Vec::from_iter(analysis_limit::of_file(document));
        findings.extend(no_name_found::of_file(document));
        findings.extend(self.check_names(file, settings));

        let mut used = FxHashSet::default();
        findings.retain(|finding| {
            let comments = suppressions.matching(finding.rule.name, finding.span, finding.name);
            used.extend(&comments);
            comments.is_empty()
        });
        findings.extend(unused_suppression::of_file(&suppressions, &used, RULES));
        findings.retain_mut(|finding| {
            let Some(severity) = settings.severity(finding.rule) else { return false };
            finding.severity = finding.severity.min(severity);
            true
        });
        findings.sort_by_key(|finding| (finding.span, finding.rule.name));
        findings
    }

    fn check_names(&self, file: usize, settings: &Settings) -> Vec<Finding> {
        // A rule that is off still runs where a comment names it, to tell if the comment is used.
        let suppressions = self.suppressions(file);
        let mut checks: Vec<_> = CHECKS.iter().collect();
        checks.retain(|c| settings.severity(c.rule).is_some() || suppressions.mention(c.rule));
        // Other rules would give false alarms on a name that a limit has cut short.
        let limit =
            checks.iter().find(|check| check.rule.name == analysis_limit::RULE.name).copied();

        let resolver = Resolver::new(self, settings);
        let mut findings: Vec<Finding> = Vec::new();
        // A mistake that is written once and printed in many names gives one finding.
        let mut positions: FxHashMap<(&str, Span), usize> = FxHashMap::default();
        for (id, name) in self.names_in(file) {
            let checks = if analysis_limit::cuts_short(name) { limit.as_slice() } else { &checks };
            for finding in Context::run(&resolver, id, checks) {
                let at =
                    *positions.entry((finding.rule.name, finding.span)).or_insert(findings.len());
                match findings.get_mut(at) {
                    Some(same) => same.merge(finding),
                    None => findings.push(finding),
                }
            }
        }
        findings
    }
}
