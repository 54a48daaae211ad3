use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "repeated-parameters",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A name has more than one list of parameters.",
    details: "\
Parameters follow one `:` and are separated by commas.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:dtype=%s:size=%d', pkg, dt, n ), f );",
        right: "bench( format( '%s:dtype=%s,size=%d', pkg, dt, n ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let sections = cx.parsed.sections();
        let section = &sections[fault.section];
        let reshape = Reshape::new(cx.parsed);
        let joined = if sections[fault.section - 1].component == Component::Parameters {
            reshape.replace(section.lead, ",")
        } else {
            reshape.remove(&[section.body]).add_parameters(section.body, vec![section.body.into()])
        };
        cx.report_fault(fault).safe_fix("Join the parameters with `,`", joined);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn joins_the_lists() {
        named(":dtype=int8«:→,»size=1").has_safe_fix(&RULE);
        assert_eq!(named(":a=1:get:b=2").fixed(false), call(":get:a=1,b=2"));
    }
}
