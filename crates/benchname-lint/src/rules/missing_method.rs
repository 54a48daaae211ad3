use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-method",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A name in `benchmark.ndarray.js` or `benchmark.assign.js` lacks that method.",
    details: "\
Its results would merge with those of the main export. The rule is quiet where the word is a
facet, as for `::ndarray` inputs, where the name has another method, and where no file in `lib/`
defines such a method. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.ndarray.js",
        wrong: "bench( format( '%s:len=%d', pkg, len ), f );",
        right: "bench( format( '%s:ndarray:len=%d', pkg, len ), f );",
    },
};

pub(super) fn check(cx: &mut Context) {
    if !cx.file.is(Language::JavaScript) || cx.parsed.word(Role::Method).is_some() {
        return;
    }
    let file = cx.file.name();
    let method = match file.split('.').collect::<Vec<_>>()[..] {
        ["benchmark", method @ ("ndarray" | "assign"), _]
        | ["benchmark", method @ ("ndarray" | "assign"), "native", _] => method,
        _ => return,
    };
    let is_exported =
        || cx.package.surroundings.methods(Some(method)).iter().any(|it| it.name == method);
    if cx.facet(method).is_none() && !cx.name.may_hide_components() && is_exported() {
        let added = Reshape::new(cx.parsed).add_method(method);
        cx.report(
            cx.name.whole(),
            format!("this file measures the method `{method}`, but the name lacks `:{method}`"),
        )
        .unsafe_fix(format!("Add `:{method}`"), added);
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
    fn ndarray_may_be_a_kind_of_input() {
        file("benchmark/benchmark.ndarray.js", &call("::ndarray:len=1"))
            .exporting(&["ndarray"])
            .is_clean();
        file("benchmark/benchmark.ndarray.js", &call(":len=1")).is_clean();
    }
}
