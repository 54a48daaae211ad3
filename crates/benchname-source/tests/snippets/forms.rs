//! Each way to write a name, in each language.

use crate::support::prints;

#[test]
fn javascript_as_stdlib_writes_it() {
    let source = "var format = require( '@stdlib/string/format' );
        var pkg = require( './../package.json' ).name;
        var NAME = 'abs';
        bench( pkg, f );
        bench( format( '%s:len=%d', pkg, len ), opts, f );
        bench( pkg+':size='+len, f );
        bench( format( '%s::native', NAME ), f );";
    let names = ["@stdlib/sin", "@stdlib/sin:len={len}", "@stdlib/sin:size={len}", "abs::native"];
    prints("js", source, &names);
}

#[test]
fn javascript_as_others_write_it() {
    prints("js", "const a = 'sin'; bench( `${a}:len=${ n*n }`, f );", &["sin:len={n*n}"]);
    prints("js", "var s = 'sin'; s += '::a'; s += ':n='+n; bench( s, f );", &["sin::a:n={n}"]);
    prints(
        "js",
        "bench(\n\tformat( // why\n'%s:n=%d',\n'sin', /* a */ 3,\n),\nf\n);",
        &["sin:n=3"],
    );
    prints("js", "bench( [ 'sin', 'get' ].join( ':' ), f );", &["sin:get"]);
    prints("js", "bench( 'a:n='+String( 1 )+',m='+( 2 ).toString(), f );", &["a:n=1,m=2"]);
    prints("js", "bench( 'a:n='+1e3+',m='+0.5+',k='+true, f );", &["a:n=1000,m=0.5,k=true"]);
    prints("js", r"bench( 'caf\u00e9:s=\x41\u{1F600}\'', f );", &["café:s=A😀'"]);
    prints(
        "js",
        "sh = [ 2, 3 ]; bench( 'a:n='+sh.length+',s='+sh.join( 'x' ), f );",
        &["a:n=2,s=2x3"],
    );
}

#[test]
fn the_name_of_the_package() {
    for (head, name) in [
        ("const { name } = require( '../package.json' );", "name"),
        ("const { name: pkg } = require( './../package' );", "pkg"),
        ("const meta = require( '../package.json' );", "meta.name"),
        ("import meta from '../package.json' with { type: 'json' };", "meta.name"),
        ("import { name as pkg } from '../package.json';", "pkg"),
    ] {
        prints("mjs", &format!("{head}\nbench( {name}, f );"), &["@stdlib/sin"]);
    }
    prints("js", "var pkg = require( './../../package.json' ).name; bench( pkg, f );", &["{pkg}"]);
    prints("js", "var v = require( './../package.json' ).version; bench( v, f );", &["{v}"]);
}

