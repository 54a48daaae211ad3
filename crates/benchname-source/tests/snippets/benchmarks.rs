//! What a benchmark loads and is given, what reaches its timed code, and what a library defines.

use benchname_source::{Access, Library, TimedUse, TracedValue};

use crate::support::read;

const HEAD: &str = "var Box = require( './../lib' );
var other = require( '@stdlib/other' );
var zeros = require( '@stdlib/array/zeros' );
";

fn show(value: &TracedValue) -> String {
    match value {
        TracedValue::Module(path) => path.replace("./../lib", "Box"),
        TracedValue::Global(name) => name.to_string(),
        TracedValue::Member(owner, name) => format!("{}.{name}", show(owner)),
        TracedValue::Returned(callee, arguments) => format!("{}({})", show(callee), all(arguments)),
        TracedValue::List(elements) => format!("[{}]", all(elements)),
        TracedValue::Object(members) => {
            members.iter().map(|(key, value)| format!("{{{key}:{}}}", show(value))).collect()
        }
        TracedValue::Array(array) => format!("{}{:?}", show(&array.dtype), array.shape),
        TracedValue::Function(_) => "function".to_owned(),
        TracedValue::Scalar => "_".to_owned(),
        _ => value.printed().unwrap_or("?".to_owned()),
    }
}

fn all(values: &[TracedValue]) -> String {
    values.iter().map(show).collect::<Vec<_>>().join(",")
}

fn show_use(used: &TimedUse) -> String {
    let (check, target) = (if used.is_check { "if " } else { "" }, show(&used.target));
    match used.access {
        Access::Call => format!("{check}{target}({})", all(&used.arguments)),
        Access::Read => format!("{check}{target}"),
        Access::Assign => format!("{check}{target}="),
    }
}

/// What the timed code of each expansion of each name does. Empty where it is not found.
fn timed(extension: &str, source: &str) -> Vec<String> {
    let document = read(extension, source);
    let expansions = document.facts().names.iter().flat_map(|name| &name.expansions);
    let uses = expansions.map(|printed| printed.timed().unwrap_or_default().iter().map(show_use));
    uses.map(|uses| uses.collect::<Vec<_>>().join("; ")).collect()
}

fn benchmark(setup: &str, code: &str) -> String {
    format!(
        "{HEAD}bench( 'a', function ( b ) {{ var x, f, i; {setup}; b.tic();
        for ( i = 0; i < b.iterations; i++ ) {{ {code}; }} b.toc(); x.after(); }} );"
    )
}

#[test]
fn callees_and_members_have_their_origins() {
    for (setup, code, expected) in [
        ("", "x = new Box( 1, i )", "Box(1,_)"),
        ("x = new Box()", "x.mu = 1; y = x.stdev", "Box().mu=; Box().stdev"),
        ("x = Box( 'float64' )", "x[ 'of' ]( 1 )", "Box(float64).of(1)"),
        ("x = [ new Box( 1 ), new Box( 2 ) ]", "x[ i ].area()", "Box(?).area()"),
        (
            "x = new Box()",
            "x.push( 1 ); x.forEach( function () {} )",
            "Box().push(1); Box().forEach(function)",
        ),
        ("f = Box.ndarray", "f( 1 )", "Box.ndarray(1)"),
        ("const { assign: g } = Box", "g( 1 )", "Box.assign(1)"),
        (
            "f = tryRequire( resolve( __dirname, './../lib/a.native.js' ) )",
            "f()",
            "Box/a.native.js()",
        ),
        ("x = other( 1 )", "x.area(); y = z.size", "@stdlib/other().area(); z.size"),
        ("var Box = other", "Box.of()", "@stdlib/other.of()"),
        (
            "x = new Box()",
            "if ( x.length !== 0 ) { b.fail( 'no' ); } x.at()",
            "if Box().length; Box().at()",
        ),
    ] {
        assert_eq!(timed("js", &benchmark(setup, code)), [expected], "{code}");
    }
}

#[test]
fn arguments_have_their_values() {
    for (setup, arguments, expected) in [
        (
            "var o = { 'dtype': 'int8' }",
            "'upper', 2*3, o, [ 1, true ]",
            "upper,6,{dtype:int8},[1,true]",
        ),
        ("x = zeros( Math.pow( 3, 2 ), 'int8' ); x[ 0 ] = 1", "x", "int8[9.0]"),
        ("x = zeros( 3 )", "x, new Float32Array( 2 )", "?[3.0],float32[2.0]"),
        ("x = other( 3 )", "x, ...rest", "?,?"),
    ] {
        let source = benchmark(setup, &format!("Box( {arguments} )"));
        assert!(timed("js", &source)[0].ends_with(&format!("Box({expected})")), "{arguments}");
    }
    assert_eq!(timed("js", &benchmark("x = 1", "Box( x ); x = 2")), ["Box(?)"]);
}

#[test]
fn each_iteration_of_a_sweep_has_its_own_values() {
    let source = format!(
        "{HEAD}function create( n, g ) {{ var x = zeros( n*n, 'int8' ); return run;
            function run( b ) {{ b.tic(); g( n, x ); b.toc(); }} }}
        for ( N = 2; N < 4; N++ ) {{ f = create( N, Box.ndarray ); bench( 'a:n='+N, f ); }}"
    );
    assert_eq!(timed("js", &source), ["Box.ndarray(2,int8[4.0])", "Box.ndarray(3,int8[9.0])"]);
    assert_eq!(all(read("js", &source).facts().names[0].expansions[1].given()), "3,Box.ndarray");
}

