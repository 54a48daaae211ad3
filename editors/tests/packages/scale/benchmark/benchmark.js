'use strict';

var bench = require( '@stdlib/bench' );
var format = require( '@stdlib/string/format' );
var pkg = require( './../package.json' ).name;

/** Times one multiplication. */
function measure( b ) {
	b.end();
}

function main( dt, len ) {
	bench( format( '%s:dtype=%s,len=%d', pkg, dt, len ), measure );
	/* α×β */ bench( format( '%s::strided:len=%d,dtype=%s', pkg, len, dt ), measure );
}

module.exports = main;
