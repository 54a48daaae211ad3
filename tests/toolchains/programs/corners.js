'use strict';

// What `format` does with its specifiers, and what converting `+` to it has to keep.

var harness = require( '@stdlib/bench-harness' );
var pkg = require( './../package.json' ).name;
var util = require( 'util' );

var bench = harness;
var once = { 'iterations': 1, 'repeats': 1 };
var len = Math.pow( 10, 2 );

function run( b ) {
	b.tic();
	b.toc();
	b.end();
}

function formats() {
	var format = require( '@stdlib/string-format' );
	bench( format( '%2$s::%s:n=%1$d', 1, 'a', 'b' ), once, run );
	bench( format( 'a:p=5%%,q=5%,r=5%' ), once, run );
	bench( format( 'a:n=%d,m=%s,k=%ld', 1.9, 1.9, '7' ), once, run );
	bench( format( 'a:n=%3d,m=%-3d,k=%i', 1, 2, 3 ), once, run );
}

formats();
bench( util.format( 'a:n=%d,m=%x', 1 ), once, run );
bench( pkg+':p=5%'+'d,len='+len+'%', once, run );
bench( pkg+":s=\"é\""+',t=\x41\u{1F600}\'', once, run );
bench( pkg+':n='+1e3+',m='+0.5+',k='+true+':shape='+[ 2, 3 ].join( 'x' ), once, run );
