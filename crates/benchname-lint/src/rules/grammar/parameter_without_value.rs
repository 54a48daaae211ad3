use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "parameter-without-value",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A word among the parameters has no `=value`.",
    details: "\
After a single `:`, a comma or `=` makes a component the parameters, so `:push,pop` is no list
of methods. The unsafe fix makes facets of such words. A word in front may also be the method.
In `:len 10`, the blank is meant as `=`.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:size=100,lexicographic', pkg ), f );",
        right: "bench( format( '%s::lexicographic:size=100', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    if !readings::joins(cx, false).is_empty() {
        return;
    }
    if let Some((word, blank)) = readings::blank_for_equals(cx) {
        let message =
            format!("parameter `{}` has a blank before its value; write `=`", cx.text(word));
        shared::write(cx.report(word.hull(blank), message), blank, "=");
        return;
    }
    for fault in cx.faults() {
        if let Some(colon) = readings::colon_for_equals(cx) {
            shared::write(cx.report_fault(fault), colon, "=");
            continue;
        }
        let parsed = cx.parsed;
        let section = &parsed.sections()[fault.section];
        let words: Vec<_> =
            section.words().map(|item| item.span).filter(|&word| fault.span.covers(word)).collect();
        let may_be_method = words.len() == 1
            && fault.span.start == section.body.start
            && parsed.word(Role::Method).is_none();
        let as_method = may_be_method.then(|| readings::as_method(cx, cx.text(fault.span)));
        let finding = cx.report_fault(fault);
        if as_method != Some(Evidence::Strong) {
            let title = if words.len() == 1 { "Make it a facet" } else { "Make them facets" };
            finding.unsafe_fix(title, Reshape::new(parsed).into_facets(&words));
        }
        if let Some(evidence) = as_method {
            finding.unsafe_fix("Make it the method", Reshape::new(parsed).into_method(fault.span));
            finding.fixes.rotate_right(usize::from(evidence == Evidence::Weak));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn makes_facets() {
        named("‹→::sorted›:size=100‹,→›«sorted→»").has_unsafe_fix(&RULE);
        named("‹:→::›«push,pop»").has_unsafe_fix(&RULE);
        named("‹:→::›«insert,pop»:at=end").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_word_in_front_may_be_the_method() {
        named(":«ndarray»,len=1").has_unsafe_fixes(&RULE, ["::ndarray:len=1", ":ndarray:len=1"]);
    }

    #[test]
    fn a_blank_in_the_place_of_equals() {
        formatted("'%s:«len →len=»%d', pkg, n").has_unsafe_fix(&RULE);
        formatted("'%s:k=1,«len →len=»%d', pkg, n").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_hole_may_be_a_whole_parameter() {
        js("bench( format( '%s:len=1,%s', pkg, more ), f );").is_clean();
    }
}
