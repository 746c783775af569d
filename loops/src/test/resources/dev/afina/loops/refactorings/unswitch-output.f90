subroutine example(n, a, verbose)
  implicit none
  integer :: n, i
  real :: a(n)
  logical :: verbose
  do i = 1, n
    a(i) = 2*a(i)
    if (verbose) print *, a(i)
  end do
end subroutine
