// Names that streams and strings put together.
#include <iomanip>
#include <iostream>
#include <string>

using namespace std::literals;

const std::string name = "sin";

void run( int n = 1 ) {
	std::cout << std::left << "# cpp::"s + name << "::n=" << n;
	std::cout.put( '\n' );
	std::cout << "  ---" << std::endl;
}

int main() {
	run();
	run( 2 );
	std::string line( "# c++::" );
	line += R"(a\b)";
	line += ":size=" + std::to_string( 1 ) + ",len=" + std::to_string( 2 );
	std::cout << line << "\n  ---\n";
}
