# Names that R's separators shape.
name <- "sin"

cat( "#", "r::", name, "\n" )
cat( "  ---\n" )
cat( paste( "# r::", name, ":n=", 10000, "\n" ) )
cat( "  ---\n" )
cat( "# R::a", "  ---", sep = "\n" )
writeLines( c( "# r::b:n=1:m=2", "  ---" ) )
cat( "# r::c:s=", paste( c( 2, 3 ), collapse = "x" ), ",t=", TRUE, sep = "", fill = TRUE )
cat( "  ---\n" )
cat( sprintf( "# r::%2$s:n=%1$3d\n  ---\n", 1L, name ) )
