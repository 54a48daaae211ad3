use crate::model::file::language_alias;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-language",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A name starts with an alias of a language, or one in another letter case.",
    details: "\
Only `c`, `cpp`, `fortran`, `javascript`, `julia`, `python` and `r` are languages, so `py::sin` would
measure `py`. The fix writes the language of the file, and is safe if the alias means that.",
    example: Example {
        file: "benchmark/python/benchmark.py",
        wrong: r##"print("# py::" + NAME)"##,
        right: r##"print("# python::" + NAME)"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    let in_place = cx.faults().find_map(|fault| match fault.kind {
        FaultKind::UnknownLanguage(language) => Some((fault.span, language)),
        _ => None,
    });
    if let Some((range, language)) = in_place.or_else(|| language_alias(cx.parsed)) {
        let message = FaultKind::UnknownLanguage(language).message(cx.text(range));
        shared::report_language(cx, range, message, cx.file.is(language));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn writes_the_canonical_name() {
        file("a.cpp", r##"puts( "# «c++→cpp»::sin" );"##).has_safe_fix(&RULE);
        file("a.py", "print('# «py→python»::scipy::sin')").has_safe_fix(&RULE);
        file("a.R", "cat('# «R→r»::sin\\n')").has_safe_fix(&RULE);
        js("bench( '«js»::'+pkg, f );").reports(&RULE, &["bench( pkg, f );"]);
        file("a.c", r##"puts( "# «py→c»::sin" );"##).has_unsafe_fix(&RULE);
    }
}
