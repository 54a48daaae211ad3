use benchname_source::BlankCause;

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stray-whitespace",
    group: Group::Style,
    level: Level::Warning,
    explains_collision: false,
    summary: "A blank stands next to a delimiter, or at either end of a name.",
    details: "\
It makes the name differ from those that it should match. The fix removes the blank at its
cause: the string, R's `paste` or `cat`, Python's `print( a, b )`, a field width, or a Fortran
`character` that is too long or not trimmed. A blank that is written between two words is legal.",
    example: Example {
        file: "benchmark/r/benchmark.R",
        wrong: r##"cat( paste( "# r::", name, "\n" ) );"##,
        right: r##"cat( paste0( "# r::", name, "\n" ) );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    cx.report_flaws(|kind| match kind {
        FlawKind::Blank(cause) => Some(describe(cause)),
        _ => None,
    });
    for range in cx.parsed.blanks() {
        let is_written = |at| !cx.name.is_inserted(at);
        let is_for_equals =
            || readings::blank_for_equals(cx).is_some_and(|(_, blank)| blank == range);
        if range.range().all(is_written) && !is_for_equals() && !cx.text(range).contains('\n') {
            cx.report(range, "this blank becomes part of the name")
                .safe_fix("Remove the blank", Revision::default().remove(range));
        }
    }
}

pub(super) fn describe(cause: &BlankCause) -> Wording {
    match cause {
        BlankCause::Separator { function, remedy } => Wording::new(
            format!("`{function}` puts a blank between its arguments"),
            format!("{} `{remedy}`", if remedy.contains('=') { "Add" } else { "Use" }),
        ),
        BlankCause::Width { specifier, width, narrow } => Wording::new(
            format!("`{specifier}` fills the value with blanks to {width} characters"),
            narrow
                .as_ref()
                .map_or_else(|| "Remove the width".to_owned(), |narrow| format!("Use `{narrow}`")),
        ),
        BlankCause::Sign { specifier } => Wording::new(
            format!("`{specifier}` puts a blank in front of the number"),
            "Remove the blank from the specifier",
        ),
        BlankCause::Skip => Wording::new("this `X` prints a blank", "Remove the `X`"),
        BlankCause::ListDirected { format } => Wording::new(
            "list-directed output starts with a blank",
            format!("Use the format `{format}`"),
        ),
        BlankCause::Untrimmed { variable, length } => Wording::new(
            format!("`{variable}` is filled with blanks to its length of {length}"),
            "Wrap it in `trim`",
        ),
        BlankCause::LongConstant { variable, length, needs } => Wording::new(
            format!("`{variable}` holds {length} characters, so blanks follow its {needs}"),
            format!("Change the length to {needs}"),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn in_a_string() {
        js("bench( format( '« »%s::native', pkg ), f );").reports_names(&RULE, &["::native"]);
        named(":len=1,« »n=2").reports_names(&RULE, &[":len=1,n=2"]);
        named("::two words").is_clean();
    }

    #[test]
    fn between_arguments() {
        file("a.py", "«print»('# python::', NAME)")
            .reports(&RULE, &["print('# python::', NAME, sep=\"\")"]);
        file("a.R", "«cat»( '#', 'r::sin', '\\n' )")
            .reports(&RULE, &["cat( '# ', 'r::sin', '\\n', sep = \"\" )"]);
        file("a.py", "print('#', 'python::sin')").is_clean();
    }

    #[test]
    fn from_a_width() {
        file("a.c", r##"printf( "# c::a:n=«%5d»\n", n );"##)
            .reports(&RULE, &[r##"printf( "# c::a:n=%d\n", n );"##]);
        file("a.f", "print '(A,«I8»)', '# fortran::a:n=', n")
            .reports(&RULE, &["print '(A,I0)', '# fortran::a:n=', n"]);
        file("a.c", r##"printf( "# c::a:n=%05d\n", n );"##).is_clean();
    }

    #[test]
    fn from_a_fortran_variable() {
        let program = |length, value| {
            format!(
                "program p\ncharacter({length}), parameter :: name = 'daxpy'\ncharacter(len=99) :: s, t\n\
                 write (s, '(I15)') n\nt = adjustl( s )\nprint '(4A)', '# fortran::', name, ':len=', {value}\nend\n"
            )
        };
        file("a.f", &program("5", "trim( t )")).is_clean();
        file("a.f", &program("«8»", "trim( t )")).reports(&RULE, &[program("5", "trim( t )")]);
        file("a.f", &program("5", "«t»")).reports(&RULE, &[program("5", "trim( t )")]);
        let direct = program("5", "trim( s )").replace("t = adjustl( s )\n", "");
        file("a.f", &direct).reports(&RULE, &[direct.replace("I15", "I0")]);
    }
}
