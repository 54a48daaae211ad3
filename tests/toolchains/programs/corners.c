/* Names that macros, buffers and several statements put together. */
#include <stdio.h>
#include <string.h>

#define STEM "s"
#define NAME STEM \
	"in::a::b"

static void first( void ) {
	printf( "# c::" NAME "\n  ---\n" );
}

#undef STEM
#define STEM "t"

static void named( const char *name, int n ) {
	printf( "# " );
	printf( "c::%s", name );
	printf( ":n=%3d:m=%-3d", n, 2 );
	fputc( '\n', stdout );
	puts( "  ---" );
}

static void buffer( void ) {
	char name[ 64 ];
	snprintf( name, sizeof name, "%s:get", STEM );
	strcat( name, "::café" );
	printf( "#c::%s\n  ---\n", name );
}

int main( void ) {
	first();
	named( "a", 1 );
	named( "b", 100 );
	buffer();
}
