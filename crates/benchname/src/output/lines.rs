//! The formats that take one line a finding.

use std::io::{self, Write};

use anstyle::AnsiColor;
use benchname_lint::Severity;
use benchname_results::visible;

use super::located::Located;
use super::{BOLD, json_line};

pub(super) fn concise(out: &mut dyn Write, at: &Located) -> io::Result<()> {
    let (finding, (line, column)) = (&at.diagnostic.finding, at.start);
    let colour = match finding.severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Hint => AnsiColor::Cyan,
    };
    let (style, severity, rule) =
        (colour.on_default().bold(), finding.severity.as_str(), finding.rule.name);
    let (path, message) = (visible(&at.source.path), visible(&finding.message));
    writeln!(
        out,
        "{BOLD}{path}{BOLD:#}:{line}:{column}: {style}{severity}[{rule}]{style:#}: {message}"
    )
}

pub(super) fn json(out: &mut dyn Write, at: &Located) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Line<'d> {
        path: &'d str,
        line: usize,
        column: usize,
        end_line: usize,
        end_column: usize,
        rule: &'static str,
        severity: Severity,
        message: &'d str,
        fixes: Vec<JsonFix<'d>>,
    }
    #[derive(serde::Serialize)]
    struct JsonFix<'d> {
        title: &'d str,
        safe: bool,
    }
    let finding = &at.diagnostic.finding;
    let fixes = at.diagnostic.fixes.iter().map(|it| JsonFix { title: &it.title, safe: it.safe });
    let line = Line {
        path: &at.source.path,
        line: at.start.0,
        column: at.start.1,
        end_line: at.end.0,
        end_column: at.end.1,
        rule: finding.rule.name,
        severity: finding.severity,
        message: &finding.message,
        fixes: fixes.collect(),
    };
    json_line(out, &line)
}
