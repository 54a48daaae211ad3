'use strict';

function ndarray( alpha, x, stride, offset ) {
	var i;
	for ( i = offset; i < x.length; i += stride ) {
		x[ i ] *= alpha;
	}
	return x;
}

function scale( alpha, x ) {
	return ndarray( alpha, x, 1, 0 );
}

scale.ndarray = ndarray;

module.exports = scale;
