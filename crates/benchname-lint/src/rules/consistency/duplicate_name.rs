use benchname_source::{Expansion, Insertion};

use crate::package::NameId;
use crate::resolver::Difference;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-name",
    group: Group::Consistency,
    level: Level::Warning,
    summary: "Two benchmarks of a package print the same name.",
    details: "\
Their results merge. Names are compared with their values, so a fixed `len=10` collides with a sweep
that reaches 10, and a loop may print one name for different inputs. The message says how the two
differ. Where that is a method, a data type, an order or the loop's size, the unsafe fix adds it.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::2d', pkg ), f );
bench( format( '%s::2d', pkg ), g );",
        right: "",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        match mistake {
            Mistake::Duplicate { other, printed, difference } => {
                report_collision(cx, span, other, printed, &difference);
            }
            Mistake::Repeated(printed) => report_loop(cx, span, printed),
            _ => {}
        }
    }
}

fn report_collision(
    cx: &mut Context,
    span: Span,
    other: NameId,
    printed: &Expansion,
    difference: &Difference,
) {
    let (place, same_name) = cx.point_to(other, "the same name");
    let advice = advice(cx, difference);
    let message =
        format!("{place} prints `{}` too, so their results merge; {advice}", printed.printed());
    let code = match *difference {
        Difference::Method(_, span) | Difference::Line(span) => {
            Some(cx.pointer(span, "this differs from the other benchmark"))
        }
        _ => None,
    };
    let reshape = Reshape::new(cx.parsed);
    let finding = cx.report_at(span, message).relate([same_name]).relate(code);
    if let Difference::Method(method, _) = *difference {
        finding.unsafe_fix(format!("Add `:{method}`"), reshape.add_method(method));
    } else if let Difference::Value { parameter, own, .. } = difference {
        let pair = format!("{parameter}={own}");
        let added = reshape.add_parameters(Span::at(0), vec![(*pair).into()]);
        finding.unsafe_fix(format!("Add `{pair}`"), added);
    }
}

fn advice(cx: &Context, difference: &Difference) -> String {
    match difference {
        Difference::SameCode => {
            "both have the same code, so remove one or change what it measures".to_owned()
        }
        Difference::Method(method, _) => {
            format!("only this one uses the method `{method}`, so add `:{method}`")
        }
        Difference::Value { parameter, own, other } => {
            format!("this one uses `{own}` and that one `{other}`, so add `{parameter}={own}`")
        }
        Difference::Sweep { parameter, is_own: false } => format!(
            "its sweep reaches this fixed `{parameter}`, so give this one a facet or another size"
        ),
        Difference::Sweep { parameter, is_own: true } => format!(
            "this sweep reaches its fixed `{parameter}`, so give that one a facet or another size"
        ),
        Difference::Line(span) => format!(
            "their code differs on line {}, so add a facet or a parameter that says how",
            cx.package.line(cx.id.0, span.start)
        ),
        Difference::Unknown => "add a facet or a parameter that tells them apart".to_owned(),
    }
}

