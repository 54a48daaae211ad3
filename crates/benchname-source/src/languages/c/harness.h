// What the macros of stdlib's proposed `stdlib/bench.h` mean for names.
#define STDLIB_BENCH int main( void )
#define STDLIB_BENCHMARK( fn ) static double fn( int iterations, int len )
#define STDLIB_BENCH_PREAMBLE( repeats, iterations ) \
	for ( int repeat_ = 0; repeat_ < ( repeats ); repeat_++ )
#define STDLIB_BENCH_LENGTH_PREAMBLE( repeats, iterations, min, max ) \
	for ( int power_ = ( min ); power_ <= ( max ); power_++ ) \
		for ( int len = pow( 10, power_ ), repeat_ = 0; repeat_ < ( repeats ); repeat_++ )
#define STDLIB_BENCH_PRINT_NAME() printf( "# c::%s\n", STDLIB_BENCH_NAME )
#define STDLIB_BENCH_PRINT_NAME_F( ... ) \
	do { printf( "# c::%s:", STDLIB_BENCH_NAME ); printf( __VA_ARGS__ ); printf( "\n" ); } while ( 0 )
