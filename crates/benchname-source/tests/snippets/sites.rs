//! Which calls and which printed lines are names.

use crate::support::{names, prints, prints_nothing};

#[test]
fn the_harness_under_any_name() {
    for head in [
        "var run = require( '@stdlib/bench' );",
        "var run = require( '@stdlib/bench/harness' );",
        "const run = require( \"@stdlib/bench-harness\" );",
        "import run from '@stdlib/bench';",
        "import { default as run } from '@stdlib/bench';",
        "const run = ( await import( '@stdlib/bench' ) ).default;",
        "var bench = require( '@stdlib/bench' ); var run = bench.createHarness();",
        "var run; run = require( '@stdlib/bench' );",
    ] {
        prints("js", &format!("{head}\nrun( 'a', f );"), &["a"]);
    }
}

#[test]
fn another_bench_is_no_site() {
    for head in [
        "import { bench } from 'vitest';",
        "const { bench } = require( 'mitata' );",
        "import { run } from 'mitata';",
        "describe( 'group', g );",
        "function bench( name, f ) {}",
        "var bench = require( './helper.js' );",
    ] {
        prints_nothing("js", &format!("{head}\nbench( 'a::b::c::d', f );"));
    }
    prints_nothing(
        "js",
        "suite.bench( 'a', f ); // bench( 'b', f );\nvar s = \"bench( 'c', f )\";",
    );
    prints_nothing(
        "js",
        "var bench = require( '@stdlib/bench' ); function g( bench ) { bench( 'a', f ); }",
    );
}

fn printing(line: &str) -> String {
    format!("NAME = 'sin'\nprint(f'{line}')\n")
}

#[test]
fn a_line_that_means_to_be_a_name() {
    for (line, name) in [
        ("python::a b", "python::a b"),
        ("  #py::a", "py::a"),
        ("# {NAME}", "sin"),
        ("# a::fast", "a::fast"),
        ("# a:len={n}", "a:len={n}"),
        ("# error::fast", "error::fast"),
    ] {
        assert_eq!(names("py", &printing(line)), [name]);
    }
}

#[test]
fn other_lines_are_no_names() {
    for line in [
        "TAP version 13",
        "#",
        "# total 3",
        "# pass  {n}",
        "# ok",
        "# Error: {NAME}",
        "# Error:{NAME}",
        "# SKIP {NAME}",
        "# TODO:{NAME}",
        "# WARNING:n={n}",
        "# running {NAME} with std::sort",
        "# https://example.org/?a=b",
        "## {NAME}",
        "# [{NAME}]",
        "#!/bin/sh:a=b",
        "ok 1 {NAME}",
        "{NAME}:len={n}",
        "a::b",
    ] {
        prints_nothing("py", &printing(line));
    }
}

#[test]
fn what_goes_elsewhere_than_standard_output_is_no_name() {
    prints_nothing(
        "c",
        r##"void f() { fprintf( stderr, "# c::a\n" ); fputs( "# c::a\n", log ); }"##,
    );
    prints_nothing("cpp", r##"void f() { std::cerr << "# cpp::a" << std::endl; }"##);
    prints_nothing(
        "f90",
        "write (10, '(A)') '# fortran::a'\nwrite (s, '(A)') '# fortran::a'\nend\n",
    );
    prints_nothing("py", "print('# python::a', file=sys.stderr)");
    prints_nothing(
        "jl",
        "println( stderr, \"# julia::a\" )\nwrite( path, \"# julia::a\" )\nprintln( f, \"# julia::a\" )",
    );
    prints_nothing(
        "R",
        "cat( '# r::a\\n', file = log )\nwriteLines( '# r::a', log )\nmessage( '# r::a' )",
    );
}

#[test]
fn code_that_never_runs_is_no_name() {
    prints_nothing(
        "c",
        "/* puts( \"#c::a\" ); */\n#if 0\nvoid f() { puts( \"#c::a\" ); }\n#endif\n",
    );
    prints_nothing("py", "def f():\n    \"\"\"print('#python::a')\"\"\"\n");
}

#[test]
fn a_syntax_error_elsewhere_loses_nothing() {
    prints("js", "var s = 'a';\nfunction g() { if ( x { }\n}\nbench( s, f );\nvar = ;", &["a"]);
    let c = "#define NAME \"a\"\nEXPORT( int ) g( API int x ) { @ }\nvoid f() { printf( \"# c::%s\\n\", NAME ); int = ; }";
    prints("c", c, &["c::a"]);
    prints("cpp", c, &["c::a"]);
    prints("py", "s = 'a'\nx = = 1\nprint('# python::' + s)\ndef (:\n", &["python::a"]);
    prints("jl", "s = \"a\"\nx = ]\nprintln( \"# julia::$s\" )\n", &["julia::a"]);
    prints("R", "s <- 'a'\nx <- )\nwriteLines( paste0( '# r::', s ) )\n", &["r::a"]);
    let fortran = "program p\ncharacter(1), parameter :: s = 'a'\nx = = 1\nprint '(2A)', '# fortran::', s\nend\n";
    prints("f90", fortran, &["fortran::a"]);
}

#[test]
fn a_hole_in_front_may_be_the_language_whatever_its_variable_is_called() {
    let hides =
        |source: &str| crate::support::read("py", source).facts().names[0].may_hide_language();
    for variable in ["LANGUAGE", "slang", "x"] {
        assert!(hides(&format!("print(f'# {{{variable}}}::a')")));
        assert!(hides(&format!("{variable} = load()\nprint(f'# {{{variable}}}:n=1')")));
        assert!(!hides(&format!("print(f'# {{{variable}}}:n=1')")));
    }
    assert!(!hides("print('# ' + NAME + '::a')"));
}
