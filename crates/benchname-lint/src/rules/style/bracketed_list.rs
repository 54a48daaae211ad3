use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "bracketed-list",
    group: Group::Style,
    level: Level::Hint,
    summary: "A value is a `[…]` list with commas.",
    details: "\
The naming guide reserves the comma, but stdlib writes `shape=[2,3]` so often that benchname
reads it as one value. With `strict` this rule is an error. The unsafe fix writes `x` between
numbers and `+` between words.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:shape=[2,3]', pkg ), f );",
        right: "bench( format( '%s:shape=[2x3]', pkg ), f );",
    },
};

const MESSAGE: &str = "`,` separates parameters, so other tools will split this list";

pub(crate) fn check(cx: &mut Context) {
    for (text, value) in cx.parsed.words(Role::Value) {
        let commas = cx.parsed.list_commas(value);
        let Some(range) = commas.iter().copied().reduce(Span::hull) else { continue };
        let mark = if text.contains(char::is_alphabetic) { "+" } else { "x" };
        let revision = shared::replace_commas(cx, &commas, mark);
        cx.report(range, MESSAGE).unsafe_fix(format!("Write `{mark}` for the comma"), revision);
    }
    for join in readings::joins(cx, true) {
        shared::report_join(cx, join, MESSAGE.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_written_or_a_joined_list() {
        named(":mode=[wrap«,→+»clamp]").has_unsafe_fix(&RULE);
        let call = "bench( format( '%s:shape=[%s]', pkg, sh.join( '«,→x»' ) ), f );";
        js(call).has_unsafe_fix(&RULE);
        js(&format!("sh = [ n, 2, 1 ];\n{call}")).has_unsafe_fix(&RULE);
        named(":shape=[2]").is_clean();
    }

    #[test]
    fn only_strict_makes_it_more_than_a_hint() {
        let case = named(":shape=[2,3]");
        assert_eq!(case.fixed(true), call(":shape=[2,3]"));
        assert_eq!(case.settings("strict = true").fixed(true), call(":shape=[2x3]"));
    }
}