fn report_loop(cx: &mut Context, span: Span, expansion: &Expansion) {
    let parameters: Vec<_> = cx.parsed.words(Role::Parameter).map(|(word, _)| word).collect();
    let message = format!(
        "a loop prints `{}` for different inputs, so their results merge; add a parameter for what changes",
        expansion.printed()
    );
    let (end, lead) = (cx.name.whole().end, if parameters.is_empty() { ':' } else { ',' });
    let finding = cx.report_at(span, message);
    for (variable, parameter) in [("len", "len"), ("size", "size"), ("N", "len"), ("n", "len")] {
        if !parameters.contains(&parameter) {
            let key = Insertion::Text(format!("{lead}{parameter}="));
            let parts = vec![key, Insertion::Integer(variable.to_owned())];
            let title = format!("Add `{variable}` as the parameter `{parameter}`");
            finding.unsafe_fix(title, Change::inserting(vec![(end, parts)]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const FIRST: &str = "benchmark/benchmark.js";

    fn sized(value: &str) -> String {
        format!("bench( pkg+':len='+{value}, f );\n")
    }

    #[test]
    fn in_one_file_the_later_is_reported() {
        js("bench( pkg, f );\nbench( «pkg», g );").has_no_fix(&RULE);
        let code = "def f(s):\n    print('# python::a' + s)\nf(':b')\nf(':c')\n«f(':b')»";
        file("a.py", code).has_no_fix(&RULE);
    }

    #[test]
    fn two_unknown_values_are_not_equal() {
        file(FIRST, &sized("n")).beside("benchmark/b.js", &sized("n")).is_clean();
        js(&"bench( pkg+':dtype='+dt, f );\n".repeat(2)).is_clean();
    }

    #[test]
    fn says_what_tells_two_benchmarks_apart() {
        let case = |rest, code, other| timed(rest, code).beside(FIRST, &timing("::a", other));
        case("::a‹→:assign›", "sin.assign( x )", "sin( x )").has_unsafe_fix(&RULE);
        case("::a‹→:dtype=int8›", "sin( 'int8' )", "sin( 'int16' )").has_unsafe_fix(&RULE);
        assert!(case("::a", "sin( 1 )", "sin( 2 )").messages()[0].contains("differs on line 2"));
        assert!(case("::a", "sin( 1 )", "sin(1)").messages()[0].contains("have the same code"));
    }

    #[test]
    fn a_sweep_reaches_a_fixed_size() {
        let sweep = format!("for ( n = 10; n <= 100; n *= 10 ) {}", sized("n"));
        let case = |size| file(FIRST, &sized(size)).beside("benchmark/b.js", &sweep);
        let message = "line 1 of `benchmark/b.js` prints `{pkg}:len=100` too, so their results merge; its sweep reaches this fixed `len`, so give this one a facet or another size";
        assert_eq!(case("100").messages(), [message]);
        case("1000").is_clean();
    }

    #[test]
    fn one_name_for_different_inputs() {
        let head = "var format = require( '@stdlib/string/format' );
            for ( len = 10; len <= 100; len *= 10 ) { f = create( len );";
        for name in [
            "«pkg→format( '%s:len=%d', pkg, len )»",
            "«pkg+':a=1'»‹→+',len='+len›",
            "«format( '%s::a‹→:len=%d›', pkg‹→, len› )»",
        ] {
            js(&format!("{head} bench( {name}, f ); }}")).has_unsafe_fix(&RULE);
        }
        let head = "double run( int n ) { return tic(); }
            int main() { for ( int len = 10; len <= 100; len *= 10 ) for ( int i = 0; i < 3; i++ ) {";
        let c = |body| file("a.c", &format!("{head} {body} }} }}"));
        c(r##"«printf( "# c::%s‹→:len=%d›\n", "a"‹→, len› )»; run( len );"##).has_unsafe_fix(&RULE);
        c(r##"printf( "# c::a:len=%d\n", len ); run( i );"##).is_clean();
    }

    #[test]
    fn only_one_of_them_runs() {
        js("if ( a ) { bench( pkg, f ); } else if ( b ) { bench( pkg, g ); } else { bench( pkg, h ); }").is_clean();
        let code = "def f():\n    NAME\ndef main():\n    f()\nif new:\n    main()\nelse:\n    NAME";
        file("a.py", &code.replace("NAME", "print('# python::a')")).is_clean();
        js("for ( i = 0; i < 3; i++ ) { bench( pkg, f ); }").is_clean();
    }

    #[test]
    fn only_a_finding_that_is_shown_explains_it() {
        let case = |text: &str| file(FIRST, &sized("1")).beside("benchmark/a.native.js", text);
        case(&sized("1")).is_clean();
        case(&sized("1")).settings("rules.missing-native-facet = 'off'").has_no_fix(&RULE);
        case(&sized("1")).settings("rules.missing-native-facet = 'hint'").has_no_fix(&RULE);
        let suppressed = format!("// benchname-disable missing-native-facet\n{}", sized("1"));
        case(&suppressed).has_no_fix(&RULE);
    }
}
