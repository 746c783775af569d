subroutine example(n, a, x)
  implicit none
  integer :: n, i, j
  real :: a(n, n), x(n), temp
  do j = 1, n
    if (x(j) /= 0) then
      temp = 2*x(j)
      do i = 1, j
        a(i, j) = a(i, j) + x(i)*temp
      end do
    end if
  end do
end subroutine
