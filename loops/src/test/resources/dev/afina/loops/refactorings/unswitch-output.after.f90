subroutine example(n, a, verbose)
  implicit none
  integer :: n, i
  real :: a(n)
  logical :: verbose
  if (verbose) then
    do i = 1, n
      a(i) = 2*a(i)
      print *, a(i)
    end do
  else
    do i = 1, n
      a(i) = 2*a(i)
    end do
  end if
end subroutine
