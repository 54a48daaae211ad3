//! A function that reads a clock is passed over only if it can't change a name.

use crate::support::{expands, names, prints, read};

/// A C program with a timed function `run` that has `body`, and a `main` that has `main`.
fn program(top: &str, body: &str, main: &str) -> String {
    format!(
        "{top}\ndouble run( void ) {{ double t = clock(); {body} return t; }}\nint main( void ) {{ {main} }}\n"
    )
}

#[test]
fn messages_of_failed_checks_change_no_name() {
    let body =
        r##"if ( t < 0 ) { printf( "# Error: no clock\n" ); puts( "failed" ); exit( 1 ); }"##;
    let source = program("", body, r##"printf( "# c::a\n" ); run(); printf( "# c::b\n" );"##);
    prints("c", &source, &["c::a", "c::b"]);
    assert!(read("c", &source).facts().unfollowed.is_empty());
}

#[test]
fn a_name_that_timed_code_prints_is_found() {
    prints("c", &program("", r##"printf( "# c::a\n" );"##, "run();"), &["c::a"]);
    let helper = r##"void title( void ) { puts( "# c::a" ); }"##;
    prints("c", &program(helper, "title();", "run();"), &["c::a"]);
}

#[test]
fn timed_code_may_start_or_end_a_line() {
    let ends = program("", r#"printf( ":len=1\n" );"#, r##"printf( "# c::a" ); run();"##);
    prints("c", &ends, &["c::a:len=1"]);
    let starts = program("", r##"printf( "# " );"##, r#"run(); printf( "c::a\n" );"#);
    prints("c", &starts, &["c::a"]);
}

#[test]
fn a_variable_that_timed_code_changes_does_not_keep_its_value() {
    let main = r##"run(); printf( "# c::a::%s\n", kind );"##;
    let top = r#"const char *kind = "old";"#;
    assert_eq!(names("c", &program(top, r#"kind = "new";"#, main)), ["c::a::new"]);
    let top = format!(r#"{top} void renew( void ) {{ kind = "new"; }}"#);
    assert_eq!(names("c", &program(&top, "renew();", main)), ["c::a::new"]);
}

#[test]
fn a_list_that_timed_code_is_given_does_not_keep_its_elements() {
    let source = "import time\n\
        def run(sizes):\n    time.perf_counter()\n    sizes[0] = 2\n\
        def main():\n    sizes = [1]\n    run(sizes)\n    print('# python::a:len=%d' % sizes[0])\n\
        main()\n";
    expands("py", source, &["python::a:len={sizes[0]}"]);
}

#[test]
fn the_result_of_timed_code_is_a_hole() {
    let source = r##"int run( void ) { clock(); return 1; }
        int main( void ) { printf( "# c::a:len=%d\n", run() ); }"##;
    expands("c", source, &["c::a:len={run()}"]);
}

#[test]
fn timed_code_may_end_the_program() {
    let main = r##"printf( "# c::a\n" ); run(); printf( "# c::b\n" );"##;
    expands("c", &program("", "exit( 0 );", main), &["c::a"]);
}
