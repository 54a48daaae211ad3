cat( "# r::sin:len=1,len=2\n" )
