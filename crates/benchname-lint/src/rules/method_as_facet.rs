use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "method-as-facet",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A method of the main export is written as a facet.",
    details: "\
The rule needs the benchmark to use that method. It is quiet on `::factory`, which stdlib writes
as often as `:factory`, on a name that has a method already, and where the use is outside the
callback and another name of the file has that method. The fix is unsafe.",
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
    if !cx.file.is(Language::JavaScript)
        || cx.parsed.word(Role::Method).is_some()
        || cx.name.may_hide_components()
    {
        return;
    }
    let is_method = |word: &str| {
        let methods = cx.package.surroundings.methods(Some(word));
        methods.iter().any(|it| it.name == word && !it.is_of_instances)
    };
    // With `::primitives` beside `::primitives:primitives`, the use belongs to the other name.
    let is_used_by_another = |word: &str| {
        let mut names = cx.file.document.facts().names.iter();
        names.any(|name| name.parsed.word(Role::Method).is_some_and(|it| it.0 == word))
            && !cx.package.usage(cx.id.0).words_in(cx.name.site).any(|it| it == word)
    };
    let is_meant = |word| cx.reaches(word) && is_method(word) && !is_used_by_another(word);
    let mut facets = cx
        .parsed
        .words(Role::Facet)
        .filter(|&(word, _)| word != "factory" && word != "native" && cx.role_of(word).is_none());
    if let Some((word, range)) = facets.find(|&(word, _)| is_meant(word)) {
        let moved = Reshape::new(cx.parsed).into_method(range);
        cx.report(
            range,
            format!("`{word}` is a method of the main export, and follows a single `:`"),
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
    fn true_facets() {
        case("::ndarray", "sin( x );").is_clean();
        case("::factory", "sin.factory();").is_clean();
        case("::ndarray", &format!("f = create( sin.ndarray ); {}", call("::ndarray:ndarray")))
            .is_clean();
        case("::get:mu", "sin.get(); sin.mu;").is_clean();
    }
}