#[test]
fn c() {
    let c = |head: &str, body: &str, name| {
        prints("c", &format!("{head}\nvoid f() {{ {body} }}"), &[name])
    };
    let len = r##"printf( "# c::%s:len=%d\n", NAME, len );"##;
    c(r#"#define NAME "sin""#, len, "c::sin:len={len}");
    c(r#"#define NAME "sin::fast" // why"#, len, "c::sin::fast:len={len}");
    c("#define A \"s\"\n#define NAME ( A \\\n \"in\" )\n#define len 10", len, "c::sin:len=10");
    c(r#"static const char *NAME = "sin";"#, len, "c::sin:len={len}");
    c(r#"static const char NAME[] = "sin";"#, len, "c::sin:len={len}");
    c(r#"#define NAME "sin""#, r##"printf( "# c::" NAME "\n" );"##, "c::sin");
    c("", r##"puts( "# c::sin" );"##, "c::sin");
    c("", r##"fputs( "# c::sin\n", stdout );"##, "c::sin");
    c("", r##"fprintf( stdout, "# c::a:n=%zu,m=%" PRId64 "\n", n, m );"##, "c::a:n={n},m={m}");
    c(
        "",
        r##"char s[ 64 ]; snprintf( s, sizeof s, "a:n=%d", n ); printf( "# c::%s\n", s );"##,
        "c::a:n={n}",
    );
    c(
        "",
        r##"char s[ 64 ]; strcpy( s, "a" ); strcat( s, "::b" ); printf( "# c::%s\n", s );"##,
        "c::a::b",
    );
}

#[test]
fn cpp() {
    let cpp = |body: &str, name| prints("cpp", &format!("int main() {{ {body} }}"), &[name]);
    cpp(r##"std::printf( "# cpp::boost::%s\n", NAME );"##, "cpp::boost::{NAME}");
    cpp(r##"std::cout << "# cpp::" << NAME << ":n=" << n << std::endl;"##, "cpp::{NAME}:n={n}");
    cpp(r##"cout << std::left << "# cpp::a" << '\n' << std::flush;"##, "cpp::a");
    cpp(
        r##"std::string s( "a" ); s += ":n=" + std::to_string( n ); cout << "# cpp::" + s << endl;"##,
        "cpp::a:n={n}",
    );
    cpp(r##"const std::string s = "a"; printf( "# cpp::%s\n", s.c_str() );"##, "cpp::a");
    cpp(r##"std::cout << "# cpp::"s + R"(a\b)" << std::endl;"##, r"cpp::a\b");
    cpp(r##"std::cout << std::format( "# cpp::a:n={}\n", n );"##, "cpp::a:n={n}");
    cpp(r##"std::println( "# cpp::{}:n={:d}", "a", n );"##, "cpp::a:n={n}");
}

#[test]
fn fortran() {
    let fortran = |body: &str, name| {
        let head =
            "program p\ncharacter(5), parameter :: name = 'daxpy'\ncharacter(len=999) :: str, tmp";
        prints("f", &format!("{head}\n{body}\nend program\n"), &[name]);
    };
    fortran(
        "write (str, '(I15)') len\ntmp = adjustl( str )\nprint '(A,A,A,A)', '# fortran::', name, ':len=', trim( tmp )",
        "fortran::daxpy:len={len}",
    );
    fortran("write (*, '(A,I0)') '# fortran::' // name // ':n=', n", "fortran::daxpy:n={n}");
    fortran("WRITE (UNIT=6, FMT='(2A)') \"# fortran::\", & ! why\n  NAME", "fortran::daxpy");
    fortran("print '(A)', '# fortran::it''s&\n  &::a'", "fortran::it's::a");
    fortran("write (*, 10) name, 3\n10 format ('# fortran::', A, ':n=', I0)", "fortran::daxpy:n=3");
    fortran("print '(\"#\",1X,A,A)', 'fortran::', name", "fortran::daxpy");
    fortran("print '(A)', 'TAP version 13', '# fortran::a', '  ---'", "fortran::a");
    fortran("print '(A/A)', '# fortran::a', '  ---'", "fortran::a");
}

#[test]
fn fortran_in_fixed_form() {
    let source = "      PROGRAM P\n      CHARACTER*5 NAME\n      PARAMETER (NAME='daxpy')\n      \
        WRITE(*,100) NAME,\n     &  N\n  100 FORMAT('# fortran::',A,':len=',I0)\n      END\n";
    prints("F", source, &["fortran::daxpy:len={N}"]);
}

#[test]
fn a_fortran_array_fills_several_descriptors() {
    for declaration in ["integer :: sh(2)", "integer, dimension(2) :: sh"] {
        let print = "print '(A,I0,\"x\",I0,A,I0)', '# fortran::a:shape=', sh, ',n=', 3";
        let source = format!("program p\n{declaration}\n{print}\nend\n");
        prints("f90", &source, &["fortran::a:shape={sh},n=3"]);
    }
}

#[test]
fn python() {
    let python = |line: &str, name| prints("py", &format!("NAME: str = 'sin'\n{line}\n"), &[name]);
    python("print('# python::' + NAME)", "python::sin");
    python("print(f'# python::{NAME}:n={n:d},s={{{s!r}}}')", "python::sin:n={n},s={{s}}");
    python("print(f'# python::{NAME}:{n=}')", "python::sin:n={n}");
    python("print('# python::%s' % NAME)", "python::sin");
    python("print('# python::%s:n=%d' % (NAME, n))", "python::sin:n={n}");
    python("LINE = '# python::a:n=%d'\nprint(LINE % n)", "python::a:n={n}");
    python("print('# python::{0}::{0}:n={n}'.format(NAME, n=3))", "python::sin::sin:n=3");
    python("print('# python::' 'a', r':s=\\d', sep='', end=None, flush=True)", r"python::a:s=\d");
    python("sys.stdout.write('# python::a:s=' + 'x'.join(['2', '3']) + '\\n')", "python::a:s=2x3");
    python("n = 7\nprint('# python::a:n=' + str(n % 2))", "python::a:n={n % 2}");
}

#[test]
fn julia() {
    let julia =
        |line: &str, name| prints("jl", &format!("const name = \"abs\";\n{line}\n"), &[name]);
    julia(r##"@printf( "# julia::%s\n", name );"##, "julia::abs");
    julia(r##"Printf.@printf "# julia::%s:n=%d\n" name n"##, "julia::abs:n={n}");
    julia(r##"@printf( stdout, "# julia::%s\n", string( "abs:len=", n ) )"##, "julia::abs:len={n}");
    julia(r##"println( "# julia::$name:n=$(2n),cost=\$1" )"##, "julia::abs:n={2n},cost=$1");
    julia(r##"println( "# julia::" * name * ':' * "get" )"##, "julia::abs:get");
    julia(r##"print( "# julia::", @sprintf( "a:n=%d", 3 ), "\n" )"##, "julia::a:n=3");
    julia(r##"write( stdout, "# julia::a\n" )"##, "julia::a");
    julia("print( \"\"\"\n    # julia::$name\n      ---\n    \"\"\" )", "julia::abs");
}

#[test]
fn r() {
    let r = |line: &str, name| {
        let source =
            format!("main <- function() {{\nname <- \"sin\"\nf <- function() {{ {line} }}\n}}\n");
        prints("R", &source, &[name]);
    };
    r(r##"cat( paste0( "# r::", name, "\n" ) )"##, "r::sin");
    r(r##"cat( sprintf( "# r::%s:n=%d\n", name, 10L ) )"##, "r::sin:n=10");
    r(r##"cat( paste( "# r", name, sep = "::" ), "\n", sep = "" )"##, "r::sin");
    r(r##"cat( sprintf( name, n = 1L, fmt = "# r::%s:n=%d\n" ) )"##, "r::sin:n=1");
    r(r##"base::cat( "# r::a", sep = "\n" )"##, "r::a");
    r(r##"writeLines( paste( "#", "r::a" ) )"##, "r::a");
    r(r##"writeLines( c( "TAP version 13", "# r::a" ) )"##, "r::a");
    r(r##"cat( paste0( "# r::a:s=", paste( c( 2, 3 ), collapse = "x" ), "\n" ) )"##, "r::a:s=2x3");
    r(r##"cat( paste0( "# r::a:n=", 100000, "\n", collapse = "" ) )"##, "r::a:n=1e+05");
}
