use benchname_source::{Document, Template};

use crate::finding::Finding;

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "analysis-limit",
    group: Group::Style,
    level: Level::Warning,
    explains_collision: false,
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

pub(super) fn check(cx: &mut Context) {
    cx.report_flaws(FlawKind::Limit);
}

/// True if a limit left part of `name` unknown.
pub(crate) fn cuts_short(name: &Template) -> bool {
    name.flaws.iter().any(|flaw| flaw.kind == FlawKind::Limit)
}

/// A limit that kept names from being found at all.
pub(crate) fn of_file(document: &Document) -> Option<Finding> {
    let flaw = document.facts().limit.as_ref()?;
    Some(Finding::new(&RULE, flaw.span, flaw.message.clone(), None))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn deep_nesting() {
        js(&format!("bench( {}'a'{}, f );", "(".repeat(500), ")".repeat(500)))
            .reports_unfixable(&RULE);
    }

    #[test]
    fn a_string_that_doubles() {
        for seed in ["a", ""] {
            let doublings = "s = s + s\n".repeat(25);
            file("a.py", &format!("s = '{seed}'\n{doublings}print('# python::' + s)"))
                .reports_unfixable(&RULE);
        }
    }

    #[test]
    fn too_many_callers() {
        let calls: String = (0..1100).map(|n| format!("f('{n}')\n")).collect();
        file("a.py", &format!("def f(s):\n    print('# python::a:n=' + s)\n{calls}"))
            .reports_unfixable(&RULE);
    }
}
