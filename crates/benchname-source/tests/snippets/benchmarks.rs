//! What a benchmark loads, is given, uses and times, and the members that a module defines.

use benchname_source::{Benchmark, GivenValue, Owner, Word, exported_methods};

use crate::support::read;

const HEAD: &str = "var Box = require( './../lib' );\nvar other = require( '@stdlib/other' );\n";

/// What `describe` says of the benchmark of each name. Empty where its code is not found.
fn described(
    extension: &str,
    source: &str,
    describe: impl Fn(&Benchmark) -> Option<String>,
) -> Vec<String> {
    let document = read(extension, source);
    let benchmarks = document.facts().names.iter().map(|name| name.benchmark.as_deref());
    benchmarks.map(|benchmark| benchmark.and_then(&describe).unwrap_or_default()).collect()
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")
}

/// For each name: what it times, as `Access Owner.member`, and `export` for a call of the export.
fn timed(source: &str) -> Vec<String> {
    described("js", &format!("{HEAD}{source}"), |benchmark| {
        let timed = benchmark.timed.as_ref()?;
        let members = timed.members.iter();
        let members =
            members.map(|used| format!("{:?} {:?}.{}", used.access, used.owner, used.name.text));
        let export = timed.calls.iter().any(|call| call.is_export).then(|| "export".to_owned());
        Some(export.into_iter().chain(members).collect::<Vec<_>>().join(", "))
    })
}

fn benchmark(setup: &str, code: &str) -> String {
    format!(
        "bench( 'a', function ( b ) {{ var x, f; {setup}; b.tic();
        for ( i = 0; i < b.iterations; i++ ) {{ {code}; }} b.toc(); x.after(); }} );"
    )
}

#[test]
fn a_benchmark_reaches_the_members_of_the_code_that_it_uses() {
    let source = "var shared = x.fill( 0 );
var other = require( './../lib/to_json.js' );
bench( 'a', function ( b ) { x.getter( shared ); x[ 'row-major' ] = x.$set; /* x.not */ } );
bench( 'b:'+x.set, function ( b ) { const { size } = y; other( get, 'x.get', require( '@stdlib/base' ) ); } );
";
    let reached = described("js", source, |benchmark| Some(benchmark.reached.join(" ")));
    assert_eq!(reached, ["$set fill getter row-major", "size to_json js"]);
}

#[test]
fn the_language_uses_members_too() {
    for (code, member) in [
        ("for ( const v of x ) {}", "Implicit Instance.iterator"),
        ("s = `${x}`", "Implicit Instance.toString"),
        ("s = JSON.stringify( x )", "Implicit Instance.toJSON"),
        ("const { re } = x", "Read Instance.re"),
    ] {
        let found = timed(&benchmark("x = new Box()", code)).remove(0);
        assert!(found.ends_with(member), "{code}: {found}");
    }
}

#[test]
fn what_a_file_loads() {
    let loads = |extension, source| joined(&read(extension, source).facts().loads);
    let script =
        "var f = tryRequire( resolve( __dirname, './../lib/native.js' ) );\nimport g from 'g';";
    assert_eq!(loads("js", script), "./../lib/native.js g");
    assert_eq!(loads("c", "#include \"stdlib/a.h\"\n// #include \"b.h\"\n"), "stdlib/a.h");
}

#[test]
fn what_a_benchmark_is_given() {
    let script = "function create( n, shape, dtype ) { x = zeros( n*n ); return function ( b ) { b.tic(); b.toc(); }; }
        for ( N = 2; N < 4; N++ ) { f = create( N, [ N, 1 ], 'int8' ); bench( 'a:n='+N, f ); }";
    let c = r##"double run( int iterations, int len ) { t = tic(); for ( i = 0; i < iterations; i++ ) { f( len ); } return tic() - t; }
        int main( void ) { int iter = 5; printf( "# c::a\n" ); run( iter, 2*iter ); }"##;
    let describe = |benchmark: &Benchmark| {
        let given = benchmark.given.iter().map(|given| {
            let marks = [(given.is_squared, "²"), (given.counts_iterations, "#")];
            let marks: String =
                marks.iter().filter(|(has, _)| *has).map(|(_, mark)| *mark).collect();
            format!("{}={}{marks}", given.parameter, given.argument.text)
        });
        Some(given.collect::<Vec<_>>().join("; "))
    };
    assert_eq!(described("js", script, describe), ["n=N²; shape=[ N, 1 ]; dtype='int8'"]);
    assert_eq!(described("c", c, describe), ["iterations=iter#; len=2*iter"]);
    assert_eq!(
        read("js", script).facts().names[0].expansions[1].given(),
        [
            GivenValue::Number(3.0),
            GivenValue::Shape(vec![3.0, 1.0]),
            GivenValue::Text("int8".to_owned())
        ]
    );
}

#[test]
fn the_known_arguments_of_a_timed_call() {
    let setup = "var order = 'row-major'; var options = { 'dtype': 'int8' }";
    let source = format!("{HEAD}{}", benchmark(setup, "Box( order, 'transpose', x, options )"));
    let arguments = described("js", &source, |benchmark| {
        Some(joined(&benchmark.timed.as_ref()?.calls[0].arguments))
    });
    assert_eq!(arguments, ["row-major transpose int8"]);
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
    assert_eq!(timed(source), ["Call Export.ndarray", "Call Export.assign", ""]);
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
fn past_the_limit_an_owner_is_unknown() {
    let chain: String = (0..100).map(|n| format!("var v{} = v{n};\n", n + 1)).collect();
    let document =
        read("js", &format!("{HEAD}var v0 = Box;\n{chain}{}", benchmark("", "v100.of()")));
    let benchmark = document.facts().names[0].benchmark.as_ref().unwrap();
    assert_eq!(benchmark.timed.as_ref().unwrap().members[0].owner, Owner::Unknown);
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
    let first = described("c", &source, |benchmark| {
        Some(benchmark.timed.as_ref()?.calls.last()?.callee.text.clone())
    });
    assert_eq!(first, ["tanh", "c_daxpy", ""]);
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
