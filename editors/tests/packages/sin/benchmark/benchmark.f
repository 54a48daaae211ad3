program bench
  print '(A)', '# fortran::sin:len=1,len=2'
end program bench
