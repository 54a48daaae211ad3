println( "# julia::sin:len=1,len=2" )
