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
    shared::write(cx.report_dispute(span, dispute, message), dispute.range, right);
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn python(name: &str) -> Fixture {
        file("benchmark/a.py", &format!("print('# python::{name}')"))
    }

    fn c(name: &str, code: &str) -> Fixture {
        file("benchmark/a.c", &c_timing(name, code))
    }

    #[test]
    fn every_spelling_of_a_sibling() {
        python("scipy::«cos→sin»").has_unsafe_fix(&RULE);
        python("«special-cos→special-sin»").has_unsafe_fix(&RULE);
        python("«stdlib_special_cos→stdlib_special_sin»").has_unsafe_fix(&RULE);
        python("«specail-sin→special-sin»").has_unsafe_fix(&RULE);
        python("«@stdlib/special/cos→@stdlib/special/sin»").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_part_of_its_own_name_over_its_own_function() {
        c("«si→sin»", "sin( x )").has_unsafe_fix(&RULE);
        c("«si→sin»", "stdlib_base_sin( x )").has_unsafe_fix(&RULE);
        c("si", "si( x )").is_clean();
        c("si", "fsi( x )").is_clean();
    }

    #[test]
    fn a_constant_changes_as_a_whole() {
        let main = c_timing("\" NAME \":k=1", "c_sin( x )");
        for name in ["«si→sin»", "«daxpy→sin»"] {
            file("benchmark/a.c", &format!("#define NAME \"{name}\"\n{main}"))
                .has_unsafe_fix(&RULE);
        }
    }

    #[test]
    fn the_code_calls_the_function_of_another_package() {
        c("«cos»", "stdlib_base_cos( x )").has_no_fix(&RULE);
        c("«sin»", "stdlib_base_cos( x )").has_no_fix(&RULE);
        c("sin::shifted", "stdlib_base_cos( x )").is_clean();
    }

    #[test]
    fn a_placeholder_and_the_name_twice() {
        python("«TODO→sin»").has_unsafe_fix(&RULE);
        js("bench( format( «‹pkg+→›'%s»::a', pkg ), f );").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_part_of_its_own_name_or_no_package() {
        for name in ["si", "sin", "poch"] {
            python(name).is_clean();
        }
    }
}
