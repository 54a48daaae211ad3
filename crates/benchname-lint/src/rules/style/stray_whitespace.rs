use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stray-whitespace",
    group: Group::Style,
    level: Level::Warning,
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

pub(crate) fn check(cx: &mut Context) {
    cx.report_flaws(|kind| match kind {
        FlawKind::Blank(cause) => Some(shared::describe_blank(cause)),
        _ => None,
    });
    for range in cx.parsed.blanks() {
        let is_inserted = range.range().any(|at| cx.name.is_inserted(at));
        let is_for_equals = readings::blank_for_equals(cx).is_some_and(|(_, blank)| blank == range);
        if !is_inserted && !is_for_equals && !cx.text(range).contains('\n') {
            cx.report(range, "this blank becomes part of the name")
                .safe_fix("Remove the blank", Revision::default().remove(range));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn in_a_string() {
        formatted("'« →»%s::native', pkg").has_safe_fix(&RULE);
        named(":len=1,« →»n=2").has_safe_fix(&RULE);
        named("::two words").is_clean();
    }

    #[test]
    fn between_arguments() {
        file("a.py", "«print»('# python::', NAME‹→, sep=\"\"›)").has_safe_fix(&RULE);
        file("a.R", "«cat»( '#‹→ ›', 'r::sin', '\\n'‹→, sep = \"\"› )").has_safe_fix(&RULE);
        file("a.py", "print('#', 'python::sin')").is_clean();
    }

    #[test]
    fn from_a_width() {
        file("a.c", r##"printf( "# c::a:n=«%5d→%d»\n", n );"##).has_safe_fix(&RULE);
        file("a.f", "print '(A,«I8→I0»)', '# fortran::a:n=', n").has_safe_fix(&RULE);
        file("a.c", r##"printf( "# c::a:n=%05d\n", n );"##).is_clean();
    }

    #[test]
    fn from_a_fortran_variable() {
        let program = "program p\ncharacter(5), parameter :: name = 'daxpy'\ncharacter(len=99) :: s, t\n\
            write (s, '(I15)') n\nt = adjustl( s )\nprint '(4A)', '# fortran::', name, ':len=', trim( t )\nend\n";
        file("a.f", program).is_clean();
        file("a.f", &program.replace("(5)", "(«8→5»)")).has_safe_fix(&RULE);
        file("a.f", &program.replace("trim( t )", "«t→trim( t )»")).has_safe_fix(&RULE);
        let direct = program.replace("t = adjustl( s )\n", "").replace("( t )", "( s )");
        file("a.f", &direct.replace("I15", "‹I15→I0›")).has_safe_fix(&RULE);
    }
}
