void o( std::string p, int q = 1 ) {
	auto r = [&]( int s ) { p += "t"; p.append( "u" ); };
	for ( auto v : p ) { try { std::cout << v << p.c_str(); } catch ( ... ) {} }
}
namespace w { void x() { std::cin >> y; z<int>( y ); } }
std::cout << "a" << std::endl;
struct A { int b; };
void c() { std::string &d = e; f.push_back( 1 ); clock::now(); throw 1; }
template <int g> struct H { H() { using i::j; A k( g ); } int operator()() {} };
typedef int &L;
void m() { ( n = 1 )++; [=]() mutable {}; }
