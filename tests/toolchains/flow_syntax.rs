//! How each language spells the parts that `flow` puts together.
//!
//! In every part `n` is an integer variable, and `@` a number that makes identifiers unique.
//! A line that starts with `^` goes to the top level. A part that starts with `?` is one whose
//! values can't be known without running it. One that starts with `!` has syntax that is not
//! followed, which may make holes anywhere in its file.

use benchname_grammar::Language;

pub struct Syntax {
    pub extension: &'static str,
    /// `$TOP` stands for the functions, and `$BODY` for the calls that start them.
    pub program: &'static str,
    /// A function `$F` with the parameter `n`.
    pub function: &'static str,
    /// A call of `$F` with `$N`.
    pub call: &'static str,
    /// Code around `$BODY`. With `$F`, the body is a function of that name.
    pub wrappers: &'static [&'static str],
    /// Code that prints `$HEAD`, the integer `$A`, `$MID` and the integer `$B` as a name.
    pub printers: &'static [&'static str],
}

pub fn syntax(language: Language) -> Syntax {
    match language {
        Language::JavaScript => JAVASCRIPT,
        Language::C => C,
        Language::Cpp => Syntax { extension: "cpp", ..C },
        Language::Fortran => FORTRAN,
        Language::Julia => JULIA,
        Language::Python => PYTHON,
        Language::R => R,
    }
}

const JAVASCRIPT: Syntax = Syntax {
    extension: "js",
    program: "var bench = require( '@stdlib/bench-harness' );
var format = require( '@stdlib/string-format' );
var count = 0;
function bump() { count += 1; return count; }
function timed( b ) { b.tic(); b.toc(); b.pass( 'done' ); b.end(); }
$TOP
$BODY
",
    function: "function $F( n ) {\n$BODY\n}",
    call: "$F( $N );",
    wrappers: &[
        "for ( var i@ = 1; i@ <= 2; i@++ ) {\nn = n + Math.pow( 10, i@ );\n$BODY\n}",
        "var i@ = 9;\nwhile ( i@ > 2 ) {\ni@ = Math.floor( i@/2 );\nn += i@;\n$BODY\n}",
        "for ( const v@ of [ 3, 5 ] ) {\nn *= v@;\n$BODY\n}",
        "for ( let i@ = 0; i@ < 9; i@++ ) {\nif ( i@ === 1 ) continue;\nif ( i@ > 2 ) break;\nn++;\n$BODY\n}",
        "var o@ = { 'sizes': [ 2, 4 ] };\nn += o@.sizes[ 1 ] + o@.sizes.length;\n$BODY",
        "if ( n % 2 === 0 ) {\nn += 1;\n}\n$BODY",
        "switch ( n % 2 ) {\ncase 0:\nn += 1;\ncase 1:\nn += 2;\nbreak;\ndefault:\nn = 0;\n}\n$BODY",
        "?if ( process.argv.length > 1 ) {\nn += 1;\n}\n$BODY",
        "?if ( process.argv.length > 9 ) {\n$BODY\n} else {\n$BODY\n}",
        "?try {\nJSON.parse( '' );\nn += 1;\n} catch ( e@ ) {\nn += 2;\n}\n$BODY",
        "$F( n+1 );\n$F( n+1000 );",
        "[ n+1, n+2000 ].forEach( $F );",
        "?var alias@ = $F;\n$F( n );\nalias@( n+3000 );",
        "?$F( n );\n$F.call( null, n+4000 );",
        "!try {\nn += 1;\n$BODY\n} finally {\nn += 2;\n}",
        "!var v@ = [ n ];\nvar o@ = { 'v': v@ };\no@.v[ 0 ] += 1;\nn = v@[ 0 ];\n$BODY",
        "!var v@ = [ [ n ] ];\nv@.some( function ( w ) { w[ 0 ] += 1; } );\nn = v@[ 0 ][ 0 ];\n$BODY",
        "!class K@ { static { n += 1; } }\n$BODY",
        "!var o@ = { get x() { n += 1; return 0; } };\no@.x;\n$BODY",
        "![ n ] = [ n+1 ];\n$BODY",
        "!l@: for ( var i@ = 0; i@ < 3; i@++ ) {\nfor ( ;; ) { n += 1; continue l@; }\n}\n$BODY",
        "!var g@ = ( function* () { n += 1; yield; n += 2; } )();\ng@.next();\n$BODY",
    ],
    printers: &[
        "bench( format( '$HEAD%d$MID%d', $A, $B ), timed );",
        "bench( format( '$HEAD%d$MID%d',\n$A, // first\n$B // second\n), timed );",
        "bench( '$HEAD'+($A)+'$MID'+($B), timed );",
        "bench( `$HEAD${$A}$MID${$B}`, function run( b ) { b.tic(); b.toc(); b.pass( 'done' ); b.end(); } );",
        "var t@ = '$HEAD';\nconsole.log( 'note', t@ );\nbench( t@+($A)+'$MID'+($B), timed );",
        "var t@ = '$HEAD'+($A);\nt@ += '$MID'+($B);\nbench( t@, timed );",
        "^function say@( t ) { console.log( 'note', t ); bench( t, timed ); }\nsay@( format( '$HEAD%d$MID%d', $A, $B ) );",
    ],
};

