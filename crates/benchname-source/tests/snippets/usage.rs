//! The members that a JavaScript benchmark touches.

use benchname_source::Usage;

use crate::support::read;

const SOURCE: &str = "var shared = x.fill( 0 );
var other = require( './../lib/to_json.js' );
bench( 'a:get', function ( b ) { b.tic(); x.getter(); x[ 'row-major' ] = x.$set; } );
bench( 'b:'+x.set, function ( b ) { y.size; b.tic(); while ( i < b.iterations ) x.get( y.size ); } );
";

#[test]
fn a_benchmark_reaches_its_own_members_and_the_shared_ones_in_a_file_of_any_length() {
    for padding in [0, 40_000] {
        let document = read("js", &(SOURCE.to_owned() + &" ".repeat(padding)));
        let usage = Usage::new(&document);
        let reach = |word| -> Vec<_> {
            document.facts().names.iter().map(|it| usage.reaches(it, &usage.uses(word))).collect()
        };
        assert_eq!(reach("fill"), [true, true]);
        assert_eq!(reach("toJSON"), [true, true]);
        assert_eq!(reach("get"), [false, true]);
        assert_eq!(reach("row-major"), [true, false]);
        assert_eq!(reach("$set"), [true, false]);
        assert_eq!(reach("set"), [false, false]);
    }
}

#[test]
fn the_members_in_the_timed_loop_come_first() {
    let document = read("js", SOURCE);
    let members = Usage::new(&document).members(&document.facts().names[1]);
    assert_eq!(members.unwrap(), ["get", "size"]);
}

#[test]
fn a_timed_body_ends_where_the_parser_would_end_it() {
    for code in [
        "s = '}'; t = \"\\\"}\"; // }\n /* } */",
        "s = `}${ '}' }`;",
        "r = /}'/; n = a / b;",
        "if ( a ) /}/.test( s );",
        "x = { é: '😀' }; f( b );",
    ] {
        let timed = |name| {
            format!("bench( '{name}', function ( b ) {{ b.tic(); {code} x.{name}(); }} );\n")
        };
        let commented = "// bench( 'old', function ( b ) {\n// b.tic();\n";
        for between in ["", commented] {
            let document =
                read("js", &format!("/* licence */\n{}{between}{}", timed("p"), timed("q")));
            let (names, usage) = (&document.facts().names, Usage::new(&document));
            let reach: Vec<_> = names
                .iter()
                .map(|it| (it.printed(), usage.reaches(it, &usage.uses("q"))))
                .collect();
            assert_eq!(reach, [("p".into(), false), ("q".into(), true)], "{code}");
        }
    }
}

#[test]
fn in_a_timed_body_only_a_member_is_a_use() {
    for (code, is_use) in [
        ("x.get()", true),
        ("x?.\n get", true),
        ("const { a, get } = x", true),
        ("x[ 'get' ]", true),
        ("require( './lib/get.js' )", true),
        ("f( a, get ); get(); g( ...get )", false),
        ("b.fail( 'x.get' ) // x.get\n", false),
    ] {
        let document = read("js", &format!("bench( 'a', function ( b ) {{ b.tic(); {code}; }} );"));
        assert_eq!(!Usage::new(&document).uses("get").is_empty(), is_use, "{code}");
    }
}

#[test]
fn a_word_in_a_string_may_follow_any_character() {
    let document = read("js", "s = '→get'; bench( 'a:get', f );");
    assert_eq!(Usage::new(&document).uses("get"), []);
}
