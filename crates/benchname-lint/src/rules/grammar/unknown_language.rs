use crate::model::file::language_alias;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-language",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A name starts with an alias of a language, or one in another letter case.",
    details: "\
The languages are `c`, `cpp`, `fortran`, `javascript`, `julia`, `python` and `r`. Any other word
is read as the base, so `py::sin` would measure `py`. The aliases are `c++`, `cxx`, `f90`, `jl`,
`js`, `node` and `py`. The fix writes the language of the file, which in JavaScript is none. It is
safe if the alias means that language.",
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
        let own = cx.file.document.language();
        let finding =
            cx.report(range, FaultKind::UnknownLanguage(language).message(cx.text(range)));
        if own == Language::JavaScript {
            let prefix = Span::new(range.start, range.end + "::".len());
            finding.add_fix(
                "Remove the language",
                language == own,
                Revision::default().remove(prefix),
            );
        } else {
            finding.add_fix(
                format!("Write `{own}`"),
                language == own,
                Revision::default().replace(range, own.as_str()),
            );
        }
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
