//! SARIF 2.1.0, for code scanning.

use std::io::{self, Write};

use benchname_grammar::Span;
use benchname_lint::{Fix, RULES, Rule, Severity};
use benchname_results::visible_json;
use benchname_source::LineIndex;
use benchname_workspace::commands::Report;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::located::{Located, ShownFile, each};
use super::paths::from_repository_root;

pub(super) fn write(out: &mut dyn Write, reports: &[Report]) -> io::Result<()> {
    let mut results = Vec::new();
    each(reports, from_repository_root, |at| {
        results.push(result(at));
        Ok(())
    })?;
    let rules = RULES.iter().map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": braced(rule.summary) },
            "fullDescription": { "text": full_description(rule) },
            "help": { "text": braced(rule.details), "markdown": braced(&rule.documentation(2)) },
        })
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "benchname",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.collect::<Vec<_>>(),
            } },
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": results,
        }],
    });
    writeln!(out, "{}", visible_json(&format!("{log:#}")))
}

/// The summary, and as many sentences of the details as fit GitHub's limit.
fn full_description(rule: &Rule) -> String {
    const LONGEST: usize = 1024;
    let text = braced(&format!("{} {}", rule.summary, rule.details.replace('\n', " ")));
    let mut length = 0;
    let sentences = text.split_inclusive(". ").take_while(|sentence| {
        length += sentence.len();
        length <= LONGEST
    });
    sentences.collect::<String>().trim_end().to_owned()
}

fn result(at: &Located) -> Value {
    let finding = &at.diagnostic.finding;
    let related = finding.related.iter().zip(&at.related).map(|(it, source)| {
        let place = location(source, it.span);
        json!({ "physicalLocation": place, "message": message(&it.message) })
    });
    json!({
        "ruleId": finding.rule.name,
        "level": if finding.severity == Severity::Hint { "note" } else { finding.severity.as_str() },
        "message": message(&finding.message),
        "locations": [{ "physicalLocation": location(at.source, finding.span) }],
        "relatedLocations": related.collect::<Vec<_>>(),
        "fixes": at.diagnostic.fixes.iter().map(|it| fix(at, it)).collect::<Vec<_>>(),
    })
}

fn fix(at: &Located, fix: &Fix) -> Value {
    let replacements = fix.edits.iter().map(|edit| {
        json!({ "deletedRegion": region(&at.source.lines, edit.span), "insertedContent": { "text": edit.text } })
    });
    json!({
        "description": message(&fix.title),
        "artifactChanges": [{
            "artifactLocation": artifact(&at.source.path),
            "replacements": replacements.collect::<Vec<_>>(),
        }],
        "properties": { "safe": fix.safe },
    })
}

/// In a message, braces make a placeholder.
fn braced(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// `[text](target)` would make a link.
fn message(text: &str) -> Value {
    let text = if text.contains("](") {
        text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
    } else {
        text.to_owned()
    };
    json!({ "text": braced(&text) })
}

fn artifact(path: &str) -> Value {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'@');
    json!({ "uri": utf8_percent_encode(path, ESCAPED).to_string() })
}

fn location(source: &ShownFile, span: Span) -> Value {
    json!({ "artifactLocation": artifact(&source.path), "region": region(&source.lines, span) })
}

fn region(lines: &LineIndex, span: Span) -> Value {
    let (start, end) = (lines.position(span.start), lines.position(span.end));
    json!({ "startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1 })
}
