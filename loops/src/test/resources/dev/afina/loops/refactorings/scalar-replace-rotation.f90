subroutine example(n, a, x, y)
  implicit none
  integer :: n, i
  real :: a(n), x(n), y(n)
  do i = 2, n - 1
    x(i) = x(i) - x(i - 1)*(a(i - 1) + a(i) + a(i + 1))
    if (x(i) > 1) x(i) = 1
    y(i) = x(n + 1 - i)
  end do
end subroutine
