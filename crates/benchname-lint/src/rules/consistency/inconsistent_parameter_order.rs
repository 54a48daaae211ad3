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

    #[track_caller]
    fn reorders(path: &str, wrong: &str, right: &str) {
        file(path, wrong).settings("parameters.order = ['dtype', 'len']").reports(&RULE, &[right]);
    }

    #[test]
    fn the_majority_of_all_languages_decides() {
        let case = file("benchmark/a.js", &call(":«b=1,a=2»"))
            .beside("benchmark/a.py", "print('# python::sin:a=1,b=2')");
        case.is_clean();
        case.beside("benchmark/a.R", "cat('# r::sin:a=1,b=2\\n')")
            .reports_names(&RULE, &[":a=2,b=1"]);
    }

    #[test]
    fn unlisted_parameters_stay() {
        reorders("a.js", &call(":x=0,«len=1,y=2,dtype=a»"), &call(":x=0,dtype=a,y=2,len=1"));
    }

    #[test]
    fn javascript() {
        reorders(
            "a.js",
            "bench( pkg + ':len=' + n + ',dtype=' + dt, f );",
            "bench( pkg + ':dtype=' + dt + ',len=' + n, f );",
        );
        reorders(
            "a.js",
            "bench( pkg+':len='+n+',dtype=a', f );",
            "bench( pkg+':dtype=a,len='+n, f );",
        );
        reorders(
            "a.js",
            "bench( pkg+':len=1,dtype='+dt, f );",
            "bench( pkg+':dtype='+dt+',len=1', f );",
        );
        reorders(
            "a.js",
            "bench( `${pkg}:len=${n},dtype=${ dt }`, f );",
            "bench( `${pkg}:dtype=${ dt },len=${n}`, f );",
        );
        reorders(
            "a.js",
            "bench( format( '%1$s:len=%2$d,dtype=%3$s', pkg, n, dt ), f );",
            "bench( format( '%1$s:dtype=%3$s,len=%2$d', pkg, n, dt ), f );",
        );
        reorders(
            "a.js",
            "s = pkg;\ns += ':len='+n;\ns += ',dtype='+dt;\nbench( s, f );",
            "s = pkg;\ns += ':dtype='+dt;\ns += ',len='+n;\nbench( s, f );",
        );
        reorders(
            "a.js",
            "bench( format(\r\n\t'%s:len=%d,dtype=%s', // é\r\n\tpkg,\r\n\tn,\r\n\tdt\r\n), f );",
            "bench( format(\r\n\t'%s:dtype=%s,len=%d', // é\r\n\tpkg,\r\n\tdt,\r\n\tn\r\n), f );",
        );
    }

    #[test]
    fn nothing_moves_past_other_code() {
        js("s = pkg+':len='+n;\nn = next();\ns += ',dtype='+dt;\nbench( s, f );")
            .settings("parameters.order = ['dtype', 'len']")
            .reports_unfixable(&RULE);
    }

    #[test]
    fn a_string_that_other_code_reads_is_unsafe_to_edit() {
        reorders(
            "a.js",
            "s = 'len=1,dtype=a';\nuse( s );\nbench( pkg+':'+s, f );",
            "†s = 'dtype=a,len=1';\nuse( s );\nbench( pkg+':'+s, f );",
        );
        reorders(
            "a.js",
            "s = 'len=1,dtype=a';\nbench( pkg+':'+s, f );",
            "s = 'dtype=a,len=1';\nbench( pkg+':'+s, f );",
        );
    }

    #[test]
    fn c_and_cpp() {
        reorders(
            "a.c",
            r##"printf( "# c::a:len=%" PRId64 ",dtype=%s\n", n, dt );"##,
            r##"printf( "# c::a:dtype=%s,len=%" PRId64 "\n", dt, n );"##,
        );
        reorders(
            "a.cpp",
            r##"std::cout << "# cpp::a:len=" << n << ",dtype=a" << std::endl;"##,
            r##"std::cout << "# cpp::a:dtype=a,len=" << n << std::endl;"##,
        );
        reorders(
            "a.cpp",
            r##"std::cout << "# cpp::a:len=1,dtype=" << dt << '\n';"##,
            r##"std::cout << "# cpp::a:dtype=" << dt << ",len=1" << '\n';"##,
        );
    }

    #[test]
    fn fortran() {
        reorders(
            "a.f",
            "print '(A,I0,A,A)', '# fortran::a:len=', n, ',dtype=', trim(dt)",
            "print '(A,A,A,I0)', '# fortran::a:dtype=', trim(dt), ',len=', n",
        );
        reorders(
            "a.f",
            "print '(A,I0,A)', '# fortran::a:len=', n, ',dtype=a'",
            "print '(A,I0)', '# fortran::a:dtype=a,len=', n",
        );
        reorders(
            "a.f",
            "print '(A,A)', '# fortran::a:len=1,dtype=', trim(dt)",
            "print '(A,A,A)', '# fortran::a:dtype=', trim(dt), ',len=1'",
        );
        reorders(
            "a.f",
            "print '(2A)', '# fortran::a:len=1,dtype=', trim(dt)",
            "print '(2A)', '# fortran::a:dtype=', trim(dt)//',len=1'",
        );
    }

    #[test]
    fn python_julia_and_r() {
        reorders(
            "a.py",
            "print('# python::a:len=' + str(n) + ',dtype=' + dt)",
            "print('# python::a:dtype=' + dt + ',len=' + str(n))",
        );
        reorders(
            "a.py",
            "print(f'# python::a:len={n:d},dtype={dt}')",
            "print(f'# python::a:dtype={dt},len={n:d}')",
        );
        reorders(
            "a.py",
            "print('# python::a:len=%d,dtype=%s' % (n, dt))",
            "print('# python::a:dtype=%s,len=%d' % (dt, n))",
        );
        reorders(
            "a.py",
            "print('# python::a:len={},dtype={}'.format(n, dt))",
            "print('# python::a:dtype={},len={}'.format(dt, n))",
        );
        reorders(
            "a.jl",
            "println(\"# julia::a:len=$n,dtype=$(dt)\")",
            "println(\"# julia::a:dtype=$(dt),len=$n\")",
        );
        reorders(
            "a.jl",
            "@printf \"# julia::a:len=%d,dtype=%s\\n\" n dt",
            "@printf \"# julia::a:dtype=%s,len=%d\\n\" dt n",
        );
        reorders(
            "a.R",
            "cat( paste0( '# r::a:len=', n, ',dtype=', dt, '\\n' ) )",
            "cat( paste0( '# r::a:dtype=', dt, ',len=', n, '\\n' ) )",
        );
    }
}
