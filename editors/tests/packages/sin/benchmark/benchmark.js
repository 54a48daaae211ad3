bench( '@stdlib/sin:len=1,len=2', run );
