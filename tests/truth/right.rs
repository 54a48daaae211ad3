//! Right packages, each with something that looks like a mistake.

use crate::sample::{Sample, sample};

const C: &str = "benchmark/c/benchmark.c";

#[rustfmt::skip]
pub fn samples() -> Vec<Sample> {
    vec![
        // Matrices
        sample("a vector in, a matrix out", ["N, x, out", "var x = zeros( N ), out = zeros( «N*N» );", "work( N, x, out )"]),
        sample("the matrix is returned", ["x", "var x = zeros( N ), expected = zeros( «N*N» );", "work( x )"]),
        sample("only an output, beside its side", ["order, N, out", "var out = zeros( «N*N» );", "work( 'row-major', N, out )"])
            .named(":N=%d", "N"),
        sample("a nested vector and a nested square", ["x, out", "var x = [ zeros( N ) ], out = filled2d( 0, [ N, N ] );", "work( x, out )"]),
        sample("a side beside the count", ["A", "var A = zeros( «N*N» );", "work( A )"])
            .named(":len=%d,size=%d", "N, «N*N»"),
        sample("the size of all three matrices", ["A, B, C", "var A = zeros( «N*N» );", "work( A, A, A )"])
            .named(":size=%d", "«3*N*N»"),
        sample("a rectangle", ["M, N, A", "var A = zeros( «N*2*N» );", "work( N, «2*N», A )"])
            .named(":M=%d,N=%d", "N, «2*N»"),
        sample("packed storage", ["uplo, N, AP", "var A = zeros( «N*(N+1)/2» );", "work( «'upper'», N, A )"])
            .named(":uplo=upper,size=%d", "«N*(N+1)/2»"),
        sample("packed storage of a square", ["N, AP", "var A = zeros( «N*(N+1)/2» );", "work( N, A )"])
            .named(":size=%d", "«N*N»"),
        sample("a band", ["N, k, A, x", "var A = zeros( «3*N» ), x = zeros( N );", "work( N, «2», A, x )"])
            .named(":k=2,len=%d", "N"),
        sample("a workspace", ["N, x, work, lwork", "var x = zeros( N ), y = zeros( «N*N» );", "work( N, x, y, «N*N» )"])
            .named(":len=%d,lwork=%d", "N, «N*N»"),
        sample("two layouts", ["order, A, B", "var A = zeros( «N*N» );", "work.ndarray( 'row-major', A, A )"])
            .named(":ndarray:order=row-major,size=%d", "«N*N»").at("benchmark/benchmark.ndarray.js"),
        sample("a flag for each matrix", ["transA, transB, A", "var A = zeros( «N*N» );", "work( «'no-transpose'», «'transpose'», A )"])
            .named(":trans(A)=false,trans(B)=true,size=%d", "«N*N»"),
        // Data types
        sample("a mask", ["x, mask", "var x = uniform( N, 0, 1, { 'dtype': dt } ), y = new Uint8Array( N );", "work( x, y )"])
            .named(":dtype=%s,len=%d", "dt, N"),
        sample("a mask beside an array of unknown type", ["x, mask", "var x = load( N ), y = bernoulli( N, 0.5, { 'dtype': «'uint8'» } );", "work( x, y )"])
            .named(":dtype=float64,len=%d", "N"),
        sample("pivots beside the default type", ["A, IPIV", "var A = uniform( «N*N», 0, 1 ), y = new Int32Array( N );", "work( A, y )"])
            .named(":dtype=float64,size=%d", "«N*N»"),
        sample("a mask beside a plain list", ["x, mask", "var x = [], y = new Uint8Array( N );", "work( x, y )"])
            .named(":dtype=generic,len=%d", "N"),
        sample("a cast", ["x, type", "var x = new Float64Array( N );", "work( x, «'int32'» )"])
            .named(":dtype=int32,len=%d", "N"),
        sample("a cast by an option", ["x, options", "var x = new Float64Array( N );", "work( x, { 'dtype': «'int32'» } )"])
            .named(":xtype=float64,dtype=int32,len=%d", "N"),
        sample("a converted input", ["x", "var x = astype( new Float64Array( N ), «'int8'» );", "work( x )"])
            .named(":dtype=int8,len=%d", "N"),
        sample("the type of the result", ["x", "var x = new Int32Array( N );", "work( x )"])
            .named(":xtype=int32,ytype=float64,len=%d", "N"),
        sample("complex numbers over floats", ["x", "var x = new Complex128Array( new Float64Array( «N*2» ).buffer );", "work( x )"])
            .named(":dtype=complex128,len=%d", "N"),
        sample("a float view of complex numbers", ["x", "var x = reinterpret( new Complex128Array( N ), 0 );", "work( x )"])
            .named(":dtype=complex128,len=%d", "N"),
        sample("an array that is replaced", ["x", "var x = zeros( N, 'int8' ); x = zeros( N, dt );", "work( x )"])
            .named(":dtype=%s,len=%d", "dt, N"),
        sample("accessors", ["x", "var x = toAccessorArray( zeros( N, «'generic'» ) );", "work( x )"])
            .named("::accessors:dtype=generic,len=%d", "N"),
        sample("a scalar of another type", ["x, alpha", "var x = zeros( N, dt ), y = ndzeros( [], { 'dtype': 'float64' } );", "work( x, y )"])
            .named(":dtype=%s,len=%d", "dt, N"),
        // Views
        sample("a transposed view", ["A", "var A = transpose( ndzeros( [ N, N ], { 'order': «'row-major'» } ) );", "work( A )"])
            .named(":order=column-major,size=%d", "«N*N»"),
        sample("a diagonal view", ["x", "var x = ndarray( dt, zeros( «N*N», dt ), [ N ], [ N+1 ], 0, 'row-major' );", "work( x )"]),
        sample("a part of a buffer", ["x", "var x = zeros( «N*N» ).subarray( 0, N );", "work( x )"]),
        sample("a stride", ["N, x, stride", "var x = zeros( «N*2» );", "work( N, x, «2» )"])
            .named(":stride=2,len=%d", "N"),
        sample("a column, by its stride", ["N, x, strideX", "var x = zeros( «N*N» );", "work( N, x, N )"])
            .named(":N=%d", "N"),
        sample("an input and an output in two orders", ["arrays", "var x = ndzeros( [ N, 2 ], { 'order': 'row-major' } ), y = ndzeros( [ N, 2 ], { 'order': «'column-major'» } );", "work( [ x, y ] )"])
            .named(":xorder=row-major,yorder=column-major,len=%d", "«N*2»"),
        // Options and arguments
        sample("a word for a number", ["N, order, x", "var x = zeros( N );", "work( N, «-1.0», x )"])
            .named(":order=descending,len=%d", "N"),
        sample("a placeholder", ["x, options", "var x = zeros( N );", "work( x, { 'policy': «'float32'» } )"])
            .named(":policy=<dtype>,len=%d", "N"),
        sample("an option that is set later", ["x, options", "var x = zeros( N ), y = { 'mode': 'wrap' }; y.mode = «'clamp'»;", "work( x, y )"])
            .named(":mode=clamp,len=%d", "N"),
        sample("an optional argument is left out", ["x, k, options", "var x = zeros( N );", "work( x, { 'copy': true } )"])
            .named(":k=0,len=%d", "N"),
        sample("an argument that varies", ["x, k", "var x = zeros( N );", "work( x, i % 3 )"])
            .named(":k=2,len=%d", "N"),
        sample("a window", ["x, size", "var x = zeros( N );", "work( x, «3» )"])
            .named(":size=3,len=%d", "N"),
        sample("the last index as a length", ["x, len", "var x = zeros( N );", "work( x, x.length )"]),
        sample("a count of bytes", ["x", "var x = zeros( N );", "work( x )"])
            .named(":size=%d", "«8*N»"),
        // Baselines
        sample("a built-in in the add-on's file", ["x", "var x = zeros( N );", "Math.max.apply( null, x )"])
            .named("::built-in:len=%d", "N").at("benchmark/benchmark.native.js"),
        sample("a built-in in a method's file", ["x", "var x = new Float64Array( N );", "x.slice()"])
            .named("::baseline:len=%d", "N").at("benchmark/benchmark.ndarray.js"),
        sample("a baseline in a type's file", ["x", "var x = new Float64Array( N );", "x.slice()"])
            .named("::baseline:dtype=float64,len=%d", "N").at("benchmark/benchmark.float32.js"),
        sample("a method in the set-up", ["x", "var x = work.ndarray( zeros( N ) );", "work( x )"]),
        // C
        sample("a matrix out, in C", ["", "double x[ N ], out[ «N*N» ];", "c_work( N, x, out )"]).at(C),
        sample("packed storage, in C", ["", "double A[ «N*(N+1)/2» ];", "c_work( CblasRowMajor, CblasUpper, N, A )"])
            .named(":order=row-major,uplo=upper,size=%d", "«N*(N+1)/2»").at(C),
        sample("a mask, in C", ["", "float x[ N ]; uint8_t y[ N ];", "stdlib_strided_work( N, x, y )"])
            .named(":dtype=float32,len=%d", "N").at(C),
        sample("a baseline, in C", ["", "double x[ N ], y[ N ];", "memcpy( y, x, «8*N» )"])
            .named("::memcpy:len=%d", "N").at(C),
    ]
}
