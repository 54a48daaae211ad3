define( a, 'x', b );
Object.defineProperty( a, 'w', b );
a.y = b;
class C { z() {} }
