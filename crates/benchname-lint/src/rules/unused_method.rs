use benchname_source::{Access, Owner};

use super::prelude::*;
use crate::spelling::is_typo;
use crate::vocabulary::{FACETS, PARAMETERS};

pub(crate) static RULE: Rule = Rule {
    name: "unused-method",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A benchmark does not use the method in its name.",
    details: "\
The name was copied from a sibling, has a typo, or has a facet or a value in the method's place. In
JavaScript a method counts as used in the benchmark's callback, in the code that this needs, and
through a path to `lib/METHOD.js`. `for…of`, templates, `JSON.stringify` and destructuring use members
too. In C, the timed code has to call the method's function, such as `c_daxpy_ndarray`. The unsafe
fixes write the member that is timed, make the word a facet, or give a value its parameter. There is
none where the code is more likely to be wrong: if the file is named for the method, or if the
method exists and the code calls only the main function.",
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
    if method.contains(HOLE)
        || cx.code.reaches(method)
        || cx.code.times(method)
        || cx.role_of(method).is_some()
        || readings::colon_for_equals(cx).is_some()
        || readings::blank_for_equals(cx).is_some()
        || readings::script_in_native_file(cx).is_some()
        || readings::attempt_at_native(cx).is_some_and(|part| part.span == range)
    {
        return;
    }
    if let Some(right) = misspelled(cx, method) {
        cx.report(
            range,
            format!("`{method}` is a misspelling of the method `{right}`; correct it"),
        )
        .unsafe_fix(format!("Write `{right}`"), Revision::default().replace(range, right));
    } else if cx.file.is(Language::C) {
        check_c(cx, method, range);
    } else if cx.code.is_known() {
        check_javascript(cx, method, range);
    }
}

/// The member that `method` is a near miss of, unless the package has both.
fn misspelled<'p>(cx: &Context<'_, 'p>, method: &str) -> Option<&'p str> {
    let is_near = |word: &&str| {
        let distance = strsim::osa_distance(&word.to_lowercase(), &method.to_lowercase());
        word.len() > 2 && distance <= 1 + word.len() / 12 && !FACETS.contains(&method)
    };
    let is_known = cx.file.is(Language::JavaScript) && cx.code.is_known();
    let timed = readings::timed_method(cx).map(|(word, _)| word).into_iter();
    let members = cx.code.members().iter().map(|used| &*used.name.text);
    let defined = || {
        let methods = cx.package.surroundings.methods().iter().map(|defined| &*defined.name);
        methods.into_iter().find(|word| is_typo(method, word))
    };
    let found = timed.chain(members).chain(cx.code.reached()).find(is_near);
    found.or_else(|| (!is_known).then(defined)?).filter(|_| !cx.package.defines(method))
}

fn check_c(cx: &mut Context, method: &str, range: Span) {
    let Some(function) = readings::own_functions(cx).next().filter(|_| cx.package.exports(method))
    else {
        return;
    };
    // Only some methods have a function of their own in C.
    let is_timed_elsewhere = || {
        cx.package
            .names()
            .any(|(id, _)| cx.package.describe(id).code.c_function_of(method).is_some())
    };
    let timed = readings::timed_method(cx);
    if !readings::is_accessor(cx.parsed)
        && (method == "ndarray" || timed.is_some() || is_timed_elsewhere())
    {
        let (callee, related) =
            (&function.text, cx.pointer(function.span, "this is what is timed"));
        let message = format!(
            "the name says `{method}`, but the benchmark times `{callee}`; time the function of `{method}`, or correct the name"
        );
        let finding = cx.report(range, message).relate([related]);
        if let Some((right, _)) = timed {
            finding
                .unsafe_fix(format!("Write `{right}`"), Revision::default().replace(range, right));
        }
    }
}

