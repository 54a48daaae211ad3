//! A name that is printed in a way that is not followed leaves a trace.

use crate::support::read;

fn unfollowed(extension: &str, source: &str) -> Vec<String> {
    read(extension, source).facts().unfollowed.iter().map(|it| it.printed()).collect()
}

fn with_harness(code: &str) -> Vec<String> {
    unfollowed("js", &format!("var bench = require( '@stdlib/bench' );\n{code}"))
}

#[test]
fn a_harness_that_goes_to_other_code() {
    for code in [
        "bench.call( null, 'a', f );",
        "var run = bench.bind( null ); run( 'a', f );",
        "register( bench );",
        "var api = { 'add': bench };",
        "var run = quiet ? skip : bench;",
        "var run = skip; run = bench; run( 'a', f );",
    ] {
        assert_eq!(with_harness(code), ["{…}"], "in {code}");
    }
}

#[test]
fn a_harness_that_is_followed() {
    for code in [
        "bench( 'a', f );",
        "var run = bench; run( 'a', f );",
        "var run = bench.createHarness(); run( 'a', f );",
        "bench.onFinish( done );",
        "if ( typeof bench === 'function' ) {}",
        "function g( bench ) { log( bench ); }",
    ] {
        assert_eq!(with_harness(code), [""; 0], "in {code}");
    }
}

#[test]
fn a_string_that_starts_like_a_name() {
    for (extension, source, language) in [
        ("c", r##"void f() { say( "# c::%s\n", NAME ); }"##, "c"),
        ("c", r##"void f() { char *s = "# c::a\n"; fwrite( s, 1, 7, stdout ); }"##, "c"),
        ("c", "void f() { puts( \"# c::a\"\n#if X\n\":b\"\n#endif\n); }", "c"),
        ("cpp", r##"void f() { std::ostringstream s; s << "# cpp::a"; }"##, "cpp"),
        ("f90", "call say( '# fortran::a' )\nend\n", "fortran"),
        ("py", "sys.stdout.writelines(['# python::a\\n'])", "python"),
        ("jl", r##"printstyled( "# julia::a\n" )"##, "julia"),
        ("R", "'# r::a\\n' |> cat()", "r"),
    ] {
        assert_eq!(unfollowed(extension, source), [format!("{language}::{{…}}")], "in {source}");
    }
}

#[test]
fn a_string_whose_use_is_known() {
    for (extension, source) in [
        ("c", "#define START \"# c::\"\nvoid f() { puts( START \"a\" ); }"),
        ("c", r##"void f() { fputs( "# c::a\n", stderr ); }"##),
        ("c", "// \"# c::a\"\nvoid f() {} // \"# c::a\"\n#if 0\nchar *s = \"# c::a\";\n#endif\n"),
        ("py", "# python::a\ndef f():\n    \"\"\"Prints '# python::a'.\"\"\"\n"),
    ] {
        assert_eq!(unfollowed(extension, source), [""; 0], "in {source}");
    }
}

#[test]
fn a_line_that_a_macro_from_a_header_starts() {
    let print = |format| format!("#define NAME \"a\"\nvoid f() {{ printf( {format}, NAME ); }}");
    assert_eq!(unfollowed("c", &print(r#"START "%s:len=1\n""#)), ["{…}"]);
    assert_eq!(unfollowed("c", &print(r#"START "%s has failed\n""#)), [""; 0]);
}
