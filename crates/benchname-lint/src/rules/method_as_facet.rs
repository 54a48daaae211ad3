use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "method-as-facet",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A method of the main export, or of its instances, is written as a facet.",
    details: "\
The benchmark has to use that method, and a member of an instance has to be what it times. The
rule is quiet on `::factory`, which stdlib writes as often as `:factory`, on `::apply`, on a facet
that describes the input, on several methods in one name, on a name that has a method already, and
where the use is set-up and another name of the file has that method. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::ndarray', pkg ), function benchmark( b ) {
	b.tic();
	for ( i = 0; i < b.iterations; i++ ) {
		v = sin.ndarray( x );
	}
	b.toc();
});",
        right: "bench( format( '%s:ndarray', pkg ), function benchmark( b ) {
	b.tic();
	for ( i = 0; i < b.iterations; i++ ) {
		v = sin.ndarray( x );
	}
	b.toc();
});",
    },
};

pub(super) fn check(cx: &mut Context) {
    if cx.parsed.word(Role::Method).is_some() {
        return;
    }
    // With `::primitives` beside `::primitives:primitives`, the use belongs to the other name.
    let is_used_by_another = |word: &str| {
        let mut methods = cx.file.names().iter().filter_map(|name| name.parsed.word(Role::Method));
        methods.any(|(method, _)| method == word)
    };
    let is_meant = |word: &str| match cx.file.is(Language::C) {
        true => {
            cx.code.times(word)
                && readings::timed_method(cx).is_some_and(|(timed, _)| timed == word)
        }
        false => {
            cx.code.times(word)
                || (cx.code.reaches(word) && !is_used_by_another(word) && cx.package.exports(word))
        }
    };
    let facets = cx.facets().filter(|&(word, _)| {
        !["apply", "factory", "native"].contains(&word) && cx.role_of(word).is_none()
    });
    // A benchmark of several methods, such as `::push,pop`, has no one method.
    if let [(word, range)] = facets.filter(|&(word, _)| is_meant(word)).collect::<Vec<_>>()[..]
        && !cx.name.may_hide_components()
    {
        let moved = Reshape::new(cx.parsed).into_method(range);
        cx.report(
            range,
            format!("`{word}` is the method that is measured; write it after a single `:`"),
        )
        .unsafe_fix("Make it the method", moved);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn case(rest: &str, code: &str) -> Case {
        file("benchmark/benchmark.js", &format!("{code}\n{}", call(rest)))
            .exporting(&["ndarray", "factory", "get"])
    }

    #[test]
    fn moves_the_word() {
        let code = "f = require( './../lib/ndarray.native.js' );";
        case("::native,«ndarray»:len=1", code)
            .reports(&RULE, &[format!("†{code}\n{}", call("::native:ndarray:len=1"))]);
    }

    #[test]
    fn a_member_of_an_instance() {
        let source = |rest, code| {
            format!(
                "var Box = require( './../lib' );\nbench( pkg+'{rest}', function ( b ) {{ var box = new Box(); b.tic(); {code}; b.toc(); }} );"
            )
        };
        let case = |rest, code| {
            file("benchmark/a.js", &source(rest, code))
                .library("Box.prototype.area = f; setReadOnly( Box.prototype, 'length', 2 );")
        };
        case("::«area»", "box.area()")
            .reports(&RULE, &[format!("†{}", source(":area", "box.area()"))]);
        case("::area,length", "box.area(); box.length()").is_clean();
        case("::instantiation,length", "box = new Box( 2 ); n = box.length").is_clean();
    }

    #[test]
    fn true_facets() {
        case("::ndarray", "sin( x );").is_clean();
        case("::factory", "sin.factory();").is_clean();
        case("::ndarray", &format!("f = create( sin.ndarray ); {}", call("::ndarray:ndarray")))
            .is_clean();
        case("::get:mu", "sin.get(); sin.mu;").is_clean();
    }
}
