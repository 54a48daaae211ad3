program a
  interface
    subroutine z()
    end subroutine
  end interface
  character(1), parameter :: b = 'b'
  character(9) :: c, d*4
  parameter (e = 1)
  do i = 1, 2
    if (i == 1) then
      c = trim( b )
    else
      read (*, *) c
    end if
  end do
  block
    write (c, 10) i
  end block
  call f( g = c )
  call cpu_time( t )
  do while (t > 0)
    select case (i)
    case (1)
      exit
    case default
      cycle
    end select
    goto 20
  end do
20 stop
10 format (I0)
contains
  subroutine f( g )
    print *, g
    return
  end subroutine
  integer function h()
    use i
  end function
end program
