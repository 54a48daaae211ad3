// Names that streams and strings put together.
#include <iomanip>
#include <iostream>
#include <string>

using namespace std::literals;

namespace other {
	const std::string name = "cos";
}

namespace own {
	const std::string name = "sin";

	template <typename T>
	void run( int n = 1 ) {
		std::cout << std::left << "# cpp::"s + name << "::n=" << n;
		std::cout.put( '\n' );
		std::cout << "  ---" << std::endl;
	}
}

using namespace own;

int main() {
	run<float>();
	run<double>( 2 );
	std::string line( "# c++::" );
	line += R"(a\b)";
	line += ":size=" + std::to_string( 1 ) + ",len=" + std::to_string( 2 );
	std::cout << line << "\n  ---\n";
}
