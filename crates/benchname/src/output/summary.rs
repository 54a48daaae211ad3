//! The totals of a check.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use benchname_lint::Severity;
use benchname_results::visible;
use benchname_workspace::commands::{Diagnostic, Fixing, Report};

use super::{FindingsFormat, count, json_line};

pub struct CheckSummary<'s> {
    pub reports: &'s [Report],
    /// How many files could not be read or fixed.
    pub errors: usize,
    pub fixing: Fixing,
    /// Whether the fixes were only shown.
    pub is_patch: bool,
    pub is_staged: bool,
    pub since: Option<&'s str>,
}

fn has_safe_fix(diagnostic: &Diagnostic) -> bool {
    diagnostic.fixes.iter().any(|fix| fix.safe)
}

impl CheckSummary<'_> {
    fn total(&self, of: fn(&Report) -> usize) -> usize {
        self.reports.iter().map(of).sum()
    }

    fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.reports.iter().flat_map(|report| &report.diagnostics)
    }

    /// What was checked, and what was found.
    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.reports.is_empty() {
            return write!(f, "No file was checked.");
        }
        let found = [Severity::Error, Severity::Warning, Severity::Hint].map(|severity| {
            let findings =
                self.diagnostics().filter(|diagnostic| diagnostic.finding.severity == severity);
            (findings.count(), severity.as_str())
        });
        let found: Vec<_> = found
            .iter()
            .filter(|(total, _)| *total > 0)
            .map(|&(total, level)| count(total, level))
            .collect();
        let names = self.total(|report| report.names);
        let files = count(self.reports.len(), "file");
        write!(f, "Checked {} in {files}: ", count(names, "name"))?;
        if found.is_empty() && names == 0 {
            write!(f, "no benchmark name was found")?;
        } else if found.is_empty() && self.errors > 0 {
            write!(f, "the check is incomplete")?;
        } else {
            write!(
                f,
                "{}",
                if found.is_empty() { "no problems".into() } else { found.join(", ") }
            )?;
            match (self.since, self.total(|report| report.fixed)) {
                (Some(revision), _) => write!(f, " since {}", visible(revision))?,
                (None, 0) => {}
                (None, _) if self.is_patch => write!(f, " after the patch")?,
                (None, _) => write!(f, " left")?,
            }
        }
        match self.total(|report| report.hints) {
            0 => write!(f, "."),
            hints => write!(f, " ({} not shown).", count(hints, "hint")),
        }
    }

    /// How to fix what is left.
    fn write_advice(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let safe = self.diagnostics().filter(|diagnostic| has_safe_fix(diagnostic)).count();
        let unsafe_only =
            self.diagnostics().filter(|diagnostic| !diagnostic.fixes.is_empty()).count() - safe;
        // The reader of a hook's output did not type the command, and --fix does not go with it.
        let fix = match self.since.map(visible) {
            _ if !self.is_staged => "--fix".to_owned(),
            Some(revision) => format!("benchname check --since {revision} --fix"),
            None => "benchname check --fix".to_owned(),
        };
        match (safe, unsafe_only) {
            (0, 0) => {}
            (_, 0) => write!(f, "\n{safe} can be fixed with {fix}.")?,
            (0, _) => write!(f, "\n{unsafe_only} can be fixed with {fix} --unsafe-fixes.")?,
            _ => write!(
                f,
                "\n{safe} can be fixed with {fix}, and {unsafe_only} more with --unsafe-fixes."
            )?,
        }
        if self.is_staged && self.diagnostics().next().is_some() {
            write!(f, "\nThe staged text was checked: after a fix, `git add` the file again.")?;
        }
        Ok(())
    }
}

impl fmt::Display for CheckSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_totals(f)?;
        if self.errors > 0 {
            write!(f, "\nCould not read or fix {}.", count(self.errors, "file"))?;
        }
        if self.fixing.applies {
            let verb = if self.is_patch { "Would make" } else { "Made" };
            write!(f, "\n{}", fixes(verb, self.reports))?;
        }
        self.write_advice(f)
    }
}

/// "Made 3 fixes in 2 files."
pub fn fixes(verb: &str, reports: &[Report]) -> String {
    let fixes = count(reports.iter().map(|report| report.fixed).sum(), "fix");
    let files = count(reports.iter().filter(|report| report.fixed > 0).count(), "file");
    format!("{verb} {fixes} in {files}.")
}

/// How many findings each rule has, the most first.
pub fn statistics(
    out: &mut dyn Write,
    reports: &[Report],
    format: FindingsFormat,
) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct RuleCount {
        rule: &'static str,
        severity: Severity,
        count: usize,
        fixable: usize,
    }
    let mut rows = BTreeMap::new();
    for diagnostic in reports.iter().flat_map(|report| &report.diagnostics) {
        let (rule, severity) = (diagnostic.finding.rule.name, diagnostic.finding.severity);
        let row = rows.entry((rule, severity)).or_insert(RuleCount {
            rule,
            severity,
            count: 0,
            fixable: 0,
        });
        row.count += 1;
        row.fixable += usize::from(has_safe_fix(diagnostic));
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.count));
    rows.iter().try_for_each(|row| match format {
        FindingsFormat::Json => json_line(out, row),
        _ if row.fixable == 0 => {
            writeln!(out, "{:6}  {:7}  {}", row.count, row.severity.as_str(), row.rule)
        }
        _ => writeln!(
            out,
            "{:6}  {:7}  {} ({} fixable)",
            row.count,
            row.severity.as_str(),
            row.rule,
            row.fixable
        ),
    })
}
