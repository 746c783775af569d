subroutine example(v, total)
  implicit none
  integer, parameter :: axes = 3
  integer :: d
  real :: v(axes), total
  if (axes == 3) then
    total = total + v(1)**2
    total = total + v(2)**2
    total = total + v(3)**2
  else
    do d = 1, axes
      total = total + v(d)**2
    end do
  end if
end subroutine
