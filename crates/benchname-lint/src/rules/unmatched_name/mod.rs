mod parameters;
mod sweeps;
mod words;

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unmatched-name",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "A name almost lines up with one of the package's JavaScript names.",
    details: "\
A word has another role, a word is misspelled, a delimiter is lost, or one parameter has another
name. Or the two sweep over different values, as when `size` is `N` in one and `N*N` in the other. A
`*.native.js` file is held to its twin in the same way, and each of its names must be in the twin.
A file and its `.ndarray` sibling must sweep alike. The unsafe fix writes what the counterpart has,
with its argument. Where more languages agree with each other than with JavaScript, the JavaScript
name is the one reported. In other languages, a name that lacks a parameter gets a hint. The rule is
quiet there on a file that has more cases, and on a language that names the operation its own way.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::sin:size=%d\n", len );"##,
        right: r##"printf( "# c::sin:len=%d\n", len );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let checks = [check_delimiter, words::check, sweeps::check, parameters::check];
    // One slip fails several of these, and the first says best what it is.
    checks.iter().find_map(|check| check(cx));
}

fn check_delimiter(cx: &mut Context) -> Option<()> {
    let (gap, delimiter) = readings::lost_delimiter(cx)?;
    let base = cx
        .parsed
        .parts()
        .iter()
        .find(|part| part.span.covers(gap) && part.span.end > gap.end)?
        .span;
    let word = cx.text(Span::new(gap.end, base.end));
    let message = format!(
        "`{word}` has become part of the base, so the name lines up with no other; write `{delimiter}` before it"
    );
    cx.report(base, message)
        .unsafe_fix(format!("Write `{delimiter}`"), Revision::default().replace(gap, delimiter));
    Some(())
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const SCRIPT: &str = "benchmark/benchmark.js";

    fn c(rest: &str) -> String {
        format!("printf( \"# c::sin{rest}\\n\", n );")
    }

    fn script(rest: &str) -> String {
        format!("x.ndarray; bench( format( '%s{rest}', pkg, n ), f );\n")
    }

    fn beside(wrong: &str, model: &str) -> Case {
        file("benchmark/c/a.c", &c(wrong)).beside(SCRIPT, &script(model))
    }

    #[test]
    fn each_kind_of_slip() {
        for (wrong, right) in [
            ("::«ndarray»:len=%d", ":ndarray:len=%d"),
            (":«square_matrix»:size=%d", "::square_matrix:size=%d"),
            (":«ndaray»:len=%d", ":ndarray:len=%d"),
            (":«N»=%d", ":len=%d"),
        ] {
            beside(wrong, right).reports(&RULE, &[format!("†{}", c(right))]);
        }
    }

    #[test]
    fn a_native_file_is_held_to_its_twin() {
        file("benchmark/benchmark.native.js", &script("::native:«size»=%d"))
            .beside(SCRIPT, &script(":len=%d"))
            .reports(&RULE, &[format!("†{}", script("::native:len=%d"))]);
    }

    #[test]
    fn javascript_may_be_the_odd_one_out() {
        let python = "print('# python::sin:len=%d' % n)";
        beside(":len=%d", ":N=%d").beside("benchmark/a.py", python).is_clean();
        file(SCRIPT, &script(":«N»=%d"))
            .beside("benchmark/c/a.c", &c(":len=%d"))
            .beside("benchmark/a.py", python)
            .reports(&RULE, &[format!("†{}", script(":len=%d"))]);
    }

    fn sweep(name: &str) -> String {
        format!("for ( N = 10; N < 9999; N *= 10 ) bench( format( '%s{name} ), f );\n")
    }

    #[test]
    fn sweeps_that_disagree() {
        let right = sweep(":size=%d', pkg, N*N");
        for wrong in [":size=%d', pkg, «N»", ":«len»=%d', pkg, N"] {
            let native = |rest| sweep(&format!("::native{rest}"));
            file("benchmark/benchmark.native.js", &native(wrong))
                .beside(SCRIPT, &right)
                .reports(&RULE, &[format!("†{}", native(":size=%d', pkg, N*N"))]);
            let ndarray = |rest| sweep(&format!(":ndarray{rest}"));
            file("benchmark/benchmark.ndarray.js", &ndarray(wrong))
                .beside(SCRIPT, &right)
                .reports(&RULE, &[format!("†{}", ndarray(":size=%d', pkg, N*N"))]);
        }
    }

    #[test]
    fn a_native_name_that_its_twin_lacks() {
        let twin = sweep(":dtype=%s,len=%d', pkg, 'int8', N");
        let case = |name| file("benchmark/benchmark.native.js", &sweep(name)).beside(SCRIPT, &twin);
        case("::native:len=%d', pkg, N")
            .reports(&RULE, &[format!("†{}", sweep("::native:dtype=%s,len=%d', pkg, 'int8', N"))]);
        case("::native,other:k=%d', pkg, N").reports_unfixable(&RULE);
    }

    #[test]
    fn a_lost_or_wrong_delimiter() {
        beside("ndarray:len=%d", ":ndarray:len=%d")
            .reports(&RULE, &[format!("†{}", c(":ndarray:len=%d"))]);
        file(SCRIPT, &script(".ndarray:len=%d"))
            .exporting(&["ndarray"])
            .reports(&RULE, &[format!("†{}", script(":ndarray:len=%d"))]);
        let named_for_it = file("benchmark/benchmark.ndarray.js", &script("ndarray:len=%d"));
        assert_eq!(named_for_it.exporting(&["ndarray"]).rules(), [RULE.name]);
        file("benchmark/a.py", "print('# python::«scipysin»')")
            .reports(&RULE, &["†print('# python::scipy::sin')"]);
    }

    #[test]
    fn other_cases_are_no_slip() {
        assert_eq!(beside(":len=%d", ":len=%d,dtype=int8").messages(), [""; 0]);
        beside("::2d:len=%d", "::3d:len=%d").is_clean();
        beside(":cdf:len=%d", ":len=%d").is_clean();
        beside(":len=%d,mode=wrap", ":len=%d,dtype=int8").is_clean();
        file("benchmark/c/a.c", &(c(":size=%d") + &c(":len=%d")))
            .beside(SCRIPT, &script(":len=%d"))
            .is_clean();
    }
}
