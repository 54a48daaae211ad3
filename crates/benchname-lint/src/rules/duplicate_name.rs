use benchname_source::Expansion;

use super::prelude::*;
use crate::cases::NameId;
use crate::description::{Code, Kind};
use crate::finding::ProposedFix;
use crate::spelling::only;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-name",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "Two benchmarks of a package print the same name.",
    details: "\
Their results merge. Names are compared with their values, so a fixed `len=10` collides with a
sweep that reaches 10. Across files both are reported, and within one the later. The message says
how the two differ. Where that is a method, a data type or an order, the unsafe fix adds it. One
site collides with itself if a loop gives its timed code different inputs under one name; the unsafe
fix adds the loop's `len` or `size`. A name with an unknown value is never reported. Both names have
to run: the rule is quiet if one depends on a condition that the other does not. It is also quiet on
a collision that another rule's finding explains, unless that rule is off or the finding is
suppressed.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::2d', pkg ), f );
bench( format( '%s::2d', pkg ), g );",
        right: "",
    },
};

pub(super) fn check(cx: &mut Context) {
    let is_reported = |&(other, _): &(NameId, _)| {
        (other.0 != cx.id.0 || other.1 < cx.id.1) && !cx.is_explained(other)
    };
    let collision = cx.package.collisions(cx.id).find(is_reported);
    let repeated =
        cx.name.expansions.iter().find(|printed| printed.has_several_inputs && printed.is_known());
    match (collision, repeated) {
        (None, None) => {}
        _ if cx.is_explained(cx.id) => {}
        (Some((other, printed)), _) => report_collision(cx, other, printed),
        (_, Some(printed)) => report_loop(cx, printed),
    }
}

fn report_collision(cx: &mut Context, other: NameId, printed: &Expansion) {
    let (place, same_name) = cx.point_to(other, "the same name");
    // Two ways to one site are told apart by the outermost call in which they differ.
    let theirs = cx.package.name(other).callers.iter().rev();
    let own_call =
        cx.name.callers.iter().rev().zip(theirs).find(|(a, b)| a != b && other.0 == cx.id.0);
    let (advice, difference, fix) = advice(cx, other);
    let difference =
        difference.map(|span| cx.pointer(span, "this differs from the other benchmark"));
    let message =
        format!("{place} prints `{}` too, so their results merge; {advice}", printed.printed());
    let span = own_call.map_or(cx.name.origin(), |(call, _)| *call);
    cx.report_at(span, message).relate([same_name]).relate(difference).fixes.extend(fix);
}

/// What to do about a collision with `other`, the code that sets this benchmark apart, and a fix.
fn advice(cx: &Context, other: NameId) -> (String, Option<Span>, Option<ProposedFix>) {
    let (theirs, reshape) = (cx.package.describe(other), Reshape::new(cx.parsed));
    let adding = |words: String, change: Reshape| {
        Some(ProposedFix::new(format!("Add `{words}`"), false, vec![(cx.id.1, change.into())]))
    };
    if cx.code.is_same_as(theirs.code) {
        return (
            "both have the same code, so remove one or change what it measures".to_owned(),
            None,
            None,
        );
    }
    // A factory is called in the set-up, and what it returns is timed.
    let uses_factory = || cx.code.reaches("factory") && cx.package.exports("factory");
    let factory = || uses_factory().then_some(("factory", cx.name.expression));
    let method = readings::timed_method(cx)
        .or_else(factory)
        .filter(|(method, _)| !theirs.code.reaches(method) && !theirs.code.times(method));
    if let Some((method, span)) = method.filter(|_| cx.parsed.word(Role::Method).is_none()) {
        let fix = adding(format!(":{method}"), reshape.add_method(method));
        return (
            format!("only this one uses the method `{method}`, so add `:{method}`"),
            Some(span),
            fix,
        );
    }
    for (parameter, kind) in [("dtype", Kind::DataType), ("order", Kind::Order)] {
        let has_parameter =
            cx.description.parameters.iter().any(|own| Kind::of_parameter(own.name) == Some(kind));
        if let Some(((value, span), (other, _))) =
            only_value(cx.code, kind).zip(only_value(theirs.code, kind))
            && value != other
            && !has_parameter
        {
            let pair = format!("{parameter}={value}");
            let fix = adding(
                pair.clone(),
                reshape.add_parameters(Span::at(0), vec![pair.as_str().into()]),
            );
            return (
                format!("this one uses `{value}` and that one `{other}`, so add `{pair}`"),
                Some(span),
                fix,
            );
        }
    }
    let sweeps = (cx.description.sweep(), theirs.sweep());
    let advice = match &sweeps {
        (None, Some((parameter, _))) => format!(
            "its sweep reaches this fixed `{}`, so give this one a facet or another size",
            parameter.name
        ),
        (Some((parameter, _)), None) => format!(
            "this sweep reaches its fixed `{}`, so give that one a facet or another size",
            parameter.name
        ),
        _ => {
            match cx.code.first_difference(theirs.code).filter(|_| theirs.code.timed().is_some()) {
                Some(line) => {
                    let number = cx.package.lines(cx.id.0).line(line.start) + 1;
                    return (
                        format!(
                            "their code differs on line {number}, so add a facet or a parameter that says how"
                        ),
                        Some(line),
                        None,
                    );
                }
                None => "add a facet or a parameter that tells them apart".to_owned(),
            }
        }
    };
    (advice, None, None)
}

