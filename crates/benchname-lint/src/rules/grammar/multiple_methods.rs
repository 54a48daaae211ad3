use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "multiple-methods",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A name has more than one method.",
    details: "\
One of the words is most likely a facet. There is an unsafe fix for each that is not known to be
the method. In `:len:10` the second `:` is meant as `=`.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:ndarray:native:len=%d', pkg, len ), f );",
        right: "bench( format( '%s::native:ndarray:len=%d', pkg, len ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let Some((_, first)) = cx.parsed.word(Role::Method) else { return };
    let colon = readings::colon_for_equals(cx);
    // The parser takes a hole behind a method for parameters, but a number is none.
    if let Some(colon) = colon
        && colon.start == first.end
        && cx.parsed.faults().is_empty()
    {
        let message = format!("`{}` is a parameter, and its value follows `=`", cx.text(first));
        shared::write(cx.report(colon, message), colon, "=");
    }
    for fault in cx.faults() {
        if let Some(colon) = colon {
            shared::write(cx.report_fault(fault), colon, "=");
            continue;
        }
        let second = cx.parsed.sections()[fault.section].words().map(|item| item.span);
        let mut words: Vec<_> = second.chain([first]).map(|word| (word, cx.text(word))).collect();
        words.retain(|(_, word)| readings::as_method(cx, word) < Evidence::Strong);
        words.sort_by_key(|(_, word)| (*word != NATIVE, readings::as_method(cx, word)));
        let (name, finding) = (cx.name, cx.report_fault(fault));
        for (range, _) in words {
            let moved = Reshape::new(&name.parsed).into_facets(&[range]);
            finding.unsafe_fix(format!("Make `{}` a facet", name.render(range)), moved);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_colon_in_the_place_of_an_equals_sign() {
        formatted("'%s:len«:→=»%d', pkg, n").has_unsafe_fix(&RULE);
    }

    #[test]
    fn offers_both_readings() {
        let fixes = ["::native:ndarray:len=1", "::ndarray:native:len=1"];
        named(":ndarray«:native»:len=1").has_unsafe_fixes(&RULE, fixes);
        named(":native«:ndarray»:len=1").has_unsafe_fixes(&RULE, fixes);
    }
}
