//! The totals of a check.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use benchname_lint::Severity;
use benchname_workspace::{Diagnostic, Fixing, Report};

use super::{Format, count, json_line};

pub struct Summary<'s> {
    pub reports: &'s [Report],
    /// How many files could not be read or fixed.
    pub troubles: usize,
    pub fixing: Fixing,
    /// Whether the fixes were only shown.
    pub is_patch: bool,
    pub since: Option<&'s str>,
}

fn has_safe_fix(diagnostic: &Diagnostic) -> bool {
    diagnostic.fixes.iter().any(|fix| fix.safe)
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = |of: fn(&Report) -> usize| self.reports.iter().map(of).sum::<usize>();
        let diagnostics = || self.reports.iter().flat_map(|report| &report.diagnostics);
        let found = [Severity::Error, Severity::Warning, Severity::Hint].map(|severity| {
            (diagnostics().filter(|it| it.finding.severity == severity).count(), severity.as_str())
        });
        let found: Vec<_> =
            found.iter().filter(|it| it.0 > 0).map(|it| count(it.0, it.1)).collect();
        let found = if found.is_empty() { "no problems".to_owned() } else { found.join(", ") };
        let (names, files) =
            (count(total(|it| it.names), "name"), count(self.reports.len(), "file"));
        write!(f, "Checked {names} in {files}: {found}")?;
        let fixed = total(|it| it.fixed);
        match self.since {
            Some(revision) => write!(f, " since {revision}")?,
            None if fixed > 0 && self.is_patch => write!(f, " after the patch")?,
            None if fixed > 0 => write!(f, " left")?,
            None => {}
        }
        match total(|it| it.hints) {
            0 => write!(f, ".")?,
            hints => write!(f, " ({} not shown).", count(hints, "hint"))?,
        }

        if self.troubles > 0 {
            write!(f, "\nCould not read or fix {}.", count(self.troubles, "file"))?;
        }
        if self.fixing.applies {
            let verb = if self.is_patch { "Would make" } else { "Made" };
            let files = count(total(|it| usize::from(it.fixed > 0)), "file");
            write!(f, "\n{verb} {} in {files}.", count(fixed, "fix"))?;
        }
        let safe = diagnostics().filter(|it| has_safe_fix(it)).count();
        let guessed = diagnostics().filter(|it| !it.fixes.is_empty()).count() - safe;
        match (safe, guessed) {
            (0, 0) => Ok(()),
            (_, 0) => write!(f, "\n{safe} can be fixed with --fix."),
            (0, _) => write!(f, "\n{guessed} can be fixed with --fix --unsafe-fixes."),
            _ => write!(
                f,
                "\n{safe} can be fixed with --fix, and {guessed} more with --unsafe-fixes."
            ),
        }
    }
}

/// How many findings each rule has, the most first.
pub fn statistics(out: &mut dyn Write, reports: &[Report], format: Format) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Row {
        rule: &'static str,
        severity: Severity,
        count: usize,
        fixable: usize,
    }
    let mut rows = BTreeMap::new();
    for diagnostic in reports.iter().flat_map(|report| &report.diagnostics) {
        let (rule, severity) = (diagnostic.finding.rule.name, diagnostic.finding.severity);
        let row =
            rows.entry((rule, severity)).or_insert(Row { rule, severity, count: 0, fixable: 0 });
        row.count += 1;
        row.fixable += usize::from(has_safe_fix(diagnostic));
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.count));
    rows.iter().try_for_each(|row| match format {
        Format::Json => json_line(out, row),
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