/// The one value of `kind` in `code`, and where that is.
fn only_value(code: Code, kind: Kind) -> Option<(&'static str, Span)> {
    let values = kind.values_in(code.words());
    only(values.iter().map(|&(value, _)| value)).and(values.first().copied())
}

fn report_loop(cx: &mut Context, expansion: &Expansion) {
    let parameters: Vec<_> = cx.parsed.words(Role::Parameter).map(|(word, _)| word).collect();
    let message = format!(
        "a loop prints `{}` for different inputs, so their results merge; add a parameter for what changes",
        expansion.printed()
    );
    let finding = cx.report_at(cx.name.origin(), message);
    for (variable, parameter) in [("len", "len"), ("size", "size"), ("N", "len"), ("n", "len")] {
        if !parameters.contains(&parameter) {
            let text = format!("{}{parameter}=", if parameters.is_empty() { ':' } else { ',' });
            finding.unsafe_fix(
                format!("Add `{variable}` as the parameter `{parameter}`"),
                Change::appending(text, variable.to_owned()),
            );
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
        js("bench( pkg, f );\nbench( «pkg», g );").reports_unfixable(&RULE);
        file("a.py", "def f(s):\n    print('# python::a' + s)\nf(':b')\nf(':c')\n«f(':b')»")
            .reports_unfixable(&RULE);
    }

    #[test]
    fn two_unknown_values_are_not_equal() {
        file(FIRST, &sized("n")).beside("benchmark/b.js", &sized("n")).is_clean();
        js(&"bench( pkg+':dtype='+dt, f );\n".repeat(2)).is_clean();
    }

    #[test]
    fn says_what_tells_two_benchmarks_apart() {
        let case = |code, other| {
            file(FIRST, &timing("::a", code)).beside("benchmark/b.js", &timing("::a", other))
        };
        case("sin.assign( x )", "sin( x )")
            .reports(&RULE, &[format!("†{}", timing("::a:assign", "sin.assign( x )"))]);
        case("sin( 'int8' )", "sin( 'int16' )")
            .reports(&RULE, &[format!("†{}", timing("::a:dtype=int8", "sin( 'int8' )"))]);
        assert!(
            case("sin( 1 )", "sin( 2 )").messages()[0].contains("their code differs on line 2")
        );
        assert!(case("sin( 1 )", "sin(1)").messages()[0].contains("both have the same code"));
    }

    #[test]
    fn a_sweep_reaches_a_fixed_size() {
        let sweep = format!("for ( n = 10; n <= 100; n *= 10 ) {}", sized("n"));
        let case = |size| file(FIRST, &sized(size)).beside("benchmark/b.js", &sweep);
        assert_eq!(
            case("100").messages(),
            [
                "line 1 of `benchmark/b.js` prints `{pkg}:len=100` too, so their results merge; its sweep reaches this fixed `len`, so give this one a facet or another size"
            ]
        );
        case("1000").is_clean();
    }

    #[test]
    fn one_name_for_different_inputs() {
        let head = "var format = require( '@stdlib/string/format' );\n";
        let sweep = |name| {
            format!(
                "{head}for ( len = 10; len <= 100; len *= 10 ) {{ f = create( len ); bench( {name}, f ); }}"
            )
        };
        for (wrong, right) in [
            ("«pkg»", "format( '%s:len=%d', pkg, len )"),
            ("«pkg+':a=1'»", "pkg+':a=1'+',len='+len"),
            ("«format( '%s::a', pkg )»", "format( '%s::a:len=%d', pkg, len )"),
        ] {
            js(&sweep(wrong)).reports(&RULE, &[format!("†{}", sweep(right))]);
        }
        let c = |body| {
            format!(
                "double run( int n ) {{ return tic(); }}\nint main() {{ for ( int len = 10; len <= 100; len *= 10 ) for ( int i = 0; i < 3; i++ ) {{ {body} }} }}"
            )
        };
        file("a.c", &c(r##"«printf( "# c::%s\n", "a" )»; run( len );"##)).reports(
            &RULE,
            &[format!("†{}", c(r##"printf( "# c::%s:len=%d\n", "a", len ); run( len );"##))],
        );
        file("a.c", &c(r##"printf( "# c::a:len=%d\n", len ); run( i );"##)).is_clean();
    }

    #[test]
    fn only_one_of_them_runs() {
        js("if ( a ) { bench( pkg, f ); } else if ( b ) { bench( pkg, g ); } else { bench( pkg, h ); }").is_clean();
        let name = "print('# python::a')";
        let code = format!(
            "def f():\n    {name}\ndef main():\n    f()\nif new:\n    main()\nelse:\n    {name}"
        );
        file("a.py", &code).is_clean();
        js("for ( i = 0; i < 3; i++ ) { bench( pkg, f ); }").is_clean();
    }

    #[test]
    fn another_rule_explains_it() {
        file(FIRST, &sized("1")).beside("benchmark/benchmark.native.js", &sized("1")).is_clean();
    }

    #[test]
    fn a_finding_that_is_not_shown_explains_nothing() {
        let beside =
            |text: &str| file(FIRST, &sized("1")).beside("benchmark/benchmark.native.js", text);
        for level in ["off", "hint"] {
            let settings = format!("rules.missing-native-facet = '{level}'");
            beside(&sized("1")).settings(&settings).reports_unfixable(&RULE);
        }
        beside(&format!("// benchname-disable missing-native-facet\n{}", sized("1")))
            .reports_unfixable(&RULE);
    }
}
