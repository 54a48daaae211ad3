use benchname_source::LineFlaw;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "malformed-tap-line",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A printed name is not one TAP comment.",
    details: "\
The line must be `# `, the name and a newline. In JavaScript the harness adds those, so the name
must not. Fortran's `print *` starts its line with a blank. A line that the next print statement
finishes is fine.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "#c::%s", NAME );"##,
        right: r##"printf( "# c::%s\n", NAME );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    cx.report_flaws(|kind| match kind {
        FlawKind::TapLine(flaw) => Some(describe(flaw)),
        _ => None,
    });
}

fn describe(flaw: &LineFlaw) -> Wording {
    let (message, fix) = match flaw {
        LineFlaw::HashInName => {
            ("the harness adds the `# `; it is no part of the name", "Remove the `#`")
        }
        LineFlaw::NewlineAfterName => ("the harness ends the line itself", "Remove the newline"),
        LineFlaw::NoHash => {
            ("the line lacks the `# ` of a TAP comment", "Start the line with `# `")
        }
        LineFlaw::NoBlankAfterHash => {
            ("a blank belongs between `#` and the name", "Add a blank after `#`")
        }
        LineFlaw::WrongStart => ("the line must start with `# `", "Start the line with `# `"),
        LineFlaw::NewlineInName => ("this newline breaks the name in two", "Remove the newline"),
        LineFlaw::Unended => {
            ("the line does not end, so the next output joins the name", "End the line")
        }
        LineFlaw::StartsWithBlank(cause) => {
            let Wording { message, fix } = shared::describe_blank(cause);
            return Wording::new(format!("{message}, so the line is no TAP comment"), fix);
        }
    };
    Wording::new(message, fix)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn mends_the_line() {
        let c = |format| file("a.c", &format!("printf( \"{format}\", NAME );"));
        c(r"«#→# »c::%s:n=1\n").has_safe_fix(&RULE);
        c(r"«c→# c»::%s:n=1\n").has_safe_fix(&RULE);
        c(r"«  # →# »c::%s:n=1\n").has_safe_fix(&RULE);
        c(r"# c::%s:n=«1→1\n»").has_safe_fix(&RULE);
        c(r"# c::%s«\n→»:n=1\n").has_safe_fix(&RULE);
        file("a.R", r"cat( paste0( '# r::', «name»‹→, '\n'› ) )").has_safe_fix(&RULE);
        file("a.f", "print «*→'(A,A,A,G0)'», '# fortran::', name, ':len=', len")
            .has_safe_fix(&RULE);
    }

    #[test]
    fn the_harness_writes_the_comment() {
        formatted("'«# →»%s', pkg").has_safe_fix(&RULE);
        js("bench( 'sin«\\n→»', f );").has_safe_fix(&RULE);
    }

    #[test]
    fn other_lines_and_later_statements_are_fine() {
        file("a.c", r##"printf( "TAP version 13\n# c::%s\n  ---\n", NAME );"##).is_clean();
        let parts = r##"printf( "# " ); printf( "c::%s", NAME ); printf( ":n=%d\n", n );"##;
        file("a.c", parts).is_clean();
        let branch = r##"printf( "# c::a" ); if ( b ) { printf( "::b" ); } putchar( '\n' );"##;
        assert_eq!(file("a.c", branch).rules(), ["no-name-found"]);
    }
}
