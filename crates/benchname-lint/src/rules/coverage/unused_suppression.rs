use benchname_source::LineIndex;
use rustc_hash::FxHashSet;

use crate::model::suppression::{Suppressions, UNUSED};
use crate::model::{Finding, ProposedFix};
use crate::rules::prelude::*;
use crate::words::spelling::unknown;

pub(crate) static RULE: Rule = Rule {
    name: UNUSED,
    group: Group::Coverage,
    level: Level::Warning,
    summary: "A suppression comment suppresses nothing, or names no rule.",
    details: "\
The fix removes the rule from the comment, or the comment if nothing else is left in it.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "// benchname-disable-next-line component-order
bench( pkg, f );",
        right: "bench( pkg, f );",
    },
};

/// Nothing to do for a name: [`of_file`] reports once all other rules have run.
pub(crate) fn check(_: &mut Context) {}

/// `used` holds the rule names, in comments, that suppressed a finding.
pub(crate) fn of_file(
    suppressions: &Suppressions,
    used: &FxHashSet<Span>,
    known: &[&Rule],
) -> Vec<Finding> {
    let (Some(lines), text) = (&suppressions.lines, suppressions.document.text()) else {
        return Vec::new();
    };
    let mut findings = Vec::new();
    for directive in &suppressions.directives {
        let (rules, whole) = (&directive.rules, with_its_space(text, lines, directive.comment));
        let is_any_used = rules.iter().any(|rule| used.contains(rule));
        if rules.is_empty() {
            let message = "this suppression names no rule".to_owned();
            findings.push(finding(directive.comment, message, "Remove the comment", whole));
        }
        for (index, &span) in rules.iter().enumerate().filter(|(_, span)| !used.contains(span)) {
            let name = &text[span];
            let message = if known.iter().any(|rule| rule.name == name) {
                format!("`{name}` reports nothing here")
            } else {
                unknown("rule", name, known.iter().map(|rule| rule.name))
            };
            let (title, cut) = match rules.get(index + 1) {
                _ if !is_any_used => ("Remove the comment", whole),
                Some(next) => ("Remove the rule", Span::new(span.start, next.start)),
                None => ("Remove the rule", Span::new(rules[index - 1].end, span.end)),
            };
            findings.push(finding(span, message, title, cut));
        }
    }
    findings
}

fn finding(span: Span, message: String, title: &str, cut: Span) -> Finding {
    let fixes = vec![ProposedFix::of_comment(title, true, Edit::new(cut, ""))];
    Finding { fixes, ..Finding::new(&RULE, span, message) }
}

/// The range to delete with a comment: the blanks before it, or its line if that holds no code.
fn with_its_space(text: &str, lines: &LineIndex, comment: Span) -> Span {
    let around = lines.span(lines.line(comment.start)).hull(lines.span(lines.line(comment.end)));
    let (before, after) = (&text[around.start..comment.start], &text[comment.end..around.end]);
    match (before.trim_end(), after.trim()) {
        ("", "") => around,
        (code, "") => Span::new(around.start + code.len(), comment.end),
        _ => Span::new(comment.start, around.end - after.trim_start().len()),
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_comment_suppresses_in_every_language() {
        for (path, comment, code) in [
            ("a.js", "//", "bench( 'a:get::b', f );"),
            ("a.c", "//", "puts( \"# c::a:get::b\" );"),
            ("a.cpp", "//", "puts( \"# cpp::a:get::b\" );"),
            ("a.f90", "!", "print '(A)', '# fortran::a:get::b'"),
            ("a.jl", "#", "println(\"# julia::a:get::b\")"),
            ("a.py", "#", "print('# python::a:get::b')"),
            ("a.R", "#", "cat('# r::a:get::b\\n')"),
        ] {
            let mark = format!("{comment} benchname-disable");
            file(path, &format!("{mark}-next-line component-order\n{code}\n")).is_clean();
            file(path, &format!("{code} {mark}-line component-order -- old\r\n")).is_clean();
            file(path, &format!("{mark} component-order\n\n\n{code}\n")).is_clean();
        }
    }

    #[test]
    fn block_comments_macros_and_calls_over_several_lines() {
        js("/* benchname-disable-next-line component-order */\nbench(\n'a:get::b',\nf );")
            .is_clean();
        file("a.c", "#define NAME \"a:get::b\" // benchname-disable-line component-order\nputs( \"# c::\" NAME );").is_clean();
    }

    #[test]
    fn text_in_a_string_or_in_prose_is_no_suppression() {
        js("s = '// benchname-disable x';\n// See benchname-disable.\nbench( pkg, f );").is_clean();
    }

    #[test]
    fn removes_what_is_unused() {
        js("bench( pkg, f );‹ →›«// benchname-disable-line→»\n").has_safe_fix(&RULE);
        let above = js("\t// benchname-disable «no-such-rule»\r\nbench( pkg, f );");
        above.reports(&RULE, &["bench( pkg, f );"]);
        let used = "bench( 'a:get::b', f ); // benchname-disable-line component-order";
        js(&format!("{used}‹, →›«empty-component→»")).has_safe_fix(&RULE);
    }
}
