//! The name at a cursor, which `$0` marks, while it is being typed.

use crate::support::{names, read};

fn name_at_cursor(extension: &str, marked: &str) -> Option<String> {
    let at_cursor =
        read(extension, &marked.replace("$0", "")).name_at_cursor(marked.find("$0").unwrap())?;
    Some(format!("{}|{}", at_cursor.before, at_cursor.after).replace(benchname_grammar::HOLE, "?"))
}

/// Asserts the name at the cursor with the rest of the statement typed, and with none of it.
#[track_caller]
fn typing(extension: &str, [head, rest, tail]: [&str; 3], before: &str) {
    for rest in [rest, ""] {
        let marked = format!("{head}$0{rest}\n{tail}");
        assert_eq!(name_at_cursor(extension, &marked), Some(format!("{before}|")), "in {marked}");
    }
}

#[test]
fn javascript() {
    let tail = "}\nbench( 'b', f );\n";
    typing("js", ["var s = 'a';\nfunction g() {\n\tbench( s+'::", "', f );", tail], "a::");
    typing("js", ["function g() {\n\tbench( `${pkg}:le", "`, f );", tail], "?:le");
    typing("js", ["function g() {\n\tbench( format( '%s:", "', pkg ), f );", tail], "?:");
}

#[test]
fn c_and_cpp() {
    let head = "#define NAME \"a\"\nvoid f() {\n\t";
    typing("c", [&format!("{head}printf( \"# c::\" NAME \":le"), "\\n\" );", "}\n"], "c::a:le");
    typing("c", [&format!("{head}printf( \"# "), "\\n\" );", "}\n"], "");
    typing(
        "cpp",
        [&format!("{head}std::cout << \"# cpp::\" << NAME << \"::"), "\" << std::endl;", "}\n"],
        "cpp::a::",
    );
}

#[test]
fn fortran() {
    let head =
        "program p\ncharacter(1), parameter :: name = 'a'\nprint '(3A)', '# fortran::', name, ':";
    typing("f90", [head, "'", "end program\n"], "fortran::a:");
}

#[test]
fn python() {
    typing(
        "py",
        ["NAME = 'a'\ndef f():\n    print(\"# python::\" + NAME + \":", "\")", "f()\n"],
        "python::a:",
    );
    typing("py", ["print(f'# python::{NAME}:n={n},", "')", ""], "python::?:n=?,");
    typing("py", ["def f(s):\n    print('# python::a' + s)\nf('::", "')", ""], "python::a::");
}

#[test]
fn julia() {
    typing(
        "jl",
        ["name = \"a\"\nfunction f()\n\tprintln( \"# julia::$name::", "\" )", "end\n"],
        "julia::a::",
    );
    typing("jl", ["@printf( \"# julia::%s:", "\\n\", name )", ""], "julia::?:");
}

#[test]
fn r() {
    typing(
        "R",
        ["name <- 'a'\nf <- function() {\n\tcat( paste0( '# r::', name, '::", "\\n' ) )", "}\n"],
        "r::a::",
    );
}

#[test]
fn a_quote_before_the_cursor_need_not_open_a_string() {
    typing("js", ["/* it's */ bench( 'a::", "', f );", ""], "a::");
    typing("jl", ["x = y'; println( \"# julia::a::", "\" )", ""], "julia::a::");
    typing("f90", ["print '(2A)', '# fortran::a:s=\\', ',", "'", "end\n"], "fortran::a:s=\\,");
}

#[test]
fn in_the_middle_of_a_name_or_of_a_constant() {
    assert_eq!(name_at_cursor("js", "bench( 'a::$0:n=1', f );").unwrap(), "a::|:n=1");
    let c = "#define NAME \"a::$0\"\nvoid f() { printf( \"# c::%s:n=1\\n\", NAME ); }";
    assert_eq!(name_at_cursor("c", c).unwrap(), "c::a::|:n=1");
}

#[test]
fn other_places_are_no_names() {
    assert_eq!(name_at_cursor("js", "bench( 'a', f );\nlog( 'a::$0' );"), None);
    assert_eq!(name_at_cursor("js", "bench( 'a'$0, f );"), None);
    assert_eq!(name_at_cursor("js", "bench( 'a', f ); // 'a::$0"), None);
    assert_eq!(
        name_at_cursor("c", "void f() { puts( \"# c::a\" ); puts( \"# total $0\" ); }"),
        None
    );
}

#[test]
fn an_open_string_is_no_name_but_an_open_callback_hides_none() {
    assert_eq!(names("js", "bench( 'a', f );\nbench( 'b::\n"), ["a"]);
    assert_eq!(names("js", "bench( 'a', function benchmark( b ) {\n"), ["a"]);
    assert_eq!(names("c", "void f() {\nputs( \"# c::a\" );\nprintf( \"# c::\n}\n"), ["c::a"]);
}

#[test]
fn a_string_that_the_parser_closes_is_unknown() {
    let function = "function f(s)\n\t@printf( \"# julia::%s\\n\", s )\nend\n";
    assert_eq!(names("jl", &format!("{function}f(\"a::n=$n,)\n")), ["julia::{s}"]);
    assert_eq!(
        names("c", "const char *s = \"a:n=1;\nvoid f() { printf( \"# c::%s\\n\", s ); }"),
        ["c::{s}"]
    );
}
