//! Packages with one mistake. Where the witnesses agree on the right name, the fix gives it.

use crate::sample::{Sample, sample};

const C: &str = "benchmark/c/benchmark.c";
const VALUE: &str = "contradicted-value";
const ARGUMENT: &str = "wrong-argument";
const VECTOR: [&str; 3] = ["x", "var x = zeros( N, dt );", "work( x )"];
const SQUARE: [&str; 3] = ["A", "var A = zeros( «N*N» );", "work( A )"];

#[rustfmt::skip]
pub fn samples() -> Vec<Sample> {
    vec![
        sample("a side as the size", SQUARE)
            .named(":size=%d", "«N»").breaks(ARGUMENT).fixed_as(":size=%d", "N*N"),
        sample("a side as the length", SQUARE)
            .named(":len=%d", "«N»").breaks("inconsistent-parameter-name").fixed_as(":size=%d", "N*N"),
        sample("the counter as the length", VECTOR)
            .named(":len=%d", "«i»").breaks(ARGUMENT).fixed_as(":len=%d", "N"),
        sample("the counter for an argument", ["k", "", "work( «N» )"])
            .named(":k=%d", "«i»").breaks(ARGUMENT).fixed_as(":k=%d", "N"),
        sample("two arguments in each other's place", VECTOR)
            .named(":dtype=%s,len=%s", "«N», «dt»").breaks(ARGUMENT).fixed_as(":dtype=%s,len=%s", "dt, N"),
        sample("another data type", VECTOR)
            .named(":dtype=int8,len=%d", "N").breaks(VALUE).fixed_as(":dtype=float32,len=%d", "N"),
        sample("another width of complex numbers", ["x", "var x = new Complex64Array( «N» );", "work( x )"])
            .named(":dtype=complex128,len=%d", "N").breaks(VALUE).fixed_as(":dtype=complex64,len=%d", "N"),
        sample("another order", ["A", "var A = ndzeros( [ N, 2 ], { 'order': «'column-major'» } );", "work( A )"])
            .named(":order=row-major,len=%d", "«2*N»").breaks(VALUE).fixed_as(":order=column-major,len=%d", "2*N"),
        sample("another argument", ["diag, x", "var x = zeros( N );", "work( «'unit'», x )"])
            .named(":diag=non-unit,len=%d", "N").breaks(VALUE).fixed_as(":diag=unit,len=%d", "N"),
        sample("another number", ["x, stride", "var x = zeros( «N*2» );", "work( x, «2» )"])
            .named(":stride=1,len=%d", "N").breaks(VALUE).fixed_as(":stride=2,len=%d", "N"),
        sample("another argument of a method", ["uplo, x", "var x = zeros( N );", "work.ndarray( «'lower'», x )"])
            .named(":ndarray:uplo=upper,len=%d", "N").breaks(VALUE).fixed_as(":ndarray:uplo=lower,len=%d", "N"),
        sample("another option", ["x, options", "var x = zeros( N );", "work( x, «{ 'mode': 'wrap' }» )"])
            .named(":mode=clamp,len=%d", "N").breaks(VALUE).fixed_as(":mode=wrap,len=%d", "N"),
        sample("the code ignores the sweep", ["x, k", "var x = zeros( 10 );", "work( x, «10» )"])
            .named(":k=%d", "«N»").breaks(VALUE),
        sample("the code was copied", ["x", "var x = zeros( N, «'float64'» );", "work( x )"])
            .named(":dtype=float32,len=%d", "N").at("benchmark/benchmark.float32.js").breaks(VALUE),
        sample("the method is missing", ["x", "var x = zeros( N );", "«work.ndarray»( x )"])
            .breaks("missing-method").fixed_as(":ndarray:len=%d", "N"),
        sample("a method that is applied", ["", "var x = zeros( N ), y = work( «dt» );", "y.of.apply( y, x )"])
            .at("benchmark/benchmark.of.js").breaks("missing-method").fixed_as(":of:len=%d", "N"),
        sample("the method is not timed", VECTOR)
            .named(":ndarray:len=%d", "N").breaks("unused-method").fixed_as(":len=%d", "N"),
        sample("no add-on is timed", VECTOR)
            .named("::native:len=%d", "N").breaks("stray-native-facet").fixed_as(":len=%d", "N"),
        sample("the number of iterations, in C", ["", "double x[ «N» ];", "c_work( N, x )"])
            .named(":len=%d", "«iter»").at(C).breaks(ARGUMENT).fixed_as(":len=%d", "N"),
        sample("a side as the size, in C", ["", "double A[ «N*N» ];", "c_work( N, A )"])
            .named(":size=%d", "«N»").at(C).breaks(ARGUMENT).fixed_as(":size=%d", "N*N"),
        sample("another order, in C", ["", "double x[ N ];", "c_work( «CblasColMajor», N, x )"])
            .named(":order=row-major,len=%d", "N").at(C).breaks(VALUE).fixed_as(":order=column-major,len=%d", "N"),
        sample("the method is missing, in C", ["", "double x[ N ];", "c_work_ndarray( N, x, «1», 0 )"])
            .at(C).breaks("missing-method").fixed_as(":ndarray:len=%d", "N"),
    ]
}
