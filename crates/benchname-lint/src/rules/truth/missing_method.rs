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
        let case = file("benchmark/benchmark.assign.native.js", &call("::native‹→:assign›:len=1"));
        case.exporting(&["assign"]).has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_member_that_the_file_is_named_for() {
        let case = |word, rest, code| on_instance(&format!("benchmark/a.{word}.js"), rest, code);
        case("of", "‹→:of›:len=5", "Box.of( 1 )").has_unsafe_fix(&RULE);
        case("copy_within", "‹→:copyWithin›:len=5", "box.copyWithin( 1 )").has_unsafe_fix(&RULE);
        case("module.main", ":len=5", "box.main()").is_clean();
        case("of", ":len=5", "Box( other.of( 1 ) )").is_clean();
    }

    #[test]
    fn a_file_whose_other_names_have_their_members() {
        let source = [(":mean", "mean"), (":median", "median"), ("‹→:mode›:k=1", "mode")]
            .map(|(rest, member)| timing(rest, &format!("y = sin.{member}")))
            .concat()
            .replace("\nvar sin = require( './../lib' );", "");
        file("benchmark/a.js", &source).exporting(&["mode"]).has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_method_of_the_export_is_proof_enough() {
        let case = |rest, code| timed(rest, code).exporting(&["assign", "next"]);
        case("::reuse‹→:assign›", "sin.assign( x )").has_unsafe_fix(&RULE);
        case("::both", "sin.assign( sin( x ) )").is_clean();
        case("::iteration", "sin().next()").is_clean();
    }

    #[test]
    fn c_code_that_times_the_function_of_a_method() {
        let case =
            |name, code| file("benchmark/a.c", &c_timing(name, code)).exporting(&["ndarray"]);
        case("sin‹→:ndarray›", "c_sin_ndarray( x )").has_unsafe_fix(&RULE);
        case("sin", "stdlib_base_sin( x )").is_clean();
    }

    #[test]
    fn a_file_that_is_named_for_ndarray() {
        let case = |source: &str| file("benchmark/benchmark.ndarray.js", source);
        case(&timing(":len=5", "sin( x )")).exporting(&["ndarray"]).has_no_fix(&RULE);
        case(&call("::ndarray:len=1")).exporting(&["ndarray"]).is_clean();
        case(&call(":len=1")).is_clean();
    }
}
