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
