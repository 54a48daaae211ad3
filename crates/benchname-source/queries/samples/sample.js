import a, { b, c as d } from 'a';
import * as e from 'e';
const { f, g: h } = require( 'f' ), i = ( j, k = 1, ...l ) => j && k;
var m = n => n ? 1 : 2;
class O { p() {} get size() {} field = 1; }
Object.defineProperty( O, 'size', {} );
async function* later() { arguments[ 0 ] = await 1; yield 2; }
function q( [ r ], { s } ) {
	for ( var t = 0; t < 1; t++ ) { r += s; r *= 2; r.push( t ); }
	for ( const u of r ) { if ( u ) { s = 1; } else { s = 2; } }
	for ( var v in r ) { try { q( v ); } catch ( w ) { switch ( w ) { case 1: default: } } }
}
var bb = require( 'cc' );
export function x() {
	let y = globalThis[ arguments ];
	let aa;
	y.tic();
	Math.floor = y;
	while ( y || z ) { do { if ( y ?? z ) { break; } continue; } while ( y ); }
	l: for ( ;; ) { break l; }
	try { throw new Error( eval( y ) ); } finally { delete y.z; }
	with ( y ) { y.forEach( function each() {} ); }
	return ( () => 1 )();
}
bench( 'z', function benchmark( b ) {
a ||= b?.();
