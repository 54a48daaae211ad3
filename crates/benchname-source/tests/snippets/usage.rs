//! What a benchmark mentions, what it times, and the members that a module defines.

use benchname_source::{Owner, exported_methods};

use crate::support::read;

const HEAD: &str = "var Box = require( './../lib' );\nvar other = require( '@stdlib/other' );\n";

/// For each name: whether its benchmark mentions the member.
fn mentions(source: &str, word: &str) -> Vec<bool> {
    let document = read("js", source);
    let usage = document.usage();
    document.facts().names.iter().map(|it| usage.mentions_member(it.site, word)).collect()
}

/// For each name: what it times, as `Access Owner.member`, and `export` for a call of the export.
fn timed(source: &str) -> Vec<String> {
    let document = read("js", &format!("{HEAD}{source}"));
    let usage = document.usage();
    let describe = |site| {
        let Some(timed) = usage.timed(site) else { return "unknown".to_owned() };
        let members =
            timed.members.iter().map(|it| format!("{:?} {:?}.{}", it.access, it.owner, it.name));
        let export = timed.calls_export.then(|| "export".to_owned());
        export.into_iter().chain(members).collect::<Vec<_>>().join(", ")
    };
    document.facts().names.iter().map(|it| describe(it.site)).collect()
}

fn benchmark(setup: &str, code: &str) -> String {
    format!(
        "bench( 'a', function ( b ) {{ var x, f; {setup}; b.tic();
        for ( i = 0; i < b.iterations; i++ ) {{ {code}; }} b.toc(); x.after(); }} );"
    )
}

#[test]
fn a_benchmark_mentions_its_own_members_and_the_shared_ones() {
    let source = "var shared = x.fill( 0 );
var other = require( './../lib/to_json.js' );
bench( 'a:get', function ( b ) { b.tic(); x.getter(); x[ 'row-major' ] = x.$set; } );
bench( 'b:'+x.set, function ( b ) { b.tic(); while ( i < b.iterations ) x.get( y.size ); } );
";
    for (word, expected) in [
        ("fill", [true, true]),
        ("toJSON", [true, true]),
        ("get", [false, true]),
        ("row-major", [true, false]),
        ("$set", [true, false]),
        ("set", [false, false]),
    ] {
        assert_eq!(mentions(source, word), expected, "{word}");
    }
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
            let source = format!("/* licence */\n{}{between}{}", timed("p"), timed("q"));
            assert_eq!(mentions(&source, "q"), [false, true], "{code}");
        }
    }
}

#[test]
fn the_lexer_and_the_tree_agree_on_what_is_a_member() {
    for (code, is_member) in [
        ("x.get()", true),
        ("x?.\n get", true),
        ("const { a, get } = x", true),
        ("x[ 'get' ]", true),
        ("require( './lib/get.js' )", true),
        ("require( join( __dirname, '..', 'lib', 'get.js' ) )", true),
        ("f( a, get, c ); get(); g( ...get )", false),
        ("b.fail( 'x.get' ) // x.get\n", false),
        ("s = '→get'", false),
    ] {
        // The lexer stops at a regular expression.
        for head in ["", "r = /a/;"] {
            let source = format!("{head}bench( 'a', function ( b ) {{ b.tic(); {code}; }} );");
            assert_eq!(mentions(&source, "get"), [is_member], "{source}");
        }
    }
}

#[test]
fn members_of_the_export_and_of_its_instances() {
    for (setup, code, expected) in [
        ("", "x = new Box( 1 )", "export"),
        ("", "Box.apply( null, y )", "export"),
        ("", "Box.of.apply( Box, y )", "Call Export.of"),
        ("x = new Box()", "x.mu = 1; y = x.stdev", "Read Instance.stdev, Assign Instance.mu"),
        ("x = Box( 'float64' )", "x[ 'of' ]( 1 )", "Call Instance.of"),
        ("x = [ new Box() ]", "x[ i ].area()", "Call Instance.area"),
        ("x = []; x.push( Box.from( y ) )", "x[ i ].area()", "Call Instance.area"),
        ("f = Box.ndarray", "f( 1 )", "Call Export.ndarray"),
        ("const { assign: g } = Box", "g( 1 )", "Call Export.assign"),
        (
            "f = tryRequire( resolve( __dirname, './../lib/ndarray.native.js' ) )",
            "f()",
            "Call File.ndarray",
        ),
        ("x = other( 1 )", "x.area(); z.size", "Call Other.area, Read Unknown.size"),
        ("var Box = other", "Box.of()", "Call Other.of"),
        (
            "x = new Box()",
            "if ( x.length !== 0 ) { b.fail( 'no' ); } x.at()",
            "Call Instance.at, Check Instance.length",
        ),
    ] {
        assert_eq!(timed(&benchmark(setup, code)), [expected], "{code}");
    }
}

