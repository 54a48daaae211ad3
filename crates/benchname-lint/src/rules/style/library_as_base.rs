use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "library-as-base",
    group: Group::Style,
    level: Level::Off,
    summary: "A library stands in the place of the base.",
    details: "\
By the grammar, `c::cephes::sin` has the base `cephes` and the facet `sin`. The naming guide
shows such names as good, and stdlib has hundreds, so this rule is off. The `libraries` setting
lists the libraries. The fix is unsafe.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::cephes::%s\n", NAME );"##,
        right: r##"printf( "# c::%s::cephes\n", NAME );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    let Some((library, subject)) = cx.parsed.library(&cx.settings.libraries) else { return };
    if cx.parsed.faults().is_empty() {
        let (base, measured) = (cx.text(library), cx.name.render(subject));
        let swapped = Revision::default().permute(&[library, subject], &[subject, library]);
        cx.report(
            library,
            format!("`{base}` is the base here, though `{measured}` is what is measured"),
        )
        .unsafe_fix("Make the library a facet", swapped);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn is_off_until_asked_for() {
        let case = file("a.c", r##"puts( "# c::«cephes→sin»::‹sin→cephes›" );"##);
        case.is_clean();
        case.settings("rules.library-as-base = 'warning'").has_unsafe_fix(&RULE);
    }
}
