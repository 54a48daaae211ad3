//! Runs all rules over one file of a package.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, Run};
use crate::finding::Finding;
use crate::package::Package;
use crate::rules::{CHECKS, RULES, analysis_limit, no_name_found, unused_suppression};
use crate::settings::Settings;

impl Package<'_> {
    /// The findings in the file with this index, in the order of the source.
    pub fn check(&self, file: usize, settings: &Settings) -> Vec<Finding> {
        let (document, suppressions) = (&self.files[file].document, self.suppressions(file));
        // A rule that is off still runs where a comment names it, to tell if the comment is used.
        let checks = CHECKS.iter().filter(|check| {
            settings.severity(check.rule).is_some() || suppressions.mention(check.rule)
        });
        let checks: Vec<_> = checks.collect();
        let run = Run::new(self, settings, CHECKS);
        let mut findings: Vec<Finding> = analysis_limit::of_file(document)
            .into_iter()
            .chain(no_name_found::of_file(document))
            .collect();
        // A mistake that is written once and printed in many names gives one finding.
        let mut positions: FxHashMap<(&str, Span), usize> = FxHashMap::default();
        for (index, name) in self.files[file].names().iter().enumerate() {
            let mut context = Context::new(&run, (file, index));
            // Other rules would give false alarms on a name that a limit has cut short.
            let is_cut_short = analysis_limit::cuts_short(name);
            for check in &checks {
                if !is_cut_short || check.rule.name == analysis_limit::RULE.name {
                    context.run(check);
                }
            }
            for finding in context.findings {
                let key = (finding.rule.name, finding.span);
                match *positions.entry(key).or_insert(findings.len()) {
                    same if same < findings.len() => findings[same].merge(finding),
                    _ => findings.push(finding),
                }
            }
        }
        let mut used = FxHashSet::default();
        findings.retain(|finding| {
            suppressions.matching(finding).inspect(|&span| _ = used.insert(span)).count() == 0
        });
        findings.extend(unused_suppression::of_file(suppressions, &used, RULES));
        findings.retain_mut(|finding| {
            let severity = settings.severity(finding.rule);
            severity.map(|severity| finding.severity = finding.severity.min(severity)).is_some()
        });
        findings.sort_by_key(|finding| (finding.span, finding.rule.name));
        findings
    }
}
