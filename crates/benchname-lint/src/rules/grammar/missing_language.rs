use crate::model::file::language_alias;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-language",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A name outside JavaScript has no language.",
    details: "\
Such a name is taken for a JavaScript benchmark. The file decides the language, so the fix is
safe.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# %s:len=%d\n", NAME, len );"##,
        right: r##"printf( "# c::%s:len=%d\n", NAME, len );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    let language = cx.file.document.language();
    if language == Language::JavaScript
        || cx.parsed.word(Role::Language).is_some()
        || language_alias(cx.parsed).is_some()
        || cx.name.may_hide_language()
    {
        return;
    }
    let Some((base, range)) = cx.parsed.word(Role::Base) else { return };
    // The constant is right, and other statements may print it as they should.
    let span = cx.name.mention(range).unwrap_or_else(|| cx.name.locate(range));
    let (prefix, revision) = (format!("{language}::"), Revision::default());
    let message = format!("without `{prefix}` this is the name of a JavaScript benchmark");
    let finding = cx.report_at(span, message);
    if Language::from_alias(base) == Some(language) {
        finding
            .safe_fix("Write `::` after the language", revision.replace(Span::at(range.end), ":"));
    } else {
        finding
            .safe_fix(format!("Add `{prefix}`"), revision.replace(Span::at(range.start), &prefix));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn adds_the_language_of_the_file() {
        file("a.f", "print '(A,A)', '# ‹→fortran::›', «name»").has_safe_fix(&RULE);
        file("a.py", "print('# «sin→python::sin»::fast')").has_safe_fix(&RULE);
        file("a.c", r##"printf( "# «c»‹:→::›%s\n", NAME );"##).has_safe_fix(&RULE);
    }

    #[test]
    fn a_hole_may_be_the_language() {
        file("a.c", r##"printf( "# %s::%s\n", LANGUAGE, NAME );"##).is_clean();
    }

    #[test]
    fn a_constant_that_others_print_too_is_left_alone() {
        let head = "#define NAME \"sin\"\nvoid f() { puts( \"# c::\" NAME \"::a\" );";
        file("a.c", &format!("{head} printf( \"# ‹→c::›%s\\n\", «NAME» ); }}")).has_safe_fix(&RULE);
    }
}
