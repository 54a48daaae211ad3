use benchname_source::{Document, Limit, Template, limits};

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
    Some(match limit {
        Limit::Depth => format!(
            "this name has too many parts, or nests more than {} deep; the rest is not checked",
            limits::DEPTH
        ),
        Limit::NameLength => format!(
            "this name is longer than {} KiB; the rest is not checked",
            limits::NAME_LENGTH >> 10
        ),
        Limit::NamesPerSite => format!(
            "this statement prints more than {} names; the rest are not checked",
            limits::NAMES_PER_SITE
        ),
        Limit::Nesting => {
            format!("blocks nest more than {} deep here; the file is not checked", limits::NESTING)
        }
        Limit::Brackets => format!(
            "brackets nest more than {} deep here; the rest is not checked",
            limits::NESTING
        ),
        Limit::Steps => {
            "this file takes too long to work out; the names from here on are not checked"
                .to_owned()
        }
    })
}

/// True if a limit left part of `name` unknown.
pub(crate) fn cuts_short(name: &Template) -> bool {
    name.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Limit(_)))
}

/// A limit that kept names from being found at all.
pub(crate) fn of_file(document: &Document) -> Option<Finding> {
    let flaw = document.facts().limit.as_ref()?;
    Some(Finding::new(&RULE, flaw.span, message(&flaw.kind)?, None))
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
