//! The parts of the generated expressions, in each language.

use benchname_grammar::Language;

/// A list has ` ¦ ` between its parts. In a part, `§` is any expression and `¤` is one of integers.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub extension: &'static str,
    /// Defines `n` as 10, `k` as 3, `x` as 2.5 and the list `a`, and then runs `BODY`.
    pub program: &'static str,
    /// Each prints names that end in `BASE:v=` and a value.
    pub statements: &'static str,
    pub integers: &'static str,
    pub reals: &'static str,
    /// These give an integer for two integers.
    pub operators: &'static str,
    /// These take only integers.
    pub integer_operators: &'static str,
    pub integer_calls: &'static str,
    pub real_calls: &'static str,
}

pub fn syntax(language: Language) -> Syntax {
    match language {
        Language::JavaScript => JAVASCRIPT,
        Language::C => C,
        Language::Cpp => CPP,
        Language::Fortran => FORTRAN,
        Language::Julia => JULIA,
        Language::Python => PYTHON,
        Language::R => R,
    }
}

const JAVASCRIPT: Syntax = Syntax {
    extension: "js",
    program: "var bench = require( '@stdlib/bench-harness' );
        var format = require( '@stdlib/string-format' ), util = require( 'util' );
        var n = 10, k = 3, x = 2.5, a = [ 4, 0.5, 6 ], i;\nBODY",
    statements: "bench( 'BASE:v='+( § ) ); ¦ bench( `BASE:v=${ § }` );
        ¦ bench( format( 'BASE:v=%d', § ) ); ¦ bench( format( 'BASE:v=%s', § ) );
        ¦ bench( format( 'BASE:v=%.2f', § ) ); ¦ bench( format( 'BASE:v=%05d', § ) );
        ¦ bench( format( 'BASE:v=%x', § ) ); ¦ bench( format( 'BASE:v=%f', § ) );
        ¦ bench( util.format( 'BASE:v=%d', § ) ); ¦ bench( 'BASE:v='+[ §, § ] );
        ¦ for ( i = §; i < 40 && i > -9; i += 7.5 ) bench( 'BASE:v='+i );",
    // A sign directly before the base of `**` is a syntax error.
    integers: "0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 100 ¦ n ¦ k ¦ -n*1 ¦ -2*1 ¦ 0x10 ¦ 1e3 ¦ a.length",
    reals: "x ¦ 0.5 ¦ 0.1 ¦ -x*1 ¦ 1e-3 ¦ 1e21 ¦ 1/3",
    operators: "+ ¦ - ¦ * ¦ / ¦ % ¦ ** ¦ + ¦ - ¦ *",
    integer_operators: "<< ¦ >> ¦ && ¦ || ¦ + ¦ - ¦ *",
    integer_calls: "( ¤ ) ¦ (-( ¤ )) ¦ ( § |0 ) ¦ Math.floor( § ) ¦ Math.ceil( § )
        ¦ Math.round( § ) ¦ Math.trunc( § ) ¦ ( § < § ? ¤ : ¤ ) ¦ ( § === § ? 1 : 2 )",
    real_calls: "( § ) ¦ Math.abs( § ) ¦ Math.sqrt( § ) ¦ Math.cbrt( § ) ¦ Math.pow( §, § )
        ¦ Math.min( §, § ) ¦ Math.max( §, §, § ) ¦ a[ ¤ ]",
};

const C: Syntax = Syntax {
    extension: "c",
    program: "#include <math.h>\n#include <stdio.h>\n#include <stddef.h>\n#define SUM 1+2
        int whole( double v ) { return v; } double real( int v ) { return v; }
        int main() { int n = 10; long k = 3; double x = 2.5, a[] = { 4, 0.5, 6 }; size_t u = 5;
        BODY\n}",
    statements: r##"printf( "# c::BASE:v=%d\n", (int)( § ) );
        ¦ printf( "# c::BASE:v=%.9f\n", (double)( § ) );
        ¦ { long v = §; printf( "# c::BASE:v=%ld\n", v ); }
        ¦ { unsigned v = §; v += 1.5; printf( "# c::BASE:v=%u\n", v ); }
        ¦ { float v = §; printf( "# c::BASE:v=%.7f\n", v ); }
        ¦ { char b[ 6 ]; snprintf( b, sizeof( b ), "%d0%d", (int)( § ), (int)( § ) ); printf( "# c::BASE:v=%s\n", b ); }
        ¦ for ( int i = §; i < 40 && i > -9; i += 7.5 ) printf( "# c::BASE:v=%d\n", i );"##,
    integers: "0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 100 ¦ n ¦ k ¦ u ¦ -n ¦ -2 ¦ - 2 ¦ 2u ¦ 3L ¦ 010 ¦ 0xFFFFFFFF ¦ SUM",
    reals: "x ¦ 0.5 ¦ 0.1 ¦ 0.1f ¦ 3.f ¦ -x ¦ 1e3 ¦ a[ 0 ]",
    operators: "+ ¦ - ¦ * ¦ /",
    integer_operators: "% ¦ << ¦ >> ¦ && ¦ || ¦ + ¦ - ¦ * ¦ /",
    integer_calls: "( ¤ ) ¦ -( ¤ ) ¦ (int)( § ) ¦ (int)x ¦ (size_t)n ¦ whole( § )
        ¦ ( § < § ? ¤ : ¤ ) ¦ ( § == § ? 1 : 2u )",
    real_calls: "( § ) ¦ (double)n ¦ (float)( § ) ¦ floor( § ) ¦ ceil( § ) ¦ round( § ) ¦ sqrt( § )
        ¦ pow( §, § ) ¦ real( § ) ¦ ( ¤ ? § : § )",
};

