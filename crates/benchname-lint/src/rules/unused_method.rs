use benchname_source::{Access, Owner};

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unused-method",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A JavaScript benchmark never touches the method in its name.",
    details: "\
The name was copied from a sibling, has a typo, or has a facet in the method's place. A method
counts as touched in the benchmark's own callback, in any code outside the file's other
benchmarks, and through a path to `lib/METHOD.js`. The unsafe fixes write the method that is
used, or make the word a facet. If the method exists and the code calls only the main export, the
code may be what is wrong, so there is no fix.",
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

pub(super) fn check(cx: &mut Context) {
    let Some((method, range)) = cx.parsed.word(Role::Method) else { return };
    if !cx.file.is(Language::JavaScript)
        || method.contains(HOLE)
        || cx.role_of(method).is_some()
        || cx.reaches(method)
        || cx.colon_for_equals().is_some()
        || super::missing_native_facet::attempt(cx).is_some_and(|it| it.span == range)
    {
        return;
    }
    let benchmark = cx.name.benchmark.as_ref().filter(|benchmark| !benchmark.has_computed_call);
    let Some(timed) = benchmark.and_then(|benchmark| benchmark.timed.as_ref()) else { return };
    // A member that is only assigned is set-up, unless setting it is what is measured.
    let mut members: Vec<_> = timed.members.iter().filter(|it| it.owner != Owner::Other).collect();
    members.sort_by_key(|it| (it.access == Access::Assign) != cx.facet("set").is_some());
    let members = || members.iter().map(|member| &*member.name.text);
    let exported = cx.package.surroundings.methods(None);
    let is_exported = |word: &str| exported.iter().any(|it| it.name == word);
    let is_typo = |word: &&str| {
        strsim::osa_distance(&word.to_lowercase(), &method.to_lowercase()) <= method.len() / 4
    };
    let used = timed.members.iter().map(|member| &*member.name.text).find(is_typo).or_else(|| {
        let other = members().find(|&it| it != "length" && is_exported(it));
        let reached = || ["ndarray", "assign"].into_iter().find(|it| cx.reaches(it));
        other.or_else(reached).filter(|_| is_exported(method))
    });
    if let Some(used) = used {
        cx.report(range, format!("the name says `{method}`, but the benchmark uses `{used}`"))
            .unsafe_fix(format!("Write `{used}`"), Revision::default().replace(range, used));
    } else if timed.calls.iter().any(|call| call.is_export) && cx.defines(method, false) {
        cx.report(range, format!("the name says `{method}`, but the benchmark calls only the main export; the code may have left out `.{method}`"));
    } else {
        let as_facet = Reshape::new(cx.parsed).into_facets(&[range]);
        cx.report(range, format!("the benchmark never uses a method `{method}`"))
            .unsafe_fix(format!("Make `{method}` a facet"), as_facet);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn timing(rest: &str, code: &str) -> String {
        format!("bench( pkg+'{rest}', function benchmark( b ) {{ b.tic(); {code}; b.toc(); }} );\n")
    }

    fn case(text: &str) -> Case {
        file("benchmark/benchmark.js", text).exporting(&["every", "some"])
    }

    #[test]
    fn a_copy_a_typo_and_a_facet() {
        let guess = |rest| format!("†{}", timing(rest, "x.some()"));
        case(&timing(":«every»", "x.some()")).reports(&RULE, &[guess(":some")]);
        case(&timing(":«smoe»", "x.some()")).reports(&RULE, &[guess(":some")]);
        case(&timing(":«row-major»", "x.some()")).reports(&RULE, &[guess("::row-major")]);
    }

    #[test]
    fn a_member_that_is_only_assigned_is_set_up() {
        let code = "d.mu = 1; y = d.stdev";
        let case = |rest| {
            file("benchmark/a.js", &timing(rest, code)).exporting(&["mu", "stdev", "variance"])
        };
        case(":«variance»").reports(&RULE, &[format!("†{}", timing(":stdev", code))]);
        case("::set:«variance»").reports(&RULE, &[format!("†{}", timing("::set:mu", code))]);
    }

    #[test]
    fn the_code_may_be_what_is_wrong() {
        let source = format!("var f = require( './../lib' );\n{}", timing(":«every»", "f( x )"));
        case(&source).reports_unfixable(&RULE);
        assert!(case(&source).messages()[0].ends_with("may have left out `.every`"));
    }

    #[test]
    fn another_benchmark_or_a_comment_is_no_use() {
        let other = timing("::a:every", "x.every()");
        case(&(timing(":«every»", "f() /* x.every() */") + &other))
            .reports(&RULE, &[format!("†{}{other}", timing("::every", "f() /* x.every() */"))]);
    }

    #[test]
    fn the_ways_to_reach_a_method() {
        for head in [
            "var f = tryRequire( resolve( __dirname, './../lib/every.native.js' ) );",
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
