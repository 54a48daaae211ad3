use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "multiple-methods",
    group: Group::Grammar,
    level: Level::Error,
    explains_collision: false,
    summary: "A name has more than one method.",
    details: "\
One of the words is most likely a facet. There is an unsafe fix for each.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:ndarray:native:len=%d', pkg, len ), f );",
        right: "bench( format( '%s::native:ndarray:len=%d', pkg, len ), f );",
    },
};

pub(super) fn check(cx: &mut Context) {
    let Some((_, first)) = cx.parsed.word(Role::Method) else { return };
    for fault in cx.faults() {
        let second = cx.parsed.sections()[fault.section].words().map(|it| it.span);
        let mut words: Vec<_> = second.chain([first]).collect();
        words.sort_by_key(|&word| cx.text(word) != "native");
        let (name, parsed) = (cx.name, cx.parsed);
        let finding = cx.report_fault(fault);
        for word in words {
            finding.unsafe_fix(
                format!("Make `{}` a facet", name.render(word)),
                Reshape::new(parsed).into_facets(&[word]),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn offers_both_readings() {
        let fixes = ["†::native:ndarray:len=1", "†::ndarray:native:len=1"];
        named(":ndarray«:native»:len=1").reports_names(&RULE, &fixes);
        named(":native«:ndarray»:len=1").reports_names(&RULE, &fixes);
    }
}
