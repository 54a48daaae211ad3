! Names that fixed lengths pad and cut.
program corners
  implicit none
  character(8), parameter :: padded = 'daxpy'
  character(4), parameter :: cut = 'daxpy'
  character(len=8), parameter :: faulty = 'a:get::b'
  character(len=99) :: digits, adjusted

  print '(3A)', '# fortran::', padded, ':len=1'
  print '(A)', '  ---', '# fortran::' // cut, '  ---'
  print '(2A/A)', '# fortran::', faulty, '  ---'
  print '(A,I5,A,A8/A)', '# fortran::a:n=', 12, ',s=', 'abc', '  ---'
  print *, '# fortran::', 'listed'
  print '(A)', '  ---'

  write (digits, '(I15)') 100
  adjusted = adjustl( digits )
  write (*, '("#",1X,A)', advance='no') 'fortran::it''s&
    &::a'
  write (*, '(2A)', advance='no') ':len=', trim( adjusted )
  print *
  print '(A)', '  ---'
end program
