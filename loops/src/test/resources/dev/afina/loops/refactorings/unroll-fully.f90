subroutine example(v, total)
  implicit none
  integer, parameter :: axes = 3
  integer :: d
  real :: v(axes), total
  do d = 1, axes
    total = total + v(d)**2
  end do
end subroutine
