int main( void ) {
	printf( "# c::sin:len=1,len=2\n" );
}
