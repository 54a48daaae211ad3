//! A name that several statements print, and the line around a name.

use crate::support::Kind::{Blank, TapLine};

use crate::support::{names, prints, read, repairs};

fn c(body: &str) -> String {
    format!("void f() {{ {body} }}")
}

#[test]
fn later_statements_finish_the_line() {
    for end in
        [r#"printf( "\n" );"#, r#"puts( "" );"#, r"putchar( '\n' );", r"fputc( '\n', stdout );"]
    {
        prints("c", &c(&format!(r##"printf( "# " ); printf( "c::a" ); {{ {end} }}"##)), &["c::a"]);
    }
    prints("cpp", &c(r##"cout << "# cpp::a"; cout.put( '\n' );"##), &["cpp::a"]);
    prints("py", "print('# python::a', end='')\nprint(':n=1')\n", &["python::a:n=1"]);
    prints("f90", "write (*, '(A)', advance='no') '# fortran::a'\nprint *\nend\n", &["fortran::a"]);
    prints(
        "f90",
        "write (*, '(A,$)') '# fortran::a:n='\nprint '(I0)', 1\nend\n",
        &["fortran::a:n=1"],
    );
}

#[test]
fn each_arm_of_a_choice_goes_on_after_it() {
    let source =
        c(r##"if ( x ) printf( "# c::a" ); else printf( "# c::b" ); printf( ":n=%d\n", n );"##);
    prints("c", &source, &["c::a:n={n}", "c::b:n={n}"]);
}

#[test]
fn what_a_branch_or_a_loop_adds_is_unknown() {
    let source = c(r##"printf( "# c::a:s=" ); while ( x ) put( x ), putchar( x ); puts( "" );"##);
    prints("c", &source, &["c::a:s={put( x )}"]);
    prints(
        "c",
        &c(r##"printf( "# " ); if ( x ) puts( "c::a" ); else puts( "c::b" );"##),
        &["c::a", "c::b"],
    );
}

#[test]
fn a_helper_or_a_caller_may_go_on_with_the_line() {
    let helper = r#"void g() { printf( "n=1" ); }"#;
    prints("c", &(c(r##"printf( "# c::a:" ); g(); puts( "" );"##) + helper), &["c::a:n=1"]);
    prints("c", &c(r##"printf( "# c::a:" ); unseen(); puts( "" );"##), &["c::a:{unseen()}"]);
    let caller = r#"void g() { f(); puts( rest ); }"#;
    prints("c", &(c(r##"printf( "# c::a" );"##) + caller), &["c::a{rest}"]);
}

#[test]
fn a_hole_at_the_end_may_be_the_newline() {
    prints("cpp", &c(r##"cout << "# cpp::a:n=" << n << eol;"##), &["cpp::a:n={n}{eol}"]);
}

#[test]
fn a_line_that_nothing_finishes_is_a_flaw() {
    let open = r##"printf( "# c::a:n=%d«→\n»", n );"##;
    for after in ["", r#"printf( "  ---\n" );"#, "results();"] {
        let results = r#"void results() { printf( "  ---\n" ); }"#;
        repairs("c", TapLine, &(c(&format!("{open} {after}")) + results));
    }
}

#[test]
fn the_message_of_a_called_function_is_no_part_of_the_line() {
    let run = r#"void run() { if ( y != y ) printf( "should not return NaN\n" ); }"#;
    repairs("c", TapLine, &(c(r##"printf( "# c::a«→\n»" ); run();"##) + run));
}

#[test]
fn words_that_the_next_statement_prints_go_on_with_the_line() {
    let source = c(r##"printf( "# c::a:order=" ); printf( "row major\n" );"##);
    assert_eq!(names("c", &source), ["c::a:order=row major"]);
}

#[test]
fn a_flaw_of_the_next_line_is_not_the_names() {
    let source = c(r##"printf( "# c::a«→\n»" ); printf( "  rate: %f\n" );"##);
    repairs("c", TapLine, &source);
}

#[test]
fn a_rule_below_a_name_is_no_part_of_it() {
    prints("py", r"print('# python::a\n======')", &["python::a"]);
}

#[test]
fn a_separator_that_other_lines_need_is_unsafe_to_remove() {
    repairs("py", Blank, "print('# python::a:n=', n«→, sep=\"\"»)");
    repairs("py", Blank, "†print('# python::a:n=', n, '\\n  rate:', 1«→, sep=\"\"»)");
}

#[test]
fn options_that_are_passed_on_may_hold_the_separator() {
    prints("py", "print('# python::', 'a', **options)", &["python::{**options}a"]);
    prints("R", "cat( '# r::a\\n', ... )", &["r::a"]);
}

#[test]
fn a_function_that_escapes_may_end_the_last_line() {
    let source =
        r##"void end() { puts( "" ); } int main() { atexit( end ); printf( "# c::a" ); }"##;
    assert!(read("c", source).facts().names[0].flaws.is_empty());
}

#[test]
fn a_finally_may_go_on_with_the_line() {
    let source = "def g():\n    try:\n        print('# python::a:len=', end='')\n        return\n    finally:\n        print(1)\ng()\n";
    assert!(read("py", source).facts().names[0].hidden_structure(false).is_some());
}

#[test]
fn a_destructor_that_prints_may_end_any_line() {
    let source = r##"struct L { ~L() { puts( "1" ); } };
        int main() { { L l; printf( "# cpp::a:len=" ); } puts( "ok" ); }"##;
    prints("cpp", source, &["cpp::a:len={puts( \"ok\" )}"]);
}
