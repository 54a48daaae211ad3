use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-method",
    group: Group::Truth,
    level: Level::Warning,
    summary: "A name lacks the method that its benchmark measures.",
    details: "\
Its results would merge with those of the main export. The method is the one that the timed code
calls, such as `daxpy.ndarray` or `c_daxpy_ndarray`, or the one that the file is named for. The unsafe
fix adds it. There is none if the file is named for a method that its code does not use.",
    example: Example {
        file: "benchmark/benchmark.ndarray.js",
        wrong: "bench( format( '%s:len=%d', pkg, len ), f );",
        right: "bench( format( '%s:ndarray:len=%d', pkg, len ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        let Mistake::Method(dispute) = mistake else { continue };
        let Some(method) = dispute.right() else {
            let message = cx.explain(&dispute, shared::show_method);
            cx.report_dispute(span, &dispute, message);
            continue;
        };
        let message =
            format!("this benchmark measures the method `{method}`; add `:{method}` to its name");
        let added = Reshape::new(cx.parsed).add_method(method);
        cx.report_dispute(span, &dispute, message).unsafe_fix(format!("Add `:{method}`"), added);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn adds_the_method() {
        file("benchmark/benchmark.assign.native.js", &call("::native:len=1"))
            .exporting(&["assign"])
            .reports_names(&RULE, &["†::native:assign:len=1"]);
    }

    #[test]
    fn a_member_that_the_file_is_named_for() {
        let timing = |rest, code| {
            format!(
                "var Box = require( './../lib' );\nbench( pkg+'{rest}', function ( b ) {{ var x = new Box(); b.tic(); {code}; b.toc(); }} );"
            )
        };
        for (word, code, right) in [
            ("of", "Box.of( 1 )", ":of:len=5"),
            ("copy_within", "x.copyWithin( 1 )", ":copyWithin:len=5"),
        ] {
            file(&format!("benchmark/benchmark.{word}.js"), &timing(":len=5", code))
                .reports(&RULE, &[format!("†{}", timing(right, code))]);
        }
        file("benchmark/benchmark.module.main.js", &timing(":len=5", "x.main()")).is_clean();
        file("benchmark/benchmark.of.js", &timing(":len=5", "Box( other.of( 1 ) )")).is_clean();
    }

    #[test]
    fn a_file_whose_other_names_have_their_members() {
        let source = |mode| {
            [(":mean", "mean"), (":median", "median"), (mode, "mode")]
                .map(|(rest, member)| timing(rest, &format!("y = sin.{member}")))
                .concat()
                .replace("\nvar sin = require( './../lib' );", "")
        };
        file("benchmark/a.js", &source(":k=1"))
            .exporting(&["mode"])
            .reports(&RULE, &[format!("†{}", source(":mode:k=1"))]);
    }

    #[test]
    fn a_method_of_the_export_is_proof_enough() {
        let case =
            |rest, code| file("benchmark/a.js", &timing(rest, code)).exporting(&["assign", "next"]);
        case("::reuse", "sin.assign( x )")
            .reports(&RULE, &[format!("†{}", timing("::reuse:assign", "sin.assign( x )"))]);
        case("::both", "sin.assign( sin( x ) )").is_clean();
        case("::iteration", "sin().next()").is_clean();
    }

    #[test]
    fn c_code_that_times_the_function_of_a_method() {
        let case = |name| {
            file("benchmark/c/a.c", &c_timing(name, "c_sin_ndarray( x )")).exporting(&["ndarray"])
        };
        case("sin")
            .reports(&RULE, &[format!("†{}", c_timing("sin:ndarray", "c_sin_ndarray( x )"))]);
        file("benchmark/c/a.c", &c_timing("sin", "stdlib_base_sin( x )")).is_clean();
    }

    #[test]
    fn a_name_is_not_bent_to_a_file_whose_code_was_copied() {
        let source = timing(":len=5", "sin( x )");
        file("benchmark/benchmark.ndarray.js", &source)
            .exporting(&["ndarray"])
            .reports_unfixable(&RULE);
    }

    #[test]
    fn ndarray_may_be_a_kind_of_input() {
        file("benchmark/benchmark.ndarray.js", &call("::ndarray:len=1"))
            .exporting(&["ndarray"])
            .is_clean();
        file("benchmark/benchmark.ndarray.js", &call(":len=1")).is_clean();
    }
}
