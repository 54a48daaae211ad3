//! From `+` to a call of `format`.

use crate::support::Kind::Concatenation;

use crate::support::{repaired, repairs};

const FORMAT: &str = "var format = require( '@stdlib/string/format' );\n";
const SITE: &str = "bench( «pkg+':a'→format( '%s:a', pkg )», f );";

#[track_caller]
fn converts(head: &str, name: &str, arguments: &str) {
    repairs(
        "js",
        Concatenation,
        &format!("{FORMAT}{head}\nbench( «{name}→format( {arguments} )», f );"),
    );
}

#[track_caller]
fn requires(head: &str) {
    repairs("js", Concatenation, &format!("{head}{SITE}"));
}

#[test]
fn an_integer_by_construction_gets_d() {
    let head = "var pow = require( '@stdlib/math/base/special/pow' ), x = [ 1, 2 ];";
    for value in ["pow( 10, 3 )", "x.length", "Math.floor( 7/2 )", "x.length * x.length", "10"] {
        converts(&format!("{head} var n = {value};"), "pkg+':n='+n", "'%s:n=%d', pkg, n");
    }
}

#[test]
fn anything_else_gets_s() {
    for head in [
        "var n = a / b;",
        "var n = pow( 10, e );",
        "var n = unknown.length;",
        "var n = 1.5;",
        "var n = 1; n /= 2;",
        "var n = 1; if ( a ) { n = 'all'; }",
        "var n = 1; n += 'k';",
        "var { n } = x;",
        "for ( var n of list );",
        "var n = [ 10, , 1000 ][ 1 ];",
        "var n = [ 5 ][ i ];",
    ] {
        converts(head, "pkg+':n='+n", "'%s:n=%s', pkg, n");
    }
}

#[test]
fn the_text_prints_as_it_did() {
    converts("", "pkg+':p=5%'+'d'", "'%s:p=5%%d', pkg");
    converts("", "pkg+':p='+p+'%'", "'%s:p=%s%%', pkg, p");
    converts("", r#"pkg+":s=\"é\""+',t="\''"#, r#""%s:s=\"é\",t=\"'", pkg"#);
    converts("", "pkg+`:s='`+'x'", r"'%s:s=\'x', pkg");
}

#[test]
fn numbers_are_added_until_they_meet_a_string() {
    converts("", "a+b+'x'+c+d", "'%sx%s%s', a+b, c, d");
    converts("", "'a:n='+( b+c )", "'a:n=%s', b+c");
    converts("", "'a:n='+( b, c )", "'a:n=%s', ( b, c )");
}

#[test]
fn a_comment_is_kept_or_there_is_no_fix() {
    converts("", "pkg+':n='+( /* why */ n )", "'%s:n=%s', pkg, ( /* why */ n )");
    assert_eq!(
        repaired("js", &format!("{FORMAT}bench( pkg + // why\n':a', f );"), Concatenation),
        None
    );
}

#[test]
fn a_variable_is_converted_where_it_is_built_whoever_else_reads_it() {
    let source = "s = «pkg+':a'→format( '%s:a', pkg )»;\nlog( s );\nbench( s, f );";
    repairs("js", Concatenation, &format!("{FORMAT}{source}"));
}

#[test]
fn the_require_goes_above_the_package_or_else_below_the_harness() {
    let (bench, pkg) = (
        "var bench = require( '@stdlib/bench' );",
        "var pkg = require( './../package.json' ).name;\n",
    );
    requires(&format!("{bench}\nvar pow = require( 'pow' );\n«→{FORMAT}»{pkg}"));
    requires(&format!("{bench}\n«→{FORMAT}»// eslint-disable-next-line x\n{pkg}"));
    requires(&format!("{bench} // why\n«→{FORMAT}»var text = read( 'a/package.txt' );\n"));
    requires(&format!("{bench}\r\n«→{}»{pkg}", FORMAT.replace('\n', "\r\n")));
}

#[test]
fn without_the_harness_it_is_unsafe_and_goes_below_the_directives() {
    requires(&format!("†#!/usr/bin/env node\n'use strict';\n«→{FORMAT}»"));
}

#[test]
fn a_module_imports_what_node_can_find() {
    let import = "import format from '@stdlib/string/format/lib/index.js';\n";
    requires(&format!("import bench from '@stdlib/bench';\n«→{import}»"));
    requires(&format!(
        "const {{ default: bench }} = await import( '@stdlib/bench' );\n«→{import}»"
    ));
    requires(
        "import bench from '@stdlib/bench-harness';\n«→import format from '@stdlib/string-format';\n»",
    );
    let head = "import { createRequire } from 'module';\nvar require = createRequire( url );\n";
    requires(&format!("{head}var bench = require( '@stdlib/bench' );\n«→{FORMAT}»"));
}

#[test]
fn a_format_that_is_there_is_used_under_its_name() {
    let source =
        "var fmt = require( '@stdlib/string-format' );\nbench( «pkg+':a'→fmt( '%s:a', pkg )», f );";
    repairs("js", Concatenation, source);
}

#[test]
fn a_format_that_is_shadowed_or_not_yet_there_gives_no_fix() {
    let site = "bench( pkg+':a', f );";
    for source in
        [format!("{FORMAT}function g( format ) {{ {site} }}"), format!("{site}\n{FORMAT}")]
    {
        assert_eq!(repaired("js", &source, Concatenation), None);
    }
}

#[test]
fn it_is_unsafe_where_an_object_has_its_own_value_for_a_sum() {
    repairs("js", Concatenation, &format!("†{FORMAT}var o = {{ 'valueOf': g }};\n{SITE}"));
    repairs("js", Concatenation, &format!("{FORMAT}var o = p.valueOf();\n{SITE}"));
}
