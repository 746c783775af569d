subroutine example(n, a, mode, trans)
  implicit none
  integer :: n, i
  real :: a(n)
  character :: mode, trans
  if (trans == 'N' .or. trans == 'n') then
    do i = 1, n
      if (mode == 'A') a(i) = 0
      a(i) = 2*a(i)
      mode = 'B'
    end do
  else
    do i = 1, n
      if (mode == 'A') a(i) = 0
      mode = 'B'
    end do
  end if
end subroutine
