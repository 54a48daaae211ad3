//! What each kind of format string does with its arguments.

use crate::support::Kind::{Blank, FormatArguments};

use crate::support::{edits, names, prints, read, repaired, repairs, replaced};

fn call(arguments: &str) -> String {
    format!("bench( format( {arguments} ), f );")
}

#[test]
fn stdlib_moves_its_cursor_to_a_position() {
    prints("js", &call("'%2$s::%s:n=%1$d', 1, 'a', 'b'"), &["a::b:n=1"]);
}

#[test]
fn stdlib_gives_a_star_an_argument() {
    prints("js", &call("'a:x=%.*f,n=%d', 2, x, 3"), &["a:x={x},n=3"]);
}

#[test]
fn stdlib_keeps_a_percent_sign_that_fits_nothing() {
    prints("js", &call("'a:p=5%%,q=5%,r=5%'"), &["a:p=5%,q=5%,r=5%"]);
}

#[test]
fn stdlib_truncates_for_d() {
    prints("js", &call("'a:n=%d,m=%s,k=%ld', 1.9, 1.9, '7'"), &["a:n=1,m=1.9,k=7"]);
}

#[test]
fn what_a_specifier_alters_is_unknown() {
    prints("js", &call("'a:n=%x,m=%03d,s=%.2s', 255, 7, 'abc'"), &["a:n={255},m={7},s={'abc'}"]);
}

#[test]
fn stdlib_throws() {
    for marked in
        ["'a:n=«%d→%s»', true", "'a:n=«%d→%s»', 'f64'", "'a:n=«%y→%s»', n", "'a:n=«%ll→%s»d', n"]
    {
        repairs("js", FormatArguments, &format!("†{}", call(marked)));
    }
}

#[test]
fn a_missing_argument_is_one_flaw_and_a_hole() {
    let source = call("'%s:n=%d,m=%d', 'a'");
    assert_eq!(names("js", &source), ["a:n={?},m={?}"]);
    assert_eq!(repaired("js", &source, FormatArguments), None);
}

#[test]
fn surplus_arguments_go_but_no_comment() {
    repairs("js", FormatArguments, &format!("†{}", call("'%s', pkg«, a, b→»")));
    assert_eq!(repaired("js", &call("'%s', pkg, /* why */ a"), FormatArguments), None);
    assert_eq!(repaired("py", "print('# python::a'.format(n))", FormatArguments), None);
}

