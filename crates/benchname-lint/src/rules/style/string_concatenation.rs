use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "string-concatenation",
    group: Group::Style,
    level: Level::Hint,
    summary: "A JavaScript name is built with `+`.",
    details: "\
stdlib's ESLint rules ask for `format`. The fix converts the expression and adds the `require`,
and the name prints as before: `%d` is used only for a value that is known to be an integer.
It is unsafe in a file that requires neither stdlib's `format` nor its harness.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "var bench = require( '@stdlib/bench' );
var pkg = require( './../package.json' ).name;
bench( pkg+':len='+10*10, f );",
        right: "var bench = require( '@stdlib/bench' );
var format = require( '@stdlib/string/format' );
var pkg = require( './../package.json' ).name;
bench( format( '%s:len=%d', pkg, 10*10 ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let message = "the name is built with `+`; stdlib uses `format`";
    cx.report_flaws(|kind| match kind {
        FlawKind::Concatenation => Some(Wording::new(message, "Convert to a `format` call")),
        _ => None,
    });
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const FORMAT: &str = "var format = require( '@stdlib/string/format' );\n";

    #[track_caller]
    fn converts(head: &str, name: &str, arguments: &str) {
        js(&format!("{FORMAT}{head}bench( «{name}→format( {arguments} )», f );"))
            .has_safe_fix(&RULE);
    }

    #[test]
    fn only_a_count_gets_d() {
        let counts = "for ( i = 1; i < 6; i++ ) len = Math.pow( 10, i );\n";
        converts(counts, "pkg+':len='+(len*len)", "'%s:len=%d', pkg, len*len");
        converts(counts, "pkg+':len='+(len/3)", "'%s:len=%s', pkg, len/3");
        converts("len = Math.pow( 10, -1 );\n", "pkg+':len='+len", "'%s:len=%s', pkg, len");
        converts("", "pkg+':dtype='+dt", "'%s:dtype=%s', pkg, dt");
    }

    #[test]
    fn the_printed_name_stays() {
        converts("", r#"pkg+':load=5%,a='+"it's""#, r"'%s:load=5%%,a=it\'s', pkg");
        converts("", "pkg+':n='+(a+b)", "'%s:n=%s', pkg, a+b");
    }

    #[test]
    fn the_require_is_spelled_like_the_harness() {
        for source in [
            "const bench = require(\"@stdlib/bench-harness\")\r\n‹→const format = require(\"@stdlib/string-format\")\r\n›bench(«pkg+':a'→format('%s:a', pkg)», f)",
            "import bench from '@stdlib/bench';\n‹→import format from '@stdlib/string/format/lib/index.js';\n›bench( «pkg+':a'→format( '%s:a', pkg )», f );",
        ] {
            js(source).has_safe_fix(&RULE);
        }
    }

    #[test]
    fn without_a_sign_of_stdlib_it_is_unsafe() {
        js("'use strict';\nbench( «pkg+':a'», f );")
            .reports(&RULE, &[format!("†'use strict';\n{FORMAT}{}", call(":a"))]);
    }

    #[test]
    fn another_format_or_a_comment_is_in_the_way() {
        js("var format = other;\nbench( «pkg+':a'», f );").has_no_fix(&RULE);
        js("bench( «pkg+ /* why */ ':a'», f );").has_no_fix(&RULE);
    }
}
