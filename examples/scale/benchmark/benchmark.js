'use strict';

var bench = require( '@stdlib/bench' );
var format = require( '@stdlib/string/format' );
var pkg = require( './../package.json' ).name;
var scale = require( './../lib/main.js' );

var ARRAYS = {
	'float64': Float64Array,
	'float32': Float32Array
};

function createBenchmark( x, f ) {
	return function benchmark( b ) {
		var i;
		b.tic();
		for ( i = 0; i < b.iterations; i++ ) {
			f( x );
		}
		b.toc();
		b.pass( 'benchmark finished' );
		b.end();
	};
}

function whole( x ) {
	return scale( 2.0, x );
}

function strided( x ) {
	return scale.ndarray( 2.0, x, 2, 0 );
}

[ 'float64', 'float32' ].forEach( function onType( dt ) {
	var len;
	var x;
	var i;
	for ( i = 1; i <= 4; i++ ) {
		len = Math.pow( 10, i );
		x = new ARRAYS[ dt ]( len );
		bench( format( '%s:dtype=%s,len=%d', pkg, dt, len ), createBenchmark( x, whole ) );
		bench( format( '%s:ndarray:len=%d,dtype=%s', pkg, len, dt ), createBenchmark( x, strided ) );
	}
});
