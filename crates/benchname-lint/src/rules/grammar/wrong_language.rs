use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "wrong-language",
    group: Group::Grammar,
    level: Level::Error,
    summary: "The language of a name is not that of its file.",
    details: "\
The unsafe fix writes the file's language, and in JavaScript drops the prefix. A `.h` file may
say `c` or `cpp`.",
    example: Example {
        file: "benchmark/cpp/benchmark.cpp",
        wrong: r##"printf( "# c::%s\n", NAME );"##,
        right: r##"printf( "# cpp::%s\n", NAME );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    let Some((word, range)) = cx.parsed.word(Role::Language) else { return };
    let language = cx.file.document.language();
    let Some(written) = Language::from_canonical(word) else { return };
    let is_cpp_header = written == Language::Cpp && cx.file.name().ends_with(".h");
    if written != language && !is_cpp_header {
        let message =
            format!("the name says {}, but this file is {}", written.title(), language.title());
        shared::report_language(cx, range, message, false);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn javascript_has_no_prefix() {
        js("bench( '«python»::'+pkg, f );").reports(&RULE, &["†bench( pkg, f );"]);
    }

    #[test]
    fn a_header_may_be_cpp() {
        file("a.h", r##"puts( "# cpp::sin" );"##).is_clean();
    }
}
