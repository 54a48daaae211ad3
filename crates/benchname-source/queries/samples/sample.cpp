void o( std::string p, int q = 1 ) {
	auto r = [&]( int s ) { p += "t"; p.append( "u" ); };
	for ( auto v : p ) { try { std::cout << v << p.c_str(); } catch ( ... ) {} }
}
namespace w { void x() { std::cin >> y; z<int>( y ); } }
std::cout << "a" << std::endl;
