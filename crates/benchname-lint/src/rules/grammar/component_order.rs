use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "component-order",
    group: Group::Grammar,
    level: Level::Error,
    summary: "Facets follow the method or the parameters, or the method follows the parameters.",
    details: "\
The order is language, base, facets, method, parameters. The fix moves the component, and the
arguments with their specifiers.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:len=%d::%s', pkg, len, kind ), f );",
        right: "bench( format( '%s::%s:len=%d', pkg, kind, len ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let words: Vec<_> =
            cx.parsed.sections()[fault.section].words().map(|item| item.span).collect();
        let reshape = Reshape::new(cx.parsed);
        let finding = cx.report_fault(fault);
        if let (FaultKind::MethodOutOfOrder, &[method]) = (fault.kind, &words[..]) {
            finding.safe_fix("Move the method before the parameters", reshape.into_method(method));
        } else {
            finding.safe_fix("Move the facets after the base", reshape.into_facets(&words));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn moves_the_component() {
        named("‹→::native›:ndarray«::native→»").has_safe_fix(&RULE);
        named("::a‹→,b,c›:get«::b,c→»").has_safe_fix(&RULE);
        formatted("'%s‹→:ndarray›:len=%d«:ndarray→»', pkg, len").has_safe_fix(&RULE);
    }

    #[test]
    fn moving_an_argument_with_side_effects_is_unsafe() {
        formatted("'%s‹→::%s›:len=%d«::%s→»', pkg, ‹i++, kind→kind, i++›").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_safe_fix_leaves_other_faults_alone() {
        assert_eq!(named(":get::a:len=1,sorted").fixed(false), call("::a:get:len=1,sorted"));
    }
}
