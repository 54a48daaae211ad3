program bench
  character(5), parameter :: name = 'scale'
  print '(A,A,A)', '# fortran::', name, ':dtype=float64,len=10'
end program bench
