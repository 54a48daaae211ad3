#include <stdio.h>
#include <time.h>

#define NAME "scale"
#define ITERATIONS 10000

static volatile double x[ 10000 ];

static void benchmark( int len, int stride, int count ) {
	clock_t start = clock();
	for ( int n = 0; n < ITERATIONS; n++ ) {
		for ( int i = 0; i < len; i += stride ) {
			x[ i ] *= 2.0;
		}
	}
	double elapsed = (double)( clock() - start + 1 ) / CLOCKS_PER_SEC;
	printf( "  ---\n  iterations: %d\n  elapsed: %0.9f\n", ITERATIONS, elapsed );
	printf( "  rate: %0.9f\n  ...\nok %d benchmark finished\n", ITERATIONS / elapsed, count );
}

int main( void ) {
	int count = 0;
	printf( "TAP version 13\n" );
	for ( int len = 10; len <= 10000; len *= 10 ) {
		printf( "# c::%s:dtype=float64,len=%d\n", NAME, len );
		benchmark( len, 1, ++count );
		printf( "# c::%s:dtype=float64,len=%d:ndarray\n", NAME, len );
		benchmark( len, 2, ++count );
	}
	printf( "#\n1..%d\n# total %d\n# pass  %d\n#\n# ok\n", count, count, count );
}
