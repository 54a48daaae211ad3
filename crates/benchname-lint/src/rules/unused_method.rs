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
used, or make the word a facet.",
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

/// Methods that other code calls for the benchmark, each with a sign of that code.
const IMPLICIT: [(&str, &str); 3] =
    [("toJSON", "JSON.stringify"), ("toString", "String("), ("iterator", "ITERATOR_SYMBOL")];

pub(super) fn check(cx: &mut Context) {
    let Some((method, range)) = cx.parsed.word(Role::Method) else { return };
    let is_implicit =
        || IMPLICIT.iter().any(|it| it.0 == method && cx.file.document.text().contains(it.1));
    if !cx.file.is(Language::JavaScript)
        || method.contains(HOLE)
        || cx.role_of(method).is_some()
        || cx.reaches(method)
        || is_implicit()
    {
        return;
    }
    let timed = cx.package.usage(cx.id.0).timed(cx.name.site);
    let Some(timed) = timed.filter(|it| !it.has_computed_call) else { return };
    let members: Vec<_> = timed.members.iter().map(|it| it.name).collect();
    let exported = cx.package.surroundings.methods(None);
    let is_exported = |word: &str| exported.iter().any(|it| it.name == word);
    let is_typo = |word: &&str| {
        strsim::osa_distance(&word.to_lowercase(), &method.to_lowercase()) <= method.len() / 4
    };
    let used = members.iter().copied().find(is_typo).or_else(|| {
        members
            .iter()
            .copied()
            .find(|&it| it != "length" && is_exported(it))
            .filter(|_| is_exported(method))
    });
    let used = used.or_else(|| {
        ["ndarray", "assign"].into_iter().find(|it| is_exported(method) && cx.reaches(it))
    });
    let message = match used {
        Some(used) => format!("the name says `{method}`, but the benchmark uses `{used}`"),
        None => format!("the benchmark never uses a method `{method}`"),
    };
    let as_facet = Reshape::new(cx.parsed).into_facets(&[range]);
    let finding = cx.report(range, message);
    if let Some(used) = used {
        finding.unsafe_fix(format!("Write `{used}`"), Revision::default().replace(range, used));
    }
    finding.unsafe_fix(format!("Make `{method}` a facet"), as_facet);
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
        case(&timing(":«every»", "x.some()")).reports(&RULE, &[guess(":some"), guess("::every")]);
        case(&timing(":«smoe»", "x.some()")).reports(&RULE, &[guess(":some"), guess("::smoe")]);
        case(&timing(":«row-major»", "x.some()")).reports(&RULE, &[guess("::row-major")]);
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