fn check_javascript(cx: &mut Context, method: &str, range: Span) {
    let (is_defined, used) = (cx.package.defines(method), used_instead(cx));
    let export = cx.code.calls().iter().find(|call| call.is_export).map(|call| &call.callee);
    let file =
        cx.code.members().iter().find(|used| used.owner == Owner::File).map(|used| &used.name);
    let main = export.or(file);
    let pointer = used.map(|(_, span)| span).or(main.map(|callee| callee.span));
    let related = pointer.map(|span| cx.pointer(span, "this is what is timed"));
    let reshape = Reshape::new(cx.parsed);
    let (message, fix) = match used {
        _ if is_defined && cx.description.place.names(method) => {
            let does = used
                .map_or(format!("does not use `{method}`"), |(used, _)| format!("uses `{used}`"));
            (
                format!(
                    "the name and the file say `{method}`, but the code {does}; make the code use `{method}`"
                ),
                None,
            )
        }
        Some((used, _))
            if is_defined
                || readings::is_accessor(cx.parsed)
                || (main.is_none() && !looks_like_facet(cx, method)) =>
        {
            (
                format!(
                    "the name says `{method}`, but the benchmark uses `{used}`; write `:{used}`"
                ),
                Some((format!("Write `{used}`"), reshape.replace(range, used))),
            )
        }
        _ if main.is_some() && cx.package.exports(method) => (
            format!(
                "the name says `{method}`, but the benchmark calls only the main export; the code may have left out `.{method}`"
            ),
            None,
        ),
        _ => match parameter_for(cx, method) {
            Some(parameter) => (
                format!("`{method}` is a value, and not a method; write `{parameter}={method}`"),
                Some((
                    format!("Write `{parameter}={method}`"),
                    reshape
                        .remove(&[range])
                        .add_parameters(range, vec![parameter.into(), "=".into(), range.into()]),
                )),
            ),
            None => (
                format!(
                    "the benchmark never uses a method `{method}`; if the word describes the benchmark, write it as a facet"
                ),
                Some((format!("Make `{method}` a facet"), reshape.into_facets(&[range]))),
            ),
        },
    };
    let finding = cx.report(range, message).relate(related);
    if let Some((title, change)) = fix {
        finding.unsafe_fix(title, change);
    }
}

/// The member of the package that the timed code uses, and where.
fn used_instead<'p>(cx: &Context<'_, 'p>) -> Option<(&'p str, Span)> {
    // A member that is only assigned is set-up, unless setting it is what is measured.
    let mut members: Vec<_> =
        cx.code.members().iter().filter(|used| used.owner != Owner::Other).collect();
    members.sort_by_key(|used| (used.access == Access::Assign) != cx.facet("set").is_some());
    let is_meant =
        |name: &str| (name != "length" || cx.code.times(name)) && cx.package.defines(name);
    let defined = members.iter().map(|used| &used.name).find(|member| is_meant(&member.text));
    defined.map(|member| (&*member.text, member.span)).or_else(|| readings::timed_method(cx))
}

fn looks_like_facet(cx: &Context, word: &str) -> bool {
    let is_identifier =
        word.starts_with(char::is_alphabetic) && word.chars().all(char::is_alphanumeric);
    let is_defined_word =
        || !cx.package.cases(cx.settings).files_with(Role::Facet, word).is_empty();
    !is_identifier
        || FACETS.contains(&word)
        || cx.description.place.names(word)
        || is_defined_word()
}

/// The usual parameter that takes `value`, if the name lacks it.
fn parameter_for(cx: &Context, value: &str) -> Option<&'static str> {
    let usual =
        ["order", "dtype"].into_iter().filter(|name| cx.description.parameter(name).is_none());
    usual.into_iter().find(|name| {
        PARAMETERS.iter().any(|(known, values)| known == name && values.contains(&value))
    })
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
        let code = "d.mu = 1; y = d.stdev";
        let case = |rest| {
            file("benchmark/a.js", &timing(rest, code)).exporting(&["mu", "stdev", "variance"])
        };
        case(":«variance»").reports(&RULE, &[format!("†{}", timing(":stdev", code))]);
        case("::set:«variance»").reports(&RULE, &[format!("†{}", timing("::set:mu", code))]);
    }

    #[test]
    fn the_code_may_be_what_is_wrong() {
        let source = timing(":«every»", "sin( x )");
        case(&source).reports_unfixable(&RULE);
        assert!(case(&source).messages()[0].ends_with("may have left out `.every`"));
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
        case("sin:«ndarray»", "c_sin( x )").reports_unfixable(&RULE);
        case("sin:«ndaray»", "c_sin_ndarray( x )")
            .reports(&RULE, &[format!("†{}", c_timing("sin:ndarray", "c_sin_ndarray( x )"))]);
    }

    #[test]
    fn another_benchmark_or_a_comment_is_no_use() {
        let other = "bench( pkg+'::a:every', function ( b ) { b.tic(); x.every(); b.toc(); } );";
        case(&(timing(":«every»", "f() /* x.every() */") + other))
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
