subroutine example(n, alpha, a, x, y)
  implicit none
  integer :: n, i, j
  real :: alpha, a(n, n), x(n), y(n), total
  do i = 1, n
    total = y(i)
    do j = 1, n
      total = total + a(i, j)*x(j)
    end do
    y(i) = alpha*total
  end do
end subroutine
