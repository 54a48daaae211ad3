use benchname_source::limits::{DEPTH, NAME_LENGTH, NAMES_PER_SITE, NESTING};
use benchname_source::{Document, Limit, Template};

use crate::model::Finding;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "analysis-limit",
    group: Group::Coverage,
    level: Level::Warning,
    summary: "A name is too long, too deeply nested or printed in too many ways to be worked out.",
    details: "\
What lies past the limit is treated as unknown and is not checked. No real benchmark comes near
these limits.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::%s:len=%999999999d\n", NAME, len );"##,
        right: "",
    },
};

pub(crate) fn check(cx: &mut Context) {
    cx.report_flaws(|kind| Some(Wording::new(message(kind)?, "")));
}

fn message(kind: &FlawKind) -> Option<String> {
    let FlawKind::Limit(limit) = kind else { return None };
    let kib = NAME_LENGTH >> 10;
    let cause = match limit {
        Limit::Depth => format!("this name has too many parts, or nests more than {DEPTH} deep"),
        Limit::NameLength => format!("this name is longer than {kib} KiB"),
        Limit::NamesPerSite => format!("this statement prints more than {NAMES_PER_SITE} names"),
        Limit::Nesting => format!("blocks nest more than {NESTING} deep here"),
        Limit::Brackets => format!("brackets nest more than {NESTING} deep here"),
        Limit::Steps => "this file takes too long to work out".to_owned(),
    };
    let unchecked = match limit {
        Limit::NamesPerSite => "the rest are",
        Limit::Nesting => "the file is",
        Limit::Steps => "the names from here on are",
        _ => "the rest is",
    };
    Some(format!("{cause}; {unchecked} not checked"))
}

/// True if a limit left part of `name` unknown.
pub(crate) fn cuts_short(name: &Template) -> bool {
    name.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Limit(_)))
}

/// A limit that kept names from being found at all.
pub(crate) fn of_file(document: &Document) -> Option<Finding> {
    let flaw = document.facts().limit.as_ref()?;
    Some(Finding::new(&RULE, flaw.span, message(&flaw.kind)?))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn deep_nesting() {
        js(&format!("bench( {}'a'{}, f );", "(".repeat(500), ")".repeat(500))).has_no_fix(&RULE);
    }

    #[test]
    fn a_string_that_doubles() {
        for seed in ["a", ""] {
            let doublings = "s = s + s\n".repeat(25);
            file("a.py", &format!("s = '{seed}'\n{doublings}print('# python::' + s)"))
                .has_no_fix(&RULE);
        }
    }

    #[test]
    fn too_many_callers() {
        let calls: String = (0..1100).map(|n| format!("f('{n}')\n")).collect();
        file("a.py", &format!("def f(s):\n    print('# python::a:n=' + s)\n{calls}"))
            .has_no_fix(&RULE);
    }
}
