int main() {
	std::printf( "# cpp::sin:len=1,len=2\n" );
}
