#include <stdio.h>

#define NAME "scale"

int main( int len, char **argv ) {
	printf( "# c::%s:dtype=float64,len=%d\n", NAME, len );
}
