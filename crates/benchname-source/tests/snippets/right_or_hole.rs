//! Code whose value is easy to get wrong. What is listed is what the language prints, or a hole.

use crate::support::read;

/// Asserts that `source` lists the `printed` values of `v`, where any may be a hole.
#[track_caller]
fn right_or_hole(extension: &str, source: &str, printed: &[&str]) {
    let document = read(extension, source);
    let expansions = document.facts().expanded().into_iter().flat_map(|(_, names)| names);
    let names: Vec<_> = expansions.map(|name| name.printed()).collect();
    let listed: Vec<_> = names.iter().map(|name| name.split_once(":v=").unwrap().1).collect();
    let (holes, known): (Vec<&str>, Vec<&str>) =
        listed.iter().partition(|value| value.contains('{'));
    assert!(known.iter().all(|value| printed.contains(value)), "{listed:?} in {source}");
    assert!(!holes.is_empty() || known == printed, "{listed:?} in {source}");
}

#[track_caller]
fn js(setup: &str, value: &str, printed: &str) {
    right_or_hole("js", &format!("{setup}\nbench( 'a:v='+{value}, f );"), &[printed]);
}

#[track_caller]
fn julia(setup: &str, value: &str, printed: &str) {
    right_or_hole("jl", &format!("{setup}\nprintln(\"# julia::a:v=\", {value})"), &[printed]);
}

#[test]
fn precedence_and_associativity() {
    julia("n = 10", "2n^2", "200");
    julia("", "2^2^3", "256");
    right_or_hole("f90", "program p\nprint '(A,I0)', '# fortran::a:v=', 2**3**2\nend", &["512"]);
    js("", "2**3**2", "512");
}

#[test]
fn conversions() {
    julia("function f(i)::Int\nreturn 10.0^i\nend", "f(1)", "10");
    let range = "for v in 0:1e3:2000\nprintln(\"# julia::a:v=\", v)\nend";
    right_or_hole("jl", range, &["0.0", "1000.0", "2000.0"]);
    right_or_hole("py", "print(f'# python::a:v={True:1}')", &["1"]);
    let whole = r##"int f() { return 2.5; } int main() { printf( "# c::a:v=%.1f\n", 1.0*f() ); }"##;
    right_or_hole("c", whole, &["2.0"]);
}

#[test]
fn a_power_whose_last_digit_depends_on_the_library() {
    julia("", "0.1^100", "1.0000000000000055e-100");
    js("", "0.1 + 3 ** Math.pow( 6, 1.6 )", "244477215.96951586");
}

#[test]
fn lists() {
    js("", "[10,,1000][1]", "undefined");
    js("", "[5][i]", "undefined");
    let zeros = r##"int main() { int b[4] = {7};
        for ( int i = 0; i < sizeof( b )/sizeof( b[0] ); i++ ) printf( "# c::a:v=%d\n", b[i] ); }"##;
    right_or_hole("c", zeros, &["7", "0"]);
}

#[test]
fn a_short_buffer() {
    let source = r##"int main() { char b[4]; snprintf( b, sizeof( b ), "%d", 123456 );
        printf( "# c::a:v=%s\n", b ); }"##;
    right_or_hole("c", source, &["123"]);
}

#[test]
fn a_function_of_stdlib_is_known_by_its_whole_path() {
    let with = |path: &str, code: &str| {
        format!("var g = require( '@stdlib/{path}' ), x = [ 1 ], y; {code}")
    };
    js(&with("random/strided/discrete-uniform", "g( 1, [7], 0, [7], 0, x, 1 );"), "x[0]", "7");
    js(&with("array/base/to-accessor-array", "g( x ).set( 7, 0 );"), "x[0]", "7");
    js(&with("ndarray/base/ctor", "g( 'generic', x, [1], [1], 0, o ).set( 0, 7 );"), "x[0]", "7");
    js(&with("math/base/special/max", ""), "g( 1, 2, 3 )", "2");
    js(&with("number/uint32/base/pow", ""), "g( 2, 32 )", "0");
}

#[test]
fn a_range_over_all_integers_is_a_hole() {
    for range in ["9223372036854775807:-1:-1", "-9223372036854775807:9223372036854775807"] {
        right_or_hole("jl", &format!("for v in {range}\nprintln(\"# julia::a:v=\", v)\nend"), &[]);
    }
}