const CPP: Syntax = Syntax {
    extension: "cpp",
    program: "#include <cmath>\n#include <iostream>\n#include <vector>\n#define SUM 1+2
        int whole( double v ) { return v; } auto real( int v ) -> double { return v; }
        int main() { int n = 10; long k = 3; double x = 2.5, a[] = { 4, 0.5, 6 }; size_t u = 5;
        BODY\n}",
    statements: r##"std::cout << "# cpp::BASE:v=" << ( § ) << std::endl;
        ¦ std::cout << "# cpp::BASE:v=" << static_cast<int>( § ) << std::endl;
        ¦ { auto v = §; printf( "# cpp::BASE:v=%.9f\n", (double)( v/2 ) ); }
        ¦ { std::vector<double> l = { 1, 2 }; l.push_back( ¤ ); for ( auto v : l ) printf( "# cpp::BASE:v=%d\n", (int)( v/2*2 ) ); }
        ¦ puts( ( "# cpp::BASE:v=" + std::to_string( § ) ).c_str() );"##,
    ..C
};

const FORTRAN: Syntax = Syntax {
    extension: "f90",
    program: "program p\ninteger :: n, k, i, v, a(3)\nreal :: x, r(2)\ndouble precision :: d
        n = 10\nk = 3\nx = 2.5\nd = 0.1d0\na = [ 4, 5, 6 ]\nr = [ 1, 3 ]\nBODY\nend",
    statements: "print '(A,I0)', '# fortran::BASE:v=', ¤
        ¦ print '(A,I0)', '# fortran::BASE:v=', int( 1000*( § ) )
        ¦ v = §\nprint '(A,I0)', '# fortran::BASE:v=', v
        ¦ do i = ¤, ¤, ¤\nprint '(A,I0)', '# fortran::BASE:v=', i\nend do",
    integers: "0 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 7 ¦ 100 ¦ n ¦ k ¦ -n ¦ -2 ¦ size( a ) ¦ a( 2 )",
    reals: "x ¦ d ¦ 0.5 ¦ 0.1 ¦ 3. ¦ 1d1 ¦ -x ¦ 1e3 ¦ r( 1 ) ¦ product( r )",
    operators: "+ ¦ - ¦ * ¦ / ¦ **",
    integer_operators: "+ ¦ - ¦ * ¦ / ¦ **",
    integer_calls: "( ¤ ) ¦ -( ¤ ) ¦ int( § ) ¦ nint( 1.0*( § ) ) ¦ floor( 1.0*( § ) )
        ¦ ceiling( 1d0*( § ) ) ¦ mod( ¤, ¤ ) ¦ min( ¤, ¤ ) ¦ max( ¤, ¤, ¤ ) ¦ abs( ¤ )",
    real_calls: "( § ) ¦ real( § ) ¦ dble( § ) ¦ sqrt( real( § ) ) ¦ abs( § )",
};

const JULIA: Syntax = Syntax {
    extension: "jl",
    program: "using Printf\nn = 10\nk = 3\nx = 2.5\na = [4, 5, 6]
        function real(v)::Float64\nreturn v\nend\nBODY",
    statements: r##"println("# julia::BASE:v=", §) ¦ println("# julia::BASE:v=$(§)")
        ¦ @printf("# julia::BASE:v=%d\n", §) ¦ @printf("# julia::BASE:v=%.2f\n", §)
        ¦ println("# julia::BASE:v=", join([§, §], "_"))
        ¦ for v in [§, §]; println("# julia::BASE:v=", v); end
        ¦ for v in §:§; println("# julia::BASE:v=", v); end
        ¦ for v in §:§:§; println("# julia::BASE:v=", v); end"##,
    integers: "0 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 7 ¦ 100 ¦ n ¦ k ¦ -n ¦ -2 ¦ 2n ¦ -2k ¦ 2(k+1) ¦ a[2] ¦ length(a)",
    reals: "x ¦ 0.5 ¦ 0.1 ¦ 3.0 ¦ -x ¦ 1e3 ¦ 2x ¦ 1.5n ¦ 1/3 ¦ n/2k",
    operators: "+ ¦ - ¦ * ¦ ÷ ¦ % ¦ ^ ¦ + ¦ - ¦ *",
    integer_operators: "<< ¦ >> ¦ + ¦ - ¦ *",
    integer_calls:
        "(¤) ¦ -(¤) ¦ floor(Int, §) ¦ ceil(Int, §) ¦ round(Int, §) ¦ trunc(Int, §)
        ¦ isqrt(¤) ¦ div(¤, ¤) ¦ sum(a) ¦ (§ < § ? ¤ : ¤) ¦ (§ === § ? 1 : 2) ¦ (§ < § < § ? 1 : 2)",
    real_calls: "(§) ¦ (§)/(§) ¦ floor(§) ¦ round(§) ¦ abs(§) ¦ sqrt(§) ¦ float(§)
        ¦ div(§, §) ¦ min(§, §) ¦ max(§, §, §) ¦ real(§) ¦ prod([§, §])",
};

