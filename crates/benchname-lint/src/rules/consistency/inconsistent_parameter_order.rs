use crate::package::parameter_names;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-parameter-order",
    group: Group::Consistency,
    level: Level::Warning,
    summary: "The parameters are in another order than in the rest of the package.",
    details: "\
Names with the same parameters should write them in one order: that of `parameters.order`, or
else the one that most of the package's names have, in any language. A tie is not reported. The
fix moves the arguments too.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::a:dtype=%s,len=%d', pkg, dt, n ), f );
bench( format( '%s::b:dtype=%s,len=%d', pkg, dt, n ), f );
bench( format( '%s::c:len=%d,dtype=%s', pkg, n, dt ), f );",
        right: "bench( format( '%s::a:dtype=%s,len=%d', pkg, dt, n ), f );
bench( format( '%s::b:dtype=%s,len=%d', pkg, dt, n ), f );
bench( format( '%s::c:dtype=%s,len=%d', pkg, dt, n ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let Some(names) = parameter_names(cx.name).filter(|names| names.len() > 1) else { return };
    let given: Vec<_> =
        cx.settings.order.iter().map(String::as_str).filter(|word| names.contains(word)).collect();
    let (order, whose) = match cx.package.habits().commonest_order(&names) {
        _ if given.len() > 1 => (given, "`parameters.order` asks for"),
        Some(order) => (order, "most of the package's names have"),
        None => return,
    };
    // Parameters that the order doesn't mention stay where they are.
    let rank = |word| order.iter().position(|&other| other == cx.text(word));
    let mut pairs: Vec<_> = cx.parsed.pairs().filter(|pair| rank(pair.word).is_some()).collect();
    let places: Vec<_> = pairs.iter().map(|pair| pair.span).collect();
    pairs.sort_by_key(|pair| rank(pair.word));
    let sorted: Vec<_> = pairs.iter().map(|pair| pair.span).collect();
    let moved =
        places.iter().zip(&sorted).filter(|(place, pair)| place != pair).map(|(place, _)| *place);
    if let Some(range) = moved.reduce(Span::hull) {
        cx.report(range, format!("{whose} the order `{}`", order.join("`, `")))
            .safe_fix("Reorder the parameters", Revision::default().permute(&places, &sorted));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn ordered(path: &str, code: &str) -> Fixture {
        file(path, code).settings("parameters.order = ['dtype', 'len']")
    }

    #[test]
    fn the_majority_of_all_languages_decides() {
        let case = file("benchmark/a.js", &call(":«b=1,a=2→a=2,b=1»"))
            .beside("benchmark/a.py", "print('# python::sin:a=1,b=2')");
        case.is_clean();
        case.beside("benchmark/a.R", "cat('# r::sin:a=1,b=2\\n')").has_safe_fix(&RULE);
    }

    #[test]
    fn unlisted_parameters_stay() {
        ordered("a.js", &call(":x=0,«len=1,y=2,dtype=a→dtype=a,y=2,len=1»")).has_safe_fix(&RULE);
    }

    #[test]
    fn nothing_moves_past_other_code() {
        let code = "s = pkg+':len='+n;\nn = next();\ns += ',dtype='+dt;\nbench( s, f );";
        ordered("a.js", code).has_no_fix(&RULE);
    }

    #[test]
    fn a_string_that_other_code_reads_is_unsafe_to_edit() {
        let code = "s = '‹len=1,dtype=a→dtype=a,len=1›';\nbench( pkg+':'+s, f );";
        ordered("a.js", code).has_safe_fix(&RULE);
        ordered("a.js", &code.replace('\n', "\nuse( s );\n")).has_unsafe_fix(&RULE);
    }
}
