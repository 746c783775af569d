subroutine example(n, a, x, y)
  implicit none
  integer :: n, i
  real :: a(n), x(n), y(n)
  real :: x_0, a_0, a_1, x_1, a_2
  if (n - 1 >= 2) then
    x_0 = x(1)
    a_0 = a(1)
    a_1 = a(2)
    do i = 2, n - 1
      x_1 = x(i)
      a_2 = a(i + 1)
      x_1 = x_1 - x_0*(a_0 + a_1 + a_2)
      x(i) = x_1
      if (x_1 > 1) then
        x_1 = 1
        x(i) = x_1
      end if
      y(i) = x(n + 1 - i)
      x_0 = x_1
      a_0 = a_1
      a_1 = a_2
    end do
  end if
end subroutine
