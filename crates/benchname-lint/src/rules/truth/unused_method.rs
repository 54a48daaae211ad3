use crate::resolver::Dispute;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unused-method",
    group: Group::Truth,
    level: Level::Warning,
    summary: "A benchmark does not use the method in its name.",
    details: "\
The name was copied from a sibling, has a typo, or has a facet or a value in the method's place, so
its results pass for those of another operation. The unsafe fix writes the method that is timed,
removes it, makes it a facet, or gives a value its parameter. There is none where the file's name or
a counterpart agrees with the name, since the code is then what is wrong.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:every', pkg ), function benchmark( b ) {
	b.tic();
	v = arr.some( f );
	b.toc();
});",
        right: "bench( format( '%s:some', pkg ), function benchmark( b ) {
	b.tic();
	v = arr.some( f );
	b.toc();
});",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        match mistake {
            Mistake::Method(dispute) => report_other_method(cx, span, &dispute),
            Mistake::NoMethod { range, parameter } => report_no_method(cx, range, parameter),
            _ => {}
        }
    }
}

fn report_other_method(cx: &mut Context, span: Span, dispute: &Dispute) {
    let (reshape, message) = (Reshape::new(cx.parsed), cx.explain(dispute, shared::show_method));
    let finding = cx.report_dispute(span, dispute, message);
    if let Some(right) = dispute.right() {
        shared::write(finding, dispute.range, right);
    } else if dispute.has_fix() {
        finding.unsafe_fix("Remove the method", reshape.remove(&[dispute.range]));
    }
}

fn report_no_method(cx: &mut Context, range: Span, parameter: Option<&str>) {
    let (word, reshape) = (cx.text(range), Reshape::new(cx.parsed));
    let Some(parameter) = parameter else {
        let message = format!(
            "the benchmark never uses a method `{word}`; if the word describes the benchmark, write it as a facet"
        );
        cx.report(range, message)
            .unsafe_fix(format!("Make `{word}` a facet"), reshape.into_facets(&[range]));
        return;
    };
    let pair = vec![parameter.into(), "=".into(), range.into()];
    let moved = reshape.remove(&[range]).add_parameters(range, pair);
    cx.report(range, format!("`{word}` is a value, and not a method; write `{parameter}={word}`"))
        .unsafe_fix(format!("Write `{parameter}={word}`"), moved);
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn case(rest: &str, code: &str) -> Fixture {
        timed(rest, code).exporting(&["every", "some"])
    }

    #[test]
    fn a_copy_a_typo_and_a_facet() {
        case(":«every→some»", "x.some()").has_unsafe_fix(&RULE);
        case(":«smoe→some»", "x.some()").has_unsafe_fix(&RULE);
        case("‹:→::›«non-base»", "x.some()").has_unsafe_fix(&RULE);
        case(":‹→order=›«row-major»‹:→,›k=1", "x.some()").has_unsafe_fix(&RULE);
        case("::a‹:→›«every→»", "sin( x )").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_member_that_is_only_assigned_is_set_up() {
        for rest in [":«variance→stdev»", "::set:«variance→mu»"] {
            let case = timed(rest, "var d = sin.create(); d.mu = 1; y = d.stdev");
            case.exporting(&["mu", "stdev", "variance"]).has_unsafe_fix(&RULE);
        }
    }

    #[test]
    fn the_file_agrees_with_the_name() {
        for code in ["sin.some()", "sin( x )"] {
            let case = file("benchmark/benchmark.every.js", &timing(":«every»", code));
            case.exporting(&["every", "some"]).has_no_fix(&RULE);
        }
    }

    #[test]
    fn a_near_miss_and_a_getter() {
        case(":«factroy→factory»", "f = sin.factory(); f()").has_unsafe_fix(&RULE);
        case("::get:«real→re»", "y = sin.re").has_unsafe_fix(&RULE);
        case("::get:re", "z = new sin(); y = z.re").is_clean();
    }

    #[test]
    fn c_code_that_times_another_function() {
        let case =
            |name, code| file("benchmark/a.c", &c_timing(name, code)).exporting(&["ndarray"]);
        case("sin:«ndaray→ndarray»", "c_sin_ndarray( x )").has_unsafe_fix(&RULE);
        let plain = case("sin‹:→›«ndarray→»", "c_sin( x )");
        plain.has_unsafe_fix(&RULE);
        plain.beside("benchmark/a.js", &call(":ndarray")).has_no_fix(&RULE);
    }

    #[test]
    fn another_benchmark_or_a_comment_is_no_use() {
        let other = "bench( pkg+'::a:every', function ( b ) { b.tic(); x.every(); b.toc(); } );";
        let source = timing("::b‹:→›«every→»", "sin() /* x.every() */") + other;
        file("benchmark/a.js", &source).exporting(&["every"]).has_unsafe_fix(&RULE);
    }

    #[test]
    fn the_ways_to_reach_a_method() {
        let own = timing(":every", "f()");
        for source in [
            format!("var f = tryRequire( resolve( __dirname, './../lib/every.js' ) );\n{own}"),
            format!("var f = require( './../lib' ).every;\n{own}"),
            format!("const {{ every: f }} = main;\n{own}"),
            format!("function f() {{ return x[ 'every' ](); }}\n{own}"),
            timing(":every", "x[ method ]()"),
            "bench( pkg+':every', require( './shared.js' ) );".to_owned(),
        ] {
            file("benchmark/a.js", &source).exporting(&["every", "some"]).is_clean();
        }
    }
}