#[test]
fn what_is_unknown_may_hold_specifiers_or_arguments() {
    prints("js", &call("'%s'+more, pkg, n"), &["{pkg}{more}"]);
    prints("js", &call("'a:n=%d', ...rest"), &["a:n={%d}"]);
    prints("py", "print('# python::a:n=%(n)d' % values)", &["python::a:n={%(n)d}"]);
    prints("py", "print('# python::a:n={n}'.format(**values))", &["python::a:n={(n)}"]);
    prints("c", r##"printf( "# c::a:n=%" INDEX "\n", n );"##, &["c::a:n={n}{INDEX}"]);
}

#[test]
fn node_has_fewer_specifiers() {
    let source =
        "const { format } = require( 'node:util' );\nbench( format( 'a:n=%d,m=%x', 1 ), f );";
    prints("js", source, &["a:n=1,m=%x"]);
    prints("js", "bench( require( 'util' ).format( 'a:p=50%%' ), f );", &["a:p=50%%"]);
}

#[test]
fn another_format_is_not_followed() {
    let source = "var format = require( 'date-fns' );\nbench( format( '%s' ), f );";
    prints("js", source, &["{format( '%s' )}"]);
}

#[test]
fn c_has_lengths_and_characters_that_are_numbers() {
    prints(
        "c",
        r##"printf( "# c::a:n=%lld,m=%hhu,c=%d\n", n, m, 'N' );"##,
        &["c::a:n={n},m={m},c={'N'}"],
    );
    repairs("c", FormatArguments, r##"†printf( "# c::a:n=«%s→%d»\n", 3 );"##);
    repairs("c", FormatArguments, r##"†printf( "# c::a:p=5«→%»%\n" );"##);
}

#[test]
fn a_width_puts_in_blanks() {
    assert_eq!(names("c", r##"printf( "# c::a:n=%3d,m=%-3d\n", 1, 2 );"##), ["c::a:n=  1,m=2  "]);
    prints("c", r##"printf( "# c::a:n=%3d\n", 100 );"##, &["c::a:n=100"]);
    prints("f", "print '(A,F4.2)', '# fortran::a:x=', x", &["fortran::a:x={x}"]);
    repairs("c", Blank, r##"printf( "# c::a:s=%«-8→»s\n", s );"##);
    repairs("f", Blank, "print '(A,L«5→1»)', '# fortran::a:t=', t");
    repairs("f", Blank, "print '(A,A«8→»)', '# fortran::', 'a'");
}

#[test]
fn python_pads_nests_and_raises() {
    for marked in ["'# python::a:n={:«5→»d}'.format(3)", "f'# python::a:n={3:«5→»d}'"] {
        let source = format!("print({marked})");
        repairs("py", Blank, &source);
        let source = source.replace("«5→»", "5");
        let span = read("py", &source).facts().names[0].flaws[0].span.range();
        assert!(source[span.clone()].starts_with('{') && source[span].ends_with("5d}"));
    }
    prints("py", "print('# python::a:n={:{}d}'.format(n, w))", &["python::a:n={n}"]);
    repairs("py", FormatArguments, "†print('# python::a:n=«%1$d→%s»' % n)");
    let mixed = "print('# python::a:n={0},m={}'.format(n, m))";
    assert_eq!(repaired("py", mixed, FormatArguments), None);
}

#[test]
fn c_has_numbered_widths_binary_errors_and_byte_escapes() {
    prints(
        "c",
        r##"printf( "# c::a:n=%2$*1$d\n", w, n ); printf( "# c::\xc3\xa9:n=%b,e=%m\n", n );"##,
        &["c::a:n={n}", "c::é:n={n},e={%m}"],
    );
}

#[test]
fn a_letter_is_not_written_into_a_hexadecimal_escape() {
    edits(r##"puts( "# c::a:n=1\x2c«x→" "b»=2" );"##, |it| replaced("c", it, "x", "b"));
}

#[test]
fn a_blank_among_the_flags_is_printed() {
    repairs("c", Blank, r##"printf( "# c::a:n=%« →»d\n", n );"##);
    repairs("js", Blank, &call("'a:n=%« →»d', n"));
}

#[test]
fn stdlib_parses_a_numeric_string() {
    let document = read("js", &call("'a:n=%d,x=%f', '1.9', '1.5'"));
    assert_eq!(document.facts().names[0].expansions[0].printed(), "a:n=1,x=1.500000");
}

#[test]
fn a_number_is_unknown_under_a_descriptor_that_is_not_followed() {
    prints("f", "print '(A,SP,I0)', '# fortran::a:n=', 1", &["fortran::a:n={1}"]);
}

#[test]
fn fortran_needs_the_right_descriptor() {
    repairs("f", FormatArguments, "†print '(A,«A→I0»)', '# fortran::a:n=', 3");
    repairs("f", FormatArguments, "†print '(A«→,I0»)', '# fortran::a:n=', 3");
}

#[test]
fn a_number_that_fortran_writes_to_a_string_in_a_list_starts_with_blanks() {
    let program = |value| {
        let head = "program p\ninteger :: n\ncharacter(32) :: s\nwrite (s, «*→'(I0)'») n";
        format!("{head}\nprint '(2A)', '# fortran::a:n=', {value}\nend\n")
    };
    repairs("f90", Blank, &program("trim( s )"));
    let adjusted = program("trim( adjustl( s ) )").replace("«*→'(I0)'»", "*");
    prints("f90", &adjusted, &["fortran::a:n={n}"]);
}

#[test]
fn c_takes_the_lengths_of_windows() {
    prints("c", "printf( \"# c::a:n=%I64d\\n\", n );", &["c::a:n={n}"]);
}

#[test]
fn c_wraps_numbers_and_ends_a_string_at_a_null() {
    prints("c", r##"printf( "# c::a:m=%u,n=%hhd\n", -1, 300 );"##, &["c::a:m={-1},n={300}"]);
    prints("c", r##"printf( "# c::a:%s\n", "ab\0cd" );"##, &["c::a:ab"]);
}
