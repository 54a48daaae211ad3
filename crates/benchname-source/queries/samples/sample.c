#define A "a"
#if B
int b;
#elif C
int c;
#else
int d;
#endif
#ifdef E
int e;
#else
int f;
#endif
char *g( int h ) { return h && 1 ? 0 : 0; }
void i( const char *j ) {
	char k[ 9 ] = "k";
	for ( int l = 0; l < 1; l++ ) { if ( l ) { j = k; } else { l += 1; } }
	snprintf( k, 9, "%s", j );
	strcat( k, "m" );
	n( k, &j, k+1 );
	char *o = k;
	switch ( *o ) {}
}
#if 0
int p;
#endif
enum { Q = 1 };
int main() {
	static int r = 0;
	int *s = &r;
	char t[ 9 ];
	snprintf( t, sizeof t, "u" );
	while ( r || tic() ) { do { if ( r ) { break; } continue; } while ( r ); }
	switch ( r ) { case 1: goto v; default: exit( 1 ); }
v:
	END;
	return 0;
}
__attribute__(( constructor )) void w( void ) {}
#include "x.h"
extern char *y;