const PYTHON: Syntax = Syntax {
    extension: "py",
    program: "import math\nn = 10\nk = 3\nx = 2.5\na = [4, 0.5, 6]\nBODY",
    statements: "print('# python::BASE:v=' + str(§)) ¦ print(f'# python::BASE:v={§}')
        ¦ print('# python::BASE:v=%d' % (§,)) ¦ print('# python::BASE:v=%.2f' % (§,))
        ¦ print('# python::BASE:v={:>4}_'.format(§)) ¦ print(f'# python::BASE:v={§:4}_')
        ¦ print(f'# python::BASE:v={¤:04d}') ¦ print(f'# python::BASE:v={§:.3f}')
        ¦ for v in range(¤, ¤): print('# python::BASE:v=%s' % v)
        ¦ for v in range(¤, ¤, ¤): print('# python::BASE:v=%s' % v)",
    integers: "0 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 7 ¦ 100 ¦ n ¦ k ¦ -n ¦ -2 ¦ 0x10 ¦ len(a) ¦ True",
    reals: "x ¦ 0.5 ¦ 0.1 ¦ 3. ¦ -x ¦ 1e3 ¦ 1/3 ¦ n/k",
    operators: "+ ¦ - ¦ * ¦ // ¦ % ¦ ** ¦ + ¦ - ¦ * ¦ and ¦ or",
    integer_operators: "<< ¦ >> ¦ + ¦ - ¦ *",
    integer_calls: "(¤) ¦ -(¤) ¦ int(§) ¦ round(§) ¦ math.floor(§) ¦ math.ceil(§)
        ¦ (¤ if § < § else ¤) ¦ (1 if not § == § else 2) ¦ (1 if § is § else 2)",
    real_calls: "(§) ¦ (§)/(§) ¦ float(§) ¦ abs(§) ¦ pow(§, §) ¦ math.pow(§, §) ¦ math.sqrt(§)
        ¦ a[¤] ¦ sum([§, §, §]) ¦ math.prod(a)",
};

const R: Syntax = Syntax {
    extension: "R",
    program: "n <- 10\nk <- 3L\nx <- 2.5\na <- c(4, 0.5, 6)\nBODY",
    statements: r"cat(paste0('# r::BASE:v=', §, '\n')) ¦ cat('# r::BASE:v=', §, '\n', sep = '')
        ¦ cat(sprintf('# r::BASE:v=%d\n', (¤) %% 1000)) ¦ cat(sprintf('# r::BASE:v=%s\n', §))
        ¦ cat(sprintf('# r::BASE:v=%.2f\n', §))
        ¦ for (v in c(§, §)) cat(paste0('# r::BASE:v=', v, '\n'))
        ¦ for (v in §:§) cat(paste0('# r::BASE:v=', v, '\n'))
        ¦ for (v in seq(§, §, by = §)) cat(paste0('# r::BASE:v=', v, '\n'))",
    integers: "0 ¦ 1 ¦ 2 ¦ 2L ¦ 3 ¦ 7L ¦ 100 ¦ 100000L ¦ 1e5 ¦ n ¦ k ¦ -n ¦ -2L ¦ length(a)",
    reals: "x ¦ 0.5 ¦ 0.1 ¦ -x ¦ 1e-3 ¦ 1/3 ¦ n/k",
    operators: "+ ¦ - ¦ * ¦ %/% ¦ %% ¦ ^ ¦ + ¦ - ¦ *",
    integer_operators: "** ¦ && ¦ || ¦ + ¦ - ¦ *",
    integer_calls: "(¤) ¦ -(¤) ¦ as.integer(§) ¦ floor(§) ¦ ceiling(§) ¦ round(§)
        ¦ (if (§ < §) ¤ else ¤) ¦ (if (!§ == §) 1 else 2L)",
    real_calls: "(§) ¦ (§)/(§) ¦ as.numeric(§) ¦ sqrt(§) ¦ a[¤] ¦ prod(a)",
};
