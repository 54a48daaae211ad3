//! The names that loops, lists and arithmetic print.

use crate::support::{expands, names, read};

const POW: &str = "var raise = require( '@stdlib/math/base/special/pow' );\n\
    var floor = require( '@stdlib/math/base/special/floor' );\n";

#[track_caller]
fn js(code: &str, expected: &[&str]) {
    expands("js", &format!("{POW}{code}"), expected);
}

#[test]
fn a_counted_loop_in_every_language() {
    let sweep = |extension, language: &str, source: &str| {
        let expected = ["10", "100"].map(|len| format!("{language}a:len={len}"));
        expands(extension, source, &expected.each_ref().map(String::as_str));
        assert_eq!(names(extension, source), [format!("{language}a:len={{len}}")]);
    };
    sweep(
        "js",
        "",
        "for ( i = 1; i <= 2; i++ ) { len = Math.pow( 10, i ); bench( 'a:len='+len, f ); }",
    );
    let c = |language| {
        format!(
            "#define MAX 2\nint main() {{ int i, j, len; for ( i = 1; i <= MAX; i++ ) {{ len = pow( 10, i );\n\
             for ( j = 0; j < 3; j++ ) printf( \"# {language}::a:len=%d\\n\", len ); }} }}"
        )
    };
    sweep("c", "c::", &c("c"));
    sweep("cpp", "cpp::", &c("cpp"));
    sweep(
        "py",
        "python::",
        "for p in range(1, 3):\n    len = 10**p\n    print(f'# python::a:len={len}')\n",
    );
    sweep("jl", "julia::", "for p in 1:2\n len = 10^p\n println(\"# julia::a:len=$len\")\nend\n");
    sweep(
        "R",
        "r::",
        "for (p in 1:2) {\n len <- 10^p\n cat(paste0('# r::a:len=', len, '\\n'))\n}\n",
    );
    sweep(
        "f90",
        "fortran::",
        "program p\ninteger :: i, len\ncharacter(len=99) :: str, tmp\ndo i = 1, 2\nlen = 10**i\n\
         write (str, '(I15)') len\ntmp = adjustl( str )\nprint '(2A)', '# fortran::a:len=', trim( tmp )\nend do\nend\n",
    );
}

#[test]
fn the_values_of_one_turn_stay_together() {
    js(
        "for ( i = 1; i <= 2; i++ ) { len = raise( 10, i ); sh = [ 2, len/2 ];\n\
         bench( 'a:len='+len+',shape=['+sh.join( ',' )+']', f );\n\
         len = floor( len/3 ); bench( 'b:len='+len+',ndims='+sh.length, f ); }",
        &["a:len=10,shape=[2,5]", "a:len=100,shape=[2,50]", "b:len=3,ndims=2", "b:len=33,ndims=2"],
    );
}

#[test]
fn lists_and_objects() {
    js(
        "[ 'x', 'y' ].forEach( function ( t, i ) { bench( 'a:t='+t+',i='+i, f ); } );",
        &["a:t=x,i=0", "a:t=y,i=1"],
    );
    js("var o = { 'dtype': 'int8' }; bench( 'a:dtype='+o.dtype, f );", &["a:dtype=int8"]);
    js(
        "var t = [ 'x' ]; t.push( 'y' ); for ( const s of t ) bench( 'a::'+s, f );",
        &["a::x", "a::y"],
    );
    expands(
        "py",
        "for s, n in [('x', 1), ('y', 2)]:\n    print(f'# python::a::{s}:n={n}')\n",
        &["python::a::x:n=1", "python::a::y:n=2"],
    );
}

#[test]
fn numbers_print_as_their_language_prints_them() {
    js("bench( 'a:n='+floor( raise( 1e6, 1/3 ) ), f );", &["a:n=99"]);
    js("bench( 'a:n='+( 1e21*1 )+',m='+( 0.1+0.2 ), f );", &["a:n=1e+21,m=0.30000000000000004"]);
    let root = "print '(A,I0)', '# fortran::a:n=', floor( 10**(1./2.) )\nend";
    expands("f90", root, &["fortran::a:n=3"]);
    expands("py", "print(f'# python::a:n={10/2},m={7//2}')", &["python::a:n=5.0,m=3"]);
    expands("R", "n <- 10^5\ncat(paste0('# r::a:n=', n, '\\n'))", &["r::a:n=1e+05"]);
    expands("jl", "println(\"# julia::a:n=\", 10.0^6, \",m=\", 10/2)", &["julia::a:n=1.0e6,m=5.0"]);
    expands("c", "int main() { printf( \"# c::a:n=%d\\n\", -7/2 ); }", &["c::a:n=-3"]);
}

#[test]
fn a_function_is_known_by_where_it_comes_from() {
    js("var pow = require( 'other' ); bench( 'a:n='+pow( 2, 3 ), f );", &["a:n={pow( 2, 3 )}"]);
    js("function pow( a, b ) { return a+b; } bench( 'a:n='+pow( 2, 3 ), f );", &["a:n=5"]);
}

