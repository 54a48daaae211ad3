use crate::resolver::{BaseCause, Dispute};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "foreign-base",
    group: Group::Truth,
    level: Level::Warning,
    summary: "The base is not the name of this package.",
    details: "\
A copied file kept its `NAME`, or the name is misspelled, so the results pass for another package's.
The folder shows that, and in C so does the timed function. The unsafe fix writes this package's name
where the base is defined. If the code still calls another package's function, there is no fix.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"#define NAME "cos"
printf( "# c::%s\n", NAME );"##,
        right: r##"#define NAME "sin"
printf( "# c::%s\n", NAME );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        match mistake {
            Mistake::Base(dispute, cause) => report(cx, span, &dispute, cause),
            Mistake::DoubledBase(first) => {
                cx.report_at(span, "the package's name is here twice; write it once")
                    .unsafe_fix("Write it once", Revision::default().remove(first));
            }
            _ => {}
        }
    }
}

fn report(cx: &mut Context, span: Span, dispute: &Dispute, cause: BaseCause) {
    let Some(right) = dispute.right() else {
        let message = cx.explain(dispute, |base| format!("`{}`", base.unwrap_or_default()));
        cx.report_dispute(span, dispute, message);
        return;
    };
    let cause = match cause {
        BaseCause::Sibling => "a sibling package",
        BaseCause::Placeholder => "a placeholder",
        BaseCause::Misspelling => "a misspelling",
        BaseCause::NotTimed => "not what is timed",
    };
    let message = format!("`{}` is {cause}; write `{right}`", cx.text(dispute.range));
    cx.report_dispute(span, dispute, message)
        .unsafe_fix(format!("Write `{right}`"), Revision::default().replace(dispute.range, right));
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn source(name: &str) -> String {
        format!("print('# python::{name}')")
    }

    #[test]
    fn every_spelling_of_a_sibling() {
        for (wrong, right) in [
            ("scipy::«cos»", "scipy::sin"),
            ("«special-cos»", "special-sin"),
            ("«stdlib_special_cos»", "stdlib_special_sin"),
            ("«specail-sin»", "special-sin"),
            ("«@stdlib/special/cos»", "@stdlib/special/sin"),
        ] {
            file("benchmark/a.py", &source(wrong)).reports(&RULE, &[format!("†{}", source(right))]);
        }
    }

    #[test]
    fn a_part_of_its_own_name_over_its_own_function() {
        let source = |name, function| c_timing(name, &format!("{function}( x )"));
        for function in ["sin", "stdlib_base_sin"] {
            file("benchmark/a.c", &source("«si»", function))
                .reports(&RULE, &[format!("†{}", source("sin", function))]);
        }
        file("benchmark/a.c", &source("si", "si")).is_clean();
        file("benchmark/a.c", &source("si", "fsi")).is_clean();
    }

    #[test]
    fn a_constant_changes_as_a_whole() {
        let source =
            |name| format!("#define NAME \"{name}\"\n") + &c_timing("\" NAME \":k=1", "c_sin( x )");
        file("benchmark/a.c", &source("«si»")).reports(&RULE, &[format!("†{}", source("sin"))]);
        file("benchmark/a.c", &source("«daxpy»")).reports(&RULE, &[format!("†{}", source("sin"))]);
    }

    #[test]
    fn the_code_calls_the_function_of_another_package() {
        for base in ["«cos»", "«sin»"] {
            file("benchmark/a.c", &c_timing(base, "stdlib_base_cos( x )")).reports_unfixable(&RULE);
        }
        file("benchmark/a.c", &c_timing("sin::shifted", "stdlib_base_cos( x )")).is_clean();
    }

    #[test]
    fn a_placeholder_and_the_name_twice() {
        file("benchmark/a.py", &source("«TODO»")).reports(&RULE, &[format!("†{}", source("sin"))]);
        js("bench( format( «pkg+'%s»::a', pkg ), f );").reports_names(&RULE, &["†::a"]);
    }

    #[test]
    fn a_part_of_its_own_name_or_no_package() {
        for name in ["si", "sin", "poch"] {
            file("benchmark/a.py", &source(name)).is_clean();
        }
    }
}
