use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "reserved-character",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A base, a facet or a value holds `:`, `,` or `=`.",
    details: "\
For a comma between numbers, or a value that is a list joined with commas, the unsafe fix writes
`x`. For a parameter that follows the base directly, it adds the `:`. Other odd values are legal: `ndims>=1`, `highWaterMark=<default>`, `scale=\"max\"`.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:shape=%s', pkg, sh.join( ',' ) ), f );",
        right: "bench( format( '%s:shape=%s', pkg, sh.join( 'x' ) ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        // In `name + ',len=1'`, the variable may end with a parameter.
        if fault.kind == FaultKind::ReservedInBase
            && cx.name.is_computed(Span::new(0, fault.span.start))
        {
            continue;
        }
        let commas = cx.text(fault.span).match_indices(',').map(|(at, _)| Span::new(at, at + 1));
        let commas = commas.map(|comma| comma.shifted(fault.span.start)).collect::<Vec<_>>();
        let revision = shared::replace_commas(cx, &commas, "x");
        let colon = (fault.kind == FaultKind::ReservedInBase).then(|| missing_colon(cx)).flatten();
        let swap = shared::swap_if_misplaced(cx);
        let finding = cx.report_fault(fault);
        finding.fixes.extend(swap);
        if let Some(revision) = colon {
            finding.unsafe_fix("Start the parameters with `:`", revision);
        }
        if fault.kind == FaultKind::CommaInValue {
            finding.unsafe_fix("Write `x` for the comma", revision);
        }
    }
    // To the parser a hole may end in `:`, but the name of a package does not.
    if let Some((_, base)) = cx.parsed.word(Role::Base).filter(|_| cx.faults().next().is_none())
        && cx
            .name
            .holes(base)
            .next()
            .is_some_and(|(range, hole)| range.start == base.start && hole.kind.is_package())
        && let Some(at) =
            cx.text(base).find('=').filter(|&at| cx.text(base)[..at].matches(HOLE).count() == 1)
        && let Some(revision) = missing_colon(cx)
    {
        cx.report(
            Span::new(at, at + 1).shifted(base.start),
            FaultKind::ReservedInBase.message("="),
        )
        .unsafe_fix("Start the parameters with `:`", revision);
    }
    for (separator, span) in readings::joins(cx, false) {
        let change = shared::replace_separator(cx, separator, span);
        let swap = shared::swap_if_misplaced(cx);
        let finding = cx.report_at(
            span,
            format!("joining with `{separator}` puts a reserved character into a value"),
        );
        finding.fixes.extend(swap);
        if let Some(change) = change {
            finding.unsafe_fix("Join with `x`", change);
        }
    }
}

/// In `%slen=%d` and `%s,len=%d`: the `:` that belongs behind the operand that starts the base.
fn missing_colon(cx: &Context) -> Option<Revision> {
    let base =
        cx.parsed.sections().iter().find(|section| section.component == Component::Base)?.body;
    let starts_base = |operand: &Span| {
        operand.start == base.start && !operand.is_empty() && operand.end < base.end
    };
    let end = cx.name.operands().find(starts_base)?.end;
    let (word, _) = cx.text(Span::new(end, base.end)).split_once('=')?;
    let comma = Span::new(end, end + usize::from(word.starts_with(',')));
    (word.len() > comma.len()).then(|| Revision::default().replace(comma, ":"))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_comma_after_the_package_in_a_sweep() {
        let sweep = "for ( n = 1; n < 4; n++ ) bench( format( '%s«,→:»len=%d,shape=[%d,%d]', pkg, n, n, n ), f );";
        file("benchmark/a.js", sweep)
            .settings("rules.bracketed-list = 'off'")
            .has_unsafe_fix(&RULE);
    }

    #[test]
    fn parameters_that_follow_the_base_directly() {
        named("‹→:›len=1").has_unsafe_fix(&RULE);
        named("‹,→:›len=1").has_unsafe_fix(&RULE);
    }

    #[test]
    fn some_have_no_fix() {
        named(":expr=a«=»b").has_no_fix(&RULE);
        named("::set,«=»").has_no_fix(&RULE);
        named("::«>=»:len=1").has_no_fix(&RULE);
        js("bench( 'a«,»b', f );").has_no_fix(&RULE);
        js("bench( 'a«=»b', f );").has_no_fix(&RULE);
        js("bench( format( '%slen«=»1', '' ), f );").has_no_fix(&RULE);
        js("bench( pkg+':shape='+sh.join«()», f );").has_no_fix(&RULE);
    }

    #[test]
    fn numbers_are_joined_with_x() {
        named(":shape=2«,→x»3").has_unsafe_fix(&RULE);
        let call = "bench( format( '%s:shape=%s', pkg, sh.join( '«,→x»' ) ), f );";
        js(&format!("sh = [ n, 2, 1 ];\n{call}")).has_unsafe_fix(&RULE);
        js(&format!("sh = [ n, n ];\n{call}")).has_unsafe_fix(&RULE);
        file("a.py", "print('# python::a:shape=' + '«,→x»'.join(sh))").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_hole_may_bring_the_delimiter() {
        assert!(!js("bench( prefix+'len='+n, f );").rules().contains(&RULE.name));
        js("bench( pkg+':a='+a+separator+'b=1', f );").is_clean();
        let either = "s = pkg;\nif ( a ) s += ':a=1'; else s += ':a=2';\nbench( s+',len=1', f );";
        assert!(!js(either).rules().contains(&RULE.name));
    }

    #[test]
    fn odd_but_legal() {
        for rest in [":ndims>=1", ":highWaterMark=<default>", ":scale=\"max\"", ":returns=*"] {
            named(rest).is_clean();
        }
        js("sh = [ n ];\nbench( format( '%s:shape=%s', pkg, sh.join( ',' ) ), f );").is_clean();
    }
}