#[test]
fn the_callback_is_followed_to_its_definition() {
    let source = "
function first( g ) { return run; function run( b ) { b.tic(); g(); b.toc(); } }
function second() { return function ( b ) { b.tic(); step(); b.toc(); }; }
function step() { Box.assign(); }
function main() {
    var f;
    f = first( Box.ndarray );
    bench( 'a', f );
    f = second();
    bench( 'b', opts, f );
    bench( 'c', require( './shared.js' ) );
}
main();";
    assert_eq!(timed(source), ["Call Export.ndarray", "Call Export.assign", "unknown"]);
}

#[test]
fn an_asynchronous_benchmark_and_an_import() {
    let source = "import main, { series } from './../lib/index.js';
bench( 'a', function ( b ) {
    b.tic();
    return next();
    function next() { series( main.limit, done ); }
    function unused() { main.other(); }
    function done() { b.toc(); }
});";
    assert_eq!(timed(source), ["Call Export.series, Read Export.limit"]);
}

#[test]
fn past_the_limit_the_timed_code_is_unknown() {
    let long = format!("x = [ {} ]", "1, ".repeat(20_000));
    assert_eq!(timed(&benchmark(&long, "Box()")), ["unknown"]);
    let chain: String = (0..5000).map(|n| format!("var v{} = v{n};\n", n + 1)).collect();
    let document =
        read("js", &format!("{HEAD}var v0 = Box;\n{chain}{}", benchmark("", "v5000.of()")));
    let timed = document.usage().timed(document.facts().names[0].site).unwrap();
    assert_eq!(timed.members[0].owner, Owner::Unknown);
}

#[test]
fn in_c_each_name_has_the_loop_that_follows_it() {
    let function = |name, call| {
        format!(
            "static double {name}( void ) {{ for ( i = 0; i < 9; i++ ) x[ i ] = rand(); t = tic();
            for ( i = 0; i < N; i++ ) {{ y = {call}( x ); }} return tic() - t; }}\n"
        )
    };
    let main = r##"int main( void ) { srand( time( NULL ) );
        for ( i = 0; i < 3; i++ ) { printf( "# c::a\n" ); e = one(); printf( "# c::b\n" ); e = two(); }
        printf( "# c::c\n" ); }"##;
    let source = function("one", "tanh") + &function("two", "API_SUFFIX(c_daxpy)") + main;
    let document = read("c", &source);
    let usage = document.usage();
    let names = document.facts().names.iter();
    let first: Vec<_> = names.map(|it| Some(usage.timed(it.site)?.functions[0])).collect();
    assert_eq!(first, [Some("tanh"), Some("c_daxpy"), None]);
}

#[test]
fn a_module_defines_members_of_its_export_and_of_instances() {
    let source = "
function Box() { this.width = 1; this._hidden = 2; local.field = 3; setReadOnly( this, 'a', 1 ); }
setReadOnly( Box, 'of', of );
Object.defineProperty( Box.prototype, 'b', {} );
Box.from = from;
Box.prototype = { c: 1, d, e() {} };
class Other { static make() {} get f() {} constructor() {} }
map.set( x, 'key', 1 );
module.exports = Box;";
    let methods = exported_methods(source).unwrap();
    let names = |of_instances| -> Vec<_> {
        methods.iter().filter(|it| it.is_of_instances == of_instances).map(|it| &*it.name).collect()
    };
    assert_eq!(names(false), ["of", "from", "make"]);
    assert_eq!(names(true), ["width", "a", "b", "c", "d", "e", "f"]);
}