#[test]
fn what_is_in_doubt_stays_a_hole() {
    js("for ( i = 0; i < limit; i++ ) bench( 'a:n='+i, f );", &["a:n={i}"]);
    js("var t = [ 1 ]; change( t ); bench( 'a:n='+t[ 0 ], f );", &["a:n={t[ 0 ]}"]);
    expands(
        "c",
        "int main() { int n = 2147483647; printf( \"# c::a:n=%d\\n\", n+1 ); }",
        &["c::a:n={n+1}"],
    );
}

#[test]
fn a_loop_that_is_too_long_gives_a_hole() {
    js("for ( i = 0; ; i++ ) bench( 'a:n='+i, f );", &["a:n={i}"]);
    js("for ( i = 0; i < 1e9; i++ ) bench( 'a:n='+i, f );", &["a:n={i}"]);
    js("n = 0; for ( i = 0; i < 1e9; i++ ) n += 1; bench( 'a:n='+n, f );", &["a:n={n}"]);
    expands(
        "py",
        "for i in range(10**9):\n    print(f'# python::a:n={i}')\n",
        &["python::a:n={i}"],
    );
    expands("R", "for (i in 1:1e9) cat(paste0('# r::a:n=', i, '\\n'))", &["r::a:n={i}"]);
}

#[test]
fn code_that_never_runs_is_checked_and_prints_nothing() {
    let source =
        "if ( false ) { bench( 'a', f ); } for ( i = 0; i < 0; i++ ) bench( 'b:n='+i, f );";
    assert_eq!(names("js", source), ["a", "b:n={i}"]);
    expands("js", source, &[]);
}

#[test]
fn a_word_from_a_list_is_a_name_of_its_own() {
    let source = "for ( const m of [ 'get', 'set' ] ) bench( 'a:'+m, f );";
    assert_eq!(names("js", source), ["a:{m}"]);
    let document = read("js", source);
    let methods =
        document.facts().names.iter().map(|it| &source[it.locate(it.parsed.parts()[1].span)]);
    assert_eq!(methods.collect::<Vec<_>>(), ["get", "set"]);
}

#[test]
fn a_copy_of_a_vector_grows_alone() {
    let source = "int main() { std::vector<int> a = { 1 }; auto b = a; b.push_back( 2 );\n\
        printf( \"# cpp::a:m=%zu,n=%zu\\n\", a.size(), b.size() ); }";
    expands("cpp", source, &["cpp::a:m=1,n=2"]);
}

#[test]
fn a_list_is_forgotten_once_it_has_a_name_that_is_not_followed() {
    for code in [
        "t = null ?? s; t[0] = 2;",
        "t = [ ...[ s ] ]; t[0][0] = 2;",
        "[ t ] = [ s ]; t[0] = 2;",
        "var o = h(); o.t = { s }; change( o );",
        "function g() { return s; } g()[0] = 2;",
        "function g() { return s; } g().fill( 2 );",
        "function g() { return s; } change( g() );",
        "function g( ...all ) { all[0][0] = 2; } g( s );",
        "function g() { arguments[0][0] = 2; } g( s );",
        "function g( t ) { t[0] = 2; } g( ...[ s ] );",
        "s.forEach( function ( v, i, all ) { all[i] = 2; } );",
    ] {
        js(&format!("var s = [ 1 ]; {code} bench( 'a:n='+s[0], f );"), &["a:n={s[0]}"]);
    }
    let caught =
        "var s = [ 1 ]; try { t = s; t[0] = 2; g(); } catch ( e ) { bench( 'a:n='+s[0], f ); }";
    js(caught, &["a:n={s[0]}"]);
    for code in ["m = s.insert\nm(0, 2)", "t, u = s, 1\nt.append(2)", "t = s\nt *= 2"] {
        let source = format!("s = [1]\n{code}\nprint('# python::a:n=%d' % len(s))\n");
        expands("py", &source, &["python::a:n={len(s)}"]);
    }
    for code in ["int *p = &s[0]; *p = 2;", "g()[0] = 2;"] {
        let main = format!(r##"int main() {{ {code} printf( "# c::a:n=%d\n", s[0] ); }}"##);
        expands(
            "c",
            &format!("int s[] = {{ 1 }}; int *g() {{ return s; }} {main}"),
            &["c::a:n={s[0]}"],
        );
    }
}

#[test]
fn a_list_stays_known_if_only_its_elements_are_copied_or_stdlib_reads_it() {
    let array = "var Array = require( '@stdlib/ndarray/ctor' );";
    for code in ["x[ i ] = s[0];", "t = new Array( s );"] {
        js(&format!("{array} var s = [ 1 ]; {code} bench( 'a:n='+s[0], f );"), &["a:n=1"]);
    }
}