const C: Syntax = Syntax {
    extension: "c",
    program: "#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#define NAME_LINE( format, ... ) printf( \"# \" format \"\\n\", __VA_ARGS__ )
#define TWICE( i ) for ( int i = 0; i < 2; i++ )
static int count = 0;
static int bump( void ) { return ++count; }
$TOP
int main( void ) {
$BODY
return 0;
}
",
    function: "static void $F( int n ) {\n$BODY\n}",
    call: "$F( $N );",
    wrappers: &[
        "for ( int i@ = 1; i@ <= 2; i@++ ) {\nn = n + pow( 10, i@ );\n$BODY\n}",
        "int i@ = 9;\ndo {\ni@ /= 2;\nn += i@;\n$BODY\n} while ( i@ > 2 );",
        "int v@[] = { 3, 5 };\nfor ( int i@ = 0; i@ < 2; i@++ ) {\nn *= v@[ i@ ];\n$BODY\n}",
        "for ( int i@ = 0; i@ < 9; i@++ ) {\nif ( i@ == 1 ) continue;\nif ( i@ > 2 ) break;\nn++;\n$BODY\n}",
        "TWICE( i@ ) {\nn += i@ + 1;\n$BODY\n}",
        "n += n % 2 == 0 ? 1 : 2;\n$BODY",
        "switch ( n % 2 ) {\ncase 0:\nn += 1;\ncase 1:\nn += 2;\nbreak;\ndefault:\nn = 0;\n}\n$BODY",
        "?if ( getenv( \"PATH\" ) ) {\nn += 1;\n}\n$BODY",
        "?if ( getenv( \"UNSET\" ) ) {\n$BODY\n} else {\n$BODY\n}",
        "?{\nint m@ = n;\nint *p@ = &m@;\n*p@ += 1;\nn = m@;\n}\n$BODY",
        "$F( n+1 );\n$F( n+1000 );",
        "^#define RUN@( x ) $F( x )\nRUN@( n+1 );\nRUN@( n+2000 );",
        "?void ( *alias@ )( int ) = $F;\n$F( n );\nalias@( n+3000 );",
        "!if ( n > 0 ) goto l@;\nn += 5;\nl@: ;\n$BODY",
        "!sscanf( \"7\", \"%d\", &n );\n$BODY",
        "!n += ({ n += 1; 0; });\n$BODY",
        "!{\nint v@[] = { 3, 5 };\nint *p@ = v@;\np@[ 1 ] = 6;\nn += v@[ 1 ];\n}\n$BODY",
    ],
    printers: &[
        "printf( \"# $HEAD%d$MID%d\\n\", $A, $B );",
        "printf( \"# $HEAD%d$MID%d\\n\", /* first */ $A, /* second */ $B );",
        "NAME_LINE( \"$HEAD%d$MID%d\", $A, $B );",
        "printf( \"# $HEAD%d\", $A );\nprintf( \"$MID%d\\n\", $B );",
        "^static void rest@( int k ) { /* $HEAD */ printf( \"$MID%d\\n\", k ); }\nprintf( \"# $HEAD%d\", $A );\nrest@( $B );",
        "const char *t@ = \"$HEAD\";\nprintf( \"note %s\\n\", t@ );\nprintf( \"# %s%d$MID%d\\n\", t@, $A, $B );",
        "char t@[ 99 ];\nsnprintf( t@, sizeof t@, \"$HEAD%d$MID%d\", $A, $B );\nprintf( \"# %s\\n\", t@ );",
    ],
};

