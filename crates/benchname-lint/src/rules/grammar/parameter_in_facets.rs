use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "parameter-in-facets",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A `name=value` pair stands among the facets.",
    details: "\
Parameters follow a single `:`, at the end of the name.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::ndims=6,N=1e6,deoptimized', pkg ), f );",
        right: "bench( format( '%s::deoptimized:ndims=6,N=1e6', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let pairs: Vec<_> =
            cx.parsed.sections()[fault.section].pairs().map(|pair| pair.span).collect();
        let moved =
            Reshape::new(cx.parsed).remove(&pairs).add_parameters(fault.span, Chunk::list(pairs));
        cx.report_fault(fault).safe_fix("Move to the parameters", moved);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn moves_the_pairs() {
        formatted("'%s‹::→:›«len=%d»', pkg, len").has_safe_fix(&RULE);
        named("::2d‹,→:›«dim=0»").has_safe_fix(&RULE);
        named("‹::→›«a=1→»:get‹→:a=1›").has_safe_fix(&RULE);
        named("‹::→:›«a=1»‹:→,›b=2").has_safe_fix(&RULE);
        named(":b=2‹::→,›«a=1»").has_safe_fix(&RULE);
    }
}
