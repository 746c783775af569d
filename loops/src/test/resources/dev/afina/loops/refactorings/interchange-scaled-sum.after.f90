subroutine example(n, alpha, a, x, y)
  implicit none
  integer :: n, i, j
  real :: alpha, a(n, n), x(n), y(n)
  do j = 1, n
    do i = 1, n
      y(i) = y(i) + a(i, j)*x(j)
    end do
  end do
  do i = 1, n
    y(i) = alpha*y(i)
  end do
end subroutine