const FORTRAN: Syntax = Syntax {
    extension: "f90",
    program: "program flow
integer :: count = 0
integer, parameter :: sizes(2) = [ 3, 5 ]
$BODY
contains
integer function bump()
count = count + 1
bump = count
end function
subroutine apply( g, m )
external g
call g( m )
end subroutine
subroutine move( m )
m = m + 1
end subroutine
$TOP
end program
",
    function: "subroutine $F( given )\ninteger :: given, n\ncharacter(len=99) :: t\nn = given\n$BODY\nend subroutine",
    call: "call $F( $N )",
    wrappers: &[
        "do i@ = 1, 2\nn = n + 10**i@\n$BODY\nend do",
        "i@ = 9\ndo while ( i@ > 2 )\ni@ = i@ / 2\nn = n + i@\n$BODY\nend do",
        "do i@ = 2, 1, -1\nn = n * sizes( i@ )\n$BODY\nend do",
        "do i@ = 0, 8\nif ( i@ == 1 ) cycle\nif ( i@ > 2 ) exit\nn = n + 1\n$BODY\nend do",
        "if ( mod( n, 2 ) == 0 ) then\nn = n + 1\nelse\nn = n + 2\nend if\n$BODY",
        "?if ( command_argument_count() == 0 ) n = n + 1\n$BODY",
        "?if ( command_argument_count() > 9 ) then\n$BODY\nelse\n$BODY\nend if",
        "call $F( n+1 )\ncall $F( n+1000 )",
        "?call $F( n )\ncall apply( $F, n+3000 )",
        "!associate ( m => n )\nm = m + 1\nend associate\n$BODY",
        "!t = '7'\nread (t, *) n\n$BODY",
        "!call move( n )\n$BODY",
        "!select case ( mod( n, 2 ) )\ncase ( 0 )\nn = n + 1\ncase default\nn = n + 2\nend select\n$BODY",
    ],
    printers: &[
        "print '(A,I0,A,I0)', '# $HEAD', $A, '$MID', $B",
        "write (*, '(A,I0)', advance='no') '# $HEAD', $A\nwrite (*, '(A,I0)') '$MID', $B",
        "t = '$HEAD'\nprint '(2A)', 'note ', trim( t )\nprint '(2A,I0,A,I0)', '# ', trim( t ), $A, '$MID', $B",
        "write (t, '(I15)') $A\nt = adjustl( t )\nprint '(3A,I0)', '# $HEAD', trim( t ), '$MID', $B",
    ],
};

const JULIA: Syntax = Syntax {
    extension: "jl",
    program: "using Printf
count = 0
function bump()
global count += 1
return count
end
$TOP
$BODY
",
    function: "function $F( n )\n$BODY\nend",
    call: "$F( $N )",
    wrappers: &[
        "for i@ in 1:2\nn = n + 10^i@\n$BODY\nend",
        "i@ = 9\nwhile i@ > 2\ni@ = div( i@, 2 )\nn += i@\n$BODY\nend",
        "for v@ in [ 3, 5 ]\nn *= v@\n$BODY\nend",
        "for i@ in 0:8\ni@ == 1 && continue\nif i@ > 2\nbreak\nend\nn += 1\n$BODY\nend",
        "v@ = [ 2, 4 ]\nn += v@[ 2 ] + length( v@ )\n$BODY",
        "n += n % 2 == 0 ? 1 : 2\n$BODY",
        "?if isempty( ARGS )\nn += 1\nend\n$BODY",
        "?if length( ARGS ) > 9\n$BODY\nelse\n$BODY\nend",
        "$F( n+1 )\n$F( n+1000 )",
        "?$F( n )\nforeach( $F, [ n+2000 ] )",
        "?alias@ = $F\n$F( n )\nalias@( n+3000 )",
        "!try\nn += 1\nfinally\nn += 2\nend\n$BODY",
        "!foreach( 1:2 ) do k\nn += k\nend\n$BODY",
        "!v@ = [ n ]\nw@ = v@\nw@ .+= 1\nn = v@[ 1 ]\n$BODY",
        "!n, u@ = n+1, 0\n$BODY",
    ],
    printers: &[
        "@printf( \"# $HEAD%d$MID%d\\n\", $A, $B )",
        "println( \"# $HEAD$($A)$MID$($B)\" )",
        "print( \"# $HEAD\", $A )\nprintln( \"$MID\", $B )",
        "t@ = \"$HEAD\"\nprintln( \"note \", t@ )\nprintln( \"# \", t@, $A, \"$MID\", $B )",
        "^say@( t ) = println( \"# \", t )\nsay@( string( \"$HEAD\", $A, \"$MID\", $B ) )",
    ],
};

