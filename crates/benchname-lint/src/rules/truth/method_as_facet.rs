use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "method-as-facet",
    group: Group::Truth,
    level: Level::Warning,
    summary: "A method of the main export, or of its instances, is written as a facet.",
    details: "\
Its results don't line up with those of the names that have the word as their method. The rule is
quiet on `::factory`, which stdlib writes as often as `:factory`. The unsafe fix makes it the method.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::ndarray', pkg ), function benchmark( b ) {
	b.tic();
	v = sin.ndarray( x );
	b.toc();
});",
        right: "bench( format( '%s:ndarray', pkg ), function benchmark( b ) {
	b.tic();
	v = sin.ndarray( x );
	b.toc();
});",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        let Mistake::MethodAsFacet(range) = mistake else { continue };
        let (word, moved) = (cx.text(range), Reshape::new(cx.parsed).into_method(range));
        let message =
            format!("`{word}` is the method that is measured; write it after a single `:`");
        cx.report_at(span, message).unsafe_fix("Make it the method", moved);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn case(rest: &str, code: &str) -> Fixture {
        let case = file("benchmark/benchmark.js", &format!("{code}\n{}", call(rest)));
        case.exporting(&["ndarray", "factory", "get"])
    }

    #[test]
    fn moves_the_word() {
        let code = "f = require( './../lib/ndarray.native.js' );";
        case("::native‹,→:›«ndarray»:len=1", code).has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_member_of_an_instance() {
        let library = "Box.prototype.area = f; setReadOnly( Box.prototype, 'length', 2 );";
        let case = |rest, code| on_instance("benchmark/a.js", rest, code).library(library);
        case("‹::→:›«area»", "box.area()").has_unsafe_fix(&RULE);
        case("::area,length", "box.area(); box.length()").is_clean();
        case("::instantiation,length", "box = new Box( 2 ); n = box.length").is_clean();
    }

    #[test]
    fn true_facets() {
        case("::ndarray", "sin( x );").is_clean();
        case("::factory", "sin.factory();").is_clean();
        let other = format!("f = create( sin.ndarray ); {}", call("::ndarray:ndarray"));
        case("::ndarray", &other).is_clean();
        case("::get:mu", "sin.get(); sin.mu;").is_clean();
    }
}
