use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "reserved-character",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A base, a facet or a value holds `:`, `,` or `=`.",
    details: "\
Other tools will split the name there. The unsafe fix writes `x` between numbers, or adds the `:`
before the parameters. Other odd values are legal: `ndims>=1`, `highWaterMark=<default>`.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:shape=%s', pkg, sh.join( ',' ) ), f );",
        right: "bench( format( '%s:shape=%s', pkg, sh.join( 'x' ) ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        // In `name + ',len=1'`, the variable may end with a parameter.
        let is_in_base = fault.kind == FaultKind::ReservedInBase;
        if !is_in_base || !cx.name.is_computed(Span::new(0, fault.span.start)) {
            report(cx, fault);
        }
    }
    if cx.faults().next().is_none()
        && let Some(equals) = equals_behind_package(cx)
        && let Some(revision) = missing_colon(cx)
    {
        cx.report(equals, FaultKind::ReservedInBase.message("=")).unsafe_fix(ADD_COLON, revision);
    }
    for join in readings::joins(cx, false) {
        let message = format!("joining with `{}` puts a reserved character into a value", join.0);
        shared::report_join(cx, join, message);
    }
}

const ADD_COLON: &str = "Start the parameters with `:`";

fn report(cx: &mut Context, fault: benchname_grammar::Fault) {
    let commas = cx.text(fault.span).match_indices(',').map(|(at, _)| Span::new(at, at + 1));
    let commas: Vec<_> = commas.map(|comma| comma.shifted(fault.span.start)).collect();
    let with_x = shared::replace_commas(cx, &commas, "x");
    let (colon, swap) = (missing_colon(cx), shared::swap_if_misplaced(cx));
    let finding = cx.report_fault(fault);
    finding.fixes.extend(swap);
    match (fault.kind, colon) {
        (FaultKind::ReservedInBase, Some(colon)) => finding.unsafe_fix(ADD_COLON, colon),
        (FaultKind::CommaInValue, _) => finding.unsafe_fix("Write `x` for the comma", with_x),
        _ => {}
    }
}

/// To the parser a hole in the base may end in `:`, but the name of a package does not.
fn equals_behind_package(cx: &Context) -> Option<Span> {
    let (text, base) = cx.parsed.word(Role::Base)?;
    let ((range, hole), at) = (cx.name.holes(base).next()?, text.find('=')?);
    let is_only_hole = range.start == base.start && text[..at].matches(HOLE).count() == 1;
    (is_only_hole && hole.kind.is_package()).then(|| Span::new(at, at + 1).shifted(base.start))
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
