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

    fn mends(wrong: &str) {
        let call = |format| format!("printf( \"{format}\", NAME );");
        file("a.c", &call(wrong)).reports(&RULE, &[call(r"# c::%s:n=1\n")]);
    }

    #[test]
    fn mends_the_line() {
        mends(r"«#»c::%s:n=1\n");
        mends(r"«c»::%s:n=1\n");
        mends(r"«  # »c::%s:n=1\n");
        mends(r"# c::%s:n=«1»");
        mends(r"# c::%s«\n»:n=1\n");
        file("a.R", "cat( paste0( '# r::', «name» ) )")
            .reports(&RULE, &["cat( paste0( '# r::', name, '\\n' ) )"]);
    }

    #[test]
    fn the_harness_writes_the_comment() {
        js("bench( format( '«# »%s', pkg ), f );")
            .reports(&RULE, &["bench( format( '%s', pkg ), f );"]);
        js("bench( 'sin«\\n»', f );").reports(&RULE, &["bench( 'sin', f );"]);
    }

    #[test]
    fn list_directed_output() {
        file("a.f", "print «*», '# fortran::', name, ':len=', len")
            .reports(&RULE, &["print '(A,A,A,G0)', '# fortran::', name, ':len=', len"]);
    }

    #[test]
    fn other_lines_and_later_statements_are_fine() {
        file("a.c", r##"printf( "TAP version 13\n# c::%s\n  ---\n", NAME );"##).is_clean();
        file("a.c", r##"printf( "# " ); printf( "c::%s", NAME ); printf( ":n=%d\n", n );"##)
            .is_clean();
        let branch = r##"printf( "# c::a" ); if ( b ) { printf( "::b" ); } putchar( '\n' );"##;
        assert_eq!(file("a.c", branch).rules(), ["no-name-found"]);
    }
}
