//! A parameter has the values that its callers pass.

use crate::support::{prints, read};

#[test]
fn one_statement_prints_a_name_for_each_caller() {
    let source = "NAME = 'a'
def benchmark(name, n):
    print('# python::numpy::' + NAME + name)
def main():
    name = ':len=' + str(n)
    benchmark(name, 1)
    name = ':get'
    benchmark(name, 2)
";
    prints("py", source, &["python::numpy::a:len={n}", "python::numpy::a:get"]);
    let document = read("py", source);
    assert_eq!(&source[document.facts().names[1].origin()], "benchmark(name, 2)");
}

#[test]
fn in_every_language() {
    prints(
        "js",
        "function g() { const run = s => bench( s, f ); run( 'a' ); run( 'b' ); }",
        &["a", "b"],
    );
    prints(
        "c",
        r##"void f( const char *s ) { printf( "# c::%s\n", s ); } void g() { f( "a" ); }"##,
        &["c::a"],
    );
    prints(
        "jl",
        "f( s; n=1 ) = println( \"# julia::$s:n=$n\" )\nf( \"a\" )\nf( \"b\"; n=2 )\n",
        &["julia::a:n=1", "julia::b:n=2"],
    );
    prints(
        "R",
        "f <- function( s, n = 1 ) writeLines( paste0( '# r::', s, ':n=', n ) )\nf( n = 2, s = 'a' )\n",
        &["r::a:n=2"],
    );
    let subroutine = "subroutine f( s )\ncharacter(*), intent(in) :: s\nprint '(2A)', '# fortran::', s\nend subroutine";
    prints(
        "f90",
        &format!("program p\ncall F( 'a' )\ncontains\n{subroutine}\nend\n"),
        &["fortran::a"],
    );
}

#[test]
fn the_arguments_of_one_call_stay_together() {
    let source = "function g( a, b ) { bench( a+'::'+b, f ); } function h( c ) { g( c, 'x' ); g( 'y', c ); } h( 'p' ); h( 'q' );";
    prints("js", source, &["p::x", "q::x", "y::p", "y::q"]);
}

#[test]
fn a_global_has_the_value_that_it_has_at_the_call() {
    prints(
        "py",
        "def f():\n    print('# python::' + s)\ns = 'a'\nf()\ns = 'b'\nf()\n",
        &["python::a", "python::b"],
    );
}

#[test]
fn without_a_call_that_is_sure_the_parameter_is_unknown() {
    prints("js", "function g( s ) { bench( s, f ); } list.forEach( g );", &["{s}"]);
    prints("js", "function g( a, s ) { bench( s, f ); } g( ...list, 'x' );", &["{s}"]);
    prints("js", "function g( s ) { bench( s, f ); } function h( g ) { g( 'x' ); }", &["{s}"]);
    prints(
        "py",
        "class C:\n    def f(s):\n        print('# python::' + s)\nf('x')\n",
        &["python::{s}"],
    );
}

#[test]
fn the_calls_of_an_overloaded_function_are_not_told_apart() {
    let source = "f( n::Int ) = println( \"# julia::a:n=$n\" )\nf( s::String, k ) = println( \"# julia::$s\" )\nf( 1 )\nf( \"b\", 2 )\n";
    prints("jl", source, &["julia::a:n={n}", "julia::{s}"]);
}

#[test]
fn recursion_ends() {
    prints("js", "function g( s ) { bench( s, f ); g( s ); } g( 'a' );", &["{s}"]);
}

#[test]
fn a_parameter_that_a_condition_asks_about_is_unknown() {
    let add = |body: &str| format!("function add( s, t ) {{ {body} }} add( '', false );");
    prints("js", &add("if ( s ) { bench( 'a::'+s, f ); }"), &["a::{s}"]);
    prints("js", &add("if ( !s ) { return; } bench( 'a::'+s, f );"), &["a::{s}"]);
    prints("js", &add("if ( t ) { bench( 'a::'+s, f ); }"), &["a::{s}"]);
    prints("js", &add("if ( t ) { return; } bench( 'a'+s, f );"), &["a"]);
    let c = r##"void f( const char *s ) { if ( s ) printf( "# c::a:%s\n", s ); } void g() { f( 0 ); }"##;
    prints("c", c, &["c::a:{s}"]);
    prints(
        "py",
        "def f(s=False):\n    if s:\n        print('# python::a:%s' % s)\nf()\n",
        &["python::a:{s}"],
    );
    prints("jl", "f( s ) = s > 0 && println( \"# julia::a:n=$s\" )\nf( 0 )\n", &["julia::a:n={s}"]);
    prints(
        "R",
        "f <- function( s ) if ( s ) writeLines( paste0( '# r::a:n=', s ) )\nf( 0 )\n",
        &["r::a:n={s}"],
    );
    let subroutine =
        "subroutine f( s )\nif (s > 0) print '(A,I0)', '# fortran::a:n=', s\nend subroutine";
    prints(
        "f90",
        &format!("program p\ncall f( 0 )\ncontains\n{subroutine}\nend\n"),
        &["fortran::a:n={s}"],
    );
}
