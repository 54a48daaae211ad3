//! Code that is left unparsed makes no difference to the names.

use crate::support::{names, read};

/// `source` after a statement that makes all of it be parsed.
fn parsed_whole(extension: &str, source: &str) -> String {
    let statement = if extension == "js" { "`whole`;" } else { "int whole;" };
    format!("{statement}\n{source}")
}

#[track_caller]
fn both_print(extension: &str, source: &str, expected: &[&str]) {
    assert_eq!(names(extension, source), expected, "in {source}");
    assert_eq!(names(extension, &parsed_whole(extension, source)), expected, "whole, in {source}");
}

const PROLOGUE: &str = "/** Licence. */\n'use strict';\n\
    var bench = require( '@stdlib/bench' );\n\
    var unused = require( 'x' ).y;\n\
    var pkg = require( './../package.json' ).name;\n";

#[test]
fn a_timed_body_ends_at_its_own_brace() {
    for code in
        ["x = '}';", "// }\n", "/* { */", "x = /}/;", "x = `${ y }}`;", "x = a / b / { c };"]
    {
        let source = format!(
            "{PROLOGUE}bench( pkg, function ( b ) {{ b.tic(); {code} b.toc(); }} );\n\
             bench( pkg+':n=1', run );"
        );
        both_print("js", &source, &["@stdlib/sin", "@stdlib/sin:n=1"]);
    }
}

#[test]
fn a_require_that_a_name_needs_is_kept() {
    let source = format!(
        "{PROLOGUE}var fill = require( '@stdlib/string/format' );\n\
         // bench( 'no' );\n\
         bench( fill( '%s:n=%d', /* why */ pkg, 2 ), run );"
    );
    both_print("js", &source, &["@stdlib/sin:n=2"]);
}

#[test]
fn members_are_told_from_other_words_in_a_timed_body() {
    for (code, count) in [
        ("x.fill( 1 );", 1),
        ("x\n. fill( 1 );", 1),
        ("x[ 'fill' ]( 1 );", 1),
        ("var { fill } = x;", 1),
        ("require( './../lib/fill.js' );", 1),
        ("fill( 1 );", 0),
        ("f( ...fill );", 0),
        ("b.fail( 'x.fill' );", 0),
        ("// x.fill, lib/fill\n", 0),
    ] {
        let source = format!("{PROLOGUE}bench( pkg, function ( b ) {{ b.tic(); {code} }} );");
        for source in [parsed_whole("js", &source), source] {
            let document = read("js", &source);
            let found = document.usage().mentions_member(document.facts().names[0].site, "fill");
            assert_eq!(usize::from(found), count, "in {source}");
        }
    }
}

#[test]
fn a_c_function_that_has_a_part_in_a_name_is_kept() {
    let head = "#include <stdio.h>\n#define NAME \"a\"\n\
        static void results( double t ) { printf( \"  rate: %f\\n\", t ); }\n";
    for (functions, expected) in [
        (r##"int main() { printf( "# c::%s\n", NAME ); results( 1 ); }"##, "c::a"),
        (
            r##"void name( int n ) { printf( "# c::a:n=%d\n", n ); } int main() { name( 2 ); }"##,
            "c::a:n=2",
        ),
        (
            r##"void end() { printf( "n=1\n" ); } int main() { printf( "# c::a:" ); end(); }"##,
            "c::a:{end()}",
        ),
        (
            r##"void say( char *s ) { printf( "# c::%s\n", s ); } int main() { say( NAME ); }"##,
            "c::a",
        ),
    ] {
        both_print("c", &format!("{head}{functions}"), &[expected]);
    }
}
