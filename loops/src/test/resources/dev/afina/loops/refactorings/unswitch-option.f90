subroutine example(n, a, mode, trans)
  implicit none
  integer :: n, i
  real :: a(n)
  character :: mode, trans
  do i = 1, n
    if (mode == 'A') a(i) = 0
    if (trans == 'N' .or. trans == 'n') a(i) = 2*a(i)
    mode = 'B'
  end do
end subroutine
