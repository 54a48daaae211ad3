use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "empty-component",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A delimiter separates nothing, or a base, a parameter name or a value is missing.",
    details: "\
The fix drops the stray delimiter. `:::` may have been meant as `::` or as `:`, so both of its
fixes are unsafe. What is missing has no fix.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::iterable:from:', pkg ), f );",
        right: "bench( format( '%s::iterable:from', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let section = &cx.parsed.sections()[fault.section];
        let before = &cx.parsed.sections()[..fault.section];
        let follows_base =
            before.last().is_some_and(|section| section.component == Component::Base);
        let may_be_method = section.items.len() == 1 && cx.parsed.word(Role::Method).is_none();
        let has_parameter = cx.text(section.body).contains('=');
        let (finding, revision) = (cx.report_fault(fault), Revision::default());
        if fault.kind == FaultKind::StrayDelimiter {
            finding.safe_fix("Remove it", revision.remove(fault.span));
        } else if fault.kind == FaultKind::ExtraColons {
            let readings: &[_] = match section.component {
                Component::Parameters => &[":"],
                Component::Facets if may_be_method && follows_base => &["::", ":"],
                Component::Facets if may_be_method => &[":", "::"],
                // In `c:::len=1`, the base is missing between `::` and `:`.
                Component::Base if has_parameter => &[],
                _ => &["::"],
            };
            for colons in readings {
                let written = revision.clone().replace(fault.span, colons);
                finding.add_fix(format!("Write `{colons}`"), readings.len() == 1, written);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn drops_the_stray_delimiter() {
        named("::iterable:from«:→»").has_safe_fix(&RULE);
        named("::a«,→»,b").has_safe_fix(&RULE);
        named("«:::→:»len=1").has_safe_fix(&RULE);
        named("«:::»native").has_unsafe_fixes(&RULE, ["::native", ":native"]);
        formatted("'%s:len=%d«,→»', pkg, len").has_safe_fix(&RULE);
    }

    #[test]
    fn what_is_missing_has_no_fix() {
        named(":«len=»").has_no_fix(&RULE);
        named(":«=3»").has_no_fix(&RULE);
        js("bench( «''», f );").has_no_fix(&RULE);
        let without_base = "print('# python:::len=1')";
        assert_eq!(file("benchmark/a.py", without_base).fixed(true), without_base);
    }
}