const PYTHON: Syntax = Syntax {
    extension: "py",
    program: "import sys
count = 0
def bump():
    global count
    count += 1
    return count
$TOP
$BODY
",
    function: "def $F(n):\n    $BODY",
    call: "$F($N)",
    wrappers: &[
        "for i@ in range(1, 3):\n    n = n + 10**i@\n    $BODY",
        "i@ = 9\nwhile i@ > 2:\n    i@ //= 2\n    n += i@\n    $BODY",
        "for u@, v@ in [(1, 3), (2, 5)]:\n    n = n*v@ + u@\n    $BODY",
        "for i@ in range(9):\n    if i@ == 1:\n        continue\n    if i@ > 2:\n        break\n    n += 1\n    $BODY",
        "v@ = [2, 4]\nn += v@[1] + len(v@)\n$BODY",
        "n += 1 if n % 2 == 0 else 2\n$BODY",
        "?if len(sys.argv) > 0:\n    n += 1\n$BODY",
        "?if len(sys.argv) > 9:\n    $BODY\nelse:\n    $BODY",
        "?try:\n    int('')\n    n += 1\nexcept ValueError:\n    n += 2\n$BODY",
        "$F(n+1)\n$F(n=n+1000)",
        "?$F(n)\nlist(map($F, [n+2000]))",
        "?alias@ = $F\n$F(n)\nalias@(n+3000)",
        "!try:\n    n += 1\n    $BODY\nfinally:\n    n += 2",
        "!v@ = [n]\nd@ = {'v': v@}\nd@['v'][0] += 1\nn = v@[0]\n$BODY",
        "![(n := n + k) for k in (1, 2)]\n$BODY",
        "!match n % 2:\n    case 0:\n        n += 1\n    case k@:\n        n += k@\n$BODY",
        "!with open(sys.argv[0]):\n    n += 1\n$BODY",
    ],
    printers: &[
        "print('# $HEAD%d$MID%d' % ($A, $B))",
        "print('# $HEAD{}$MID{}'.format(\n    $A,  # first\n    $B,  # second\n))",
        "print(f'# $HEAD{$A}$MID{$B}')",
        "print('# $HEAD' + str($A), end='')\nprint('$MID' + str($B))",
        "t@ = '$HEAD'\nprint('note', t@)\nprint(f'# {t@}{$A}$MID{$B}')",
        "^def say@(t): print('note', t); print('# ' + t)\nsay@(f'$HEAD{$A}$MID{$B}')",
    ],
};

const R: Syntax = Syntax {
    extension: "R",
    program: "count <- 0
bump <- function() {
count <<- count + 1
count
}
$TOP
$BODY
",
    function: "$F <- function( n ) {\n$BODY\n}",
    call: "$F( $N )",
    wrappers: &[
        "for ( i@ in 1:2 ) {\nn <- n + 10^i@\n$BODY\n}",
        "i@ <- 9\nwhile ( i@ > 2 ) {\ni@ <- floor( i@/2 )\nn <- n + i@\n$BODY\n}",
        "for ( v@ in c( 3, 5 ) ) {\nn <- n * v@\n$BODY\n}",
        "for ( i@ in 0:8 ) {\nif ( i@ == 1 ) next\nif ( i@ > 2 ) break\nn <- n + 1\n$BODY\n}",
        "v@ <- c( 2, 4 )\nn <- n + v@[ 2 ] + length( v@ )\n$BODY",
        "if ( n %% 2 == 0 ) n <- n + 1\n$BODY",
        "?if ( length( commandArgs() ) > 0 ) n <- n + 1\n$BODY",
        "?if ( length( commandArgs() ) > 99 ) {\n$BODY\n} else {\n$BODY\n}",
        "$F( n+1 )\n$F( n = n+1000 )",
        "?$F( n )\ninvisible( lapply( c( n+2000 ), $F ) )",
        "?alias@ <- $F\n$F( n )\nalias@( n+3000 )",
        "!tryCatch( { n <- n + 1 }, finally = { n <- n + 2 } )\n$BODY",
        "!assign( 'n', n + 1 )\n$BODY",
        "!local( n <- n + 1 )\n$BODY",
        "!invisible( sapply( 1:2, function( k ) n <<- n + k ) )\n$BODY",
    ],
    printers: &[
        "cat( sprintf( '# $HEAD%d$MID%d\\n', $A, $B ) )",
        "cat( paste0( '# $HEAD', $A, '$MID', $B, '\\n' ) )",
        "cat( '# $HEAD', $A, sep = '' )\ncat( '$MID', $B, '\\n', sep = '' )",
        "t@ <- '$HEAD'\ncat( 'note', t@, '\\n' )\nwriteLines( paste0( '# ', t@, $A, '$MID', $B ) )",
    ],
};
