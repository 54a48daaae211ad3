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
	for ( i = 0; i < b.iterations; i++ ) {
		v = arr.some( f );
	}
	b.toc();
});",
        right: "bench( format( '%s:some', pkg ), function benchmark( b ) {
	b.tic();
	for ( i = 0; i < b.iterations; i++ ) {
		v = arr.some( f );
	}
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
        finding.unsafe_fix(format!("Write `{right}`"), reshape.replace(dispute.range, right));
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
    cx.report(range, format!("`{word}` is a value, and not a method; write `{parameter}={word}`"))
        .unsafe_fix(
            format!("Write `{parameter}={word}`"),
            reshape.remove(&[range]).add_parameters(range, pair),
        );
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn case(text: &str) -> Case {
        file("benchmark/benchmark.js", text).exporting(&["every", "some"])
    }

    #[test]
    fn a_copy_a_typo_and_a_facet() {
        let guess = |rest| format!("†{}", timing(rest, "x.some()"));
        case(&timing(":«every»", "x.some()")).reports(&RULE, &[guess(":some")]);
        case(&timing(":«smoe»", "x.some()")).reports(&RULE, &[guess(":some")]);
        case(&timing(":«non-base»", "x.some()")).reports(&RULE, &[guess("::non-base")]);
        case(&timing(":«row-major»:k=1", "x.some()"))
            .reports(&RULE, &[guess(":order=row-major,k=1")]);
    }

    #[test]
    fn a_member_that_is_only_assigned_is_set_up() {
        let code = "var d = sin.create(); d.mu = 1; y = d.stdev";
        let case = |rest| {
            file("benchmark/a.js", &timing(rest, code)).exporting(&["mu", "stdev", "variance"])
        };
        case(":«variance»").reports(&RULE, &[format!("†{}", timing(":stdev", code))]);
        case("::set:«variance»").reports(&RULE, &[format!("†{}", timing("::set:mu", code))]);
    }

    #[test]
    fn only_the_name_has_a_method() {
        let source = timing("::a:«every»", "sin( x )");
        case(&source).reports(&RULE, &[format!("†{}", timing("::a", "sin( x )"))]);
        file("benchmark/benchmark.every.js", &source)
            .exporting(&["every"])
            .reports_unfixable(&RULE);
    }

    #[test]
    fn the_file_agrees_with_the_name() {
        let case = file("benchmark/benchmark.every.js", &timing(":«every»", "sin.some()"))
            .exporting(&["every", "some"]);
        case.reports_unfixable(&RULE);
    }

    #[test]
    fn a_near_miss_and_a_getter() {
        let (factory, getter) = ("f = sin.factory(); f()", "z = new sin(); y = z.re");
        case(&timing(":«factroy»", factory))
            .reports(&RULE, &[format!("†{}", timing(":factory", factory))]);
        case(&timing("::get:«real»", "y = sin.re"))
            .reports(&RULE, &[format!("†{}", timing("::get:re", "y = sin.re"))]);
        case(&timing("::get:re", getter)).is_clean();
    }

    #[test]
    fn c_code_that_times_another_function() {
        let case =
            |name, call| file("benchmark/c/a.c", &c_timing(name, call)).exporting(&["ndarray"]);
        case("sin:«ndarray»", "c_sin( x )")
            .reports(&RULE, &[format!("†{}", c_timing("sin", "c_sin( x )"))]);
        case("sin:«ndarray»", "c_sin( x )")
            .beside("benchmark/a.js", &call(":ndarray"))
            .reports_unfixable(&RULE);
        case("sin:«ndaray»", "c_sin_ndarray( x )")
            .reports(&RULE, &[format!("†{}", c_timing("sin:ndarray", "c_sin_ndarray( x )"))]);
    }

    #[test]
    fn another_benchmark_or_a_comment_is_no_use() {
        let other = "bench( pkg+'::a:every', function ( b ) { b.tic(); x.every(); b.toc(); } );";
        case(&(timing(":«every»", "f() /* x.every() */") + other)).reports(
            &RULE,
            &[format!("†{}{other}", timing("", "f() /* x.every() */").replace("+''", ""))],
        );
    }

    #[test]
    fn the_ways_to_reach_a_method() {
        for head in [
            "var f = tryRequire( resolve( __dirname, './../lib/every.js' ) );",
            "var f = require( './../lib' ).every;",
            "const { every: f } = main;",
            "function f() { return x[ 'every' ](); }",
        ] {
            case(&format!("{head}\n{}", timing(":every", "f()"))).is_clean();
        }
        case(&timing(":every", "x[ method ]()")).is_clean();
        case("bench( pkg+':every', require( './shared.js' ) );").is_clean();
    }
}
