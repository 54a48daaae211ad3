//! Code that is left unparsed makes no difference to the names.

use benchname_source::Mode;

use crate::support::{names, read, read_in};

/// Asserts that both modes print `expected`, and whether the usual one skips the text `body`.
#[track_caller]
fn both_print(source: &str, skips_body: bool, expected: &[&str]) {
    assert_eq!(names("js", source), expected, "in {source}");
    let [usual, reference] = [false, true]
        .map(|is_reference| read_in("js", source, Mode { is_reference, ..Mode::default() }));
    assert_eq!(reference.skipped_bytes(), 0);
    assert_eq!(usual.skipped_bytes() > PROLOGUE.len(), skips_body, "in {source}");
}

/// Code that makes a timed body longer than all else that can be skipped.
fn filler() -> String {
    "x = 1; ".repeat(PROLOGUE.len())
}

const PROLOGUE: &str = "/** Licence. */\n'use strict';\n\
    var bench = require( '@stdlib/bench' );\n\
    var unused = require( 'x' ).y;\n\
    var pkg = require( './../package.json' ).name;\n";

#[test]
fn a_timed_body_ends_at_its_own_brace() {
    for (code, is_skipped) in [
        ("x = '}';", true),
        ("// }\n", true),
        ("/* { */", true),
        ("x = a / b / { c };", true),
        ("x = /}/;", false),
        ("x = `${ y }}`;", false),
    ] {
        let source = format!(
            "{PROLOGUE}bench( pkg, function ( b ) {{ b.tic(); {code} {} b.toc(); }} );\n\
             bench( pkg+':n=1', run );",
            filler()
        );
        both_print(&source, is_skipped, &["@stdlib/sin", "@stdlib/sin:n=1"]);
    }
}

#[test]
fn only_a_callback_that_nothing_else_runs_is_skipped() {
    let source = |inside: &str, after: &str| {
        format!(
            "{PROLOGUE}var n = 1;\nfunction f( b ) {{ b.tic(); n = 2; {inside} {} }}\n{after}",
            filler()
        )
    };
    let site = "bench( pkg+':n='+n, f );";
    both_print(&source("", site), true, &["@stdlib/sin:n=1"]);
    both_print(&source("", &format!("f( timer ); {site}")), false, &["@stdlib/sin:n={n}"]);
    both_print(&source("bench( 'inner', g );", "f( timer );"), false, &["inner"]);
}

#[test]
fn a_require_that_a_name_needs_is_kept() {
    let source = format!(
        "{PROLOGUE}var fill = require( '@stdlib/string/format' );\n\
         // bench( 'no' );\n\
         bench( fill( '%s:n=%d', /* why */ pkg, 2 ), run );"
    );
    both_print(&source, false, &["@stdlib/sin:n=2"]);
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
        // A template keeps the quick reader from reading on.
        for source in [format!("`whole`;\n{source}"), source] {
            let document = read("js", &source);
            let found = document.usage().mentions_member(document.facts().names[0].site, "fill");
            assert_eq!(usize::from(found), count, "in {source}");
        }
    }
}
