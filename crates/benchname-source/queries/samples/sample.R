a <- function( b, c = 1 ) {
	for ( d in 1:2 ) if ( d ) e <<- 1 else 2 ->> e
	3 -> f
	switch( b, g = base::cat( "h" ) )
}
while ( i && j || k ) repeat { if ( i ) break else next }
l <- function() { system.time( do.call( l ) ); stop(); return( 1 ) }
assign( "m", 1 )
n( { o <- 1 } )