#[test]
fn a_variable_that_changes_before_the_harness_runs_is_unknown() {
    let run = "bench( 'a:n='+n, function ( b ) { b.tic(); Box( n, o ); b.toc(); } );";
    for (code, expected) in [
        (format!("var o = {{ k: 1 }}; for ( var n of [ 1 ] ) {{ {run} }}"), "Box(?,{k:1})"),
        (format!("var o = {{ k: 1 }}; for ( const n of [ 1 ] ) {{ {run} }} o.k = 2;"), "Box(1,?)"),
        (format!("var n = 1, o = 2; {run} n = 3;"), "Box(?,2)"),
    ] {
        assert_eq!(timed("js", &format!("{HEAD}{code}")), [expected], "{code}");
    }
}

#[test]
fn an_asynchronous_benchmark_and_an_import() {
    let source = "import main, { series } from './../lib';
bench( 'a', function ( b ) {
    b.tic();
    return next();
    function next() { series( 1, done ); }
    function unused() { main.other(); }
    function done() { main.limit(); b.toc(); }
});
bench( 'b', require( './shared.js' ) );";
    assert_eq!(timed("js", source), ["Box.limit(); Box.series(1,function)", ""]);
}

#[test]
fn in_c_each_name_has_the_loop_that_follows_it() {
    let function = |name, array, call| {
        format!(
            "static double {name}( int n ) {{ {array}; for ( i = 0; i < 9; i++ ) x[ i ] = rand();
            t = tic(); for ( i = 0; i < N; i++ ) {{ y = {call}( CblasUpper, n, x ); }} return tic() - t; }}\n"
        )
    };
    let main = r##"int main( void ) { srand( time( NULL ) );
        for ( i = 0; i < 3; i++ ) { printf( "# c::a\n" ); e = one( 2 ); printf( "# c::b\n" ); e = two( 3 ); }
        printf( "# c::c\n" ); }"##;
    let source = function("one", "double x[ n*n ]", "tanh")
        + &function("two", "double *x = malloc( n*sizeof( double ) )", "API_SUFFIX(c_daxpy)");
    let found = timed("c", &(source + main));
    assert_eq!(found, ["tanh(CblasUpper,2,?[4.0])", "c_daxpy(CblasUpper,3,?[3.0])", ""]);
    let inline = r##"int main() { puts( "# c::a" ); tic(); f(); tic(); puts( "# c::b" ); tic(); g(); tic(); }"##;
    assert_eq!(timed("c", inline), ["f()", "g()"]);
}

#[test]
fn a_benchmark_reaches_the_members_of_the_code_that_it_uses() {
    let source = "var shared = x.fill( 0 );
bench( 'a', function ( b ) { x.getter( shared ); x[ 'row-major' ] = x.$set; /* x.not */ } );
bench( 'b:'+x.set, function ( b ) { const { size } = y; for ( v of y ) s = `${JSON.stringify( v )}`; } );
";
    let document = read("js", source);
    let members =
        |at: usize| document.facts().names[at].benchmark.as_ref().unwrap().members.join(" ");
    assert_eq!(members(0), "$set fill getter row-major");
    assert_eq!(members(1), "iterator size stringify toJSON toString");
}

#[test]
fn what_a_file_loads() {
    let loads = |extension, source| {
        Vec::from_iter(read(extension, source).facts().loads.iter().map(|load| load.path.clone()))
    };
    let script = "var p = resolve( __dirname, './../lib/native.js' ), f = tryRequire( p );\nimport g from 'g';";
    assert_eq!(loads("js", script), ["./../lib/native.js", "g"]);
    assert_eq!(loads("c", "#include \"stdlib/a.h\"\n// #include \"b.h\"\n"), ["stdlib/a.h"]);
}

fn library(files: &[(&str, &str)]) -> Library {
    Library::new(files.iter().map(|&(name, source)| (name.to_owned(), source.to_owned())))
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
    let library = library(&[("main.js", source)]);
    let names = |of_instances| -> Vec<_> {
        let methods = library.methods().iter().filter(|it| it.is_of_instances == of_instances);
        methods.map(|it| &*it.name).collect()
    };
    assert_eq!(names(false), ["of", "from", "make"]);
    assert_eq!(names(true), ["width", "a", "b", "c", "d", "e", "f"]);
}

#[test]
fn a_function_is_followed_to_its_parameters() {
    let index = "var main = require( './main.js' ), f; var nd = require( './ndarray.js' );
        if ( isError( tmp ) ) { f = main; } else { f = tmp; }
        setReadOnly( f, 'ndarray', nd ); module.exports = f;";
    let library = library(&[
        ("index.js", index),
        ("main.js", "function f( N, x = 1 ) {}\nmodule.exports = f;"),
        ("ndarray.js", "module.exports = function ( N, offset ) {};"),
        ("loop.js", "module.exports = require( './loop.js' );"),
    ]);
    assert_eq!(library.parameters_of_file("index").unwrap(), ["N", "x"]);
    assert_eq!(library.parameters_of_method("ndarray").unwrap(), ["N", "offset"]);
    assert_eq!(library.parameters_of_file("loop"), None);
}
