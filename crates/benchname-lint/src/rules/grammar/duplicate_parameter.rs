use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-parameter",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A parameter is given twice.",
    details: "\
Removing the second is safe where both values are known and equal. Otherwise the unsafe fixes
rename it after its argument, or remove it with its argument.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:len=%d,len=%d', pkg, len, size ), f );",
        right: "bench( format( '%s:len=%d,size=%d', pkg, len, size ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let pairs = || cx.parsed.pairs();
        let Some(second) = pairs().find(|pair| pair.word == fault.span) else { continue };
        let text = cx.text(second.span);
        let is_repeat = !text.contains(HOLE)
            && pairs().any(|pair| pair.span < second.span && cx.text(pair.span) == text);
        let argument = second.value.and_then(|value| Some(cx.source(cx.name.operand(value)?)));
        let new_name = argument.filter(|&code| {
            code.starts_with(char::is_alphabetic)
                && code.chars().all(|c| c.is_alphanumeric() || c == '_')
                && pairs().all(|pair| cx.text(pair.word) != code)
        });
        let remove = Reshape::new(cx.parsed).remove(&[second.span]);
        let finding = cx.report_fault(fault);
        if let Some(name) = new_name {
            let renamed = Revision::default().replace(fault.span, name);
            finding.unsafe_fix(format!("Rename it to `{name}`"), renamed);
        }
        finding.add_fix("Remove it", is_repeat, remove);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_repeat_is_removed() {
        named(":len=1‹,→›«len→»‹=1→›").has_safe_fix(&RULE);
        named(":len=1‹,→›«len→»‹=2→›").has_unsafe_fix(&RULE);
    }

    #[test]
    fn an_argument_names_it_or_goes_with_it() {
        let renamed = "†bench( format( '%s:len=%d,size=%d', pkg, len, size ), f );";
        let removed = "†bench( format( '%s:len=%d', pkg, len ), f );";
        formatted("'%s:len=%d,«len»=%d', pkg, len, size").reports(&RULE, &[renamed, removed]);
        js("bench( pkg+':len='+len‹+',→›«len→»‹='+len→›, f );").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_comment_is_never_cut_out() {
        formatted("'%s:len=%d,«len»=%d', pkg, len, /* why */ len").has_no_fix(&RULE);
    }
}
