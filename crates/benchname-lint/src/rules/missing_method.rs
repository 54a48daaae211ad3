use benchname_source::Access;

use super::prelude::*;
use crate::spelling::folded;

pub(crate) static RULE: Rule = Rule {
    name: "missing-method",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A name lacks the method that its file is named for.",
    details: "\
Its results would merge with those of the main export. This holds for `benchmark.ndarray.js` and
`benchmark.assign.js` if a file in `lib/` defines that method, and for any member that the file's
name gives and the timed code calls: `benchmark.copy_within.js` gives `copyWithin`. The rule is
quiet where the word is a facet, as for `::ndarray` inputs, where the name has another method, and
on `main`. The fix is unsafe.",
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
    let parts: Vec<_> = file.split('.').filter(|&it| it != "native").collect();
    let method = match parts[..] {
        ["benchmark", method @ ("ndarray" | "assign"), _]
            if cx.defines(method, false) || cx.defines(method, true) =>
        {
            Some(method)
        }
        [_, ref words @ .., _] => {
            words.iter().filter(|&&it| it != "main").find_map(|word| called_member(cx, word))
        }
        _ => None,
    };
    let is_facet =
        |method: &&str| cx.parsed.words(Role::Facet).any(|it| folded(it.0) == folded(method));
    if let Some(method) = method.filter(|it| !is_facet(it) && !cx.name.may_hide_components()) {
        let added = Reshape::new(cx.parsed).add_method(method);
        cx.report(
            cx.name.whole(),
            format!("this file measures the method `{method}`, but the name lacks `:{method}`"),
        )
        .unsafe_fix(format!("Add `:{method}`"), added);
    }
}

/// The member that is spelled like `word`, if the timed code calls it.
fn called_member<'p>(cx: &Context<'_, 'p>, word: &str) -> Option<&'p str> {
    let mut called = cx.timed()?.members.iter().filter(|member| member.access == Access::Call);
    let member = &called.find(|member| folded(&member.name.text) == folded(word))?.name.text;
    cx.times_member(member).then_some(member)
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
    fn ndarray_may_be_a_kind_of_input() {
        file("benchmark/benchmark.ndarray.js", &call("::ndarray:len=1"))
            .exporting(&["ndarray"])
            .is_clean();
        file("benchmark/benchmark.ndarray.js", &call(":len=1")).is_clean();
    }
}
